import { fate, soup } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { GLIDER, R_PENTOMINO, World } from './world.ts';

const LIDKA = '#N Lidka\nx = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!';
const DIEHARD = '6bo$2o$bo3b3o!';
const FAST = { kind: 'speed', delayMs: 500, generationsPerStep: 1000 } as const;

async function hosted(options) {
  const world = await World.create({ ...options, settings: { policy: 'anyone', ...options.settings } });
  const host = await world.join({ hostKey: world.hostKey, mirror: false, token: 'host' });
  const run = async () => {
    await world.wait(host.propose(FAST));
    await world.wait(host.propose({ kind: 'run' }));
  };
  const until = async (isDone) => {
    for (let seconds = 0; !isDone(); seconds++) {
      expect(seconds).toBeLessThan(600);
      await world.clock.advance(1000);
    }
  };
  const story = async () =>
    (await world.wait(host.chronicle())).map(({ kind, generation }) => [kind, generation]);
  return { world, host, run, until, story };
}

test('after a jump a room knows since when it has settled, until an edit, and again after a restart', async () => {
  const { world, host, until, story } = await hosted({ pattern: LIDKA });
  await world.wait(host.propose({ kind: 'step', generations: 1e9 }));
  await until(() => host.state.settled);
  expect(host.state.settled).toMatchObject({ since: 29_055, population: 1625 });
  expect(host.focus.width).toBeLessThan(800);
  expect((await story()).filter(([kind]) => kind !== 'rare' && kind !== 'peak')).toEqual([
    ['settled', 29_055],
    ['load', 0],
  ]);
  const before = await world.wait(host.chronicle());

  await world.reopen();
  await until(() => host.status === 'online' && host.state.settled);
  expect(await world.wait(host.chronicle())).toEqual(before);
  await world.wait(host.draw([[9000, 20]]));
  expect(host.state.settled).toBeNull();
}, 60_000);

test('a run has not settled a generation early, and its chronicle has the true peak', async () => {
  const { world, host, story } = await hosted({ pattern: R_PENTOMINO });
  await world.wait(host.propose({ kind: 'step', generations: 1102 }));
  expect((await world.wait(world.room.story.findings())).settled).toBeNull();
  await world.wait(host.propose({ kind: 'step', generations: 1 }));
  expect((await world.wait(world.room.story.findings())).settled).toEqual({ since: 1103, population: 116 });
  // The R-pentomino's published maximum is 319 cells, in generation 821.
  expect(await story()).toEqual([
    ['settled', 1103],
    ['peak', 821],
    ['load', 0],
  ]);
  expect((await world.wait(host.chronicle()))[1].text).toBe('The population peaked at 319 cells.');

  await world.wait(host.propose({ kind: 'rewind', to: 900 }));
  expect(host.state.settled).toBeNull();
  await world.wait(host.draw([[900, 20]]));
  expect((await world.wait(host.chronicle())).map(({ replaced }) => replaced)).toEqual([
    true,
    undefined,
    undefined,
  ]);
});

test('a gun never settles, and on a small torus a glider settles with its verdict', async () => {
  const gun = await hosted({
    pattern:
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
  });
  await gun.run();
  await gun.world.clock.advance(8000);
  expect(gun.host.state.settled).toBeNull();

  const { world, host, until } = await hosted({ pattern: GLIDER, size: [20, 20] });
  await world.wait(host.propose({ kind: 'step', generations: 40 }));
  await world.clock.advance(3000);
  expect(host.state.settled).toBeNull();
  await world.wait(host.propose({ kind: 'step', generations: 200 }));
  await until(() => host.state.settled);
  expect(host.state.settled.text).toBe('Settled at generation 0 into a glider');
});

test('the broadcast has the focus and the chronicle, with links masked', async () => {
  const { world, host, until } = await hosted({ pattern: DIEHARD });
  await world.wait(host.configure({ brief: `Play at /r/${world.room.links.room}` }));
  const { uploadId } = await world.wait(
    world.room.addUpload(Buffer.from(`#N ${world.room.links.room}\nx = 8, y = 3\n${DIEHARD}`)),
  );
  await world.wait(host.propose({ kind: 'load', uploadId }));
  const viewer = await world.join({ broadcast: true });
  await until(() => viewer.focus);
  await world.wait(host.propose({ kind: 'step', generations: 500 }));
  await until(() => viewer.state.settled && !viewer.focus);
  await world.clock.advance(8000);
  expect(viewer.state.brief).toBe('Play at [player link]');
  expect(
    (await world.wait(viewer.chronicle())).map(({ text }) => text).filter((text) => !text.includes('peak')),
  ).toEqual([
    'The game ended: nothing lives.',
    'Died out at generation 130.',
    'Loaded [player link] with 7 cells.',
    'Loaded a pattern with 7 cells.',
  ]);
});

test("a room that reseeds keeps the library's census through a crash, and one snapshot", async () => {
  const { world, host, run, until } = await hosted({ pattern: DIEHARD, settings: { whenSettled: 'reseed' } });
  await run();
  await until(() => host.state.settled);
  await world.clock.advance(2000);
  expect(host.state.timeline).toBe(1);
  await until(() => host.state.timeline === 5);
  await world.reopen();
  await until(() => host.state.timeline === 10);

  const entries = await world.wait(host.chronicle());
  const seeds = entries
    .filter(({ kind, seed, timeline }) => kind === 'load' && seed && timeline < 10)
    .map(({ seed }) => seed);
  const fates = seeds.map((seed) => fate(soup(seed)));
  const counts = {};
  for (const { apgcode, count } of fates.flatMap(({ objects }) => objects))
    counts[apgcode] = (counts[apgcode] ?? 0) + count;
  const census = await world.wait(host.soups());
  expect([seeds.length, census.soups]).toEqual([8, 8]);
  expect(Object.fromEntries(census.objects.map(({ apgcode, count }) => [apgcode, count]))).toEqual(counts);
  expect(fate(soup(census.longest[0].seed)).since).toBe(Math.max(...fates.map(({ since }) => since)));
  expect(await world.wait(host.snapshots())).toHaveLength(1);
  expect(host.state.running).toBe(true);
  // Each soup's running time starts afresh, or later ones would be given up as endless.
  await world.clock.advance(1600);
  expect(world.storage.room.record.progress.runMs).toBeLessThan(3000);
}, 60_000);

test('it leaves alone a room that is paused or drawn in, keeps what was drawn, and stays rather than push that out', async () => {
  const { world, host, run, until } = await hosted({
    pattern: DIEHARD,
    settings: { whenSettled: 'reseed' },
    limits: { snapshotsPerRoom: 4 },
  });
  await world.wait(host.propose({ kind: 'step', generations: 200 }));
  await world.clock.advance(20_000);
  await run();
  const drawBlock = (x) =>
    world.wait(
      host.draw([
        [x, 0],
        [x + 1, 0],
        [x, 1],
        [x + 1, 1],
      ]),
    );
  for (let block = 0; block < 4; block++) {
    await drawBlock(10 * block);
    await world.clock.advance(15_000);
  }
  expect(host.state.timeline).toBe(1);
  await until(() => host.state.timeline === 2);
  const [kept] = await world.wait(host.snapshots());
  expect([kept.population, kept.past.edits]).toEqual([16, 4]);

  await drawBlock(90_000);
  await until(() => host.chat.some(({ text }) => text.includes('cannot go on')));
  expect([host.state.timeline, await world.wait(host.snapshots())]).toEqual([2, [kept]]);
}, 60_000);

test("'next' goes through the methuselahs, or through the snapshots that the host has named", async () => {
  const { world, host, run, until } = await hosted({
    pattern: `#N First\nx = 3, y = 1\n3o!`,
    settings: { whenSettled: 'next' },
  });
  const nameAt = async (timeline) => {
    await until(() => host.state.timeline === timeline);
    return host.state.notes.name;
  };
  await run();
  expect([await nameAt(2), await nameAt(3)]).toEqual(['R-pentomino', 'B-heptomino']);
  await world.wait(host.saveSnapshot('One'));
  const { uploadId } = await world.wait(
    world.room.addUpload(Buffer.from(`#N Mine\nx = 8, y = 3\n${DIEHARD}`)),
  );
  await world.wait(host.propose({ kind: 'load', uploadId }));
  await world.wait(host.saveSnapshot('Two'));
  await world.wait((await world.join()).saveSnapshot("A guest's"));
  await run();
  expect([await nameAt(5), await nameAt(6), await nameAt(7)]).toEqual(['B-heptomino', 'Mine', 'B-heptomino']);
}, 60_000);

test("'next' shows a snapshot's labels turn after turn, and keeps only those that were added since", async () => {
  const { world, host, run, until } = await hosted({
    pattern: '3o!',
    settings: { whenSettled: 'next' },
    limits: { snapshotsPerRoom: 8 },
  });
  await world.wait(host.relabel({ add: [{ text: 'Blinker', x: 0, y: 0 }] }));
  await world.wait(host.saveSnapshot('One'));
  await run();
  await until(() => host.state.timeline === 7);
  expect(host.labels).toMatchObject([{ text: 'Blinker' }]);
  expect(await world.wait(host.snapshots())).toHaveLength(2);
  await world.wait(host.relabel({ add: [{ text: 'New', x: 5, y: 5 }] }));
  await until(() => host.state.timeline === 8);
  const [kept] = await world.wait(host.snapshots());
  await world.wait(host.propose({ kind: 'restore', snapshotId: kept.id }));
  expect(host.labels).toMatchObject([{ text: 'Blinker' }, { text: 'New' }]);
}, 60_000);

test('through a view id, the story names no player and no other id', async () => {
  const { world, host } = await hosted({ pattern: DIEHARD });
  const ann = await world.join({ name: 'Annabel' });
  const ids = [world.hostKey, world.room.links.room, world.room.links.watch];
  const file = `#N ${ids[2]}\n#O Annabel\n#C Come to ${ids.join(' ')}\nx = 3, y = 1\n3o!`;
  const { uploadId } = await world.wait(world.room.addUpload(Buffer.from(file)));
  await world.wait(ann.propose({ kind: 'load', uploadId }));
  await world.wait(ann.saveSnapshot("Annabel's"));
  await world.wait(ann.propose({ kind: 'step', generations: 9 }));
  await world.wait(host.chronicle());
  const ask = async (address) =>
    Buffer.from(await world.wait(world.room.broadcaster.answer(address, '', 'view'))).toString();
  const { recording, segment } = JSON.parse(await ask({ kind: 'index' }));
  let shown = '';
  for (const kind of ['keyframe', 'segment']) shown += await ask({ kind, recording, segment });
  for (const kind of ['chronicle', 'soups', 'snapshots']) shown += await ask({ kind });
  expect(shown).toContain('Come to [host link] [player link] [watch link]');
  expect(shown).toContain('Loaded [watch link]');
  expect([...ids, 'Annabel', ann.self.id].filter((secret) => shown.includes(secret))).toEqual([]);
});
