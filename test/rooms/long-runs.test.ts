import { RoomBoard } from '@colife/client/board/room-board.ts';
import { patternWork } from '@colife/server/patterns/pattern-work.ts';
import { describe, expect, test } from 'vitest';
import { FakeClock } from '../support/fake-clock.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { GLIDER, NEAR_ORIGIN, seen, World } from './world.ts';

const LAST = Number.MAX_SAFE_INTEGER;
const BLINKER = '3o!';

const BOARDS = {
  async 'a room'(pattern) {
    const world = await World.create({ pattern });
    return { clock: world.clock, board: new RoomBoard(await world.join()) };
  },
  async 'a private universe'(pattern) {
    const clock = new FakeClock();
    return { clock, board: await openPrivateBoard(clock, patternWork.seed({ pattern }, 100)) };
  },
};

describe.each(Object.keys(BOARDS))('%s', (kind) => {
  async function open(pattern) {
    const { clock, board } = await BOARDS[kind](pattern);
    await clock.until(board.view({ ...NEAR_ORIGIN, level: 0 }));
    return { clock, board, act: (kind, fields = {}) => clock.until(board.propose({ kind, ...fields })) };
  }

  test('steps and runs up to the last generation, and no further', async () => {
    const { clock, board, act } = await open(BLINKER);
    await act('step', { generations: 2 ** 52 + 1 });
    expect([board.picture.generation, board.picture.bounds.height]).toEqual([2 ** 52 + 1, 3]);
    await expect(act('step', { generations: 2 ** 52 - 1 })).rejects.toThrow(
      'cannot pass 9,007,199,254,740,991',
    );
    await act('speed', { delayMs: 50, generationsPerStep: LAST });
    await act('run');
    await clock.advance(500);
    expect([board.picture.generation, board.state.running]).toEqual([LAST, false]);
    expect(board.state.trouble).toContain('cannot pass');
    await act('goto', { generation: LAST - 1 });
    expect([board.picture.generation, board.picture.bounds.width]).toEqual([LAST - 1, 3]);
  });

  test('doubles its step under hyperspeed', async () => {
    const { clock, board, act } = await open(GLIDER);
    const speed = { delayMs: 500, generationsPerStep: 1, hyperspeed: true };
    await act('speed', speed);
    await act('run');
    await clock.advance(4800);
    await act('pause');
    expect([board.picture.generation, board.picture.population, board.state.speed]).toEqual([1023, 5, speed]);
  });
});

test('hyperspeed backs off in a room that is late, and outlasts a restart', async () => {
  const world = await World.create({ pattern: GLIDER });
  const player = await world.join();
  await world.wait(player.propose({ kind: 'speed', delayMs: 100, generationsPerStep: 2, hyperspeed: true }));
  await world.wait(player.propose({ kind: 'run' }));
  await world.clock.advance(4000);
  expect(player.pulse.generationsPerStep).toBeGreaterThanOrEqual(128);
  world.delayThreads(150);
  await world.clock.advance(20_000);
  expect(player.pulse.generationsPerStep).toBe(2);
  await world.reopen();
  expect((await world.join()).state.speed.hyperspeed).toBe(true);
});

test('a mirror gets tiles while it could not follow, and is back afterwards', async () => {
  const world = await World.create({ pattern: BLINKER });
  const player = await world.join();
  await world.wait(player.view(NEAR_ORIGIN));
  const cells = seen(player);
  await world.wait(player.propose({ kind: 'speed', delayMs: 50, generationsPerStep: 2 ** 40 }));
  await world.wait(player.propose({ kind: 'run' }));
  await world.clock.advance(500);
  expect([player.mirroring, player.generation > 2 ** 42, seen(player)]).toEqual([false, true, cells]);
  await world.wait(player.propose({ kind: 'step', generations: 2 ** 50 }));
  await world.clock.advance(100);
  expect([player.mirroring, player.generation > 2 ** 50, seen(player)]).toEqual([true, true, cells]);
});

test('the graph of a long run keeps samples of every order of magnitude', async () => {
  const world = await World.create({ pattern: BLINKER });
  const player = await world.join();
  for (let generation = 1; generation < 1e15; generation = Math.ceil(generation * 1.04))
    await world.wait(player.propose({ kind: 'goto', generation }));
  const { points } = await world.wait(player.graph());
  expect(points.length).toBeLessThanOrEqual(513);
  expect(new Set(points.map(([generation]) => String(generation).length)).size).toBe(15);
});
