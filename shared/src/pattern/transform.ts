import type { Cells } from '../cells/cells.ts';
import { flipX, flipY, moveAndClip, transpose } from '../cells/rearrange.ts';
import { type Box, FULL_SIZE, type Size } from '../cells/torus.ts';

export { addBits, flipX, flipY, lowBits, randomCells } from '../cells/rearrange.ts';
export { cellBounds } from './bounds.ts';

/** Moves the cells and wraps them on `size`. They may start outside it, on either side of 0. */
export function translate(cells: Cells, dx: number, dy: number, size: Size = FULL_SIZE): Cells {
  return moveAndClip(cells, dx, dy, size, size);
}

/** The cells in a box, which may cross the seam, with the box's corner moved to (0, 0). */
export function crop(cells: Cells, box: Box, size: Size = FULL_SIZE): Cells {
  return moveAndClip(cells, -box.x, -box.y, size, [box.width, box.height]);
}

// Turns take a box with its corner at (0, 0), and leave its corner there.

export function rotateClockwise(cells: Cells, height: number): Cells {
  return flipX(transpose(cells), height);
}

export function rotateAnticlockwise(cells: Cells, width: number): Cells {
  return flipY(transpose(cells), width);
}
