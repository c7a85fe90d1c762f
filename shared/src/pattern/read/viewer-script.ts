// A LifeViewer script stands between `[[` and `]]`, on any number of comment lines. The cells that it pastes at
// generation 0 belong to the pattern. Whatever else would change cells earns a warning.
import { forEachState } from '../../cells/states.ts';
import { quoted } from '../../quoted.ts';
import { grouped, Refusal } from '../../refusal.ts';
import { Draft } from './draft.ts';
import { Lines, type Passage, wholeOf } from './lines.ts';
import { RleBody } from './rle-body.ts';

const TOKEN = /\[\[|\]\]|"(?:[^"\\\r\n]|\\.){0,2000}"|[^\s[\]]+/g;
const RLE_PIECE = /^[\d.$boA-Xp-y]*!?$/;
const WHOLE_NUMBER = /^[-+]?\d{1,15}$/;
const TRANSFORM = /^(FLIP[XY]?|SWAPXY(FLIP)?|RCC?W)$/i;
const CHANGES_CELLS = /^(PASTE|RANDOMI[SZ]E|KILLGLIDERS)$/i;
const MOST_PASTED_CELLS = 1_000_000;
const MOST_PASTED_CHUNKS = 2 ** 14;

interface Token {
  text: string;
  start: number;
  end: number;
}

/** Applies the pastes in the comments, and takes them out of those, so that a saved file does not paste again. */
export function followScript(passage: Passage, draft: Draft): void {
  const { source, start, end } = passage;
  const first = source.indexOf('[[', start);
  if (first < 0 || first >= end) return;
  const commands: string[] = [];
  for (const { text } of tokensOf(source.slice(first, end)))
    if (CHANGES_CELLS.test(text)) commands.push(text.toUpperCase());
  // A file of a later generation has had its pastes.
  const canPaste = commands.includes('PASTE') && draft.firstCell && !draft.pattern.generation;
  const pasted = canPaste ? new Paster(draft).run() : 0;
  const left = new Set(commands);
  if (pasted >= commands.filter((command) => command === 'PASTE').length) left.delete('PASTE');
  if (left.size > 0)
    draft.warn(
      `A LifeViewer script changes cells with ${[...left].join(' and ')}. That is left out here, as in Golly.`,
    );
}

function* tokensOf(text: string): Generator<Token> {
  let inScript = false;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '[[' || token === ']]') inScript = token === '[[';
    else if (inScript) yield { text: token, start: index, end: index + token.length };
  }
}

class Paster {
  private readonly comments: string;
  private readonly tokens: Token[];
  private at = 0;
  private readonly named = new Map<string, string>();
  private readonly cellsOfRle = new Map<string, [x: number, y: number, state: number][]>();
  private cellCount = 0;

  constructor(private readonly draft: Draft) {
    this.comments = draft.pattern.comments.join('\n');
    this.tokens = [...tokensOf(this.comments)];
  }

  /** Returns how many pastes it has applied. */
  run(): number {
    const { tokens, comments } = this;
    const kept: string[] = [];
    let [keptUpTo, isAtStart, mode] = [0, true, 'OR'];
    while (this.at < tokens.length) {
      const { start } = tokens[this.at];
      const command = this.take().toUpperCase();
      if (command === 'PASTET') isAtStart = this.take() === '0' && !WHOLE_NUMBER.test(this.peek());
      else if (command === 'PASTEMODE') mode = this.take().toUpperCase();
      else if (command === 'RLE') this.named.set(this.take(), this.takeRle());
      if (command === 'RLE' && (WHOLE_NUMBER.test(this.peek()) || TRANSFORM.test(this.peek())))
        throw cannotFollow(`RLE with ${quoted(this.peek())}`);
      if (command !== 'PASTE' || !isAtStart) continue;
      if (mode !== 'OR') throw cannotFollow(`PASTEMODE ${quoted(mode)}`);
      this.paste();
      kept.push(comments.slice(keptUpTo, start));
      keptUpTo = tokens[this.at - 1].end;
    }
    const rest = kept.join('') + comments.slice(keptUpTo);
    if (kept.length > 0)
      this.draft.pattern.comments = rest.split('\n').filter((line) => !/^\s*\[\[\s*\]\]\s*$/.test(line));
    return kept.length;
  }

  private peek(): string {
    return this.tokens[this.at]?.text ?? '';
  }

  private take(): string {
    return this.tokens[this.at++]?.text ?? '';
  }

  /** RLE may be cut by spaces and lines if it ends in `!`. */
  private takeRle(): string {
    const { tokens, at } = this;
    let last = at;
    while (tokens[last] && RLE_PIECE.test(tokens[last].text) && !tokens[last].text.endsWith('!')) last++;
    if (!tokens[last] || !RLE_PIECE.test(tokens[last].text)) return this.take();
    this.at = last + 1;
    return tokens
      .slice(at, this.at)
      .map(({ text }) => text)
      .join('');
  }

  private paste(): void {
    const rle = this.named.has(this.peek()) ? (this.named.get(this.take()) as string) : this.takeRle();
    const [left, top] = [0, 1].map(() => (WHOLE_NUMBER.test(this.peek()) ? Number(this.take()) : 0));
    if (TRANSFORM.test(this.peek())) throw cannotFollow(`PASTE with ${quoted(this.peek())}`);
    if (/^IDENTITY$/i.test(this.peek())) this.take();
    const cells = this.cellsOfRle.get(rle) ?? this.read(rle);
    this.cellsOfRle.set(rle, cells);
    this.checkCount(cells.length);
    this.cellCount += cells.length;
    const { draft } = this;
    const origin = draft.firstCell ?? { x: 0, y: 0 };
    for (const [x, y, state] of cells) {
      draft.pattern.cells.remove(origin.x + left + x, origin.y + top + y);
      draft.addBits(origin.x + left + x, origin.y + top + y, 1, state);
    }
  }

  private read(rle: string): [x: number, y: number, state: number][] {
    if (rle === '' || !RLE_PIECE.test(rle)) throw cannotFollow(`PASTE ${quoted(rle)}`);
    const [piece, lines] = [new Draft(MOST_PASTED_CHUNKS, this.draft.ruleOf), new Lines(wholeOf(rle))];
    piece.setRule(1, this.draft.pattern.rule ?? 'Life');
    const body = new RleBody(lines, piece, { x: 0, y: 0 }, piece.states);
    try {
      lines.next();
      body.readLine();
      body.finish();
    } catch (error) {
      throw error instanceof Refusal ? cannotFollow(`PASTE ${quoted(rle)}`) : error;
    }
    this.checkCount(piece.pattern.cells.occupied().population());
    const cells: [number, number, number][] = [];
    forEachState(piece.pattern.cells, (x, y, state) => cells.push([x, y, state]));
    return cells;
  }

  private checkCount(more: number): void {
    if (this.cellCount + more <= MOST_PASTED_CELLS) return;
    throw new Refusal(
      'too-large',
      `The script pastes too many cells: the limit is ${grouped(MOST_PASTED_CELLS)}.`,
    );
  }
}

function cannotFollow(command: string): Refusal {
  return new Refusal(
    'bad-pattern',
    `The LifeViewer script places cells in a way that cannot be followed: ${command}. Save the pattern from LifeViewer as RLE.`,
  );
}
