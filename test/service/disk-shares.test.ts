// One visitor asks much of the store, or of a server without an operator, while a bystander goes on.

import { readdirSync, statSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Bystander } from '../support/bystander.ts';
import { createRoom } from '../support/colife-process.ts';
import { solid } from '../support/costly-requests.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { query } from '../support/scratch-postgres.ts';
import { newDatabase } from './cluster-harness.ts';
import { api, colife, inDataFolder, join, metric, post, scratch, serve, summaryOf } from './harness.ts';

const MEBIBYTE = 2 ** 20;

async function serveWithBystander({ flags, ...options }) {
  const server = await serve({ ...options, flags: ['--address-limit', '100', ...flags] });
  const bystander = await Bystander.arrive(server.url);
  onTestFinished(() => bystander.leave());
  return { ...server, bystander };
}

function deleteOverHttp(url, id, hostKey) {
  return fetch(`${url}/api/rooms/${id}`, {
    method: 'DELETE',
    headers: { authorization: `Bearer ${hostKey}` },
  });
}

test('snapshots keep to their limit, and one address to its share of the store', async () => {
  const { url, data, bystander } = await serveWithBystander({
    flags: ['--store-mib', '32', '--snapshot-mib', '2'],
  });
  const first = await createRoom(url, { pattern: solid(12) });
  const host = await join(first.link, { hostKey: first.hostKey, mirror: false });
  await expect(host.saveSnapshot('All')).rejects.toThrow(/1 MiB.*--snapshot-mib/);
  await host.propose({ kind: 'clear' }).catch((error) => expect(error.message).toContain('--snapshot-mib'));
  expect(inDataFolder(data, `select 1 from snapshots where room_id = '${first.id}'`)).toEqual([]);

  const answers = [];
  while (answers.at(-1)?.status !== 503 && answers.length < 8) {
    answers.push(await post(url, '/api/rooms', { pattern: solid(12) }));
  }
  expect(answers.at(-1).body.error).toEqual({
    code: 'full',
    message: expect.stringMatching(/one address may store 8 MiB.*--store-mib/),
  });
  await bystander.carriesOn();
  // The address's small rooms go on too.
  await (await join((await createRoom(url)).link)).draw([[0, 0]]);
  const sizes = readdirSync(data).map((file) => statSync(joinPath(data, file)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(32 * MEBIBYTE);

  const { id, hostKey } = answers[0].body;
  const loaded = await metric(url, 'rooms');
  expect((await deleteOverHttp(url, id, first.hostKey)).status).toBe(403);
  expect((await deleteOverHttp(url, id, hostKey)).status).toBe(204);
  expect((await deleteOverHttp(url, id, hostKey)).status).toBe(404);
  expect(await metric(url, 'rooms')).toBe(loaded);
  await createRoom(url, { pattern: solid(12) });
  await bystander.carriesOn();
});

describeNeeding(['postgresql'], 'on PostgreSQL', () => {
  test('a room of many pieces is opened, backed up and deleted', async () => {
    const database = await newDatabase();
    const { url, bystander } = await serveWithBystander({ flags: ['--database-url', database] });
    // As a macrocell it would stay a small tree.
    const { id, link, hostKey } = await createRoom(url, { pattern: `${'8192o$'.repeat(8192)}!` });
    const longest =
      'select max(length(data)) from (select data from checkpoints union all select data from pieces) t';
    expect(await query(database, longest)).toEqual([{ max: MEBIBYTE }]);
    expect((await summaryOf(url, id)).population).toBe(4 ** 13);

    const data = scratch();
    const backup = await colife(['backup', joinPath(data, 'colife.db'), '--database-url', database]);
    expect(backup).toMatchObject({ status: 0, stderr: '' });
    await (await join(link, { hostKey, mirror: false })).deleteRoom();
    expect(await query(database, 'select 1 from pieces')).toEqual([]);
    await bystander.carriesOn();
    expect((await summaryOf((await serve({ data })).url, id)).population).toBe(4 ** 13);
  });
});

test('one address cannot take every place to keep running, nor spoil the demo for good', async () => {
  const { url, data, bystander } = await serveWithBystander({
    demo: true,
    flags: ['--keep-running-limit', '4', '--idle-seconds', '1', '--snapshots-per-room', '6'],
  });
  const [kept, other] = await Promise.all(
    [createRoom(url), createRoom(url)].map(async (made) => join((await made).link, await made)),
  );
  await kept.configure({ keepRunning: true });
  await expect(other.configure({ keepRunning: true })).rejects.toThrow('--keep-running-limit');
  await bystander.keepRunning();

  const demo = async () => (await api(url, '/api/rooms')).body.rooms.find(({ name }) => name === 'Demo');
  const fresh = await demo();
  const vandal = await join(url + fresh.link);
  await vandal.saveSnapshot('Mine');
  await vandal.say('Mine');
  await vandal.propose({ kind: 'clear' });
  await vandal.propose({ kind: 'rule', rule: 'B1357/S1357' });
  await vandal.draw([[5, 5]]);
  await vandal.propose({ kind: 'run' });
  await expect.poll(demo).toMatchObject({ rule: 'B1357/S1357', running: true });
  vandal.leave();
  await expect.poll(demo).toEqual(fresh);
  await expect.poll(() => metric(url, 'running_rooms')).toBe(1);

  const visitor = await join(url + fresh.link);
  expect([visitor.chat.filter(({ author }) => author), visitor.state.rule]).toEqual([[], 'B3/S23']);
  await expect.poll(() => visitor.generation).toBeGreaterThan(0);

  expect(await colife(['rooms', 'pause', kept.watchId, '--data', data])).toMatchObject({ status: 0 });
  await expect.poll(() => kept.state.keepRunning).toBe(false);
  await other.configure({ keepRunning: true });
  await bystander.carriesOn();
});
