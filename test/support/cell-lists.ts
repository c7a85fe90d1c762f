import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Cell, sortCells } from './plain-life.ts';

/** The live cells row by row. Coordinates from 2^31 up read as negative. */
export function listCells(source: Cells | { visit(visitor: (x: number, y: number) => void): void }): Cell[] {
  const cells: Cell[] = [];
  const add = (x: number, y: number): void => void cells.push([x | 0, y | 0]);
  if ('visit' in source) source.visit(add);
  else source.forEachCell(add);
  return sortCells(cells);
}

/** The cells of a picture such as `.o./..o/ooo`, with its corner at (left, top). */
export function pictured(picture: string, left = 0, top = 0): Cell[] {
  return picture
    .split('/')
    .flatMap((row, y) => [...row.matchAll(/o/g)].map(({ index }): Cell => [left + index, top + y]));
}

/** The same cells, counted from the first. */
export function shapeOf(cells: Cell[]): Cell[] {
  return cells.map(([x, y]) => [x - cells[0][0], y - cells[0][1]]);
}
