import { type Box, readable, type Size } from '@colife/shared/cells/torus.ts';

/** Cells between two plots, so that what stands still in one cannot touch the next. */
const GAP = 4;

/** The plots of a grid that begins with `first`. It grows as a square, and ends where it would meet itself. */
export function* plotsFrom(first: Box, size: Size, most: number): Generator<Box> {
  const [across, down] = [first.width + GAP, first.height + GAP];
  const columns = Math.max(1, Math.floor(size[0] / across));
  const rows = Math.max(1, Math.floor(size[1] / down));
  const at = (column: number, row: number): Box => ({
    ...first,
    x: readable(first.x + column * across, size[0]),
    y: readable(first.y + row * down, size[1]),
  });
  let made = 0;
  for (let edge = 0; edge < Math.max(columns, rows); edge++) {
    const right = Array.from({ length: edge < columns ? Math.min(edge, rows) : 0 }, (_, row) =>
      at(edge, row),
    );
    const bottom = Array.from({ length: edge < rows ? Math.min(edge + 1, columns) : 0 }, (_, column) =>
      at(column, edge),
    );
    for (const box of [...right, ...bottom]) {
      if (made++ === most) return;
      yield box;
    }
  }
}
