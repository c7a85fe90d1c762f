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
