import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { api, GLIDER_RLE, join, metric, serve } from './harness.ts';

const SOON = { timeout: 15_000 };

function secondsKept(headers) {
  return [...headers.get('cache-control').matchAll(/=(\d+)/g)].reduce(
    (sum, [, seconds]) => sum + Number(seconds),
    0,
  );
}

test('any cache may keep the broadcast, briefly, and rubbish sent through one does not shut it out', async () => {
  // An address may make 30 ordinary requests, and get 200 answers of a broadcast.
  const flags = ['--address-limit', '100', '--rate-scale', '0.01', '--allow-origin', 'http://friend.example'];
  const { url } = await serve({ flags });
  const { id, watchId } = await createRoom(url, { pattern: GLIDER_RLE });
  const root = `/api/watch/${watchId}/broadcast`;
  const { recording, segment } = (await api(url, root)).body;
  const statusOf = async (path) => (await fetch(url + root + path)).status;
  const rubbish = [
    `/${recording}/${segment}?1`,
    `/${recording}/0${segment}`,
    '/other/1',
    `/${recording}/1/31/0/0`,
  ];
  for (let round = 0; round < 60; round++)
    expect(await Promise.all(rubbish.map(statusOf))).toEqual([404, 404, 404, 404]);

  const parts = [`/${segment}`, `/${segment}/key`, `/${segment}/0/0/0`, '/count/0/5'];
  for (const path of ['', '/graph', '/snapshots', ...parts.map((part) => `/${recording}${part}`)]) {
    const answer = await fetch(url + root + path, { headers: { origin: 'http://friend.example' } });
    const { status, headers } = answer;
    expect([status, headers.get('vary'), headers.get('set-cookie')]).toEqual([200, null, null]);
    expect(headers.get('cache-control')).toMatch(/^public, max-age=/);
    expect(secondsKept(headers)).toBeLessThanOrEqual(30);
    expect(headers.get('access-control-allow-origin')).toBe('*');
    expect(await answer.text()).not.toContain(id);
  }
  const early = await api(url, `${root}/${recording}/${segment + 100}`);
  expect([early.status, early.headers.get('cache-control')]).toEqual([429, 'no-store']);
  expect(await metric(url, 'broadcast_viewers')).toBe(1);
  expect((await api(url, `/api/rooms/${id}/broadcast`)).status).toBe(404);
  expect((await api(url, `/api/watch/${id}/broadcast`)).status).toBe(404);
  expect(await Promise.all(Array.from({ length: 420 }, () => statusOf('')))).toContain(429);
});

test('spectators move to it past either limit, and it ends with its link or its room', async () => {
  const { url } = await serve({ flags: ['--sockets-per-room', '2', '--address-limit', '4'] });
  const [room, other] = [await createRoom(url, { pattern: GLIDER_RLE }), await createRoom(url)];
  const watch = ({ watchId }, broadcast) => join(`${url}/watch/${watchId}`, { broadcast });
  const host = await join(room.link, { hostKey: room.hostKey });
  const [second, third] = [await watch(room, 'auto'), await watch(room, 'auto')];
  // One that does not offer to move keeps its socket, as ever.
  const fourth = await watch(room);
  expect([second, third, fourth].map(({ broadcast }) => broadcast)).toEqual([false, true, false]);
  await expect.poll(() => metric(url, 'connections')).toBe(3);
  const otherHost = await join(other.link, { hostKey: other.hostKey });
  const turnedAway = await watch(other, 'auto');
  expect([turnedAway.broadcast, third.population]).toEqual([true, 5]);
  await expect(join(room.link, { broadcast: true })).rejects.toMatchObject({ code: 'bad-request' });

  const watchId = await host.replaceLink('spectator');
  await otherHost.deleteRoom();
  const endings = () => [third, turnedAway].map(({ status, closedBy }) => `${status} ${closedBy?.code}`);
  await expect.poll(endings, SOON).toEqual(['closed not-found', 'closed not-found']);
  expect((await watch({ watchId }, true)).population).toBe(5);
  await expect(watch(room, true)).rejects.toMatchObject({ code: 'not-found' });
});

test('only an embed may be framed, and only a watch link has one', async () => {
  const { url } = await serve();
  const { id, watchId } = await createRoom(url);
  const look = async (path) => {
    const { status, headers } = await fetch(url + path, { headers: { accept: 'text/html' } });
    return [
      status,
      headers.get('x-frame-options'),
      headers.get('content-security-policy').includes("frame-ancestors 'none'"),
    ];
  };
  expect(await look(`/embed/${watchId}?zoom=4`)).toEqual([200, null, false]);
  expect(await look(`/embed/${id}`)).toEqual([404, null, false]);
  for (const path of [
    '/',
    '/solo',
    `/r/${id}`,
    `/watch/${watchId}`,
    '/embed',
    '/embed/%zz',
    `/embed/${watchId}/x`,
  ])
    expect((await look(path)).slice(1)).toEqual(['DENY', true]);
});
