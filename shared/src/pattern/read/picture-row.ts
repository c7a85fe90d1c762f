import { quoted } from '../../quoted.ts';
import type { Draft } from './draft.ts';
import { isInvisible, type Lines } from './lines.ts';

/** The ways to draw a live cell. A picture keeps to one, so that a stray letter is not taken for a cell. */
export const LIVE_MARKS = {
  usual: { symbols: 'O*o', shown: '"O" or "*"' },
  hash: { symbols: '#', shown: '"#"' },
  cross: { symbols: 'xX', shown: '"x"' },
};

export type LiveMarks = (typeof LIVE_MARKS)['usual'];

/** Reads the current line as one character per cell, starting at (left, y). True if it has a dead cell. */
export function readPictureRow(
  lines: Lines,
  draft: Draft,
  left: number,
  y: number,
  live: LiveMarks = LIVE_MARKS.usual,
): boolean {
  const { source, start, end } = lines;
  let x = left;
  let hasDead = false;
  for (let at = start; at < end; at++) {
    const symbol = source[at];
    if (symbol === '.') {
      hasDead = true;
      x++;
    } else if (live.symbols.includes(symbol)) {
      draft.addBits(x++, y, 1);
    } else if (symbol === '\u2026') {
      // Editors and phones turn three dots into an ellipsis.
      hasDead = true;
      x += 3;
    } else if (!isInvisible(source.charCodeAt(at))) {
      throw lines.refusal(
        `Unexpected ${quoted(symbol)} in a row of cells: "." is dead, and ${live.shown} alive.`,
      );
    }
  }
  return hasDead;
}
