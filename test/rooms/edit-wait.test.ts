import { expect, onTestFinished, test, vi } from 'vitest';
import { CHAOS, World } from './world.ts';

test.for([
  ['the shared worker', 1],
  ['a worker of its own', 2],
])('in %s, an edit waits at most 4 ms of a long step', async ([, threads]) => {
  // The engine's time passes whenever it looks: at first quickly, so that the room soon counts as heavy.
  let [computedMs, msALook] = [0, threads > 1 ? 10 : 0.25];
  const now = vi.spyOn(performance, 'now').mockImplementation(() => (computedMs += msALook));
  onTestFinished(() => now.mockRestore());
  const world = await World.create(CHAOS);
  const player = await world.join({ mirror: false });
  player.propose({ kind: 'step', generations: 1e9 }).catch(() => {});
  await world.clock.advance(5);
  while (world.threads.length < threads) await world.clock.advance(5);
  msALook = 0.25;
  await world.clock.advance(5 * (threads - 1));

  const thread = world.threads.at(-1);
  const { send } = thread;
  const { ledger } = world.room;
  const inEditTurn = ledger.inEditTurn.bind(ledger);
  const times = [];
  ledger.inEditTurn = (job) => times.push(computedMs) && inEditTurn(job);
  thread.send = (call) => {
    if (call.method === 'prepare') times.push(computedMs);
    return send(call);
  };
  await world.wait(player.draw([[-50, 0]], true));
  expect(world.threads).toHaveLength(threads);
  expect(times).toHaveLength(2);
  expect(times[1] - times[0]).toBeLessThanOrEqual(4);
  expect(player.generation).toBeLessThan(1e9);
  world.room.abandon({ code: 'unavailable', message: 'Enough.' });
});
