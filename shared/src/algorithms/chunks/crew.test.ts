import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyMoves, expectPlainMoves } from '../../../../test/support/plain-moves.ts';
import { anyWorld, chunksOf, editOf, FULL, soup, stateOf } from '../../../../test/support/random-worlds.ts';
import { withColour } from '../../cells/states.ts';
import { Life } from '../../engine/life.ts';
import { ChunkUniverse } from './universe.ts';

const HELPED = { threads: 2, eagerThreads: true };

test('with a helper, chunks equal a plain run through edits and stops', () => {
  let helped = 0;
  const property = fc.property(anyWorld, anyMoves(12), (world, steps) => {
    const universe = ChunkUniverse.from(stateOf(world), HELPED);
    // With no time, a step stops after its first burst.
    expectPlainMoves(universe, world, steps, [0]);
    helped += universe.pyramid.crew.batchesHelped;
    universe.dispose();
  });
  fc.assert(property, { seed: 23, numRuns: 12 });
  expect(helped).toBeGreaterThan(0);
});

test.each([
  ['B3/S23', [FULL, FULL], 2, false],
  ['B3/S23', [700, 650], 4, true],
  ['345/2/4', [704, 650], 3, false],
  ['WireWorld', [704, 704], 2, false],
  ['Langtons-Ant', [704, 704], 2, false],
  ['B03/S23', [704, 704], 2, false],
  ['R2,C5,S4-9,B5-7', [704, 641], 2, false],
])('under %s on %j, %i threads give the bytes and hashes of one', (rule, size, threads, colours) => {
  const cells = soup(640, 5);
  const run = (options) => {
    const universe = ChunkUniverse.from(stateOf({ rule, size, cells }), options);
    const hashes = [];
    for (let round = 0; round < 3; round++) {
      const patch = chunksOf(soup(200 + 100 * round, round), size);
      universe.apply({ ...editOf([], []), set: colours ? withColour(patch, round) : patch, colours });
      const saw = (latest) => hashes.push(...latest);
      for (const _ of universe.advanceTo(universe.generation + 50, { saw }));
    }
    const result = [Buffer.from(universe.encode()).toString('base64'), hashes, universe.work];
    const helped = universe.pyramid.crew?.batchesHelped;
    universe.dispose();
    return { result, helped };
  };
  const [alone, shared] = [run({ threads: 1 }), run({ threads, eagerThreads: true })];
  expect(shared.result).toEqual(alone.result);
  expect([alone.helped, shared.helped > 0]).toEqual([undefined, true]);
});

test('a number of threads is a whole number from 1', () => {
  for (const threads of [0, 1.5, '2']) expect(() => new Life({ threads })).toThrow(/threads must be/);
});
