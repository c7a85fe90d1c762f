import { setImmediate } from 'node:timers/promises';
import { Refusal } from '@colife/shared/refusal.ts';
import { expect, test } from 'vitest';
import { OwnedElsewhere } from './ownership.ts';
import { Revivals } from './revivals.ts';

/** When each load began, over five minutes of sweeps. `load` may add the room again. */
async function loadTimes(load) {
  let now = 0;
  const times = [];
  const revivals = new Revivals({ now: () => now }, async () => {
    times.push(now / 1000);
    await load(revivals);
  });
  revivals.add('room');
  for (; now < 300_000; now += 500) {
    revivals.advance();
    await setImmediate();
  }
  return times;
}

const DOUBLING = [0, 0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 63.5, 123.5, 183.5, 243.5];

test('a room that fails to load, or keeps crashing, waits longer each time', async () => {
  expect(await loadTimes(() => Promise.reject(new Refusal('storage', 'Down.')))).toEqual(DOUBLING);
  expect(await loadTimes((revivals) => revivals.add('room'))).toEqual(DOUBLING);
});

test('a room that loads, is gone or belongs elsewhere is tried once', async () => {
  expect(await loadTimes(() => {})).toEqual([0]);
  expect(await loadTimes(() => Promise.reject(new Refusal('not-found', 'Gone.')))).toEqual([0]);
  expect(await loadTimes(() => Promise.reject(new OwnedElsewhere()))).toEqual([0]);
});

test('only a few rooms load at once', async () => {
  const loading = [];
  const revivals = new Revivals({ now: () => 0 }, () => new Promise((resolve) => loading.push(resolve)));
  for (let room = 0; room < 10; room++) revivals.add(String(room));
  expect(loading).toHaveLength(4);
  loading[0]();
  await setImmediate();
  expect(loading).toHaveLength(5);
});
