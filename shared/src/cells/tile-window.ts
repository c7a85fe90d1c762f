import { CHUNK_SIDE } from './cells.ts';
import { type Box, type Size, wrap } from './torus.ts';

export const MAX_LEVEL = 30;

/** The cells that someone watches, and how coarsely: a bit stands for 2^level x 2^level cells. */
export interface View extends Box {
  level: number;
}

/**
 * The tiles that cover a view. Tile (x, y) of a level starts at cell (x, y) * tileSpan(level), so the
 * last tile of a side may be cut short. Columns and rows wrap at `tilesAlong`, and none occurs twice.
 */
export interface TileWindow {
  level: number;
  x: number;
  y: number;
  columns: number;
  rows: number;
}

export function tileSpan(level: number): number {
  return CHUNK_SIDE * 2 ** level;
}

export function tilesAlong(side: number, level: number): number {
  return Math.ceil(side / tileSpan(level));
}

export function windowOf(view: View, [width, height]: Size): TileWindow {
  const [x, columns] = tileRange(view.x, view.width, width, view.level);
  const [y, rows] = tileRange(view.y, view.height, height, view.level);
  return { level: view.level, x, y, columns, rows };
}

/** A test for whether a tile of the window's level lies in the window. */
export function windowTest(window: TileWindow, size: Size): (tileX: number, tileY: number) => boolean {
  const across = tilesAlong(size[0], window.level);
  const down = tilesAlong(size[1], window.level);
  return (tileX, tileY) =>
    (tileX < window.x ? tileX + across : tileX) - window.x < window.columns &&
    (tileY < window.y ? tileY + down : tileY) - window.y < window.rows;
}

function tileRange(
  start: number,
  length: number,
  side: number,
  level: number,
): [first: number, count: number] {
  const span = tileSpan(level);
  const total = tilesAlong(side, level);
  const from = wrap(start, side);
  const last = from + Math.min(length, side) - 1;
  const first = Math.floor(from / span);
  const final = last < side ? Math.floor(last / span) : total + Math.floor((last - side) / span);
  return final - first + 1 >= total ? [0, total] : [first, final - first + 1];
}
