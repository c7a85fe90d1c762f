import { setImmediate } from 'node:timers/promises';
import { Refusal } from '@colife/shared/refusal.ts';
import { expect, test } from 'vitest';
import { BackgroundLoads } from './background-loads.ts';
import { OwnedElsewhere } from './ownership.ts';

/** When each load began, over five minutes of sweeps. `load` may add the room again. */
async function loadTimes(load) {
  let now = 0;
  const times = [];
  const loads = new BackgroundLoads({ now: () => now }, async () => {
    times.push(now / 1000);
    await load(loads);
  });
  loads.add('room');
  for (; now < 300_000; now += 500) {
    loads.advance();
    await setImmediate();
  }
  return times;
}

const DOUBLING = [0, 0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 63.5, 123.5, 183.5, 243.5];

test('a room that fails to load, or keeps crashing, waits longer each time', async () => {
  expect(await loadTimes(() => Promise.reject(new Refusal('storage', 'Down.')))).toEqual(DOUBLING);
  expect(await loadTimes((loads) => loads.add('room'))).toEqual(DOUBLING);
});

test('a room that loads, is gone or belongs elsewhere is tried once', async () => {
  expect(await loadTimes(() => {})).toEqual([0]);
  expect(await loadTimes(() => Promise.reject(new Refusal('not-found', 'Gone.')))).toEqual([0]);
  expect(await loadTimes(() => Promise.reject(new OwnedElsewhere()))).toEqual([0]);
});

test('only a few rooms load at once', async () => {
  const loading = [];
  const loads = new BackgroundLoads({ now: () => 0 }, () => new Promise((resolve) => loading.push(resolve)));
  for (let room = 0; room < 10; room++) loads.add(String(room));
  expect(loading).toHaveLength(4);
  loading[0]();
  await setImmediate();
  expect(loading).toHaveLength(5);
});
