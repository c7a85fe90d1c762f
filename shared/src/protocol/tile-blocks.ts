// The broadcast serves tiles in blocks on a fixed grid, so that different views ask for the same addresses.
import { MAX_LEVEL, tileSpan, tilesAlong, type View, windowOf } from '../cells/tile-window.ts';
import { readable, type Size } from '../cells/torus.ts';
import type { TileBlock } from './broadcast.ts';

/** In tiles. A screen of 1920 x 1080 takes about six blocks. */
const BLOCK_SIDE = 32;

export function blockKey({ level, x, y }: TileBlock): string {
  return `${level}/${x}/${y}`;
}

/** Null for a block that this universe does not have. The last one of a side may be cut short. */
export function viewOfBlock({ level, x, y }: TileBlock, [width, height]: Size): View | null {
  const span = BLOCK_SIDE * tileSpan(level);
  const [left, top] = [x * span, y * span];
  if (level > MAX_LEVEL || left >= width || top >= height) return null;
  return {
    level,
    x: readable(left, width),
    y: readable(top, height),
    width: Math.min(span, width - left),
    height: Math.min(span, height - top),
  };
}

export function blocksUnder(view: View, size: Size): TileBlock[] {
  const { level, x, y, columns, rows } = windowOf(view, size);
  const along = (first: number, count: number, side: number): number[] => {
    const tiles = Array.from({ length: count }, (_, step) => (first + step) % tilesAlong(side, level));
    return [...new Set(tiles.map((tile) => Math.floor(tile / BLOCK_SIDE)))];
  };
  const across = along(x, columns, size[0]);
  return along(y, rows, size[1]).flatMap((row) => across.map((column) => ({ level, x: column, y: row })));
}
