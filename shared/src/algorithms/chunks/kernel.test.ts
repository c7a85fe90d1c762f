import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { soup, stateOf } from '../../../../test/support/random-worlds.ts';
import { Kernel } from './kernel.ts';
import { ChunkUniverse } from './universe.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const small = ChunkUniverse.from(stateOf({ rule: 'B36/S23', cells: soup(200, 1) })).encode();

function runSmall() {
  return Array.from({ length: 200 }, () => {
    const universe = ChunkUniverse.from(small);
    universe.advance(3);
    return universe;
  });
}

test('small universes reuse the space of those that were disposed', () => {
  const sizes = [1, 2, 3, 4].map(() => {
    for (const universe of runSmall()) universe.dispose();
    return Kernel.shared().memoryBytes;
  });
  expect(sizes[3]).toBe(sizes[0]);
});

test('small universes that nobody disposed are freed after a collection', async () => {
  const { calls } = Kernel.shared();
  runSmall();
  const bytes = calls.memory.buffer.byteLength;
  for (let round = 0; round < 4; round++) {
    // Finalizers run in tasks of their own; the witness shows when that has begun.
    let hasRun = false;
    const witness = new FinalizationRegistry(() => {
      hasRun = true;
    });
    witness.register({}, 0, witness);
    await expect.poll(() => collectGarbage() ?? hasRun).toBe(true);
    await new Promise(setImmediate);
    witness.unregister(witness);
    runSmall();
  }
  expect(calls.memory.buffer.byteLength).toBeLessThanOrEqual(2 * bytes);
});

test('large universes made one after another take turns with two memories', () => {
  const cells = Array.from({ length: 3000 }, (_, at) => [at * 32, 0]);
  const large = stateOf({ cells });
  const own = vi.spyOn(Kernel, 'own');
  let universe = ChunkUniverse.from(large);
  for (let turn = 0; turn < 10; turn++) {
    const next = ChunkUniverse.from(large);
    universe.dispose();
    universe = next;
    expect(universe.population).toBe(3000);
  }
  expect([own.mock.calls.length, new Set(own.mock.results.map(({ value }) => value)).size]).toEqual([11, 2]);
});
