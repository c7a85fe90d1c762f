import { quoted } from '../../quoted.ts';
import { skipToSignature } from './detect.ts';
import type { Draft } from './draft.ts';
import { Lines, lineRefusal, type Passage } from './lines.ts';
import { RleBody } from './rle-body.ts';

/** MCell's prefixes for states from 25 on are `a` to `j`, where RLE has `p` to `y`. */
const PREFIX_SHIFT = 'p'.charCodeAt(0) - 'a'.charCodeAt(0);

/** Under a two-state rule, MCell saves the age of a live cell as its state. */
const MOST_AGES = 256;

const KEYED = /^#(GAME|RULE|GOLLY|BOARD|WRAP|DIV|[DL](?=[\s\d.$]|$))[\s=:]?(.*)$/is;
/** Any other line right below the cells is the rest of a `#L` line that a mail program has wrapped. */
const NOT_CELLS = /[^\s\d.$A-Xa-j]|[a-j]{2}|[a-j]\s/;

export function readMcell(passage: Passage, draft: Draft): void {
  const lines = skipToSignature(passage);
  const firstLine = lines.number + 1;
  /** The `#L` lines as RLE, with an empty line for each other one, so that a fault names the right line. */
  const body: string[] = [];
  /** The last line of each key. */
  const given: Partial<Record<'GAME' | 'RULE' | 'GOLLY', { text: string; line: number }>> = {};
  let diversities = '';
  let board = '';
  let wraps = false;
  let isInCells = false;
  while (lines.next()) {
    const line = lines.source.slice(lines.start, lines.end);
    const [, written = '', value = lines.text()] = KEYED.exec(lines.text()) ?? [];
    const wrapped = isInCells && line !== '' && !NOT_CELLS.test(line);
    const key: string = wrapped ? 'L' : written.toUpperCase();
    isInCells = key === 'L';
    body.push(key === 'L' ? asRle(line.slice(wrapped ? 0 : 2)) : '');
    if (key === 'GAME' || key === 'RULE' || key === 'GOLLY')
      given[key] = { text: value.trim(), line: lines.number };
    else if (key === 'DIV') diversities += value;
    else if (key === 'BOARD') board = readBoard(lines, value);
    else if (key === 'WRAP') wraps = value.trim() !== '0';
    else if (key === 'D') draft.addNote('comment', value);
    else if (key === '' && value !== '' && lines.first !== '#') draft.addNote('comment', value);
  }
  const { GAME: game, GOLLY: golly, RULE: own = { text: '23/3', line: firstLine } } = given;
  if (game && !golly && !/^(life|generations|larger than life)$/i.test(game.text)) {
    const message = `The MCell game ${quoted(game.text)} is not supported; Life, Generations and Larger than Life are.`;
    throw lineRefusal(game.line, message, 'bad-rule');
  }
  if (/act=1/i.test(diversities) && !/#SYSTEM,act=0/i.test(diversities))
    draft.warn("MCell's diversities (#DIV) change cells as it runs. They are left out here, as in Golly.");
  const rule = golly ?? own;
  const grid = board && !rule.text.includes(':') ? `:${wraps ? 'T' : 'P'}${board}` : '';
  const { states } = draft.setRule(rule.line, rule.text + grid).rule;
  const source = body.join('\n');
  const rows = new Lines({ source, start: 0, end: source.length, firstLine });
  const cells = new RleBody(rows, draft, { x: 0, y: 0 }, states === 2 ? MOST_AGES : states);
  while (!cells.closed && rows.nextFilled()) cells.readLine();
  cells.finish();
  draft.pattern.positioned = draft.pattern.size !== null;
  if (draft.pattern.size) draft.centreOn(draft.pattern.size);
}

function asRle(items: string): string {
  return items.replace(/[a-j]/g, (prefix) => String.fromCharCode(prefix.charCodeAt(0) + PREFIX_SHIFT));
}

function readBoard(lines: Lines, text: string): string {
  const match = /^\s*(\d+)\s*x\s*(\d+)\s*$/i.exec(text);
  if (!match) throw lines.refusal(`The board ${quoted(text.trim())} should read like "200x100".`);
  return `${match[1]},${match[2]}`;
}
