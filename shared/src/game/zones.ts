// Where the players of a match sit, and what they may place there.
import {
  type Box,
  boxContains,
  boxesOverlap,
  FULL_SIDE,
  FULL_SIZE,
  type Size,
  wrap,
} from '../cells/torus.ts';
import type { CellList, Game, Seat } from '../protocol/game.ts';
import { GAME_LIMITS } from '../protocol/game-limits.ts';
import { counted } from '../protocol/wording.ts';
import { grouped, Refusal } from '../refusal.ts';

export interface Layout {
  arena: Box;
  zones: Box[];
}

const USUAL_SIDE = 10;
/** On a larger board, a duel is played in the middle. */
const LARGEST_ARENA_SIDE = 256;
/** Entries that spread at half the speed of light take this many generations to cross the widest gap. */
const WIDEST_GAP = 128;

/**
 * By the number of zones. They lie in `rows`, and each row starts `shear` steps further right, where a step is the
 * board's width over the number of zones. So a shift of the torus takes any zone to any other, and all onto each other.
 */
const LATTICES: Record<number, { rows: number; shear: number; board: Size }> = {
  2: { rows: 2, shear: 1, board: [42, 42] },
  3: { rows: 3, shear: 1, board: [51, 51] },
  4: { rows: 2, shear: 0, board: [56, 56] },
  5: { rows: 5, shear: 2, board: [65, 65] },
  6: { rows: 3, shear: 0, board: [54, 84] },
  7: { rows: 7, shear: 3, board: [77, 77] },
  8: { rows: 4, shear: 2, board: [88, 72] },
};

export function sideOf({ side, cells }: Game): number {
  return side ?? Math.min(GAME_LIMITS.side, Math.max(USUAL_SIDE, Math.ceil(Math.sqrt(4 * cells))));
}

/** The board that suits a game with so many zones. */
export function boardFor(game: Game, zones = 2): Size {
  if (game.goal.kind !== 'duel') return FULL_SIZE;
  const [width, height] = LATTICES[zones].board.map(
    (usual) => zones * Math.ceil((usual * sideOf(game)) / (USUAL_SIDE * zones)),
  );
  return [width, height];
}

/** Whether nobody chose this size: it is the default, or one that `boardFor` gives. */
export function isStandardBoard(game: Game, [width, height]: Size): boolean {
  const duel: Game = { ...game, goal: { kind: 'duel' } };
  const boards = [FULL_SIZE, ...Object.keys(LATTICES).map((zones) => boardFor(duel, Number(zones)))];
  return boards.some((board) => board[0] === width && board[1] === height);
}

/** Null if so many zones do not fit on the board. */
export function layOut(game: Game, count: number, size: Size): Layout | null {
  const layout = (game.goal.kind === 'duel' ? inLattice : inGrid)(game, count, size);
  const { zones } = layout;
  const liesOff = ({ x, y, width, height }: Box): boolean =>
    (size[0] < FULL_SIDE && (x < 0 || x + width > size[0])) ||
    (size[1] < FULL_SIDE && (y < 0 || y + height > size[1]));
  const overlaps = (zone: Box, at: number): boolean =>
    zones.slice(0, at).some((other) => boxesOverlap(zone, other, size));
  return zones.some(liesOff) || zones.some(overlaps) ? null : layout;
}

/** Each cell once, counted from the zone's corner. It refuses what the seat does not allow. */
export function checkedEntry(cells: CellList, { zone, cells: budget }: Seat, size: Size): CellList {
  const entry = new Map<string, [number, number]>();
  for (const [x, y] of cells) {
    if (!boxContains(zone, x, y, size))
      throw new Refusal('protected', `The cell (${x}, ${y}) lies outside your zone.`);
    const cell: [number, number] = [wrap(x - zone.x, size[0]), wrap(y - zone.y, size[1])];
    entry.set(cell.join(), cell);
  }
  if (entry.size > budget)
    throw new Refusal(
      'over-budget',
      `That entry has ${counted(entry.size, 'cell')}, and you may place ${grouped(budget)}.`,
    );
  return [...entry.values()];
}

export function shifted(cells: CellList, by: { x: number; y: number }): CellList {
  return cells.map(([x, y]) => [x + by.x, y + by.y]);
}

function inLattice(game: Game, count: number, size: Size): Layout {
  const { rows, shear } = LATTICES[count];
  const arena = middleOf(size, Math.max(...size) > LARGEST_ARENA_SIDE ? boardFor(game, count) : size);
  const corners = Array.from({ length: count }, (_, at): [number, number] => {
    const [row, column] = [at % rows, Math.floor(at / rows)];
    const steps = (column * rows + row * shear) % count;
    return [Math.floor((steps * arena.width) / count), Math.floor((row * arena.height) / rows)];
  });
  return { arena, zones: centred(corners, sideOf(game), arena) };
}

/** Far enough apart, where the board allows, that what is shown of one entry is not spoilt by the next. */
function inGrid(game: Game, count: number, size: Size): Layout {
  const side = sideOf(game);
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const reach = Math.max(0, ...(game.given ?? []).flat().map((at) => Math.max(-at, at - side + 1)));
  const wanted = side + 2 * reach + Math.min(WIDEST_GAP, game.generations + 4);
  const pitch = Math.min(wanted, Math.floor(size[0] / columns), Math.floor(size[1] / rows));
  const arena = middleOf(size, [columns * pitch, rows * pitch]);
  const corners = Array.from({ length: count }, (_, at): [number, number] => [
    (at % columns) * pitch,
    Math.floor(at / columns) * pitch,
  ]);
  return { arena, zones: centred(corners, side, arena) };
}

function middleOf(size: Size, wanted: Size): Box {
  const [width, height] = wanted.map((length, axis) => Math.min(length, size[axis]));
  const start = (side: number, length: number): number =>
    Math.floor(((side === FULL_SIDE ? 0 : side) - length) / 2);
  return { x: start(size[0], width), y: start(size[1], height), width, height };
}

function centred(corners: CellList, side: number, arena: Box): Box[] {
  const margin = (length: number, axis: number): number =>
    Math.floor((length - side - Math.max(...corners.map((corner) => corner[axis]))) / 2);
  const first = { x: arena.x + margin(arena.width, 0), y: arena.y + margin(arena.height, 1) };
  return shifted(corners, first).map(([x, y]) => ({ x, y, width: side, height: side }));
}
