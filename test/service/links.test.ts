import { expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { newDatabase, startCluster } from './cluster-harness.ts';
import { api, colife, join, post, scratch, serve } from './harness.ts';

const codeOf = (joining) =>
  joining.then(
    () => 'admitted',
    ({ code }) => code,
  );

/** Replaces links through `url`, and returns a check of who gets in through any address of the service. */
async function replaceLinks(url) {
  const { id, hostKey, watchId } = (await post(url, '/api/rooms', { name: 'Class', listing: 'open' })).body;
  const as = (token, path, more = {}, at = url) => join(at + path, { token, name: token, ...more });
  const host = await as('host', `/r/${id}`, { hostKey });
  const [present, gone, trusted] = await Promise.all(
    ['present', 'gone', 'trusted'].map((token) => as(token, `/r/${id}`)),
  );
  const [watcher, invited] = await Promise.all(
    ['watcher', 'invited'].map((token) => as(token, `/watch/${watchId}`)),
  );
  await host.setRole(trusted.self.id, 'guest');
  gone.leave();
  trusted.leave();
  await expect.poll(() => host.presence.playerCount).toBe(2);

  const second = await host.replaceLink('player');
  const newWatchId = await host.replaceLink('spectator');
  const playId = await host.replaceLink('player');
  expect((await host.people()).spectators.map(({ name }) => name).sort()).toEqual(['invited', 'watcher']);
  await host.invite(invited.self.id);
  await expect
    .poll(() => [present, watcher, invited].map((room) => [room.access.playId, room.watchId]))
    .toEqual([playId, null, playId].map((told) => [told, newWatchId]));
  for (const room of [host, present, watcher, invited]) room.leave();

  async function check(at) {
    const visits = [
      ['present', `/r/${id}`, 'admitted'],
      ['trusted', `/r/${id}`, 'admitted'],
      ['trusted', `/r/${second}`, 'admitted'],
      ['gone', `/r/${id}`, 'not-found'],
      ['stranger', `/r/${second}`, 'not-found'],
      ['watcher', `/r/${id}`, 'not-found'],
      ['stranger', `/r/${playId}`, 'admitted'],
      ['watcher', `/watch/${watchId}`, 'admitted'],
      ['stranger', `/watch/${watchId}`, 'not-found'],
      ['stranger', `/watch/${newWatchId}`, 'admitted'],
      ['stranger', `/r/${newWatchId}`, 'not-found'],
    ];
    const outcomes = visits.map(async ([token, path]) => [
      token,
      path,
      await codeOf(as(token, path, {}, at)),
    ]);
    expect(await Promise.all(outcomes)).toEqual(visits);
    expect(await codeOf(as('new device', `/r/${id}`, { hostKey }, at))).toBe('admitted');
    // Nobody becomes another person by a new link.
    expect((await as('trusted', `/r/${playId}`, {}, at)).self).toMatchObject({
      id: trusted.self.id,
      role: 'guest',
    });
    for (const path of [`rooms/${id}`, `rooms/${second}/pattern.rle`, `watch/${watchId}`])
      expect((await api(at, `/api/${path}`)).status).toBe(404);
    expect((await api(at, `/api/rooms/${playId}`)).body).toMatchObject({ id: playId, watchId: newWatchId });
    expect((await api(at, '/api/rooms')).body.rooms).toMatchObject([{ link: `/r/${playId}` }]);
  }
  return { check, playId, newWatchId };
}

test('a replaced link admits only those who were present or have a role, also after a restart', async () => {
  const data = scratch();
  const first = await serve({ data });
  const { check, playId, newWatchId } = await replaceLinks(first.url);
  await check(first.url);
  await first.stop('SIGKILL');
  await check((await serve({ data })).url);
  const { stdout } = await colife(['rooms', 'list', '--json', '--data', data]);
  for (const present of [playId, newWatchId]) expect(stdout).toContain(present);
  expect((await colife(['rooms', 'pause', playId, '--data', data])).status).toBe(0);
});

describeNeeding(['postgresql'], 'in a cluster', () => {
  test('every node knows a replaced link from a present one', async () => {
    const { nodes } = await startCluster(await newDatabase(), 2);
    const { check } = await replaceLinks(nodes[0].url);
    for (const { url } of nodes) await check(url);
  });
});
