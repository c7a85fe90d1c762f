import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { Algorithm } from '../algorithms/algorithm.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { readCells, writeCells } from '../cells/plane-codec.ts';
import type { CellFormat } from '../cells/states.ts';
import { windowOf } from '../cells/tile-window.ts';
import type { Size } from '../cells/torus.ts';
import { type Grid, gridOver, paintTiles, pitchToFit, uncutBySeam } from './paint.ts';

/** The least that other sites show as a large preview of a link. */
export const THUMBNAIL_SIZE: Size = [600, 315];
/** At two pixels a square, a lone cell still shows on a card, and the tiles take a few kilobytes. */
const MOST_SQUARES: Size = [300, 157];

/** The tiles that a thumbnail is painted from, in either theme. This form is stored. */
export interface ThumbnailTiles {
  grid: Grid;
  format: CellFormat;
  /** As `writeCells` writes them, in base64. */
  tiles: string;
}

export function readThumbnailTiles(universe: Algorithm): ThumbnailTiles {
  const { bounds, size, format } = universe;
  const grid = gridOver(uncutBySeam(bounds ?? { x: 0, y: 0, width: 1, height: 1 }, size), size, MOST_SQUARES);
  const writer = new ByteWriter();
  writeCells(writer, universe.tiles(windowOf(grid.view, size)));
  return { grid, format, tiles: toBase64(writer.finish()) };
}

export function paintThumbnail({ grid, tiles }: ThumbnailTiles): Uint8Array {
  const cells = readCells(new ByteReader(fromBase64(tiles)));
  return paintTiles(cells, grid, pitchToFit(grid, THUMBNAIL_SIZE), THUMBNAIL_SIZE);
}
