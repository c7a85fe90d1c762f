import type { Algorithm } from '../algorithms/algorithm.ts';
import { sideOf, sitesOf } from '../analysis/sites.ts';
import { fromBase64, toBase64 } from '../binary/base64.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Cells } from '../cells/cells.ts';
import { readCells, writeCells } from '../cells/plane-codec.ts';
import type { CellFormat } from '../cells/states.ts';
import { windowOf } from '../cells/tile-window.ts';
import type { Box, Size } from '../cells/torus.ts';
import { type Grid, gridOver, paintTiles, pitchToFit, uncutBySeam } from './paint.ts';

/** The least that other sites show as a large preview of a link. */
export const THUMBNAIL_SIZE: Size = [600, 315];
/** At two pixels a square, a lone cell still shows on a card, and the tiles take a few kilobytes. */
const MOST_SQUARES: Size = [300, 157];
/** With this share of its squares lit, a picture is a solid block. */
const SOLID = 0.95;
/** A pattern of this side is shown with the ships that are leaving it. */
const SHOWN_WHOLE = 100;

/** The tiles that a thumbnail is painted from, in either theme. This form is stored. */
export interface ThumbnailTiles {
  grid: Grid;
  rule: string;
  format: CellFormat;
  /** As `writeCells` writes them, in base64. */
  tiles: string;
}

/**
 * Of all that lives if that is little, and else of the focus. Where that would be a solid block, as a large soup is,
 * of the cells in its middle.
 */
export function readThumbnailTiles(
  universe: Algorithm,
  focus: Box | undefined = sitesOf(universe)[0]?.box,
): ThumbnailTiles {
  const { bounds, size, rule, format } = universe;
  const read = (box: Box): [Grid, Cells] => {
    const grid = gridOver(box, size, MOST_SQUARES);
    return [grid, universe.tiles(windowOf(grid.view, size))];
  };
  const shown = bounds && sideOf(bounds) > SHOWN_WHOLE ? focus : bounds;
  const all = uncutBySeam(shown ?? { x: 0, y: 0, width: 1, height: 1 }, size);
  let [grid, tiles] = read(all);
  if (grid.view.level > 0 && tiles.population() >= SOLID * grid.columns * grid.rows) {
    const closeUp = read(middleOf(all));
    // What is solid from afar may be empty from close by.
    if (closeUp[1].population() > 0) [grid, tiles] = closeUp;
  }
  const writer = new ByteWriter();
  writeCells(writer, tiles);
  return { grid, rule, format, tiles: toBase64(writer.finish()) };
}

/** As much as fits at a square a cell, within the margin. */
function middleOf(box: Box): Box {
  const [width, height] = [box.width, box.height].map((side, axis) => Math.min(side, MOST_SQUARES[axis] - 2));
  return {
    x: box.x + Math.floor((box.width - width) / 2),
    y: box.y + Math.floor((box.height - height) / 2),
    width,
    height,
  };
}

export function paintThumbnail({ grid, tiles }: ThumbnailTiles): Uint8Array {
  const cells = readCells(new ByteReader(fromBase64(tiles)));
  return paintTiles(cells, grid, pitchToFit(grid, THUMBNAIL_SIZE), THUMBNAIL_SIZE);
}
