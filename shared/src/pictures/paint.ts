// From tiles to pixels. A pixel holds its place in `paletteOf`: its state, or 2 plus its colour.

import { CELL_COLOURS, type Theme } from '../cells/cell-colours.ts';
import type { Cells } from '../cells/cells.ts';
import { type CellFormat, forEachState } from '../cells/states.ts';
import type { View } from '../cells/tile-window.ts';
import { type Box, type Size, wholeField, wrap } from '../cells/torus.ts';
import { stateColours } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';

/** A view as squares of 2^level cells a side, one for each bit of its tiles. */
export interface Grid {
  view: View;
  size: Size;
  columns: number;
  rows: number;
}

export interface Shading {
  theme: Theme;
  /** False shows coloured cells like all others. */
  colours: boolean;
}

const FIRST_COLOUR = 2;
const MOST_SQUARE_PIXELS = 16;
const GAPS_FROM_PIXELS = 6;

/** A box that crosses the seam and takes most of a side is better shown as all of it, with everything in its place. */
export function uncutBySeam(box: Box, size: Size): Box {
  const field = wholeField(size);
  const takesAll = (start: number, length: number, side: number): boolean =>
    start + length > side && length > side / 2;
  return {
    ...box,
    ...(takesAll(box.x - field.x, box.width, size[0]) && { x: field.x, width: size[0] }),
    ...(takesAll(box.y - field.y, box.height, size[1]) && { y: field.y, height: size[1] }),
  };
}

/** The finest grid over a box that has at most so many columns and rows, with a margin of one square. */
export function gridOver(box: Box, size: Size, [mostColumns, mostRows]: Size): Grid {
  const [left, top] = [wrap(box.x, size[0]), wrap(box.y, size[1])];
  for (let level = 0; ; level++) {
    const span = 2 ** level;
    const width = Math.min(box.width + (left % span), size[0]);
    const height = Math.min(box.height + (top % span), size[1]);
    const [columns, rows] = [Math.ceil(width / span), Math.ceil(height / span)];
    if (columns + 2 > mostColumns || rows + 2 > mostRows) continue;
    return {
      view: { x: left - (left % span), y: top - (top % span), width, height, level },
      size,
      columns,
      rows,
    };
  }
}

/** The side of a square in pixels, for a grid and its margin to fit a picture. */
export function pitchToFit({ columns, rows }: Grid, [width, height]: Size): number {
  return Math.floor(Math.min(MOST_SQUARE_PIXELS, width / (columns + 2), height / (rows + 2)));
}

export function paletteOf(rule: string, { kind }: CellFormat, { theme, colours }: Shading): string[] {
  const look = CELL_COLOURS[theme];
  const players = kind === 'colours' ? look.players.map((fill) => (colours ? fill : look.cell)) : [];
  return [...stateColours(parseRule(rule), look), ...players];
}

/** The pixels of a picture that has the grid in its middle. A square shows if anything in it lives. */
export function paintTiles(tiles: Cells, grid: Grid, pitch: number, [width, height]: Size): Uint8Array {
  const { view, size, columns, rows } = grid;
  const pixels = new Uint8Array(width * height);
  const origin = ((height - rows * pitch) >> 1) * width + ((width - columns * pitch) >> 1);
  const side = pitch >= GAPS_FROM_PIXELS ? pitch - 1 : pitch;
  const span = 2 ** view.level;
  forEachShade(tiles, (x, y, shade) => {
    const column = Math.floor(wrap(x * span - view.x, size[0]) / span);
    const row = Math.floor(wrap(y * span - view.y, size[1]) / span);
    if (column >= columns || row >= rows) return;
    const corner = origin + (row * width + column) * pitch;
    for (let start = corner; start < corner + side * width; start += width) {
      for (let at = start; at < start + side; at++) pixels[at] = shade;
    }
  });
  return pixels;
}

/** A coloured cell is visited twice, the second time with its colour. */
export function forEachShade(cells: Cells, visit: (x: number, y: number, shade: number) => void): void {
  forEachState(cells, visit);
  if (cells.kind !== 'colours') return;
  for (const [colour, plane] of cells.further.entries())
    plane.forEachCell((x, y) => visit(x, y, FIRST_COLOUR + colour));
}
