import { decodeFrame, frameBytes } from '@colife/shared/protocol/frame.ts';
import { describe, expect, test } from 'vitest';
import { CHAOS, GLIDER, NEAR_ORIGIN, R_PENTOMINO, seen, socketOf, World } from './world.ts';

const blockAt = (x, y) => [0, 1].flatMap((dy) => [0, 1].map((dx) => [x + dx, y + dy]));

async function alone(options = {}) {
  const world = await World.create({ pattern: R_PENTOMINO, ...options });
  const player = await world.join({ hostKey: world.hostKey });
  await world.wait(player.view(NEAR_ORIGIN));
  const act = (kind, rest) => world.wait(player.propose({ kind, ...rest }));
  const upload = async (text) => (await world.wait(world.room.addUpload(Buffer.from(text)))).uploadId;
  /** Steps and edits in turn, and notes the cells at each edit. */
  const live = async (rounds) => {
    const past = new Map();
    for (let round = 0; round < rounds; round++) {
      await act('step', { generations: 3 });
      await world.wait(player.draw(blockAt(40, round * 3), true));
      past.set(player.generation, await world.cells());
    }
    return past;
  };
  return { world, player, act, upload, live };
}

describe('a snapshot', () => {
  test('keeps what a rewind drops, and is not saved by one that drops nothing', async () => {
    const { world, player, act, live } = await alone();
    const past = await live(2);
    await act('step', { generations: 5 });
    await act('rewind', { to: 6 });
    expect(await world.wait(player.snapshots())).toEqual([]);
    await act('rewind', { to: 3 });
    expect(seen(player)).toEqual(past.get(3));
    const [snapshot] = await world.wait(player.snapshots());
    expect(snapshot).toMatchObject({ name: 'Before rewinding to 3', automatic: true, generation: 11 });
    await act('restore', { snapshotId: snapshot.id });
    await act('rewind', { generations: 5 });
    expect([seen(player), player.generation]).toEqual([past.get(6), 6]);
    await act('rewind', { generations: 3 });
    expect(seen(player)).toEqual(past.get(3));
  });

  test('is saved before a clear, a load and a restore', async () => {
    const { world, player, act, upload } = await alone();
    await act('load', { uploadId: await upload(`#N Glider\n${GLIDER}`) });
    await act('restore', { snapshotId: (await world.wait(player.snapshots()))[0].id });
    await act('clear');
    const names = (await world.wait(player.snapshots())).map(({ name }) => name);
    expect(names).toEqual(['Before clearing', 'Before restoring a snapshot', 'Before loading Glider']);
    expect([player.population, player.generation]).toEqual([0, 0]);
  });

  test('with a name is never pushed out by automatic ones', async () => {
    const { world, player, act } = await alone({ limits: { snapshotsPerRoom: 4 } });
    const { id } = await world.wait(player.saveSnapshot('Keep'));
    await world.wait(player.saveSnapshot('Also'));
    for (let round = 0; round < 5; round++) await act('restore', { snapshotId: id });
    expect((await world.wait(player.snapshots())).map(({ automatic }) => automatic)).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(await world.refusal(player.saveSnapshot('One more'))).toBe('full');
    await world.wait(player.deleteSnapshot(id));
    expect(await world.refusal(player.saveSnapshot('One more'))).toBe('accepted');
  });
});

describe('a load', () => {
  test("takes the file's generation, rule and size where it has them, and the room's otherwise", async () => {
    const { player, act, upload } = await alone();
    await act('load', {
      uploadId: await upload('#CXRLE Gen=5000000000\nx = 3, y = 1, rule = B36/S23:T20,10\n3o!'),
    });
    expect([player.generation, player.state.rule, player.state.size]).toEqual([5e9, 'B36/S23', [20, 10]]);
    const uploadId = await upload(GLIDER);
    await act('rule', { rule: 'b2s' });
    await act('load', { uploadId });
    expect([player.generation, player.state.rule, player.state.size]).toEqual([0, 'B2/S', [20, 10]]);
  });
});

describe('after a crash', () => {
  test('a running room runs on, at most 2 seconds behind, with its whole past', async () => {
    const { world, player, act, live } = await alone();
    const past = await live(4);
    await world.wait(player.say('Still here'));
    await act('run');
    await world.clock.advance(5000);
    const reached = player.generation;
    await world.reopen();
    expect((await world.wait(world.room.summary())).generation).toBeGreaterThanOrEqual(reached - 40);
    await world.clock.advance(3000);
    expect([player.status, player.running]).toEqual(['online', true]);
    expect(player.generation).toBeGreaterThan(reached);
    for (const [generation, cells] of past) expect(await world.cells(generation)).toEqual(cells);
    expect((await world.join()).chat.map(({ text }) => text)).toContain('Still here');
  });

  test('a rewind holds', async () => {
    const { world, act, live } = await alone();
    const past = await live(4);
    await act('rewind', { to: 6 });
    await world.reopen();
    expect(await world.cells()).toEqual(past.get(6));
  });

  test('a rewind past the last checkpoint needs no long replay', async () => {
    const { world, act, live } = await alone({ limits: { journalBytes: 4000 } });
    await live(8);
    await act('rewind', { to: 14 });
    await world.clock.advance(2000);
    expect(world.storage.room.checkpoints.at(-1).generation).toBe(14);
  });

  test('of its worker, the room ends so that it can be opened again', async () => {
    const { world, live } = await alone();
    const past = await live(1);
    world.threads[0].crash();
    expect((await world.wait(world.room.ended)).code).toBe('unavailable');
    expect(world.errors.splice(0)).toHaveLength(1);
    await world.reopen();
    expect(await world.cells()).toEqual(past.get(3));
  });
});

describe('damage', () => {
  const CHECKPOINT_OFTEN = { limits: { journalBytes: 4000 } };

  test('to the last checkpoint costs nothing', async () => {
    const { world, live } = await alone(CHECKPOINT_OFTEN);
    const past = await live(8);
    const { checkpoints, damaged } = world.storage.room;
    expect(checkpoints.length).toBeGreaterThan(2);
    damaged.push(checkpoints.pop());
    await world.reopen();
    expect(await world.cells()).toEqual(past.get(24));
    expect((await world.join()).state).toMatchObject({ start: 0, trouble: null });
  });

  test('to an old edit costs the past before the next checkpoint, and the room says so', async () => {
    const { world, live } = await alone(CHECKPOINT_OFTEN);
    const past = await live(8);
    const { journal, damagedEdits, checkpoints } = world.storage.room;
    damagedEdits.push(journal.shift());
    await world.reopen();
    expect(await world.cells()).toEqual(past.get(24));
    const { state } = await world.join();
    expect(state.start).toBe(checkpoints[1].generation);
    expect(state.trouble).toMatch(/damaged/);
  });

  test('to an edit after the last checkpoint costs that edit, and the room says so', async () => {
    const { world, live } = await alone();
    await live(3);
    const { journal, damagedEdits } = world.storage.room;
    damagedEdits.push(...journal.splice(1, 1));
    const without = world.plainReplay(9).cells();
    await world.reopen();
    expect(await world.cells()).toEqual(without);
    expect((await world.join()).state.trouble).toMatch(/edit of generation 6 was damaged/);
  });
});

describe('a full disk', () => {
  test('refuses edits and moves with its reason, changes nothing, and is forgotten when it clears', async () => {
    const { world, player } = await alone();
    const before = await world.cells();
    world.storage.full = true;
    expect(await world.refusal(player.draw([[9, 9]], true))).toBe('storage');
    for (const kind of ['step', 'clear', 'run']) {
      expect(await world.refusal(player.propose({ kind, generations: 1 }))).toBe('storage');
    }
    expect([await world.cells(), player.running, player.state.trouble]).toEqual([
      before,
      false,
      'The disk is full.',
    ]);
    world.storage.full = false;
    await world.clock.advance(2000);
    expect(player.state.trouble).toBeNull();
    await world.wait(player.draw([[9, 9]], true));
    expect(world.plainReplay(0).cells()).toEqual([...before, [9, 9]]);
  });
});

describe('budgets', () => {
  test('the oldest past goes when the journal is full, and the rest stays exact', async () => {
    const { world, player, live } = await alone({ limits: { journalBytes: 4000 } });
    const past = await live(60);
    const { start, pastDropped } = player.state;
    expect(pastDropped).toBe(true);
    expect(world.storage.room.journal.length).toBeLessThanOrEqual(20);
    expect(start).toBeLessThan(150);
    await world.reopen();
    for (const [generation, cells] of past) {
      if (generation >= start) expect(await world.cells(generation)).toEqual(cells);
      else expect(await world.refusal(world.room.seedAt(generation))).toBe('bad-request');
    }
  });

  test('the graph stays small, and spans the whole run with its edits', async () => {
    const { world, player, act, live } = await alone({ pattern: GLIDER });
    await live(1);
    for (let round = 0; round < 40; round++) await act('step', { generations: 500 });
    const { points, edits } = await world.wait(player.graph());
    expect(points.length).toBeGreaterThan(200);
    expect(points.length).toBeLessThanOrEqual(513);
    expect([points[0], points.at(-1), edits]).toEqual([[0, 5], [20_003, 9], [3]]);
  });

  test('a universe that outgrows its room stops whole, and says why', async () => {
    const { world, player, act } = await alone({ pattern: '#r B2/S\n2o$2o!', limits: { chunksPerRoom: 16 } });
    await act('run');
    await world.clock.advance(10_000);
    expect(player.running).toBe(false);
    expect(player.state.trouble).toMatch(/^Stopped at generation \d+\..*16/);
    expect(await world.cells()).toEqual(world.plainReplay(player.generation).cells());
  });

  test('a large universe leaves the shared worker with its past, and the new worker ends with it', async () => {
    const { world, player, act, live } = await alone();
    const past = await live(2);
    await world.wait(
      player.draw(
        Array.from({ length: 20_000 }, (_, index) => [1000 + index * 32, 5]),
        true,
      ),
    );
    await act('step', { generations: 1 });
    expect(world.threads).toHaveLength(2);
    await act('rewind', { to: 3 });
    expect(seen(player)).toEqual(past.get(3));
    await world.wait(world.room.close({ pause: true }));
    expect([await world.threads[1].ended, world.services.engines.chunkCount]).toEqual([null, 0]);
  });
});

describe('a room that keeps the shared worker busy', () => {
  function reportAsSlow(world, method) {
    const [shared] = world.threads;
    const { send } = shared;
    shared.send = async (call) => ({ ...(await send(call)), busyMs: call.method === method ? 500 : 0 });
  }

  test('leaves it without sending its mirrors the universe again', async () => {
    const { world, player, act } = await alone();
    const spectator = await world.join({ spectate: true, mirror: true });
    await world.wait(spectator.view(NEAR_ORIGIN));
    await act('run');
    await world.clock.advance(500);
    const earlier = socketOf(spectator).sent('frame').length;
    reportAsSlow(world, 'applyPrepared');
    await world.wait(player.draw(blockAt(-30, -30), true));
    await world.clock.advance(1000);
    const frames = socketOf(spectator).sent('frame').slice(earlier);
    expect(frames.map((frame) => decodeFrame(frameBytes(frame)).base)).not.toContain(0);
    expect([spectator.get(-30, -30), world.threads.length]).toEqual([true, 2]);
    expect(seen(spectator)).toEqual(world.plainReplay(spectator.generation).cells());
  });

  test.for(['read', 'prepare', 'proceed'])(
    'leaves it after a long %s, and loses nothing on the way',
    async (slow) => {
      const { world, player, act, live } = await alone();
      const past = await live(2);
      reportAsSlow(world, slow);
      expect((await world.wait(player.read(NEAR_ORIGIN))).population()).toBe(past.get(6).length);
      await world.wait(player.draw([[-20, -20]], true));
      expect(player.get(-20, -20)).toBe(true);
      await act('rewind', { to: 3 });
      expect([seen(player), world.threads.length]).toEqual([past.get(3), 2]);
    },
  );
});

describe('a long step', () => {
  test('shows its progress, lets edits land, and stops at a pause', async () => {
    const { world, player } = await alone(CHAOS);
    world.delayThreads(50);
    const step = player.propose({ kind: 'step', generations: 1_000_000_000 });
    await world.wait(new Promise((resolve) => player.on('task', (task) => task && resolve(task))));
    expect(player.task).toMatchObject({ title: 'Step 1,000,000,000 generations' });
    const { id, generation } = await world.wait(player.draw(blockAt(-9, 20), true));
    await world.wait(
      new Promise((resolve) =>
        player.on('frame', (frame) => frame.generation > generation && resolve(frame)),
      ),
    );
    await world.wait(player.propose({ kind: 'pause' }));
    expect(await world.wait(step)).toEqual({ passed: true, stopped: true });
    expect([player.task, await world.wait(player.history())]).toMatchObject([null, [{ id, generation }]]);
    expect(player.generation).toBeGreaterThan(generation);
    expect(world.storage.room.record.progress.summary.generation).toBe(player.generation);
  });
});

describe('a host', () => {
  test('removes a guest for good', async () => {
    const { world, player } = await alone();
    const guest = await world.join({ token: 'rude' });
    await world.wait(player.removeGuest(guest.self.id));
    await world.clock.advance(50);
    expect([guest.status, guest.closedBy.code]).toEqual(['closed', 'removed']);
    await world.reopen();
    expect(await world.refusal(world.connect({ token: 'rude' }).join())).toBe('removed');
  });

  test('deletes the room, and everyone is told', async () => {
    const { world, player } = await alone();
    const guest = await world.join();
    await world.wait(player.deleteRoom());
    await world.clock.advance(50);
    expect(guest.closedBy.code).toBe('deleted');
  });
});
