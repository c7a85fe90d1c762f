// What the chunk algorithm takes in memory. It is counted in squares: chunks, branches and colour planes.
import type { Cells } from '../../cells/cells.ts';
import { type CellFormat, PLAIN, planeCount } from '../../cells/states.ts';

/** All must fit in 32-bit addresses. */
const MOST_BYTES = 8_000_000 * 384;

/** A chunk with its places in the kernel's lists. No other square is larger. */
export function squareBytes(format: CellFormat): number {
  if (format.kind === 'plain') return 384;
  return 448 + (format.kind === 'colours' ? 0 : 256 * (planeCount(format) - 1));
}

export function mostSquaresOf(format: CellFormat): number {
  return Math.floor(MOST_BYTES / squareBytes(format));
}

/** With room to grow, since a generation that runs out of squares makes the next one start afresh. */
export function bytesForChunks(squares: number, format: CellFormat = PLAIN): number {
  return Math.ceil(squares * 1.125 + 64) * squareBytes(format);
}

/** The colour planes that painting these cells on an empty universe can need. */
export function colourPlanesFor(cells: Cells): number {
  if (cells.kind !== 'colours') return 0;
  return cells.further.reduce((total, plane) => total + plane.count, 0);
}
