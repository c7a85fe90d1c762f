// Arbitraries and helpers for holding the engine equal to PlainLife.

import { Cells } from '@colife/shared/cells/cells.ts';
import type { CellEdit } from '@colife/shared/cells/edit.ts';
import { readable, type Size, wrap } from '@colife/shared/cells/torus.ts';
import type { UniverseState } from '@colife/shared/cells/universe-state.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import fc from 'fast-check';
import { type Cell, type Fate, lifeLike, PlainLife, sortCells } from './plain-life.ts';

export const FULL: number = 2 ** 32;

export const GLIDER: Cell[] = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

export const R_PENTOMINO: Cell[] = [
  [1, 0],
  [2, 0],
  [0, 1],
  [1, 1],
  [1, 2],
];

export interface World {
  size: Size;
  rule: string;
  cells: Cell[];
}

function lifeLikeRules(most: number, suffix: string): fc.Arbitrary<string> {
  const counts = [...Array(most + 1).keys()];
  return fc
    .tuple(fc.subarray(counts.slice(1)), fc.subarray(counts))
    .map(([birth, survival]) => `B${birth.join('')}/S${survival.join('')}${suffix}`);
}

export const anyRule: fc.Arbitrary<string> = fc.oneof(
  { weight: 4, arbitrary: fc.constant('B3/S23') },
  { weight: 3, arbitrary: lifeLikeRules(8, '') },
  { weight: 1, arbitrary: lifeLikeRules(4, 'V') },
  { weight: 1, arbitrary: lifeLikeRules(6, 'H') },
  {
    weight: 1,
    arbitrary: fc.constantFrom('B2-a/S12', 'B3/S2-i34q', 'B1c2kn3ajqy4-irw5ce6n/S01e2ak3-cr4tz7c8'),
  },
);

const anySide = fc.constantFrom(1, 2, 3, 31, 32, 33, 63, 64, 65, 100, 1000, FULL - 1, FULL, FULL, FULL);

export const anySize: fc.Arbitrary<Size> = fc.tuple(anySide, anySide);

const anyCorner = fc.constantFrom(0, 0, 0, 32, -32, 256, 2 ** 31);

/** A few cells around a corner of chunks, or around the seam. */
export const anyPatch: fc.Arbitrary<Cell[]> = fc
  .tuple(
    anyCorner,
    anyCorner,
    fc.integer({ min: -7, max: 1 }),
    fc.integer({ min: -7, max: 1 }),
    fc.array(fc.nat(48), { maxLength: 30, size: 'max' }),
  )
  .map(([x, y, dx, dy, places]) =>
    places.map((at): Cell => [x + dx + (at % 7), y + dy + Math.floor(at / 7)]),
  );

export const anyWorld: fc.Arbitrary<World> = fc.record({ size: anySize, rule: anyRule, cells: anyPatch });

/** Life-like rules are read here; the letters of the others are checked against Golly elsewhere. */
export function fateOf(rule: string): Fate {
  if (/[a-z]|^MAP/.test(rule)) {
    const { table = [] } = parseRule(rule);
    const places = [...Array(9).keys()];
    return (alive) =>
      table[
        places.reduce((bits, at) => bits | (Number(alive((at % 3) - 1, Math.floor(at / 3) - 1)) << at), 0)
      ] === 1;
  }
  const fate = lifeLike(rule);
  if (rule.endsWith('V')) return (alive) => fate((dx, dy) => dx * dy === 0 && alive(dx, dy));
  if (rule.endsWith('H')) return (alive) => fate((dx, dy) => dx * dy !== -1 && alive(dx, dy));
  return fate;
}

export function plainOf({ size, rule, cells }: World): PlainLife {
  const plain = new PlainLife(size[0], size[1], fateOf(rule));
  for (const [x, y] of cells) plain.set(x, y, true);
  return plain;
}

export function chunksOf(cells: Cell[], size: Size): Cells {
  return Cells.fromCells(cells.map(([x, y]) => [wrap(x, size[0]), wrap(y, size[1])]));
}

export function stateOf(
  { size = [FULL, FULL], rule = 'B3/S23', cells = [] }: Partial<World>,
  generation = 0,
): UniverseState {
  return { size, rule, generation, areal: null, verdict: null, cells: chunksOf(cells, size) };
}

export function editOf(clear: Cell[], set: Cell[], size: Size = [FULL, FULL]): CellEdit {
  return { kind: 'cells', clear: chunksOf(clear, size), set: chunksOf(set, size) };
}

export function editPlain(plain: PlainLife, clear: Cell[], set: Cell[]): void {
  for (const [x, y] of clear) plain.set(x, y, false);
  for (const [x, y] of set) plain.set(x, y, true);
}

/** In the order and coordinates of `PlainLife.cells`. */
export function listCells(chunks: Cells, size: Size): Cell[] {
  const cells: Cell[] = [];
  chunks.forEachCell((x, y) => cells.push([readable(x, size[0]), readable(y, size[1])]));
  return sortCells(cells);
}

export function moved(cells: Cell[], dx: number, dy: number): Cell[] {
  return cells.map(([x, y]) => [x + dx, y + dy]);
}

/** A square of cells, each alive with a chance of 3 in 8. */
export function soup(side: number, seed: number): Cell[] {
  let state = seed;
  const cells: Cell[] = [];
  for (let at = 0; at < side * side; at++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    if (state >>> 29 < 3) cells.push([at % side, Math.floor(at / side)]);
  }
  return cells;
}
