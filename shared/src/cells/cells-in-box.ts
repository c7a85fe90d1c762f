import { Cells, CHUNK_SIDE } from './cells.ts';
import { lowBits } from './rearrange.ts';
import { type Box, type Size, wrap } from './torus.ts';

type Stretch = [start: number, end: number];

/** The live cells that lie in a box, where they are. It looks at the box's chunks or the cells', whichever are fewer. */
export function cellsInBox(cells: Cells, box: Box, [width, height]: Size): Cells {
  const found = new Cells();
  for (const across of stretchesOf(box.x, box.width, width)) {
    for (const down of stretchesOf(box.y, box.height, height)) {
      for (const index of chunksNear(cells, across, down)) addPart(found, cells, index, across, down);
    }
  }
  return found;
}

/** Two if it runs past the seam. */
function stretchesOf(from: number, length: number, side: number): Stretch[] {
  const start = wrap(from, side);
  const end = start + Math.min(length, side);
  const beforeSeam: Stretch = [start, Math.min(end, side)];
  return end > side ? [beforeSeam, [0, end - side]] : [beforeSeam];
}

function chunksNear(cells: Cells, across: Stretch, down: Stretch): number[] {
  const [[left, right], [top, bottom]] = [across, down].map(([start, end]) => [start >>> 5, (end - 1) >>> 5]);
  const near: number[] = [];
  if ((right - left + 1) * (bottom - top + 1) < cells.count) {
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) near.push(cells.indexOf(x, y));
    return near.filter((index) => index >= 0);
  }
  const { xs, ys } = cells;
  for (let index = 0; index < cells.count; index++) {
    if (xs[index] >= left && xs[index] <= right && ys[index] >= top && ys[index] <= bottom) near.push(index);
  }
  return near;
}

function addPart(found: Cells, cells: Cells, index: number, across: Stretch, down: Stretch): void {
  const [x, y] = [cells.xs[index], cells.ys[index]];
  const [left, right] = withinChunk(across, x);
  const [top, bottom] = withinChunk(down, y);
  const mask = lowBits(right - left) << left;
  const start = found.open(x, y) * CHUNK_SIDE;
  for (let row = top; row < bottom; row++)
    found.rows[start + row] |= cells.rows[index * CHUNK_SIDE + row] & mask;
}

function withinChunk([start, end]: Stretch, chunk: number): Stretch {
  return [Math.max(0, start - chunk * CHUNK_SIDE), Math.min(CHUNK_SIDE, end - chunk * CHUNK_SIDE)];
}
