import { LIFE_RULE } from '../../rule/rule.ts';
import { skipToSignature } from './detect.ts';
import { type Draft, readCoordinates } from './draft.ts';
import type { Lines, Passage } from './lines.ts';
import { readPictureRow } from './picture-row.ts';

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;
const MAX_PLAIN_DIGITS = 15;

/** Life 1.05: pictures, each below a `#P x y` line. */
export function readLife105(passage: Passage, draft: Draft): void {
  const lines = skipToSignature(passage);
  let [left, y] = [0, 0];
  while (lines.nextFilled()) {
    if (lines.first !== '#') {
      // Some programs write the lines of Life 1.06 under this signature.
      const isCell = /[-+\d]/.test(lines.first);
      if (isCell) draft.addBits(...readCoordinates(lines, lines.text()), 1);
      else readPictureRow(lines, draft, left, y++);
      draft.pattern.positioned ||= isCell;
      continue;
    }
    const line = lines.text();
    if (/^#P(?![a-z])/.test(line)) {
      [left, y] = line === '#P' ? [0, 0] : readCoordinates(lines, line.slice(2));
      draft.pattern.positioned = true;
    } else if (/^#N\b/.test(line)) {
      draft.pattern.rule ??= LIFE_RULE;
    } else {
      readHashLine(lines, line, draft);
    }
  }
  draft.pattern.positioned ||= draft.pattern.size !== null;
}

/** Life 1.06: one live cell a line. */
export function readLife106(passage: Passage, draft: Draft): void {
  const lines = skipToSignature(passage);
  draft.pattern.positioned = true;
  while (lines.nextFilled()) {
    if (readPlainCell(lines, draft)) continue;
    if (lines.first === '#') readHashLine(lines, lines.text(), draft);
    else draft.addBits(...readCoordinates(lines, lines.text()), 1);
  }
}

/** The fast way for a line of two short numbers and one space, which a large file has millions of. */
function readPlainCell({ source, start, end }: Lines, draft: Draft): boolean {
  let space = start;
  while (space < end && source.charCodeAt(space) !== SPACE) space++;
  const x = plainInteger(source, start, space);
  const y = plainInteger(source, space + 1, end);
  if (Number.isNaN(x + y)) return false;
  draft.addBits(x, y, 1);
  return true;
}

/** NaN for anything but a few digits, with or without a minus sign. */
function plainInteger(source: string, start: number, end: number): number {
  const first = source.charCodeAt(start) === MINUS ? start + 1 : start;
  if (first >= end || end - first > MAX_PLAIN_DIGITS) return Number.NaN;
  let value = 0;
  for (let at = first; at < end; at++) {
    const digit = source.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return Number.NaN;
    value = value * 10 + digit;
  }
  return first === start ? value : 0 - value;
}

/** A bare `#R` opens XLife's lists of cells. */
function readHashLine(lines: Lines, line: string, draft: Draft): void {
  if (line !== '#N' && line !== '#R' && !draft.readRuleLine(lines, line)) draft.addHashNote(line);
}
