import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type View, windowOf } from '@colife/shared/cells/tile-window.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

/** The picture of a universe that is computed here. */
export function pictureOf(
  universe: Algorithm,
  view: View | null,
  { running, verdict }: Pick<Picture, 'running' | 'verdict'>,
): Picture {
  const { size, generation, population, bounds, areal } = universe;
  const window = view && windowOf(view, size);
  const tiles = new Cells(Math.min(universe.chunkCount, window ? window.columns * window.rows : 0));
  if (window) universe.readTiles(window, (x, y, rows, offset) => tiles.addChunk(x, y, rows, offset));
  const markers = view ? universe.markers(view) : [];
  return { size, generation, population, running, bounds, areal, verdict, markers, window, tiles };
}
