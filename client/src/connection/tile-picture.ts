import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { xorChunks } from '@colife/shared/cells/chunk-codec.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';
import type { TileFrame } from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

/** The picture after a frame of tiles. `held` is the picture of the frame that it builds on. */
export function applyTileFrame(frame: TileFrame, held: Picture): Picture {
  const { size, generation, population, running, bounds, areal, verdict, markers, window } = frame;
  let tiles = new Cells();
  if (frame.base !== 0 && window) {
    tiles = isSameWindow(window, held.window) ? held.tiles : within(held.tiles, windowTest(window, size));
  }
  xorChunks(new ByteReader(frame.deltas), tiles);
  return { size, generation, population, running, bounds, areal, verdict, markers, window, tiles };
}

function isSameWindow(a: TileWindow, b: TileWindow | null): boolean {
  return a.level === b?.level && a.x === b.x && a.y === b.y && a.columns === b.columns && a.rows === b.rows;
}

function within(tiles: Cells, isWatched: (x: number, y: number) => boolean): Cells {
  const kept = new Cells(tiles.count);
  for (let index = 0; index < tiles.count; index++) {
    const [x, y] = [tiles.xs[index], tiles.ys[index]];
    if (isWatched(x, y) && !tiles.isChunkEmpty(index)) kept.addChunk(x, y, tiles.rows, index * CHUNK_SIDE);
  }
  return kept;
}
