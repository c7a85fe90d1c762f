import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { xorChunks } from '@colife/shared/cells/chunk-codec.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';
import type { TileFrame } from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

/** The picture after a frame of tiles. `held` is the picture of the frame that it builds on. */
export function applyTileFrame(frame: TileFrame, held: Picture): Picture {
  const { size, generation, population, running, bounds, areal, verdict, markers, window } = frame;
  let tiles = new Cells();
  if (frame.base !== 0 && window) {
    tiles = isSameWindow(window, held.window) ? held.tiles : held.tiles.copy(windowTest(window, size));
  }
  xorChunks(new ByteReader(frame.deltas), tiles);
  return { size, generation, population, running, bounds, areal, verdict, markers, window, tiles };
}

function isSameWindow(a: TileWindow, b: TileWindow | null): boolean {
  return a.level === b?.level && a.x === b.x && a.y === b.y && a.columns === b.columns && a.rows === b.rows;
}
