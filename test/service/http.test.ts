import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join as joinPath } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { createRoom, type ServerProcess, startServerProcess } from '../support/colife-process.ts';
import { PROJECT_ROOT } from '../support/needs.ts';
import { GLIDER, moved } from '../support/random-worlds.ts';
import {
  api,
  cellsOf,
  connect,
  GLIDER_RLE,
  join,
  metric,
  post,
  scratch,
  serve,
  summaryOf,
} from './harness.ts';

let server: ServerProcess;
let url: string;
beforeAll(async () => {
  server = await startServerProcess({ flags: ['--no-demo', '--allow-origin', 'https://friend.example'] });
  url = server.url;
});
afterAll(() => server.stop());

const refusal = (status, code, message = /./) => ({
  status,
  body: { error: { code, message: expect.stringMatching(message) } },
});

test.each([
  'application/x-www-form-urlencoded',
  'text/plain',
  'application/json',
  'application/gzip',
  'nonsense',
])('a file and JSON are told apart by content when sent as %s', async (type) => {
  for (const body of [
    GLIDER_RLE,
    `[code]${GLIDER_RLE}[/code]`,
    gzipSync(GLIDER_RLE),
    JSON.stringify({ pattern: GLIDER_RLE }),
  ]) {
    const created = await post(url, '/api/rooms', body, { 'content-type': type });
    expect(await cellsOf(url, created.body.id)).toEqual(GLIDER);
  }
});

test('options come as JSON or as a query, and none is needed', async () => {
  const expected = {
    name: 'Näme',
    rule: 'B36/S23',
    size: [40, 30],
    population: 5,
    generation: 0,
    running: false,
  };
  const fromQuery = await post(
    url,
    '/api/rooms?name=N%C3%A4me&rule=HighLife&size=40x30&policy=host',
    GLIDER_RLE,
  );
  const fromJson = await post(url, '/api/rooms', {
    name: 'Näme',
    rule: 'b36s23',
    size: [40, 30],
    pattern: GLIDER_RLE,
    policy: null,
  });
  for (const { body } of [fromQuery, fromJson])
    expect(await summaryOf(url, body.id)).toMatchObject({ ...expected, id: body.id });
  expect((await join(`${url}/r/${fromQuery.body.id}`)).state.policy).toBe('host');
  const bare = await api(url, '/api/rooms', { method: 'POST' });
  expect(await summaryOf(url, bare.body.id)).toMatchObject({ population: 0, size: [2 ** 32, 2 ** 32] });
  const full = await createRoom(url, { density: 1, size: [10, 7] });
  expect((await summaryOf(url, full.id)).population).toBe(70);
});

test('a JSON body may carry a pattern of many megabytes', async () => {
  const pattern = `x = 0, y = 0\n${`${'ob'.repeat(1000)}$\n`.repeat(4000)}!`;
  const { id } = await createRoom(url, { pattern });
  expect((await summaryOf(url, id)).population).toBe(4_000_000);
});

test.each([
  ['{"name": ', refusal(400, 'bad-request', /not valid JSON/)],
  ['[1]', refusal(400, 'bad-request', /must be an object/)],
  [`{"a": [${'[],'.repeat(100_000)}0]}`, refusal(400, 'bad-request', /too many values/)],
  ['{"size": [0, 5]}', refusal(400, 'bad-request', /size\.0 must be a whole number/)],
  ['{"policy": "mob"}', refusal(400, 'bad-request', /policy must be/)],
  ['{"rule": "B0/S8/C3"}', refusal(400, 'bad-rule', /B0/)],
  ['{"pattern": "hello there"}', refusal(400, 'bad-pattern')],
  ['{"pattern": "o!", "density": 0.5}', refusal(400, 'bad-request', /not from both/)],
])('a wrong body is refused with its cause (%#)', async (body, answer) => {
  expect(await post(url, '/api/rooms', body, { 'content-type': 'application/json' })).toMatchObject(answer);
});

test('every error is JSON', async () => {
  const { id } = await createRoom(url);
  expect(await api(url, '/api/rooms/nowhere')).toMatchObject(refusal(404, 'not-found'));
  expect(await api(url, '/api/rooms/%ZZ')).toMatchObject(refusal(400, 'bad-request'));
  expect(await api(url, '/assets/missing.js')).toMatchObject(refusal(404, 'not-found'));
  expect(await api(url, `/api/rooms/${id}`, { method: 'PUT' })).toMatchObject(refusal(404, 'not-found'));
  expect(await api(url, `/api/rooms/${id}`, { method: 'DELETE' })).toMatchObject(refusal(403, 'forbidden'));
  expect(await api(url, `/api/rooms/${id}/pattern.exe`)).toMatchObject(refusal(404, 'not-found', /rle/));
  expect(await api(url, `/api/rooms/${id}/pattern.rle?generation=1`)).toMatchObject(
    refusal(400, 'bad-request', /out of reach/),
  );
  expect(await api(url, `/api/rooms/${id}/pattern.rle?x=1`)).toMatchObject(
    refusal(400, 'bad-request', /box/),
  );
  expect(await post(url, `/api/rooms/${id}/uploads`, '')).toMatchObject(refusal(400, 'bad-pattern'));
});

test('an upload can be loaded, and a fork starts from any generation by either link', async () => {
  const { body } = await post(url, '/api/rooms', { name: 'Source', listing: 'unlisted' });
  const room = await join(`${url}/r/${body.id}`);
  const upload = await post(url, `/api/rooms/${body.id}/uploads`, `#N Flyer\n${GLIDER_RLE}`);
  expect(upload).toMatchObject({ status: 201, body: { name: 'Flyer', population: 5 } });
  await room.propose({ kind: 'load', uploadId: upload.body.uploadId });
  await room.propose({ kind: 'step', generations: 40 });

  for (const linkKind of [`rooms/${body.id}`, `watch/${body.watchId}`]) {
    const fork = await post(url, `/api/${linkKind}/forks`, { generation: 8 });
    expect(await cellsOf(url, fork.body.id)).toEqual(moved(GLIDER, 2, 2));
    const { self, state } = await join(`${url}/r/${fork.body.id}`, { hostKey: fork.body.hostKey });
    expect([self.host, state.name, state.listing]).toEqual([true, 'Source (fork)', 'unlisted']);
  }
  expect(await cellsOf(url, body.id)).toEqual(moved(GLIDER, 10, 10));
});

test("a room's name stays text in a download's headers", async () => {
  const { id } = await createRoom(url, { name: '../a"; x=\\\r\nSet-Cookie: b <生命>', pattern: GLIDER_RLE });
  const { headers } = await fetch(`${url}/api/rooms/${id}/pattern.cells`);
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="a-x-Set-Cookie-b-??.cells"; filename*=UTF-8''a-x-Set-Cookie-b-${encodeURI('生命')}.cells`,
  );
  expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect((await fetch(`${url}/api/rooms/${id}/pattern.png`)).headers.get('content-type')).toBe('image/png');
});

test('the lobby shows the busiest first, and only the link that each host allows', async () => {
  const create = async (listing) =>
    (await post(url, '/api/rooms', { name: `lobby ${listing}`, listing })).body;
  await create(undefined);
  const [watch, open, unlisted] = [await create('watch'), await create('open'), await create('unlisted')];
  await Promise.all([
    join(`${url}/r/${watch.id}`),
    join(`${url}/watch/${watch.watchId}`),
    join(`${url}/r/${unlisted.id}`),
  ]);
  const { body } = await api(url, '/api/rooms');
  expect(body.rooms.filter(({ name }) => name.startsWith('lobby'))).toMatchObject([
    { link: `/watch/${watch.watchId}`, players: 1, spectators: 1 },
    { link: `/r/${open.id}`, players: 0 },
  ]);
  for (const secret of [watch.id, unlisted.id, unlisted.watchId])
    expect(JSON.stringify(body)).not.toContain(secret);
});

test('the page has a strict policy, and its assets are compressed and cached', async () => {
  const { link } = await createRoom(url);
  const [found, missing] = [await fetch(link), await fetch(`${url}/r/nowhere`)];
  expect([found.status, missing.status]).toEqual([200, 404]);
  expect(await missing.text()).toBe(await (await fetch(url)).text());
  expect(found.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(found.headers.get('content-security-policy')).not.toMatch(/'unsafe-|upgrade-insecure|\*/);
  expect(found.headers.get('referrer-policy')).toBe('same-origin');
  const script = readdirSync(joinPath(PROJECT_ROOT, 'dist/page/assets')).find((file) =>
    /^index.*\.js$/.test(file),
  );
  const { headers } = await fetch(`${url}/assets/${script}`);
  expect(headers.get('content-encoding')).toMatch(/gzip|br/);
  expect(headers.get('cache-control')).toContain('immutable');
});

test.each(['websocket', 'polling'])(
  "another site's page can neither connect by %s nor post",
  async (transport) => {
    const { id } = await createRoom(url);
    const from = (origin) =>
      connect(url, { room: id }, { transports: [transport], extraHeaders: { origin } });
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
      await expect(from(origin)).rejects.toThrow();
      expect(
        await post(url, '/api/rooms', {}, { origin, 'x-forwarded-host': 'other.example' }),
      ).toMatchObject(refusal(403, 'forbidden'));
    }
    for (const origin of [url, 'https://friend.example'])
      expect((await from(origin)).welcome.self.spectator).toBe(false);
    expect((await post(url, '/api/rooms', {}, { origin: url })).status).toBe(201);
  },
);

test('an allowed site is told that it may read answers and refusals, and no other site is', async () => {
  const origin = 'https://friend.example';
  const allowed = async (path, init) =>
    (await fetch(url + path, init)).headers.get('access-control-allow-origin');
  for (const path of ['/api/rooms', '/api/rooms/nowhere', '/socket.io/?EIO=4&transport=polling']) {
    for (const method of ['GET', 'OPTIONS']) {
      expect(await allowed(path, { method, headers: { origin } })).toBe(origin);
      expect(await allowed(path, { method, headers: { origin: 'https://other.example' } })).toBeNull();
    }
  }
});

test('an unknown address gets the page, unless a program asks for JSON', async () => {
  const page = await (await fetch(url)).text();
  for (const path of ['/r/', '/watch', '/r/%ZZ', '/no/such/page']) {
    const response = await fetch(url + path);
    expect([response.status, await response.text()]).toEqual([404, page]);
  }
  const headers = { accept: 'application/json' };
  expect(await api(url, '/r/', { headers })).toMatchObject(refusal(404, 'not-found'));
});

test('a request that offers HTTP/2 is answered as an ordinary one', async () => {
  // Node 26 takes the body of an upgrade for itself, so .ci/run names one here where it can.
  const { url } = await serve({ node: process.env.NEWEST_NODE });
  const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  const response = await new Promise((resolve) =>
    request(`${url}/api/rooms`, { method: 'POST', headers }, resolve).end(GLIDER_RLE),
  );
  const { id } = JSON.parse(Buffer.concat(await response.toArray()));
  expect(await cellsOf(url, id)).toEqual(GLIDER);
});

test('the metrics follow what happens, and neither they nor the log hold a secret', async () => {
  const names = ['rooms', 'sent_bytes_total', 'tick_lag_seconds_count', 'refusals_total{code="no-ballot"}'];
  const read = () => Promise.all(names.map((name) => metric(url, name)));
  const before = await read();
  const { body } = await post(url, '/api/rooms', { pattern: GLIDER_RLE });
  const room = await join(`${url}/r/${body.id}`, { hostKey: body.hostKey, token: 'my-secret-token' });
  await room.vote(true).catch(() => {});
  await room.propose({ kind: 'run' });
  await expect
    .poll(async () => (await read()).map((value, index) => value > before[index]))
    .not.toContain(false);
  await expect.poll(() => metric(url, 'viewers')).toBe(1);
  await room.deleteRoom();
  expect(await api(url, `/api/rooms/${body.id}`)).toMatchObject(refusal(404, 'not-found'));
  expect(await api(url, '/healthz')).toMatchObject({ status: 200 });

  const [ready, ...log] = server.output().trim().split('\n');
  expect(ready).toBe(`colife listening on ${url}`);
  expect(log.map((line) => JSON.parse(line).level).filter((level) => level !== 'info')).toEqual([]);
  const shown = server.output() + (await (await fetch(`${url}/metrics`)).text());
  for (const secret of [body.id, body.watchId, body.hostKey, 'my-secret-token'])
    expect(shown).not.toContain(secret);
});

test('--patterns serves the pattern files of its folder and nothing else', async () => {
  const root = scratch();
  const folder = joinPath(root, '.collection');
  for (const path of ['.collection/Ships', '.collection/.git', '.collection-beside'])
    mkdirSync(joinPath(root, path), { recursive: true });
  writeFileSync(joinPath(folder, 'Ships/a glider.rle'), GLIDER_RLE);
  const hidden = ['../outside.rle', '../.collection-beside/near.rle', '.git/config.rle', 'notes.html'];
  for (const path of hidden) writeFileSync(joinPath(folder, path), 'private');
  const links = {
    'same.rle': 'Ships/a glider.rle',
    'out.rle': hidden[0],
    'near.rle': hidden[1],
    'git.rle': hidden[2],
    up: '..',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, joinPath(folder, name));
  const own = await serve({ env: { COLIFE_PATTERNS: folder } });
  const file = (path) => fetch(`${own.url}/api/patterns/file?path=${encodeURIComponent(path)}`);

  expect((await api(own.url, '/api/patterns')).body.patterns).toEqual([
    { path: 'Ships/a glider.rle', name: 'a glider', bytes: GLIDER_RLE.length },
    { path: 'same.rle', name: 'same', bytes: GLIDER_RLE.length },
  ]);
  expect(await (await file('Ships/a glider.rle')).text()).toBe(GLIDER_RLE);
  const refused = [
    ...hidden,
    'out.rle',
    'near.rle',
    'git.rle',
    'up/outside.rle',
    joinPath(root, 'outside.rle'),
    'Ships',
    'same.rle\0.rle',
    '',
  ];
  for (const path of refused) expect((await file(path)).status, path).toBe(404);
  expect((await api(url, '/api/patterns')).body).toEqual({ patterns: [] });
});

test("a spectator's program copies an earlier generation, and can call a copy off", async () => {
  const room = await createRoom(url, { pattern: GLIDER_RLE });
  const player = await join(room.link);
  await player.propose({ kind: 'step', generations: 8 });
  const spectator = await join(`${url}/watch/${player.watchId}`);
  expect(listCells(await spectator.copy({ generation: 4 }))).toEqual(moved(GLIDER, 1, 1));
  await expect(spectator.copy({ generation: 9 })).rejects.toThrow(/out of reach/);
  await expect(spectator.copy({ box: { x: 0, y: 0 } })).rejects.toThrow(/all of x, y, width and height/);
  await expect(spectator.copy({ maxChunks: 0 })).rejects.toMatchObject({ code: 'too-large' });
  await expect(spectator.copy({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
});
