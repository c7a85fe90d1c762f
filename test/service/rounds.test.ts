import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { newDatabase } from './cluster-harness.ts';
import {
  api,
  cellsOf,
  GLIDER_RLE,
  inDataFolder,
  join,
  post,
  scratch,
  serve,
  untilOffline,
  untilOnline,
} from './harness.ts';

const rowOf = (length, { x, y }) => Array.from({ length }, (_, at) => [x + 2 + at, y + 4]);

async function killInEachPhase(options) {
  let server = await serve(options);
  const game = { ...DEFAULT_GAME, generations: 30, rounds: 2, seconds: 600 };
  const { link } = await createRoom(server.url, { game, policy: 'anyone' });
  const [ann, bob] = [await join(link, { colour: 0 }), await join(link, { colour: 1 })];
  const kill = async () => {
    await server.stop('SIGKILL');
    await untilOffline(ann, bob);
    server = await serve({ ...options, port: server.port });
    await untilOnline(ann, bob);
  };
  await ann.propose({ kind: 'round' });
  const entry = rowOf(4, ann.round.zone);
  await ann.enter(entry);
  await kill();
  expect(await ann.entry()).toEqual(entry);
  await bob.enter(rowOf(3, bob.round.zone));
  await expect.poll(() => ann.generation, { interval: 10 }).toBeGreaterThan(0);
  await kill();
  await expect.poll(() => ann.round.results).not.toBeNull();
  await kill();
  await expect.poll(() => [ann.round.number, bob.round.number]).toEqual([2, 2]);
  await Promise.all([ann.enter([]), bob.enter([])]);
  await expect.poll(() => ann.round.winners).toEqual([ann.self.id]);
  // A beehive and a blinker, twice each.
  expect(ann.round.seats.map(({ total }) => total)).toEqual([12, 6]);
  expect(await ann.history()).toHaveLength(2);
}

test(
  'a SIGKILL in each phase of a match loses no entry and scores no round twice',
  { timeout: 120_000 },
  () => killInEachPhase({ data: scratch() }),
);

describeNeeding(['postgresql'], 'on PostgreSQL', () => {
  test('the same', { timeout: 180_000 }, async () =>
    killInEachPhase({ flags: ['--database-url', await newDatabase(), '--lease-seconds', '2'] }),
  );
});

test("a template has a room's start and settings but nobody's work, and only its host gets one", async () => {
  const { url } = await serve();
  const game = { ...DEFAULT_GAME, goal: { kind: 'extinct' } };
  const room = await createRoom(url, { pattern: GLIDER_RLE, game, brief: 'Stop it.', name: '7b' });
  const start = await cellsOf(url, room.id);
  const [host, pupil] = [await join(room.link, { hostKey: room.hostKey }), await join(room.link)];
  await pupil.draw([[20, 20]]);
  await pupil.relabel({ add: [{ text: 'Mine', x: 0, y: 0 }] });
  await host.relabel({ add: [{ text: 'Here', x: 1, y: 1 }] });
  await host.configure({ policy: 'host', newcomerRole: 'guest', guestCells: 50 });
  await host.layOutPlots({ x: 40, y: 0, width: 10, height: 10 });
  await host.propose({ kind: 'step', generations: 9 });
  const ask = (key) =>
    post(url, `/api/rooms/${room.id}/forks`, { template: true }, { authorization: `Bearer ${key}` });
  expect((await ask('wrong')).status).toBe(403);
  const { id } = (await ask(room.hostKey)).body;
  expect(await cellsOf(url, id)).toEqual(start);
  const next = await join(`${url}/r/${id}`);
  expect(next.state).toMatchObject({
    name: '7b',
    brief: 'Stop it.',
    game,
    policy: 'host',
    newcomerRole: 'guest',
    guestCells: 50,
  });
  expect(next.labels.map(({ text }) => text)).toEqual(['Here']);
  await expect.poll(() => next.areas.list.map(({ box }) => box.x)).toEqual([40]);
  expect(
    (await post(url, '/api/rooms', { game: { goal: { kind: 'becomes' } } })).body.error.message,
  ).toContain('apgcode');
});

test('a join code ends with its time or its link, and guessing is limited', async () => {
  const { url, data } = await serve({ flags: ['--address-limit', '100'] });
  const room = await createRoom(url);
  const ask = (key = room.hostKey) =>
    post(url, `/api/rooms/${room.id}/code`, {}, { authorization: `Bearer ${key}` });
  const use = (code) => api(url, `/api/codes/${code}`);
  expect((await ask('wrong')).status).toBe(403);
  const { code } = (await ask()).body;
  for (let pupil = 0; pupil < 70; pupil++)
    expect((await use(code.toLowerCase())).body).toEqual({ id: room.id });
  await inDataFolder(data, 'update rooms set join_until = join_until - 1800001');
  expect((await use(code)).status).toBe(404);
  const second = (await ask()).body.code;
  await (await join(room.link, { hostKey: room.hostKey })).replaceLink('player');
  expect((await use(second)).status).toBe(404);
  for (let guess = 0; guess < 58; guess++) await use('BBBBBBB');
  expect((await use('BBBBBBB')).status).toBe(429);
});

test('a join code in any text is masked for spectators, and ends with its host key', async () => {
  const { url } = await serve();
  const room = await createRoom(url, { listing: 'watch' });
  const { code } = (
    await post(url, `/api/rooms/${room.id}/code`, {}, { authorization: `Bearer ${room.hostKey}` })
  ).body;
  const [host, ann] = [await join(room.link, { hostKey: room.hostKey }), await join(room.link)];
  const typed = `${code.slice(0, 4)} ${code.slice(4)}`.toLowerCase();
  const [text, shown] = [`It's ${typed}, or (${code}).`, "It's [join code], or ([join code])."];
  await host.configure({ brief: text, name: code });
  await host.relabel({ add: [{ text, x: 0, y: 0 }] });
  await ann.say(text);
  const watcher = await join(`${url}/watch/${room.watchId}`);
  const textsOf = ({ chat, labels, state }) => [chat.at(-1).text, labels[0].text, state.brief];
  await expect.poll(() => textsOf(ann)).toEqual([text, text, text]);
  expect(textsOf(watcher)).toEqual([shown, shown, shown]);
  const { id } = (await post(url, `/api/watch/${room.watchId}/forks`, {})).body;
  for (const path of ['/api/rooms', `/api/rooms/${id}`, `/api/watch/${room.watchId}/pattern.rle`]) {
    const answer = await (await fetch(url + path)).text();
    expect([answer.includes('[join code]'), answer.includes(code)], path).toEqual([true, false]);
  }
  await host.replaceLink('host');
  expect((await api(url, `/api/codes/${code}`)).status).toBe(404);
});

test('no file, picture, fork or snapshot changes with an entry before its round closes', async () => {
  const { url } = await serve();
  const room = await createRoom(url, { game: { ...DEFAULT_GAME, seconds: 600 }, policy: 'anyone' });
  const host = await join(room.link, { hostKey: room.hostKey, colour: 0 });
  const bob = await join(room.link, { colour: 1 });
  await host.propose({ kind: 'round' });
  const all = async (theme) => {
    const snapshot = await host.saveSnapshot(theme);
    const paths = ['pattern.rle', 'pattern.mc', 'pattern.png', 'pattern.gif?from=0&to=4', 'universe'];
    const files = [];
    for (const path of [...paths, `pattern.rle?snapshot=${snapshot.id}`]) {
      const response = await fetch(`${url}/api/rooms/${room.id}/${path}`);
      files.push([
        path.split('?')[0],
        response.status,
        Buffer.from(await response.arrayBuffer()).toString('hex'),
      ]);
    }
    return files;
  };
  const before = await all('Before');
  expect(before.filter(([, status]) => status !== 200)).toEqual([]);
  await bob.enter(rowOf(4, bob.round.zone));
  expect(await all('After')).toEqual(before);
  const authorization = `Bearer ${room.hostKey}`;
  const thumbnail = async (id) =>
    Buffer.from(await (await fetch(`${url}/api/rooms/${id}/thumbnail.png`)).arrayBuffer());
  for (const template of [false, true]) {
    const { id, hostKey } = (await post(url, `/api/rooms/${room.id}/forks`, { template }, { authorization }))
      .body;
    const fork = await join(`${url}/r/${id}`, { hostKey });
    expect([await cellsOf(url, id), fork.round, await fork.results()]).toEqual([[], null, null]);
    expect(await thumbnail(room.id)).toEqual(await thumbnail(id));
  }
});
