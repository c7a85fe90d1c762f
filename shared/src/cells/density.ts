// Cells as the coarser levels of tiles see them.
import { Cells, CHUNK_SIDE } from './cells.ts';

/** The tiles of `levels` levels further out: a bit is set where anything lives under it. */
export function coarsened(cells: Cells, levels: number): Cells {
  if (levels === 0) return cells.alive();
  const tiles = new Cells();
  cells.forEachCell((x, y) => tiles.add(x >>> levels, y >>> levels));
  return tiles;
}

/**
 * How crowded each bit of a level is, as three bitmaps: the bits of a grade from 0 to 7. The most crowded has 7, and
 * grades go by the square root of the count, so that thin ash differs from a lone glider.
 */
export function densityGrades(cells: Cells, level: number): Cells[] {
  const tiles = new Cells();
  const counts: Uint32Array[] = [];
  let most = 0;
  cells.forEachCell((cellX, cellY) => {
    const [x, y] = [cellX >>> level, cellY >>> level];
    const index = tiles.open(x >>> 5, y >>> 5);
    counts[index] ??= new Uint32Array(CHUNK_SIDE * CHUNK_SIDE);
    most = Math.max(most, ++counts[index][(y & 31) * CHUNK_SIDE + (x & 31)]);
  });
  const planes = [new Cells(), new Cells(), new Cells()];
  for (const [index, tile] of counts.entries()) {
    const rows = planes.map(() => new Uint32Array(CHUNK_SIDE));
    tile.forEach((count, at) => {
      if (count === 0) return;
      const grade = most === 1 ? 7 : Math.round((7 * (Math.sqrt(count) - 1)) / (Math.sqrt(most) - 1));
      for (let bit = 0; bit < 3; bit++) rows[bit][at >> 5] |= ((grade >> bit) & 1) << (at & 31);
    });
    for (const [bit, plane] of planes.entries()) plane.addChunk(tiles.xs[index], tiles.ys[index], rows[bit]);
  }
  return planes;
}
