import { drawTicket } from '@colife/client/connection/broadcast/segment-player.ts';
import { HeadCount } from '@colife/server/feed/broadcast/head-count.ts';
import { stateAt } from '@colife/shared/cells/states.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { addressAt, pathOf } from '@colife/shared/protocol/broadcast.ts';
import { describe, expect, test } from 'vitest';
import { expectToShow, FIELD, plainWorld, SIZE, soupAt } from '../support/coloured-rooms.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { GLIDER, NEAR_ORIGIN, R_PENTOMINO, seen, World } from './world.ts';

const ANYONE = { policy: 'anyone' } as const;
const BEHIND_MS = 5000;
/** Blocks of four cells, far from the origin, in more chunks than a mirror takes. */
const TOO_MANY_CHUNKS = Array.from({ length: 4200 * 4 }, (_, index) => [
  5000 + (index >> 2) * 32 + (index & 1),
  5000 + ((index >> 1) & 1),
]);

async function watch(world, options = {}, view = NEAR_ORIGIN) {
  const viewer = await world.join({ broadcast: true, ...options });
  await world.wait(viewer.view(view));
  return viewer;
}

async function runningWorld(pattern = R_PENTOMINO) {
  const world = await World.create({ pattern, settings: ANYONE });
  const host = await world.join({ hostKey: world.hostKey, mirror: false });
  await world.wait(host.propose({ kind: 'speed', delayMs: 200, generationsPerStep: 1 }));
  await world.wait(host.propose({ kind: 'run' }));
  return { world, host };
}

async function indexOf(world) {
  return JSON.parse(Buffer.from(await world.wait(ask(world, { kind: 'index' }))).toString());
}

function ask(world, address, requester = 'someone') {
  return world.room.broadcaster.answer(address, requester);
}

describe.each([true, false])('with mirror %s, a viewer of the broadcast', (mirror) => {
  test('shows true generations in order, at most 5 seconds late, also when an answer goes wrong', async () => {
    const { world, host } = await runningWorld();
    const shownAt = new Map();
    host.on('frame', ({ generation }) => shownAt.set(generation, world.clock.now()));
    await watch(world);
    // It gets an index that is nearly as old as a cache lets it be.
    await world.clock.advance(1900);
    const viewer = await watch(world, { mirror });
    const sightings = [];
    viewer.on('frame', ({ generation }) =>
      sightings.push({
        generation,
        cells: seen(viewer),
        lateMs: world.clock.now() - shownAt.get(generation),
      }),
    );
    await world.clock.advance(8000);
    expect(sightings.length).toBeGreaterThanOrEqual(mirror ? 30 : 12);
    expect(Math.max(...sightings.map(({ lateMs }) => lateMs))).toBeLessThan(BEHIND_MS);
    const mishaps = ['repeated', undefined, undefined, 'missing', 'stale', undefined, undefined, 'stale'];
    world.cache.nextMishap = () => mishaps.shift();
    await world.clock.advance(16_000);

    expect(mishaps).toEqual([]);
    expect(sightings.at(-1).lateMs).toBeLessThan(BEHIND_MS);
    const generations = sightings.map(({ generation }) => generation);
    expect(generations).toEqual(generations.toSorted((a, b) => a - b));
    const plain = world.plainReplay(0);
    for (const [index, { generation, cells }] of sightings.entries()) {
      plain.step(generation - (generations[index - 1] ?? 0));
      expect(cells).toEqual(plain.cells());
    }
    expect([viewer.mirroring, viewer.broadcast, viewer.sockets]).toEqual([mirror, true, []]);
  });

  test.each([2500, 5000, 7000, 12_000, 25_000])(
    'is at most 5 seconds late, and stays so, though its index is %i ms old',
    async (ageMs) => {
      const { world, host } = await runningWorld('10o!');
      const shownAt = new Map([[host.generation, world.clock.now()]]);
      host.on('frame', ({ generation }) => shownAt.set(generation, world.clock.now()));
      world.cache.servesStale = true;
      await watch(world, { mirror });
      await world.clock.advance(ageMs);
      const viewer = await watch(world, { mirror });
      await world.clock.advance(1000);
      // Long enough for both to read the index again.
      for (let look = 0; look < 140; look++) {
        expect(world.clock.now() - shownAt.get(viewer.generation)).toBeLessThan(BEHIND_MS);
        await world.clock.advance(250);
      }
      expect(seen(viewer)).toEqual(world.plainReplay(viewer.generation).cells());
    },
  );

  test('goes through edits, a rewind, a revert, a far jump, a load and a restart', async () => {
    const { world, host } = await runningWorld('3o!');
    const viewer = await watch(world, { mirror });
    async function after(change) {
      const result = await world.wait(change);
      await world.clock.advance(BEHIND_MS);
      const { generation } = await world.wait(world.room.summary());
      expect([viewer.generation, seen(viewer)]).toEqual([generation, await world.cells()]);
      return result;
    }
    await world.clock.advance(3000);
    await after(host.propose({ kind: 'pause' }));
    await after(host.propose({ kind: 'rewind', generations: 3 }));
    const { id } = await after(host.draw([10, 11, 12].map((y) => [-20, y])));
    await after(host.propose({ kind: 'step', generations: 3 }));
    await after(host.propose({ kind: 'revert', edits: [id] }));
    await after(host.propose({ kind: 'step', generations: 999_999_999 }));
    const { uploadId } = await world.wait(world.room.addUpload(Buffer.from(GLIDER)));
    await after(host.propose({ kind: 'load', uploadId }));
    await world.reopen();
    await world.clock.advance(2000);
    await after(host.propose({ kind: 'step', generations: 5 }));
    expect([viewer.population, viewer.generation, viewer.status]).toEqual([5, 5, 'online']);
  });

  test('goes through a jump of 10^9 generations, and then hyperspeed', async () => {
    const world = await World.create({ pattern: GLIDER, settings: ANYONE });
    const host = await world.join({ mirror: false });
    const viewer = await watch(world, { mirror });
    await world.wait(host.draw([-21, -20, -19].map((x) => [x, 0])));
    await world.wait(host.propose({ kind: 'goto', generation: 1e9 }));
    await world.clock.advance(BEHIND_MS);
    expect([viewer.generation, viewer.population]).toEqual([1e9, 8]);

    const generations = [];
    viewer.on('frame', ({ generation }) => {
      const blinker = [-1, 0, 1].map((at) => (generation % 2 === 0 ? [at - 20, 0] : [-20, at]));
      generations.push([generation, String(seen(viewer)) === String(blinker)]);
    });
    await world.wait(host.propose({ kind: 'speed', delayMs: 100, generationsPerStep: 1, hyperspeed: true }));
    await world.wait(host.propose({ kind: 'run' }));
    await world.clock.advance(14_000);
    await world.wait(host.propose({ kind: 'pause' }));
    await world.clock.advance(BEHIND_MS);
    expect(host.generation).toBeGreaterThan(1e9 + 2 ** 24);
    expect(generations.length).toBeGreaterThanOrEqual(14);
    expect(generations.filter(([, isExact]) => !isExact)).toEqual([]);
    expect([viewer.generation, viewer.population]).toEqual([host.generation, 8]);
  });

  test.each(['B3/S23', '345/2/4', 'LifeHistory'])('has the colours and states of %s', async (rule) => {
    const world = await World.create({
      rule,
      size: SIZE,
      wrap: false,
      settings: { ...ANYONE, colours: true },
    });
    const viewer = await watch(world, { mirror }, FIELD);
    const plain = plainWorld(rule, false);
    for (const round of [0, 1]) {
      const player = await world.join({ colour: 2 + round });
      const state = [1, 3][round] % plain.rule.states;
      for (const [x, y] of soupAt(round)) plain.set(x, y, state, rule === 'B3/S23' ? 2 + round : null);
      await world.wait(player.drawState(soupAt(round), state));
      await world.wait(player.propose({ kind: 'step', generations: 7 }));
      plain.step(7);
      await world.clock.advance(BEHIND_MS);
      expectToShow(viewer, plain);
    }
    const read = await world.wait(viewer.read(FIELD));
    expect(plain.list().filter(([x, y, state]) => stateAt(read, x, y) !== state)).toEqual([]);
  });
});

test('a universe that outgrows a mirror comes as blocks that different views share, and goes back', async () => {
  const { world, host } = await runningWorld('3o!');
  const viewers = [await watch(world), await watch(world, {}, { ...NEAR_ORIGIN, x: -90, width: 200 })];
  const { id } = await world.wait(host.draw(TOO_MANY_CHUNKS));
  await world.clock.advance(2 * BEHIND_MS);
  world.cache.misses.length = 0;
  await world.clock.advance(2000);
  // The four blocks that meet at the origin, once for both.
  expect(world.cache.misses.filter(({ kind }) => kind === 'tiles')).toHaveLength(4);
  for (const viewer of viewers) {
    const blinker =
      viewer.generation % 2 === 0 ? [0, 1, 2].map((x) => [x, 0]) : [-1, 0, 1].map((y) => [1, y]);
    expect([viewer.mirroring, viewer.population, seen(viewer)]).toEqual([false, 3 + 4200 * 4, blinker]);
    expect(viewer.picture.markers).toContainEqual({ x: 5000, y: 5000 });
  }

  await world.wait(host.propose({ kind: 'pause' }));
  await world.clock.advance(BEHIND_MS);
  const [viewer] = viewers;
  const askedAt = world.clock.now();
  await world.wait(viewer.view({ x: 4992, y: 4992, width: 32, height: 32, level: 1 }));
  expect(world.clock.now() - askedAt).toBeLessThan(500);
  expect([viewer.get(5000, 5000), viewer.get(5002, 5000)]).toEqual([true, false]);
  expect(viewer.picture.markers).toContainEqual({ x: 5032, y: 5000 });
  await world.wait(host.propose({ kind: 'revert', edits: [id] }));
  await world.clock.advance(BEHIND_MS);
  expect([viewer.mirroring, viewer.population]).toEqual([true, 3]);
});

test('it carries state, ballots, chat and a presented view, and no player link', async () => {
  const world = await World.create({ pattern: GLIDER });
  const [host, ben] = [await world.join({ hostKey: world.hostKey }), await world.join({ name: 'Ben' })];
  await world.wait(ben.say('Before'));
  const viewer = await watch(world);
  await world.wait(ben.say(`Come to http://host/r/${world.room.links.room}`));
  await world.wait(host.configure({ name: 'Stage' }));
  await world.wait(host.view(NEAR_ORIGIN));
  await world.wait(host.present());
  const step = ben.propose({ kind: 'step', generations: 4 });
  await world.clock.advance(BEHIND_MS);
  for (const each of [viewer, await watch(world)]) {
    expect(each).toMatchObject({
      state: { name: 'Stage' },
      ballot: { proposer: { name: 'Ben' }, yes: 1 },
      presence: { playerCount: 2 },
      presentation: { view: NEAR_ORIGIN },
      access: { playId: null },
    });
    expect(each.chat.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['Before', 'Come to [player link]']),
    );
  }
  await world.wait(Promise.all([host.vote(true), step]));
  await world.clock.advance(BEHIND_MS);
  expect([viewer.ballot, viewer.generation, host.pulse.spectators]).toEqual([null, 4, 2]);
  expect((await world.wait(viewer.graph())).points.at(-1)).toEqual([4, 5]);
  expect(await world.refusal(viewer.draw([[0, 0]]))).toBe('spectator');
});

test('a viewer copies the generation that it shows, though the room has moved on', async () => {
  const world = await World.create({ pattern: R_PENTOMINO, settings: ANYONE });
  const [host, viewer] = [await world.join({ hostKey: world.hostKey }), await watch(world)];
  await world.wait(host.propose({ kind: 'step', generations: 7 }));
  await world.clock.advance(BEHIND_MS);
  await world.wait(host.propose({ kind: 'step', generations: 20 }));
  expect(viewer.generation).toBe(7);
  const [state, cells] = await world.wait(Promise.all([viewer.copyState({}), viewer.read(NEAR_ORIGIN)]));
  const { length } = world.plainReplay(7).cells();
  expect([decodeState(state).generation, cells.population()]).toEqual([7, length]);
});

test.each([true, false])(
  'with mirror %s, a copy holds no edit or load that is not on screen yet',
  async (mirror) => {
    const world = await World.create({ pattern: '2o$2o!', settings: ANYONE });
    const [host, viewer] = [await world.join({ hostKey: world.hostKey }), await watch(world, { mirror })];
    const copied = async () => {
      const [state, cells] = await world.wait(Promise.all([viewer.copyState({}), viewer.read(NEAR_ORIGIN)]));
      return [seen(viewer).length, decodeState(state).cells.population(), cells.population()];
    };
    for (const population of [4, 5]) {
      await world.wait(host.draw([[population * 2, 8]]));
      expect(await copied()).toEqual([population, population, population]);
      await world.clock.advance(BEHIND_MS);
    }
    const { pastVersion } = viewer.pulse;
    const { uploadId } = await world.wait(world.room.addUpload(Buffer.from('3o!')));
    for (const [proposal, population] of [
      [{ kind: 'undo' }, 5],
      [{ kind: 'load', uploadId }, 3],
    ]) {
      await world.wait(host.propose(proposal));
      await expect(copied()).rejects.toMatchObject({ code: 'busy' });
      await world.clock.advance(BEHIND_MS);
      expect(await copied()).toEqual([population, population, population]);
    }
    await world.clock.advance(BEHIND_MS);
    expect(viewer.pulse.pastVersion).not.toBe(pastVersion);
  },
);

test('it is made only while someone watches, and a hidden viewer asks for nothing', async () => {
  const { world } = await runningWorld(GLIDER);
  expect(world.room.broadcaster.isRecording).toBe(false);
  const viewer = await watch(world);
  viewer.setHidden(true);
  await world.clock.advance(100);
  world.cache.misses.length = 0;
  await world.clock.advance(14_000);
  expect([world.cache.misses, world.room.broadcaster.isRecording]).toEqual([[], false]);
  viewer.setHidden(false);
  await world.clock.advance(100);
  expect(viewer.generation).toBeGreaterThanOrEqual(60);
  expect(seen(viewer)).toEqual(world.plainReplay(viewer.generation).cells());
});

test('an address that asks for blocks everywhere gets only so many, and makes way for others', async () => {
  const world = await World.create({ pattern: GLIDER });
  const { recording, segment } = await indexOf(world);
  const block = (x, requester) =>
    world.refusal(ask(world, { kind: 'tiles', recording, segment, block: { level: 0, x, y: 0 } }, requester));
  const answers = [];
  for (let x = 1; x <= 400; x++) answers.push(await block(x, 'greedy'));
  expect(answers.lastIndexOf('accepted')).toBeLessThan(256);
  expect(new Set(answers)).toEqual(new Set(['accepted', 'full']));
  expect(await block(2 ** 22, 'other')).toBe('not-found');
  expect(seen(await watch(world, { mirror: false }))).toHaveLength(5);

  const at = (number) => world.refusal(ask(world, { kind: 'segment', recording, segment: number }));
  expect([await at(segment + 9), await at(segment + 2), await at(0)]).toEqual([
    'too-fast',
    'accepted',
    'not-found',
  ]);
  await world.clock.advance(20_000);
  expect(await at(segment)).toBe('not-found');
});

test('an address has one spelling', () => {
  for (const path of ['', '/graph', '/ab/7', '/ab/7/key', '/ab/7/3/0/12', '/ab/count/2/40'])
    expect(pathOf(addressAt(path))).toBe(path);
  for (const path of [
    '/',
    '?x',
    '/ab',
    '/ab/07',
    '/ab/7/',
    '/ab/7?x',
    '/ab/-1',
    '/ab/1e3',
    '/ab/7/3/0',
    '/ab/7/3/0/1/2',
  ])
    expect(addressAt(path)).toBeNull();
});

/** The head count at the end of each round, for these audiences in turn. */
function headCounts(audiences, seed) {
  const [count, random] = [new HeadCount(), seededRandom(seed)];
  return audiences.map((viewers, round) => {
    count.beginRound(round);
    for (let viewer = 0; viewer < viewers; viewer++)
      if (random() < count.current.share) count.report(round, drawTicket(random));
    return { viewers: count.viewers, requests: count.current.tickets.size };
  });
}

test.each([1, 3, 100, 50_000, 1_000_000])('the head count finds %i viewers with few requests', (viewers) => {
  const counts = headCounts(Array(3).fill(viewers), viewers);
  for (const [round, count] of counts.entries()) {
    expect(Math.abs(count.viewers - viewers)).toBeLessThanOrEqual(viewers * 0.3);
    expect(count.requests).toBeLessThan(round === 0 ? 550 : 80);
  }
});

test('the head count of a steady audience is within 15% nine times in ten', () => {
  const counts = headCounts(Array(300).fill(50_000), 1);
  const errors = counts.map(({ viewers }) => Math.abs(viewers / 50_000 - 1));
  expect(errors.filter((error) => error > 0.15).length).toBeLessThan(30);
  expect(Math.max(...errors)).toBeLessThan(0.3);
});

test('the head count follows an audience that comes or goes within two rounds', () => {
  const audiences = [5000, 5000, 5000, 20_000, 20_000, 20_000, 4000, 4000];
  const counts = headCounts(audiences, 2);
  for (const round of [3, 4, 7])
    expect(Math.abs(counts[round].viewers / audiences[round] - 1)).toBeLessThan(0.35);
  const few = headCounts([8, 8, 2, 2, 0, 0], 3);
  expect([few[3].viewers, few[5].viewers]).toEqual([2, 0]);
});

test('a broadcast that the server has no memory for is refused by the name of the limit', async () => {
  const world = await World.create({ size: [512, 512], density: 0.5 });
  const giveBack = world.leaveMemory(2 ** 20);
  await expect(indexOf(world)).rejects.toThrow('--memory-mib');
  giveBack();
  expect(await indexOf(world)).toMatchObject({ segment: 1 });
});
