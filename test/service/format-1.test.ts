// The folder format-1 was written by the first release. Every later one must open it as it is.
import { expect, test } from 'vitest';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { lifeLike, PlainLife } from '../support/plain-life.ts';
import { GLIDER, moved } from '../support/random-worlds.ts';
import { newDatabase } from './cluster-harness.ts';
import rooms from './format-1/rooms.json';
import { cellsOf, colife, copyOfDataFolder, inDataFolder, join, metric, serve } from './harness.ts';

/** What was done in the first room, by generation. Going from 7 to 8 is the first step under the new rule. */
function pastOfFirstRoom() {
  const life = new PlainLife(40, 33);
  const paint = (cells, alive) => {
    for (const [x, y] of cells) life.set(x, y, alive);
  };
  return Array.from({ length: 21 }, (_, generation) => {
    if (generation > 0) life.step();
    if (generation === 0) paint(GLIDER, true);
    if (generation === 4) paint(pictured('ooo', 39, 20), true);
    if (generation === 7) life.fate = lifeLike('B36/S23');
    if (generation === 7) paint(pictured('..ooo/.o..o/o...o/o..o./ooo..', 20, 10), true);
    if (generation === 12) paint([[0, 20]], false);
    return life.cells();
  });
}

async function expectEverything({ url }) {
  const { edited, running } = rooms;

  const host = await join(`${url}/r/${edited.id}`, { hostKey: edited.hostKey });
  expect([host.self.host, host.generation, host.running]).toEqual([true, 20, false]);
  expect(host.state).toMatchObject({
    name: 'Format one ✓',
    policy: 'host',
    listing: 'watch',
    locked: true,
    rule: 'B36/S23',
    size: [40, 33],
    notes: { name: 'Glider', comments: ['A comment.'] },
  });
  expect(host.chat).toContainEqual(
    expect.objectContaining({ text: 'Still here?', author: { name: 'Host', colour: expect.any(Number) } }),
  );
  expect((await host.graph()).edits).toContain(7);
  await expect(join(`${url}/r/${edited.id}`, { token: 'removed guest' })).rejects.toMatchObject({
    code: 'removed',
  });
  const past = pastOfFirstRoom();
  for (const [generation, cells] of past.entries())
    expect(await cellsOf(url, edited.id, generation)).toEqual(cells);
  const history = await host.history();
  expect(history.map(({ author, generation }) => [author, generation])).toEqual(
    [12, 7, 7, 4].map((at) => [null, at]),
  );
  await host.propose({ kind: 'revert', edits: [history.at(-1).id] });
  expect(await cellsOf(url, edited.id, 6)).toEqual(past[6].filter(([, y]) => y < 19));
  await host.propose({ kind: 'reinstate', edits: [history.at(-1).id] });
  for (const at of [6, 20]) expect(await cellsOf(url, edited.id, at)).toEqual(past[at]);
  const [snapshot] = await host.snapshots();
  expect(snapshot).toMatchObject({ name: 'Before the rule', generation: 6 });
  await host.propose({ kind: 'restore', snapshotId: snapshot.id });
  expect([await cellsOf(url, edited.id), host.state.rule]).toEqual([past[6], 'B3/S23']);

  // A glider that crossed the origin of the full torus, and was left to keep running.
  await expect.poll(() => metric(url, 'running_rooms')).toBe(1);
  expect((await join(`${url}/watch/${running.watchId}`)).generation).toBeGreaterThanOrEqual(4_000_000);
  expect(await cellsOf(url, running.id, 0)).toEqual(moved(GLIDER, -100, -100));
  expect(await cellsOf(url, running.id, 4_000_000)).toEqual(moved(GLIDER, 999_900, 999_900));
}

test('a data folder of format 1 opens with everything in it', async () => {
  await expectEverything(await serve({ data: copyOfDataFolder('format-1') }));
});

test("a demo of format 1 that holds people's work becomes an ordinary room", async () => {
  const data = copyOfDataFolder('format-1');
  inDataFolder(data, `insert or replace into meta values ('demo', '${rooms.edited.id}') returning name`);
  await serve({ data, demo: true });
  const listed = JSON.parse((await colife(['rooms', 'list', '--json', '--data', data])).stdout);
  expect(listed.map(({ name, demo }) => [name, demo])).toEqual(
    expect.arrayContaining([
      ['Format one ✓', false],
      ['Demo', true],
    ]),
  );
});

describeNeeding(['postgresql'], 'after colife migrate', () => {
  test('a data folder of format 1 opens with everything in it', async () => {
    const flags = ['--database-url', await newDatabase()];
    expect(await colife(['migrate', '--data', copyOfDataFolder('format-1'), ...flags])).toMatchObject({
      status: 0,
    });
    await expectEverything(await serve({ flags }));
  });
});
