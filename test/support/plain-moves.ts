import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import fc from 'fast-check';
import { expect } from 'vitest';
import { anyPatch, editOf, editPlain, listCells, plainOf, type World } from './random-worlds.ts';

type Move = [generations: number, clear: World['cells'], set: World['cells']];

export function anyMoves(mostGenerations: number): fc.Arbitrary<Move[]> {
  const move = fc.tuple(fc.integer({ min: 1, max: mostGenerations }), anyPatch, anyPatch);
  return fc.array(move, { minLength: 2, maxLength: 4 });
}

/** Each move steps once for each budget of time, compares the cells with a plain run's, and then edits both. */
export function expectPlainMoves(
  universe: Algorithm,
  world: World,
  moves: Move[],
  budgetsMs: number[],
): void {
  const plain = plainOf(world);
  for (const [generations, clear, set] of moves) {
    for (const budgetMs of budgetsMs) plain.step(universe.advance(generations, budgetMs));
    expect(listCells(universe.cells(), world.size)).toEqual(plain.cells());
    universe.apply(editOf(clear, set, world.size));
    editPlain(plain, clear, set);
  }
}
