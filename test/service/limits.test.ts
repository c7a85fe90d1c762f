import { connect as connectTcp } from 'node:net';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createRoom, type ServerProcess, startServerProcess } from '../support/colife-process.ts';
import { api, connect, editPayload, GLIDER_RLE, join, metric, post, serve } from './harness.ts';

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const square = (side, spacing = 1) =>
  Array.from({ length: side * side }, (_, index) => [
    (index % side) * spacing,
    Math.floor(index / side) * spacing,
  ]);

function tally(replies) {
  const counts = {};
  for (const { error } of replies) counts[error?.code ?? 'done'] = (counts[error?.code ?? 'done'] ?? 0) + 1;
  return counts;
}

describe('at the defaults', () => {
  let server: ServerProcess;
  beforeAll(async () => {
    server = await startServerProcess({ flags: ['--no-demo', '--address-limit', '100'] });
  });
  afterAll(() => server.stop());

  async function enter(options = {}) {
    const { id } = await createRoom(server.url);
    return { id, ...(await connect(server.url, { room: id }, options)) };
  }

  test('honest use is not refused', async () => {
    const room = await join((await createRoom(server.url)).link);
    await room.view({ x: 0, y: 0, width: 4096, height: 4096 });
    await times(600, (index) => room.draw([[index, -1000]], false));
    await room.draw(square(256, 32));
    expect(room.population).toBe(65_536);
    expect((await room.propose({ kind: 'step', generations: 1_000_000 })).passed).toBe(true);
    expect(room.generation).toBe(1_000_000);
  });

  test.each(['websocket', 'polling'])('events of every size arrive whole by %s', async (transport) => {
    const { ask, events } = await enter({ transports: [transport] });
    await ask('feed', { mode: 'tiles' });
    await ask('view', { x: 0, y: 0, width: 4096, height: 4096 });
    await ask('edit', editPayload(square(16, 32)));
    await ask('edit', editPayload(square(2000).filter((_, index) => index % 17 === 0)));
    const sizes = events.flatMap(([name, payload]) => (name === 'frame' ? [payload.length] : []));
    expect(Math.min(...sizes)).toBeLessThan(100);
    expect(Math.max(...sizes)).toBeGreaterThan(65_536);
  });

  test.each(['websocket', 'polling'])(
    'a message that is too large gets an answer by %s',
    async (transport) => {
      const { ask } = await enter({ transports: [transport] });
      const { error } = await ask('edit', { change: new Uint8Array(LIMITS.messageBytes + 1) });
      expect(error).toEqual({ code: 'too-large', message: expect.stringContaining('1,000,000 bytes') });
      expect((await ask('chat', 'x'.repeat(500_000))).error.message).toContain('32,768 characters');
      expect((await ask('edit', editPayload(square(513)))).error.code).toBe('too-large');
      expect((await ask('view', { x: 0, y: 0, width: 10_000, height: 10_000 })).error.code).toBe('too-large');
      expect((await ask('propose', { kind: 'step', generations: 2 ** 53 })).error.message).toContain(
        '9,007,199,254,740,991',
      );
      expect(await ask('edit', editPayload([[0, 0]]))).toEqual({ value: { generation: 0, id: 1 } });
    },
  );

  test('a flood is cut off, and the room goes on', async () => {
    const { id, socket, ended } = await enter();
    const neighbour = await join(`${server.url}/r/${id}`);
    const before = await metric(server.url, 'refusals_total{code="too-fast"}');
    for (let sent = 0; sent < 20_000; sent++) socket.emit('ack', 0);
    await neighbour.draw([[0, 0]]);
    expect(await ended).toMatch(/server disconnect|transport/);
    expect(await metric(server.url, 'refusals_total{code="too-fast"}')).toBe(before + 1);
    expect(neighbour.status).toBe('online');
  });

  test('a client that asks and never reads is cut off', async () => {
    const { id } = await createRoom(server.url, { density: 0.5, size: [2048, 2048] });
    const { socket } = await connect(server.url, { room: id });
    const { ws } = socket.io.engine.transport;
    ws.pause();
    function askAgain() {
      socket.emit('read', { x: 0, y: 0, width: 2048, height: 2048 }, () => {});
      return metric(server.url, 'connections');
    }
    await expect.poll(askAgain).toBe(0);
    ws.terminate();
  });

  test('a handshake that is refused says why', async () => {
    const { id } = await createRoom(server.url);
    const refusal = (query, auth) => connect(server.url, query, { auth }).catch(({ code }) => code);
    expect(await refusal({ room: 'nowhere' })).toBe('not-found');
    expect(await refusal({ watch: id })).toBe('not-found');
    expect(await refusal({})).toBe('bad-request');
    expect(await refusal({ room: id }, { protocol: 0 })).toBe('client-too-old');
    expect(await refusal({ room: id }, { protocol: 99 })).toBe('client-too-new');
  });
});

test('chat, edits and proposals have one limit for a person, however many connections they have', async () => {
  // A tenth of the defaults, so that a burst fits in its window on any machine.
  const { url } = await serve({ flags: ['--rate-scale', '0.1'] });
  const { id } = await createRoom(url);
  const enter = async (token) => (await connect(url, { room: id }, { auth: { token } })).ask;
  const [ask, askInAnotherTab, askAsAnother] = [await enter('one'), await enter('one'), await enter('two')];

  expect(tally(await times(3, () => ask('chat', 'hello')))).toEqual({ done: 2, 'too-fast': 1 });
  expect((await askInAnotherTab('chat', 'again')).error.message).toMatch(
    /^Too many chat lines: the limit is 2 in 10 seconds/,
  );
  expect(await askAsAnother('chat', 'me too')).toEqual({ value: null });
  expect(tally(await times(110, (x) => ask('edit', editPayload([[x, 0]]))))).toEqual({
    done: 100,
    'too-fast': 10,
  });
  expect(tally(await times(32, () => ask('propose', { kind: 'pause' })))).toEqual({
    done: 30,
    'too-fast': 2,
  });
  const large = editPayload(square(200, 32));
  const cost = 1 + Math.floor(large.change.length / 16_384);
  expect(tally(await times(8, () => askAsAnother('edit', large))).done).toBe(Math.floor(100 / cost));
});

test('an address has so many connections and new rooms, and cannot claim to be another', async () => {
  const { url } = await serve({ flags: ['--address-limit', '2', '--rooms-per-hour', '2'] });
  const { id } = await createRoom(url);
  const forged = { 'x-forwarded-for': '192.0.2.9', 'x-colife-client': 'signature 192.0.2.9' };
  const enter = () => connect(url, { room: id }, { extraHeaders: forged });
  const [first] = [await connect(url, { room: id }), await connect(url, { room: id })];
  await expect(enter()).rejects.toEqual({
    code: 'full',
    message: 'Too many connections from your address: the limit is 2.',
  });
  first.socket.disconnect();
  await expect.poll(() => metric(url, 'connections')).toBe(1);
  await enter();

  expect((await post(url, '/api/rooms', 'not a pattern')).status).toBe(400);
  expect((await post(url, `/api/rooms/${id}/forks`, {})).status).toBe(201);
  const refused = await post(url, '/api/rooms', {}, forged);
  expect(refused).toMatchObject({ status: 429, body: { error: { code: 'too-fast' } } });
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(3000);
});

test('an address cannot hold any number of silent TCP connections', async () => {
  const { url, port } = await serve({ flags: ['--address-limit', '1'] });
  const lines = Array.from({ length: 210 }, () =>
    connectTcp(port, '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  await expect.poll(() => lines.filter(({ destroyed }) => destroyed).length).toBe(6);
  for (const line of lines) line.destroy();
  await expect
    .poll(() => metric(url, 'refusals_total{code="full"}').catch(() => 0))
    .toBeGreaterThanOrEqual(6);
});

test('behind a trusted proxy, addresses are those that it reports', async () => {
  const { url } = await serve({ flags: ['--address-limit', '1', '--trust-proxy', '--rate-scale', '0.01'] });
  const { id } = await createRoom(url);
  const from = (address) => connect(url, { room: id }, { extraHeaders: { 'x-forwarded-for': address } });
  await Promise.all([from('192.0.2.1'), from('2001:db8::1'), from('2001:db8:0:1::1')]);
  await expect(from('192.0.2.2, 192.0.2.1')).rejects.toMatchObject({ code: 'full' });
  await expect(from('2001:db8::ffff')).rejects.toMatchObject({ code: 'full' });
  const answers = await times(35, () =>
    api(url, '/healthz', { headers: { 'x-forwarded-for': '192.0.2.3' } }),
  );
  expect(tally(answers.map(({ body }) => body))).toEqual({ done: 30, 'too-fast': 5 });
});

test("the operator's caps each refuse with their figure", async () => {
  const caps = {
    'room-limit': 3,
    'keep-running-limit': 1,
    'upload-mib': 1,
    'chunks-per-room': 50,
    'players-per-room': 1,
  };
  const { url } = await serve({
    flags: Object.entries(caps).flatMap(([flag, value]) => [`--${flag}`, String(value)]),
  });
  const tooLarge = {
    status: 413,
    body: { error: { code: 'too-large', message: expect.stringContaining('1 MiB') } },
  };
  const file = `${'#C padding\n'.repeat(300_000)}${GLIDER_RLE}`;
  expect(await post(url, '/api/rooms', file)).toMatchObject(tooLarge);
  expect(
    await api(url, '/api/rooms', { method: 'POST', body: new Blob([file]).stream(), duplex: 'half' }),
  ).toMatchObject(tooLarge);
  expect((await post(url, '/api/rooms', `x = 0, y = 0\n${'o40b'.repeat(60)}!`)).body.error.message).toContain(
    '50 chunks',
  );

  const rooms = await times(3, () => createRoom(url));
  expect((await post(url, '/api/rooms', {})).body.error).toEqual({
    code: 'full',
    message: expect.stringContaining('3 rooms'),
  });
  const [first, second, third] = await Promise.all(rooms.map(({ link, hostKey }) => join(link, { hostKey })));
  await expect(join(rooms[0].link)).rejects.toMatchObject({ code: 'full' });
  await third.deleteRoom();
  expect((await post(url, '/api/rooms', {})).status).toBe(201);

  await first.configure({ keepRunning: true });
  await expect(second.configure({ keepRunning: true })).rejects.toMatchObject({ code: 'full' });
  await first.configure({ keepRunning: false });
  await second.configure({ keepRunning: true });

  const scattered = (side) => square(side, 96).map(([x, y]) => [x + 16, y + 16]);
  await expect(first.draw(scattered(8))).rejects.toMatchObject({ code: 'too-large' });
  await first.draw(scattered(7));
});
