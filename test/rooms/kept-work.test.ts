import { onBehalfOf } from '@colife/server/memory/requester.ts';
import { describe, expect, test } from 'vitest';
import { block, EVERYWHERE, each, hostedRoom } from './people-setup.ts';
import { GLIDER } from './world.ts';

/** One cell in each of so many chunks, far from the origin. */
const scattered = (count, y = 0) => Array.from({ length: count }, (_, at) => [1000 + 32 * at, 1000 + y]);
const told = ({ chat }) => chat.filter(({ author }) => !author).map(({ text }) => text);

async function room(options = {}) {
  const setup = await hostedRoom(['Ann', 'Vic'], options);
  const { world, host, players, done } = setup;
  const load = async (player, text = GLIDER) => {
    const { uploadId } = await world.wait(world.room.addUpload(Buffer.from(text)));
    return world.refusal(player.propose({ kind: 'load', uploadId }));
  };
  const snapshots = () => done(host.snapshots());
  const restore = async (name) => {
    const { id } = (await snapshots()).findLast((snapshot) => snapshot.name.startsWith(name));
    await done(host.propose({ kind: 'restore', snapshotId: id }));
  };
  return { ...setup, ann: players[0], vic: players[1], load, snapshots, restore };
}

describe('whatever changes or drops cells needs the right to draw there', () => {
  test.each([
    ['locked', (host) => host.configure({ locked: true })],
    ['protected', (host) => host.protect({ box: { x: 0, y: 0, width: 9, height: 9 }, playerIds: [] })],
  ])('%s', async (code, forbid) => {
    const { world, host, vic, done, codes } = await room();
    await done(host.propose({ kind: 'step', generations: 1 }));
    await done(host.draw(block(0, 0)));
    await done(host.propose({ kind: 'step', generations: 1 }));
    await done(host.propose({ kind: 'rule', rule: 'B36/S23' }));
    await done(host.propose({ kind: 'step', generations: 2 }));
    await done(forbid(host));
    const [rule] = await done(host.history());
    const calls = {
      rule: () => vic.propose({ kind: 'rule', rule: 'B/S' }),
      revertRule: () => vic.propose({ kind: 'revert', edits: [rule.id] }),
      rewindRule: () => vic.propose({ kind: 'rewind', to: 1 }),
      rewind: () => vic.propose({ kind: 'rewind', to: 0 }),
      goto: () => vic.propose({ kind: 'goto', generation: 0 }),
    };
    expect(await codes(calls)).toEqual(each(calls, code));
    await done(vic.propose({ kind: 'rewind', to: 2 }));
    expect([await world.cells(), host.generation, host.state.rule]).toEqual([block(0, 0), 2, 'B36/S23']);
  });

  test('also if the right went while its ballot was open', async () => {
    const { host, ann, vic, done } = await room({ settings: { policy: 'vote' } });
    const rule = vic.propose({ kind: 'rule', rule: 'B/S' }).catch(({ code }) => code);
    await done(host.protect({ box: { x: 0, y: 0, width: 9, height: 9 }, playerIds: [] }));
    await done(ann.vote(true));
    expect([await rule, host.state.rule]).toEqual(['protected', 'B3/S23']);
  });
});

describe("a snapshot of another's work", () => {
  test.each(['rewinds', 'loads', 'restores'])('outlasts 51 %s, and a restart among them', async (attack) => {
    const { world, ann, vic, done, restart, load, snapshots, restore } = await room();
    await done(ann.draw(block(0, 0)));
    await done(vic.propose({ kind: 'clear' }));
    const [{ id: snapshotId }] = await snapshots();
    for (let round = 0; round < 51; round++) {
      if (round === 30) await restart();
      if (attack === 'loads') expect(await load(vic)).toBe('accepted');
      else if (attack === 'restores') await done(vic.propose({ kind: 'restore', snapshotId }));
      else {
        await done(vic.propose({ kind: 'step', generations: 1 }));
        await done(vic.draw([[9, 9]]));
        await done(vic.propose({ kind: 'rewind', generations: 1 }));
      }
    }
    expect(await load(ann)).toBe('accepted');
    await restore('Before clearing');
    expect(await world.cells()).toEqual(block(0, 0));
  });

  test('never gives way: whoever has used their share is refused, and the others are not', async () => {
    const { world, host, ann, vic, done, snapshots } = await room({ limits: { snapshotsPerRoom: 8 } });
    const clear = async (player) => {
      await done(ann.draw(block(0, 0)));
      return world.refusal(player.propose({ kind: 'clear' }));
    };
    const codes = [];
    for (const player of [vic, vic, vic, host, host, host]) codes.push(await clear(player));
    expect(codes).toEqual(['accepted', 'accepted', 'full', 'accepted', 'accepted', 'full']);
    expect(await world.cells()).toEqual(block(0, 0));
    await done(host.deleteSnapshot((await snapshots())[0].id));
    expect(await clear(host)).toBe('accepted');
  });

  test('is one that a second rewind has come to rely on', async () => {
    const { world, ann, vic, done, load, restore } = await room({ limits: { snapshotsPerRoom: 8 } });
    for (const [player, x] of [
      [ann, 0],
      [vic, 9],
    ]) {
      await done(vic.propose({ kind: 'step', generations: 1 }));
      await done(player.draw(block(x, 0)));
    }
    for (const to of [1, 0]) await done(vic.propose({ kind: 'rewind', to }));
    for (let round = 0; round < 5; round++) await load(vic);
    await restore('Before rewinding to 1');
    expect(await world.cells()).toContainEqual([0, 0]);
  });

  test('holds a pattern that they loaded, while the chat tells whose own gave way', async () => {
    const { world, ann, vic, load, restore } = await room({ limits: { snapshotsPerRoom: 8 } });
    await load(ann, '#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!');
    for (let round = 0; round < 4; round++) await load(vic, `#N Junk ${round}\n${GLIDER}`);
    await restore('Before loading Junk 0');
    expect(await world.cells()).toEqual(block(0, 0));
    expect(told(ann)).toContain(
      'Vic\'s share of the snapshots is full, so "Before loading Junk 1", which held only their own work, is gone.',
    );
  });

  test('that is too large to keep with its past is left to the host, and the chat says what it holds', async () => {
    const { world, host, ann, vic, done } = await room({ limits: { timelineBytes: 1000 } });
    await done(ann.draw(scattered(200)));
    expect(await world.refusal(vic.propose({ kind: 'clear' }))).toBe('too-large');
    await done(host.propose({ kind: 'clear' }));
    expect(told(ann)).toContain(
      'The snapshot "Before clearing" keeps the cells, but the past of 1 edit by Ann was too large for it.',
    );
  });
});

test('one snapshot keeps the labels that a builder takes from another', async () => {
  const { ann, vic, done, snapshots, restore } = await room();
  const [own, ...hers] = ['Own', 'Gun', 'Eater'].map((text, x) => ({ text, x, y: 0 }));
  await done(ann.relabel({ add: hers }));
  await done(vic.relabel({ add: [own] }));
  await done(vic.relabel({ remove: [own] }));
  expect(await snapshots()).toEqual([]);
  for (const label of hers) await done(vic.relabel({ remove: [label] }));
  expect([ann.labels, (await snapshots()).length]).toEqual([[], 1]);
  await restore('Before changing labels');
  expect(ann.labels).toMatchObject(hers);
});

test('one guest fills at most half of the named places', async () => {
  const { world, host, ann, vic, done, restart } = await room();
  await done(host.setRole(vic.self.id, 'guest'));
  let saved = 0;
  while ((await world.refusal(vic.saveSnapshot('Mine'))) === 'accepted') saved++;
  await restart();
  const codes = [
    await world.refusal(vic.saveSnapshot('Mine')),
    await world.refusal(ann.saveSnapshot('Hers')),
  ];
  expect([saved, ...codes]).toEqual([25, 'full', 'accepted']);
});

describe('the journal', () => {
  const SMALL = { limits: { journalBytes: 40_000 } };

  test('stores nothing of a large erase but the cells that were there', async () => {
    const { world, ann, vic, done } = await room();
    await done(ann.draw([...block(0, 0), ...scattered(1)]));
    await done(vic.draw(scattered(20_000), false));
    expect(await world.cells()).toEqual(block(0, 0));
    expect(world.storage.room.journal.at(-1).edit.length).toBeLessThan(200);
  });

  test.each([
    ['erases', (vic) => vic.draw(scattered(200), false)],
    ['draws', (vic, round) => vic.draw(scattered(200, round))],
    ['draws and undoes', (vic) => vic.draw(scattered(200)).then(() => vic.propose({ kind: 'undo' }))],
  ])('keeps what a vandal erased or reverted, however much he then %s', async (_, flood) => {
    const { world, host, ann, vic, done, restart } = await room(SMALL);
    await done(ann.draw(block(0, 0)));
    const { id } = await done(ann.draw(block(9, 0)));
    await done(vic.propose({ kind: 'revert', edits: [id] }));
    await done(vic.edit({ clearBox: EVERYWHERE }));
    for (let round = 0; round < 60; round++) await world.refusal(flood(vic, round));
    await done(ann.draw(block(0, 9)));
    await restart();
    await done(host.removeVandal(vic.self.id));
    expect(new Set(await world.cells())).toEqual(new Set([...block(0, 0), ...block(9, 0), ...block(0, 9)]));
  });

  test("keeps the room's first pattern from a vandal", async () => {
    const { world, host, vic, done } = await room({ ...SMALL, pattern: GLIDER });
    const glider = await world.cells();
    await done(vic.edit({ clearBox: EVERYWHERE }));
    for (let round = 0; round < 60; round++) await world.refusal(vic.draw(scattered(200), false));
    await done(host.removeVandal(vic.self.id));
    expect(await world.cells()).toEqual(glider);
  });

  test('has no end for a builder who is alone', async () => {
    const { vic, done, snapshots } = await room({ limits: { journalBytes: 10_000, snapshotsPerRoom: 4 } });
    for (let round = 0; round < 30; round++) await done(vic.draw(scattered(200), false));
    expect([vic.state.pastDropped, (await snapshots()).length]).toEqual([true, 1]);
  });

  test('says beforehand that its oldest past will go, and keeps that in a snapshot', async () => {
    const { world, host, ann, done, restore } = await room(SMALL);
    await done(ann.draw(block(0, 0)));
    await done(host.propose({ kind: 'step', generations: 1 }));
    const { id } = await done(host.edit({ clearBox: EVERYWHERE }));
    while (!host.state.pastDropped) await done(host.draw(scattered(200), false));
    expect(told(ann).slice(-2)).toEqual([
      'The history is nearly full. Its oldest part will move into a snapshot, out of reach of rewinds and reverts.',
      'The history was full, and now starts at generation 1. The snapshot "The past up to generation 1" keeps the rest.',
    ]);
    await restore('The past up to');
    await done(host.propose({ kind: 'revert', edits: [id] }));
    expect(await world.cells()).toEqual(block(0, 0));
  });

  test('refuses edits while its oldest past cannot be kept, until the host makes room', async () => {
    const { world, host, ann, done, snapshots } = await room({
      limits: { journalBytes: 10_000, snapshotsPerRoom: 2 },
    });
    await done(ann.draw(block(0, 0)));
    await done(host.propose({ kind: 'clear' }));
    await done(ann.draw(block(0, 0)));
    const codes = new Set();
    for (let round = 0; round < 10; round++) codes.add(await world.refusal(host.draw(scattered(200), false)));
    expect([[...codes], host.state.pastDropped]).toEqual([['accepted', 'full'], false]);
    await done(host.deleteSnapshot((await snapshots())[0].id));
    await done(ann.draw(block(9, 0)));
    expect(host.state.pastDropped).toBe(true);
  });
});

test('a room opens though its journal is more than the memory limit would now allow', async () => {
  const { world, host, ann, vic, done, restart } = await room({
    memoryMib: 8,
    limits: { journalBytes: 2 ** 22 },
  });
  await done(ann.draw(block(0, 0)));

  for (let round = 0; round < 190; round++) await done(host.draw(scattered(1500), false));
  expect(4 * (await world.storage.bytesToLoad())).toBeGreaterThan(8 * 2 ** 20);
  await restart();
  expect([vic.status, await world.cells()]).toEqual(['online', block(0, 0)]);
});

test.each([
  ['erases', false],
  ['draws', true],
])('a room opens after 62 large %s that are reverted, and 62 more', async (_, alive) => {
  const { world, host, ann, vic, done, restart } = await room({ memoryMib: 8 });
  await done(ann.draw(block(0, 0)));
  for (let round = 1; round <= 124; round++) {
    await world.refusal(vic.draw(scattered(1500), alive));
    if (round === 62) await done(host.propose({ kind: 'revert', playerId: vic.self.id }));
  }
  await restart();
  await done(host.removeVandal(vic.self.id));
  expect(await world.cells()).toEqual(block(0, 0));
});

test("uploads push out only their own sender's", async () => {
  const { world, host } = await room();
  const upload = async (address) =>
    (await world.wait(world.room.addUpload(Buffer.from(GLIDER), onBehalfOf(address)))).uploadId;
  const ids = [await upload('here')];
  for (let count = 0; count < 9; count++) ids.push(await upload('there'));
  const codes = [];
  for (const uploadId of ids.slice(0, 3))
    codes.push(await world.refusal(host.propose({ kind: 'load', uploadId })));
  expect(codes).toEqual(['accepted', 'not-found', 'accepted']);
});
