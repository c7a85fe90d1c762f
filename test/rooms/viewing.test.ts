import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { decodeFrame, frameBytes } from '@colife/shared/protocol/frame.ts';
import { describe, expect, test } from 'vitest';
import { GLIDER, NEAR_ORIGIN, R_PENTOMINO, seen, socketOf, World } from './world.ts';

const THIRTY_A_SECOND = { kind: 'speed', delayMs: 33, generationsPerStep: 1 };

async function runningWorld(pattern = R_PENTOMINO) {
  const world = await World.create({ pattern, settings: { policy: 'anyone' } });
  const driver = await world.join({ mirror: false });
  await world.wait(driver.propose(THIRTY_A_SECOND));
  await world.wait(driver.propose({ kind: 'run' }));
  return { world, driver };
}

async function watcher(world, options, view = NEAR_ORIGIN) {
  const guest = await world.join(options);
  await world.wait(guest.view(view));
  return guest;
}

function framesOf(guest) {
  const frames = socketOf(guest).sent('frame');
  return frames.map((frame) => decodeFrame(frameBytes(frame)));
}

function shownGenerations(guest) {
  const generations = [guest.generation];
  guest.on('frame', () => guest.generation === generations.at(-1) || generations.push(guest.generation));
  return generations;
}

function largestStep(generations) {
  const steps = generations.slice(1).map((generation, index) => generation - generations[index]);
  expect(Math.min(...steps)).toBeGreaterThan(0);
  return Math.max(...steps);
}

describe('tiles', () => {
  test('are sent for the view only, as deltas on the frame before', async () => {
    const { world } = await runningWorld();
    const near = await watcher(world, { mirror: false });
    const far = await watcher(world, { mirror: false }, { ...NEAR_ORIGIN, x: 10_000 });
    await world.clock.advance(1000);
    const [before, last] = framesOf(near).slice(-2);
    expect([last.base, last.generation]).toEqual([before.stateNumber, before.generation + 1]);
    expect(seen(near)).toEqual(world.plainReplay(near.generation).cells());
    expect(framesOf(far).every(({ deltas }) => deltas.length === 1)).toBe(true);
    expect(far.population).toBe(near.population);
    expect(far.picture.markers.length).toBeGreaterThan(0);
  });

  test('of a still life are not sent again', async () => {
    const { world } = await runningWorld('2o$2o$$$$300bo$301bo$299b3o!');
    const guest = await watcher(world, { mirror: false });
    await world.clock.advance(500);
    expect([...framesOf(guest).at(-1).deltas]).toEqual([0]);
    expect(seen(guest)).toHaveLength(4);
  });

  test('too many for a view are refused, and the old view goes on', async () => {
    const { world } = await runningWorld();
    const guest = await watcher(world, { mirror: false }, { x: -2048, y: -2048, width: 4096, height: 4096 });
    expect(await world.refusal(guest.view({ x: 0, y: 0, width: 2 ** 20, height: 2 ** 20 }))).toBe(
      'too-large',
    );
    await world.clock.advance(200);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation).cells());
  });
});

describe.for([false, true])('with mirror %s', (mirror) => {
  test('a viewer that stops reading is sent a bounded amount, and is right when it resumes', async () => {
    const { world, driver } = await runningWorld(GLIDER);
    const guest = await watcher(world, { mirror }, { x: 400, y: 400, width: 128, height: 128 });
    socketOf(guest).down.block(true);
    await world.clock.advance(10_000);
    const sent = framesOf(guest).length;
    await world.clock.advance(50_000);
    expect(framesOf(guest).length).toBe(sent);
    expect(driver.generation).toBeGreaterThan(1800);
    await world.wait(driver.propose({ kind: 'pause' }));
    socketOf(guest).down.block(false);
    await world.clock.advance(500);
    expect(seen(guest, { x: 400, y: 400, width: 128, height: 128 })).toEqual(
      world.plainReplay(driver.generation).cells(),
    );
  });

  test('a hidden viewer gets no frames, and the present when it shows again', async () => {
    const { world } = await runningWorld();
    const guest = await watcher(world, { mirror });
    guest.setHidden(true);
    await world.clock.advance(50);
    const sent = framesOf(guest).length;
    await world.clock.advance(2000);
    expect(framesOf(guest).length).toBe(sent);
    guest.setHidden(false);
    await world.clock.advance(20);
    expect(guest.generation).toBeGreaterThan(60);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation).cells());
  });

  test('a lost connection refuses calls, mends itself and keeps its view', async () => {
    const { world, driver } = await runningWorld();
    const guest = await watcher(world, { mirror });
    const underWay = guest.say('Hello');
    socketOf(guest).cut();
    expect(guest.status).toBe('offline');
    await expect(underWay).rejects.toMatchObject({ code: 'offline' });
    await expect(guest.draw([[0, 0]], true)).rejects.toMatchObject({ code: 'offline' });
    await world.wait(driver.propose({ kind: 'step', generations: 50 }));
    await world.clock.advance(500);
    expect(guest.status).toBe('online');
    expect(seen(guest)).toEqual(world.plainReplay(driver.generation).cells());
  });
});

describe('a mirror', () => {
  test('gets ten small frames a second and shows every generation', async () => {
    const { world } = await runningWorld();
    const guest = await watcher(world, {});
    await world.clock.advance(500);
    const generations = shownGenerations(guest);
    const before = framesOf(guest).length;
    await world.clock.advance(3000);
    const frames = socketOf(guest).sent('frame').slice(before);
    expect(frames.length).toBeGreaterThanOrEqual(29);
    expect(frames.length).toBeLessThanOrEqual(31);
    expect(Math.max(...frames.map((frame) => frame.length))).toBeLessThan(48);
    expect(largestStep(generations)).toBe(1);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation).cells());
  });

  test('shows only the generations that the room steps to', async () => {
    const { world, driver } = await runningWorld(GLIDER);
    await world.wait(driver.propose({ kind: 'rewind', to: 0 }));
    await world.wait(driver.propose({ ...THIRTY_A_SECOND, generationsPerStep: 4 }));
    const generations = shownGenerations(await watcher(world, {}));
    await world.wait(driver.propose({ kind: 'run' }));
    await world.clock.advance(1000);
    expect(generations.length).toBeGreaterThan(20);
    expect(generations.filter((generation) => generation % 4 !== 0)).toEqual([]);
  });

  test('gives way to tiles while the room is too fast for it', async () => {
    const { world, driver } = await runningWorld('3o!');
    const guest = await watcher(world, { mirror: true });
    await world.wait(driver.propose({ ...THIRTY_A_SECOND, generationsPerStep: 1_000_000 }));
    await world.clock.advance(300);
    expect(guest.mirroring).toBe(false);
    await world.wait(driver.propose(THIRTY_A_SECOND));
    await world.clock.advance(300);
    expect(guest.mirroring).toBe(true);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation % 2).cells());
  });

  test('gives way to tiles while the universe is too large for it', async () => {
    const { world, driver } = await runningWorld();
    const guest = await watcher(world, {});
    await world.wait(driver.propose({ kind: 'pause' }));
    await world.wait(
      driver.draw(
        Array.from({ length: 5000 }, (_, index) => [1000 + index * 32, 5]),
        true,
      ),
    );
    await world.clock.advance(100);
    expect(guest.mirroring).toBe(false);
    await world.wait(driver.propose({ kind: 'step', generations: 8 }));
    await world.clock.advance(100);
    expect(guest.mirroring).toBe(true);
    expect(seen(guest)).toEqual(world.plainReplay(driver.generation).cells());
  });

  test.for([
    [undefined, false],
    [true, true],
  ])('with mirror %s on a device that lags, mirroring is %s', async ([mirror, staysMirror]) => {
    const { world } = await runningWorld(GLIDER);
    const guest = await watcher(world, { mirror });
    const generations = shownGenerations(guest);
    guest.receiver.hear({ kind: 'slow' });
    await world.clock.advance(1000);
    expect(guest.mirroring).toBe(staysMirror);
    await world.clock.advance(30_000);
    expect(guest.mirroring).toBe(true);
    expect(largestStep(generations)).toBeLessThanOrEqual(4);
  });

  test('that is corrupted never shows it, and heals', async () => {
    const { world } = await runningWorld();
    const guest = await watcher(world, { mirror: true });
    const set = Cells.fromCells([50, 51].flatMap((x) => [50, 51].map((y) => [x, y])));
    guest.tamper = ({ frame }) => {
      guest.tamper = undefined;
      frame.edits.push({
        generation: frame.generation,
        edit: encodeEdit({ kind: 'cells', set, clear: new Cells() }),
      });
    };
    guest.on('frame', () => guest.get(50, 50) && world.errors.push('The stray block was shown.'));
    await world.clock.advance(1000);
    expect(socketOf(guest).commands.filter((command) => command === 'resync')).toHaveLength(1);
    expect(guest.generation).toBeGreaterThan(25);
    expect(seen(guest)).toEqual(world.plainReplay(guest.generation).cells());
  });
});

describe('a crowd', () => {
  test('shares its frames, is a count, and does not slow the players', async () => {
    const { world } = await runningWorld(GLIDER);
    const player = await watcher(world, { mirror: true });
    const { room } = world;
    const frames = Array(2000).fill(0);
    for (const index of frames.keys()) {
      const admission = room.admit({ token: `watcher ${index}`, spectate: true }, 'watch');
      const session = room.join(admission, {
        send: (event) => event === 'frame' && frames[index]++,
        close() {},
      });
      void session.handle({ name: 'feed', payload: { mode: 'mirror', hidden: false } });
    }
    await world.clock.advance(2000);
    frames.fill(0);
    world.multicasts.length = 0;
    const before = framesOf(player).length;
    await world.clock.advance(5000);
    expect(new Set(frames)).toEqual(new Set([10]));
    expect(framesOf(player).length - before).toBe(50);
    expect(world.multicasts.filter(({ event, peers }) => event === 'frame' && peers === 50)).toHaveLength(
      400,
    );
    expect([player.pulse.spectators, player.presence.playerCount]).toEqual([2000, 2]);
  });

  test('of players who join and vote at once hears of it a few times, not once for each', async () => {
    const world = await World.create({ pattern: GLIDER });
    const players = Array.from({ length: 200 }, () => world.connect({ mirror: false }));
    await world.wait(Promise.all(players.map((player) => player.join())));
    const outcome = players[0].propose({ kind: 'step', generations: 1 });
    await world.clock.advance(1000);
    await world.wait(Promise.all([outcome, ...players.slice(1, 101).map((player) => player.vote(true))]));
    await world.clock.advance(1000);
    const socket = socketOf(players[50]);
    expect(socket.sent('presence').length + socket.sent('ballot').length).toBeLessThan(8);
    expect([players[50].presence.playerCount, players[50].ballot, players[50].generation]).toEqual([
      200,
      null,
      1,
    ]);
  });
});

describe('a pointer', () => {
  test('reaches those who can see it or follow it, in batches', async () => {
    const world = await World.create();
    const mover = await watcher(world, {});
    const near = await watcher(world, {});
    const far = await watcher(world, { spectate: true }, { ...NEAR_ORIGIN, y: 5000 });
    for (let x = 0; x < 50; x++) {
      mover.point({ cursor: { x, y: 1 }, ghost: { alive: true, path: [0, 1, x, 1] } });
      await world.clock.advance(20);
    }
    await world.clock.advance(200);
    expect(near.pointers).toMatchObject([{ playerId: mover.self.id, ghost: { path: [0, 1, 49, 1] } }]);
    expect(socketOf(near).sent('pointers').length).toBeLessThanOrEqual(17);
    expect([socketOf(far).sent('pointers'), mover.pointers]).toEqual([[], []]);

    await world.wait(far.follow(mover.self.id));
    await world.clock.advance(100);
    expect(far.pointers).toMatchObject([{ cursor: { x: 49, y: 1 }, view: NEAR_ORIGIN }]);
    mover.leave();
    await world.clock.advance(100);
    expect([near.pointers, far.pointers]).toEqual([[], []]);
  });
});
