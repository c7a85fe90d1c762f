import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyMoves, expectPlainMoves } from '../../../../test/support/plain-moves.ts';
import { anyWorld, chunksOf, editOf, FULL, soup, stateOf } from '../../../../test/support/random-worlds.ts';
import { withColour } from '../../cells/states.ts';
import { ChunkUniverse } from '../chunks/universe.ts';
import { Forests } from './forest.ts';
import { TreeUniverse } from './universe.ts';

/** With one byte for its cache, a forest collects whenever it is full. */
function helpedTree(state, threads, isTight) {
  const forests = new Forests({ threads, eagerThreads: true, cacheBytes: isTight ? 1 : undefined });
  return TreeUniverse.from(state, { forests });
}

test('with a helper, a tree equals a plain run through edits, stops and collections', () => {
  let helped = 0;
  const property = fc.property(anyWorld, anyMoves(40), fc.boolean(), (world, steps, isTight) => {
    const universe = helpedTree(stateOf(world), 2, isTight);
    // With no time, a step stops after its first slice, and the edit cuts off what is under way.
    expectPlainMoves(universe, world, steps, [Number.POSITIVE_INFINITY, 0]);
    helped += universe.forest.crew.work;
    universe.dispose();
  });
  fc.assert(property, { seed: 23, numRuns: 10 });
  expect(helped).toBeGreaterThan(1000);
});

test.each([
  ['B3/S23', 2, false, false],
  ['B3/S23', 4, true, false],
  ['B3/S23', 3, true, true],
  ['345/2/4', 2, false, false],
  ['B03/S23', 2, true, false],
  ['Langtons-Ant', 3, true, false],
])(
  'under %s, %i threads give the cells and areal of chunks: tight %s, colours %s',
  (rule, threads, isTight, colours) => {
    const size = [FULL, FULL];
    const state = stateOf({ rule, size, cells: soup(320, 5) });
    const pair = [helpedTree(state, threads, isTight), ChunkUniverse.from(state)];
    for (let round = 0; round < 3; round++) {
      const patch = chunksOf(soup(100 + 50 * round, round), size);
      for (const universe of pair) {
        universe.apply({ ...editOf([], []), set: colours ? withColour(patch, round) : patch, colours });
        universe.advance(131);
      }
      const [ours, theirs] = pair.map((universe) => Buffer.from(universe.encode()).toString('base64'));
      expect(ours === theirs).toBe(true);
    }
    expect(pair[0].forest.crew.work).toBeGreaterThan(1000);
    for (const universe of pair) universe.dispose();
  },
);
