import { FULL_SIDE, type Point, type Size } from '../../cells/torus.ts';
import { grouped } from '../../refusal.ts';
import { COLOUR_LINE } from '../colour-lines.ts';
import { gollyOrigin } from '../golly-grid.ts';
import { findRleHeader } from './detect.ts';
import { type Draft, readCoordinates } from './draft.ts';
import { Lines, type Passage } from './lines.ts';
import { RleBody } from './rle-body.ts';
import { type RleHeader, readRleHeader, startsWithHeader } from './rle-header.ts';

/** `#r 23/3`, also without the space, but not a word such as `#random`. */
const OLD_RULE = /^#r(\s|[BbSs]?[\d/])/;
const OLD_POSITION = /^#[PR][-+\d\s]*$/;
const MAX_HEADERS = 10;
const MAX_LINES_BELOW = 10_000;

/** What stands above the body. */
interface Preamble {
  header: RleHeader | null;
  oldRule: RleHeader['rule'];
  position: Point | null;
}

export function readRle(passage: Passage, draft: Draft): void {
  const lines = new Lines(passage);
  const { header, oldRule, position } = readPreamble(lines, findRleHeader(passage), draft);
  const rule = header?.rule ?? oldRule;
  const states = rule ? draft.setRule(rule.line, rule.text).rule.states : 2;
  const { size } = draft.pattern;
  draft.pattern.positioned = position !== null || size !== null;
  const first = position ?? firstCellOnGrid(header?.frame ?? [0, 0], size);
  const body = new RleBody(lines, draft, first, states);
  do {
    if (lines.first === '#') draft.addHashNote(lines.text());
    else body.readLine();
  } while (!body.closed && lines.nextFilled());
  body.finish();

  if (body.closed) readNotesBelow(lines, draft);
  else if (header) checkUnclosed(body, header.frame, lines, draft);
  draft.firstCell = first;
}

/** The final "!" is optional, but without it only the header's size can vouch for the body. */
function checkUnclosed(body: RleBody, [width, height]: Size, lines: Lines, draft: Draft): void {
  if (body.rows === 0 && height > 0) throw lines.refusal('The file is cut off: no cells follow the header.');
  if (body.rows === 0 || (height > 0 && body.rows >= height && body.columns >= width)) return;
  draft.warn(
    `The file may be cut off: it ends without "!" after ${grouped(body.rows)} rows of up to ${grouped(body.columns)} cells, and its header says x = ${width}, y = ${height}.`,
  );
}

/** Leaves `lines` where the body starts. What stands above the header and is no `#` line is prose. */
function readPreamble(lines: Lines, headerStart: number | undefined, draft: Draft): Preamble {
  const preamble: Preamble = { header: null, oldRule: null, position: null };
  if (headerStart !== undefined) {
    while (lines.nextFilled() && lines.end <= headerStart) readHashLine(lines, lines.text(), preamble, draft);
    readHashLine(lines, lines.takeUpTo(headerStart), preamble, draft);
    preamble.header = readRleHeader(lines);
  }
  skipHashLines(lines, preamble, draft);
  // Of a header that was pasted again the last counts, and as in Golly the last rule that is given.
  for (let headers = 1; preamble.header && headers < MAX_HEADERS && startsWithHeader(lines); headers++) {
    const { frame, rule } = readRleHeader(lines);
    preamble.header = { frame, rule: rule ?? preamble.header.rule };
    skipHashLines(lines, preamble, draft);
  }
  return preamble;
}

function skipHashLines(lines: Lines, preamble: Preamble, draft: Draft): void {
  while (lines.first === '' || lines.first === '#') {
    readHashLine(lines, lines.text(), preamble, draft);
    if (!lines.nextFilled()) break;
  }
}

/** Keeps the text after the final `!` as comments. */
function readNotesBelow(lines: Lines, draft: Draft): void {
  const notes: string[] = [];
  do {
    const note = lines.text().trim();
    if (note.startsWith(COLOUR_LINE)) draft.addHashNote(note);
    else notes.push(note);
  } while (notes.length <= MAX_LINES_BELOW && lines.nextFilled());
  if (notes.length > MAX_LINES_BELOW && lines.nextFilled())
    draft.warn(`Only the first ${grouped(MAX_LINES_BELOW)} lines below the cells were kept as comments.`);

  const { name, author } = draft.pattern;
  for (const note of notes) {
    if ((name && /^#N\b/.test(note)) || (author && /^#O\b/.test(note))) continue;
    if (note.startsWith('#')) draft.addHashNote(note);
    else if (note !== '') draft.addNote('comment', note);
  }
}

function readHashLine(lines: Lines, line: string, preamble: Preamble, draft: Draft): void {
  if (/^#CXRLE\b/i.test(line)) readExtension(lines, line, preamble, draft);
  else if (OLD_RULE.test(line)) preamble.oldRule = { text: line.slice(2), line: lines.number };
  else if (line.startsWith('#') && !OLD_POSITION.test(line)) draft.addHashNote(line);
}

function readExtension(lines: Lines, line: string, preamble: Preamble, draft: Draft): void {
  const position = /\bPos\s*=\s*([^\s,]*\s*,\s*\S*|\S*)/i.exec(line)?.[1];
  if (position !== undefined) {
    const [x, y] = readCoordinates(lines, position.replace(/,$/, ''));
    preamble.position = { x, y };
  }
  const generation = /\bGen\s*=\s*(\S*)/i.exec(line)?.[1];
  if (generation !== undefined) draft.setGeneration(lines, generation);
}

/** Where Golly starts a body that has no position. */
function firstCellOnGrid([width, height]: Size, size: Size | null): Point {
  if (!size) return { x: 0, y: 0 };
  const fits = width > 0 && height > 0 && width <= size[0] && height <= size[1];
  const start = (length: number, side: number): number =>
    fits && length <= FULL_SIDE ? -Math.floor(length / 2) : -gollyOrigin(side);
  return { x: start(width, size[0]), y: start(height, size[1]) };
}
