// The few pieces that a player's tray holds, and that the computer plays with.
import { expanded } from '../cells/tree/cell-tree.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import type { CellList } from '../protocol/game.ts';

export interface TrayPiece {
  name: string;
  /** With the corner of their box at (0, 0). */
  cells: CellList;
}

const CLASSIC_NAMES = {
  Seed: 'R-pentomino',
  Acorn: 'Acorn',
  Glider: 'Glider',
  Ship: 'Lightweight spaceship',
};

export const TRAY: TrayPiece[] = Object.entries(CLASSIC_NAMES).map(([name, classic]) => ({
  name,
  cells: cellsOfRle(CLASSICS.find((each) => each.name === classic)?.rle ?? ''),
}));

/** Any pattern text will do. */
export function cellsOfRle(rle: string): CellList {
  const cells: CellList = [];
  expanded(parsePattern(rle).cells).forEachCell((x, y) => cells.push([x | 0, y | 0]));
  return cells;
}

export function extentOf(cells: CellList): [width: number, height: number] {
  return [1 + Math.max(...cells.map(([x]) => x)), 1 + Math.max(...cells.map(([, y]) => y))];
}

/** Turns 0 to 3 are quarters, clockwise, and 4 to 7 the same of its mirror image. */
export function turnedPiece(cells: CellList, turn: number): CellList {
  if (turn === 0) return cells;
  const [width, height] = extentOf(cells);
  if (turn >= 4)
    return turnedPiece(
      cells.map(([x, y]) => [width - 1 - x, y]),
      turn - 4,
    );
  return turnedPiece(
    cells.map(([x, y]) => [height - 1 - y, x]),
    turn - 1,
  );
}
