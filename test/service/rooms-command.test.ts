import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { newDatabase, startCluster } from './cluster-harness.ts';
import { api, colife, GLIDER_RLE, inDataFolder, join, metric, scratch, serve, summaryOf } from './harness.ts';

const listed = async (store) => JSON.parse((await colife(['rooms', 'list', '--json', ...store])).stdout);

/** `url` need not be the node that has the room. */
async function listPauseAndDelete(url, store) {
  const quiet = await createRoom(url, { name: 'Quiet', listing: 'open' });
  const busy = await createRoom(url, { name: 'Busy', listing: 'open', size: [512, 512], density: 0.4 });
  const joinedAt = Date.now();
  const host = await join(busy.link, { hostKey: busy.hostKey, mirror: false });
  await host.configure({ keepRunning: true });
  await host.propose({ kind: 'run' });
  await expect.poll(async () => (await listed(store))[0].cpu).toBeGreaterThan(0);
  const [first, second] = await listed(store);
  expect(first).toMatchObject({ id: busy.id, name: 'Busy', running: true, keepRunning: true });
  expect(second).toMatchObject({ id: quiet.id, running: false, cpuSeconds: 0, creator: first.creator });
  expect(first.bytes).toBeGreaterThan((512 * 512) / 8);
  expect([first, second].map(({ visitedAt }) => Date.parse(visitedAt) >= joinedAt)).toEqual([true, false]);

  const seen = (await summaryOf(url, busy.id)).generation;
  expect(await colife(['rooms', 'pause', busy.link, ...store])).toMatchObject({ status: 0, stderr: '' });
  await expect.poll(() => host.chat.at(-1)?.text).toContain('operator paused');
  expect([host.state.running, host.state.keepRunning]).toEqual([false, false]);
  expect((await summaryOf(url, busy.id)).generation).toBeGreaterThanOrEqual(seen);
  const { stdout } = await colife(['rooms', 'list', ...store]);
  expect(stdout.split('\n')[1]).toMatch(new RegExp(`^${busy.id} +0\\.\\d\\d +\\d+% .* paused .* Busy$`));

  await host.propose({ kind: 'run' });
  expect(await colife(['rooms', 'delete', busy.id, ...store])).toMatchObject({ status: 0, stderr: '' });
  await expect.poll(() => host.closedBy).toMatchObject({ code: 'deleted' });
  expect((await api(url, '/api/rooms')).body.rooms).toMatchObject([{ name: 'Quiet' }]);
  expect(await colife(['rooms', 'delete', busy.id, ...store])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^colife: There is no room .*\n$/),
  });
}

test('colife rooms lists, pauses and deletes while a server has the folder', async () => {
  const { url, data } = await serve();
  await listPauseAndDelete(url, ['--data', data]);
});

describeNeeding(['postgresql'], 'colife rooms', () => {
  test('does the same in a cluster', async () => {
    const database = await newDatabase();
    const { nodes } = await startCluster(database, 2);
    await listPauseAndDelete(nodes[1].url, ['--database-url', database]);
  });
});

test('a room that is paused while no server runs stays so, and unvisited rooms expire', async () => {
  const data = scratch();
  const first = await serve({ data, demo: true });
  const make = () => createRoom(first.url, { pattern: GLIDER_RLE, listing: 'open' });
  const [paused, abandoned] = [await make(), await make()];
  for (const { link, hostKey } of [paused, abandoned]) {
    const host = await join(link, { hostKey });
    await host.configure({ keepRunning: true });
    await host.propose({ kind: 'run' });
    host.leave();
  }
  await first.stop();
  expect(await colife(['rooms', 'pause', paused.id], { COLIFE_DATA: data })).toMatchObject({ status: 0 });
  inDataFolder(data, `update rooms set visited_at = visited_at - 31 * 86400000 where id != '${paused.id}'`);

  const { url } = await serve({ data, demo: true, flags: ['--expire-days', '30'] });
  const left = () => inDataFolder(data, 'select id from rooms').map(({ id }) => id);
  await expect.poll(left).not.toContain(abandoned.id);
  await expect.poll(() => metric(url, 'running_rooms')).toBe(0);
  expect((await api(url, '/api/rooms')).body.rooms).toMatchObject([{ name: 'Demo' }, { running: false }]);
  expect((await join(`${url}/r/${paused.id}`)).state).toMatchObject({ running: false, keepRunning: false });
});
