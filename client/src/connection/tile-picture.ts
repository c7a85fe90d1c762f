import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { xorChunks } from '@colife/shared/cells/chunk-codec.ts';
import { emptyCells, PLAIN, scoresOf } from '@colife/shared/cells/states.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import type { TileFrame, TilePlanes } from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

const PLAIN_TORUS: TilePlanes = { ...PLAIN, wrap: true, scores: scoresOf(new Cells()), deltas: [] };

export function blankPicture(): Picture {
  const { wrap, states, scores } = PLAIN_TORUS;
  const nothing = { bounds: null, areal: null, verdict: null, window: null, markers: [], tiles: new Cells() };
  return { ...nothing, size: FULL_SIZE, wrap, states, generation: 0, population: 0, scores, running: false };
}

/** The picture after a frame of tiles. `held` is the picture of the frame that it builds on. */
export function applyTileFrame(frame: TileFrame, held: Picture): Picture {
  const { kind: _, stateNumber: __, base, deltas: first, planes = PLAIN_TORUS, ...figures } = frame;
  const { kind, deltas, ...ofPlanes } = planes;
  const { size, window } = frame;
  let tiles = emptyCells(kind);
  if (base !== 0 && window) {
    tiles = isSameWindow(window, held.window) ? held.tiles : held.tiles.copy(windowTest(window, size));
  }
  for (const [plane, list] of [first, ...deltas].entries())
    xorChunks(new ByteReader(list), tiles.plane(plane));
  return { ...figures, ...ofPlanes, tiles };
}

export function isSameWindow(a: TileWindow, b: TileWindow | null): boolean {
  return a.level === b?.level && a.x === b.x && a.y === b.y && a.columns === b.columns && a.rows === b.rows;
}
