// The folder format-2 was written by its make.ts. Every later release must open it as it is.
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { expectToShow, FIELD, plainWorld } from '../support/coloured-rooms.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { newDatabase } from './cluster-harness.ts';
import { DRAWINGS } from './format-2/drawings.ts';
import rooms from './format-2/rooms.json';
import { colife, copyOfDataFolder, join, serve } from './harness.ts';

const [HOST, ANN, BOB, VIC] = [0, 1, 2, 3];
/** Each is a generation, a drawing, its state and its colour. */
const CLEARED = [
  [0, 'glider', 1, ANN],
  [5, 'block', 1, BOB],
];
const STANDING = [
  [0, 'pentomino', 1, ANN],
  [0, 'acorn', 1, HOST],
  [3, 'blinker', 1, BOB],
];
const REVERTED = [3, 'scribble', 1, VIC];
const IN_THE_FUTURE = [12, 'late', 1, ANN];

function replayed(edits, generation, plain = plainWorld('B3/S23', true)) {
  for (const [at, name, state, colour] of edits.filter(([at]) => at <= generation)) {
    plain.step(at - plain.generation);
    for (const [x, y] of DRAWINGS[name]) plain.set(x, y, state, colour);
  }
  plain.step(generation - plain.generation);
  return plain;
}

const summaryOf = (history) =>
  history.map(({ author, generation, added, reverted }) => [author.name, generation, added, reverted]);

async function expectPeople(url, host) {
  const { id, playId } = rooms.built;
  const link = `${url}/r/${playId}`;
  expect(host.state).toMatchObject({
    name: 'Format two ✓',
    colours: true,
    guestCells: 30,
    ballotSeconds: 25,
  });
  const [ann, bob] = [
    await join(`${url}/r/${id}`, { token: 'Ann' }),
    await join(link, { token: 'Bob', name: 'Bob' }),
  ];
  const roles = [ann, bob, await join(link)].map(({ self }) => self.role);
  expect([host.self.host, ...roles]).toEqual([true, 'moderator', 'guest', 'muted']);
  await expect(join(`${url}/r/${id}`)).rejects.toMatchObject({ code: 'not-found' });
  await expect(join(link, { token: 'Vic' })).rejects.toMatchObject({ code: 'removed' });
  expect((await host.people()).removed).toMatchObject([{ name: 'Vic' }]);
  expect(host.areas.list).toMatchObject([
    { box: { x: 48, y: 28, width: 10, height: 10 }, playerIds: [bob.self.id], names: ['Bob'] },
  ]);
  expect(host.labels).toEqual([{ text: 'Yard ✓', x: 8, y: 8, width: 14, height: 9, by: ann.self.id }]);
  expect(host.chat.at(-1)).toMatchObject({ text: 'Still here?', author: { id: bob.self.id, name: 'Bob' } });
}

async function expectPast(host) {
  await host.view(FIELD);
  expect([host.generation, host.state.futureEnd]).toEqual([10, 20]);
  expectToShow(host, replayed(STANDING, 10));
  const history = await host.history();
  expect(summaryOf(history)).toEqual([
    ['Bob', 3, 3, false],
    ['Vic', 3, expect.any(Number), true],
    ['Host', 0, 7, false],
    ['Ann', 0, 5, false],
  ]);
  const snapshots = await host.snapshots();
  expect(snapshots).toMatchObject([
    { name: 'Before rewinding to 10', generation: 20, past: { edits: 4 } },
    { name: 'Before clearing', generation: 8, past: { edits: 2 } },
  ]);

  await host.propose({ kind: 'goto', generation: 20, keptFuture: true });
  expectToShow(host, replayed([...STANDING, IN_THE_FUTURE], 20));
  await host.propose({ kind: 'reinstate', edits: [history[1].id] });
  expectToShow(host, replayed([...STANDING, REVERTED, IN_THE_FUTURE], 20));

  await host.propose({ kind: 'restore', snapshotId: snapshots[1].id });
  expectToShow(host, replayed(CLEARED, 8));
  expect(summaryOf(await host.history())).toEqual([
    ['Bob', 5, 4, false],
    ['Ann', 0, 5, false],
  ]);
  await host.propose({ kind: 'rewind', to: 2 });
  expectToShow(host, replayed(CLEARED, 2));
}

async function expectStates(link, rule, [corner, wall]) {
  const edits = [
    [0, 'pentomino', 1],
    [0, 'corner', corner],
    [2, 'wall', wall],
  ];
  const room = await join(link);
  const expectGeneration = (at) => expectToShow(room, replayed(edits, at, plainWorld(rule, false)));
  await room.view(FIELD);
  expectGeneration(6);
  const [snapshot] = await room.snapshots();
  await room.propose({ kind: 'rewind', to: 3 });
  expectGeneration(3);
  await room.propose({ kind: 'restore', snapshotId: snapshot.id });
  expectGeneration(2);
}

async function expectTree(link) {
  const room = await join(link);
  const blinkers = async () => listCells(await room.read({ x: 0, y: 1, width: 16, height: 8 })).join(' ');
  expect([room.generation, room.picture.population]).toEqual([1e12 + 1, 3 * 4 ** 17 - 3]);
  expect(await blinkers()).toBe('11,2 11,3 11,4');
  await room.propose({ kind: 'rewind', to: 1000 });
  expect(await blinkers()).toBe('2,3 3,3 4,3 10,3 11,3 12,3');
}

async function expectEverything({ url }) {
  const { built, generations, history, tree } = rooms;
  const host = await join(`${url}/r/${built.playId}`, { token: 'Host', hostKey: built.hostKey });
  await expectPeople(url, host);
  await expectPast(host);
  await expectStates(`${url}/r/${generations.id}`, '345/2/4', [1, 2]);
  await expectStates(`${url}/r/${history.id}`, 'LifeHistory', [3, 6]);
  await expectTree(`${url}/r/${tree.id}`);
}

test('a data folder of format 2 opens with everything in it', async () => {
  await expectEverything(await serve({ data: copyOfDataFolder('format-2') }));
});

describeNeeding(['postgresql'], 'after colife migrate', () => {
  test('a data folder of format 2 opens with everything in it', async () => {
    const flags = ['--database-url', await newDatabase()];
    const migrated = await colife(['migrate', '--data', copyOfDataFolder('format-2'), ...flags]);
    expect(migrated).toMatchObject({ status: 0 });
    await expectEverything(await serve({ flags }));
  });
});
