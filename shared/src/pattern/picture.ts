import { encode } from 'fast-png';
import { Cells } from '../cells/cells.ts';
import { FULL_SIZE } from '../cells/torus.ts';
import { CellTree } from '../cells/tree/cell-tree.ts';
import { boundsOfContents, forEachLiveSquare, movedPart } from './contents.ts';
import type { Pattern } from './pattern.ts';

const MAX_SIDE = 2048;
/** Small patterns are magnified until they are about this wide or high. */
const MAGNIFIED_SIDE = 1024;
const MAX_CELL_PIXELS = 16;
const GRID_FROM_PIXELS = 6;

const [DEAD, ALIVE, GRID] = [0, 1, 2];
const PALETTE = [
  [255, 255, 255],
  [17, 24, 39],
  [226, 229, 234],
];

/** A picture of the live cells, at most 2048 pixels a side. A pixel is dark if anything in it lives. */
export function patternToPng(pattern: Pattern): Uint8Array<ArrayBuffer> {
  const size = pattern.size ?? FULL_SIZE;
  const box = boundsOfContents(pattern.cells, size);
  const cells = box ? movedPart(pattern.cells, box, size, { x: 0, y: 0 }, FULL_SIZE) : new Cells();
  // The picture is made of squares, each one cell or several, with a margin of one square. A tree's are its nodes.
  const least = Math.ceil(Math.max(box?.width ?? 1, box?.height ?? 1) / (MAX_SIDE - 2));
  const level = Math.ceil(Math.log2(least));
  const cellsPerSquare = cells instanceof CellTree ? 2 ** level : least;
  const [columns, rows] = [box?.width ?? 1, box?.height ?? 1].map(
    (side) => Math.ceil(side / cellsPerSquare) + 2,
  );
  const pitch = Math.max(1, Math.min(MAX_CELL_PIXELS, Math.floor(MAGNIFIED_SIDE / Math.max(columns, rows))));
  const line = pitch >= GRID_FROM_PIXELS ? 1 : 0;
  const width = columns * pitch + line;
  const height = rows * pitch + line;

  const data = new Uint8Array(width * height).fill(line ? GRID : DEAD);
  function paint(column: number, row: number, colour: number): void {
    for (let y = row * pitch + line; y < (row + 1) * pitch; y++) {
      for (let x = column * pitch + line; x < (column + 1) * pitch; x++) data[y * width + x] = colour;
    }
  }
  for (let square = 0; line && square < columns * rows; square++)
    paint(square % columns, Math.floor(square / columns), DEAD);
  if (cells instanceof CellTree) forEachLiveSquare(cells, level, (x, y) => paint(x + 1, y + 1, ALIVE));
  else
    cells.forEachCell((x, y) =>
      paint(Math.floor(x / cellsPerSquare) + 1, Math.floor(y / cellsPerSquare) + 1, ALIVE),
    );
  return new Uint8Array(encode({ width, height, data, channels: 1, depth: 8, palette: PALETTE }));
}
