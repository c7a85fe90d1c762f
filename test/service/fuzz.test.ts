import { once } from 'node:events';
import { connect as connectTcp } from 'node:net';
import { COMMAND_NAMES } from '@colife/shared/protocol/commands.ts';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { type ServerProcess, startServerProcess } from '../support/colife-process.ts';
import { api, cellsOf, connect, editPayload, GLIDER_RLE, join, post, summaryOf } from './harness.ts';

let server: ServerProcess;
let url: string;
beforeAll(async () => {
  // With the rates lifted, everything reaches the room.
  server = await startServerProcess({
    flags: ['--no-demo', '--rate-scale', '0', '--chunks-per-room', '5000'],
  });
  url = server.url;
});
afterAll(() => server.stop());
afterEach(async () => {
  expect((await api(url, '/healthz')).status).toBe(200);
  expect(
    server
      .output()
      .split('\n')
      .filter((line) => line.includes('"level":"error"')),
  ).toEqual([]);
});

const BOX = { x: 0, y: 0, width: 40, height: 40 };

/** For each command, payloads that a host's connection would have carried out. */
function soundPayloads({ snapshotId, uploadId, playerId }) {
  return {
    view: [{ ...BOX, level: 1 }],
    feed: [{ mode: 'mirror', hidden: false }, { mode: 'tiles' }],
    ack: [1],
    resync: [null],
    edit: [
      editPayload([
        [9, 9],
        [70, 3],
      ]),
      { ...editPayload([]), clearBox: BOX },
    ],
    read: [BOX],
    identify: [BOX],
    propose: [
      ...['run', 'pause', 'clear', 'undo', 'redo'].map((kind) => ({ kind })),
      { kind: 'step', generations: 3 },
      { kind: 'rewind', generations: 2 },
      { kind: 'rewind', to: 0 },
      { kind: 'speed', delayMs: 20, generationsPerStep: 2 },
      { kind: 'rule', rule: 'B36/S23' },
      { kind: 'revert', playerId },
      { kind: 'reinstate', edits: [1] },
      { kind: 'load', uploadId },
      { kind: 'restore', snapshotId },
      { kind: 'restart' },
      { kind: 'round' },
      { kind: 'replay', to: 0 },
    ],
    vote: [
      { yes: false, ballotId: null },
      { yes: true, ballotId: 1 },
    ],
    point: [
      {
        cursor: { x: 1, y: 2 },
        selection: BOX,
        ghost: { alive: true, path: [0, 0, 5, 5] },
        piece: { box: BOX, cells: 'AA==' },
      },
    ],
    relabel: [{ add: [{ ...BOX, text: 'Here' }], remove: [{ x: 1, y: 2, text: 'There' }] }],
    follow: [playerId, null],
    chat: ['hello'],
    rename: ['Someone'],
    'pick-colour': [3],
    graph: [null],
    history: [null, { limit: 5, before: 9, playerId, box: BOX }],
    snapshots: [null],
    chronicle: [null],
    soups: [null],
    shelf: [null],
    shelve: [{ name: 'Blinker', rle: '3o!' }],
    unshelve: ['none'],
    'save-snapshot': ['mine'],
    'delete-snapshot': [snapshotId],
    configure: [
      { game: { goal: { kind: 'most-cells', least: 3 }, cells: 5, seconds: 1, side: 8, given: [[0, 0]] } },
      { name: 'Taken', policy: 'anyone', listing: 'watch', locked: true, keepRunning: true },
    ],
    enter: [{ cells: [[1, 2]], ready: false, round: 1 }],
    entry: [null],
    results: [null],
    'close-round': [null],
    'stop-match': [null],
    veto: [null],
    people: [null, 'Some'],
    'set-role': [{ playerId, role: 'moderator' }],
    protect: [{ box: BOX, playerIds: [playerId] }],
    unprotect: ['area'],
    plots: [BOX, null],
    'remove-guest': [playerId],
    'remove-vandal': [playerId],
    neighbours: [playerId],
    'resume-presenting': ['none'],
    'let-back': [playerId],
    invite: [playerId],
    'ask-to-play': ['Someone', null],
    decline: [playerId, null],
    present: [true, false],
    'replace-link': ['player', 'spectator'],
    'delete-room': [null],
  };
}

const oddValue = fc.oneof(
  fc.constantFrom(
    -1,
    0,
    0.5,
    33,
    2 ** 31,
    -(2 ** 31),
    2 ** 32,
    2 ** 53 - 1,
    1 - 2 ** 53,
    1e300,
    '',
    '\0',
    '__proto__',
    'x'.repeat(600),
  ),
  fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
  fc.uint8Array({ maxLength: 40 }),
);

/** The value with some of its parts replaced, so that most of it gets past validation. */
function mutated(value) {
  if (value instanceof Uint8Array) {
    return fc
      .tuple(fc.nat(value.length), fc.nat(255), fc.nat(3))
      .map(([at, byte, cut]) =>
        value.map((old, index) => (index === at ? byte : old)).subarray(0, value.length - Number(cut === 0)),
      );
  }
  const parts = (value) => Object.entries(value).map(([key, part]) => [key, mutated(part)]);
  const isRecord = value !== null && typeof value === 'object' && !Array.isArray(value);
  const kept = isRecord ? fc.record(Object.fromEntries(parts(value))) : fc.constant(value);
  return fc.oneof({ arbitrary: kept, weight: 3 }, oddValue);
}

async function furnishedRoom(options = {}) {
  const { body } = await post(url, '/api/rooms', { pattern: GLIDER_RLE, policy: 'anyone', ...options });
  const link = `${url}/r/${body.id}`;
  const [host, friend] = [await join(link, { hostKey: body.hostKey }), await join(link)];
  await host.propose({ kind: 'step', generations: 4 });
  const { uploadId } = (await post(url, `/api/rooms/${body.id}/uploads`, '3o!')).body;
  const sound = soundPayloads({
    uploadId,
    snapshotId: (await host.saveSnapshot('kept')).id,
    playerId: friend.self.id,
  });
  const commands = Object.entries(sound).flatMap(([name, payloads]) =>
    payloads.map((payload) => [name, payload]),
  );
  expect(Object.keys(sound).sort()).toEqual(COMMAND_NAMES.toSorted());
  return { ...body, link, host, friend, commands };
}

function fuzzed(commands, seed, numRuns) {
  const known = commands.map(([name, payload]) => fc.tuple(fc.constant(name), mutated(payload)));
  const unknown = fc.tuple(fc.constantFrom('', 'error', 'constructor', 'toString', 7), oddValue);
  return fc.sample(fc.oneof(...known, unknown), { seed, numRuns });
}

test('every command, however wrong, gets an answer that is no internal error', async () => {
  const rooms = [await furnishedRoom({ size: [100, 100] }), await furnishedRoom()];
  for (const room of rooms.flatMap(({ host, friend }) => [host, friend])) room.leave();
  const seen = new Set();
  for (const [seed, room] of rooms.entries()) {
    const { ask, socket } = await connect(url, { room: room.id }, { auth: { hostKey: room.hostKey } });
    const lasting = room.commands.filter(([name]) => name !== 'delete-room');
    for (const [name, payload] of fuzzed(lasting, seed, 1200)) {
      // A long step is sound, and would only make this slow.
      if (
        Math.max(payload?.generations ?? 0, payload?.generationsPerStep ?? 0) > 1000 &&
        payload.kind !== 'rewind'
      )
        continue;
      socket.emit('ack', 2 ** 40);
      if (name === 'view') socket.emit(name, payload, 'an extra argument');
      const reply = await ask(name, payload);
      expect(reply.error?.code, JSON.stringify([name, payload])).not.toBe('internal');
      seen.add(reply.error ? reply.error.code : name);
    }
    expect(socket.connected).toBe(true);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['bad-request', 'not-found', 'edit', 'propose', 'configure', 'identify']),
  );
});

test('packets that are not the protocol cost only their own connection', async () => {
  const { id, host } = await furnishedRoom();
  const head = fc.constantFrom(
    '',
    '0',
    '1',
    '2',
    '21',
    '3',
    '31',
    '4',
    '51-',
    '59-',
    '61-',
    '0/other,',
    '2/other,',
  );
  const tail = fc.oneof(
    fc.json(),
    fc.string(),
    fc.constantFrom('["edit",{"_placeholder":true,"num":5}]', '["disconnect"]', '['.repeat(50_000)),
  );
  const packet = fc.oneof(
    fc.tuple(head, tail).map((parts) => parts.join('')),
    fc.uint8Array(),
  );
  for (const packets of fc.sample(fc.array(packet, { minLength: 1, maxLength: 3 }), {
    seed: 3,
    numRuns: 120,
  })) {
    const { socket, ask, ended } = await connect(url, { room: id });
    for (const data of packets) socket.io.engine.send(data);
    await Promise.race([ended, ask('graph').catch(() => {})]);
    socket.disconnect();
  }
  for (const auth of fc.sample(
    mutated({ protocol: 1, token: 't', name: 'n', spectate: false, hostKey: 'k' }),
    { seed: 4, numRuns: 80 },
  )) {
    if (JSON.stringify(auth).includes('"0":')) continue;
    expect((await connect(url, { room: id }, { auth: { ...auth } }).catch((fault) => fault)).code).not.toBe(
      'internal',
    );
  }
  await host.draw([[50, 50]]);
});

test('every route answers whatever it is sent, with no internal error', async () => {
  const { id, watchId } = await furnishedRoom();
  const text = oddValue.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
  const segment = (...sound) =>
    fc.oneof(
      { arbitrary: fc.constantFrom(...sound), weight: 6 },
      text.map(encodeURIComponent),
      fc.constant('%'),
    );
  const linkKind = fc.oneof(
    segment(id).map((part) => `/api/rooms/${part}`),
    segment(watchId).map((part) => `/api/watch/${part}`),
  );
  const inRoom = fc.tuple(
    linkKind,
    segment(
      '',
      'pattern.rle',
      'pattern.png',
      'pattern.gif',
      'thumbnail.png',
      'pattern.mc',
      'pattern.cells',
      'pattern.lif',
      'forks',
      'uploads',
    ),
  );
  const path = fc.oneof(
    { arbitrary: inRoom.map((parts) => parts.join('/')), weight: 3 },
    fc.constant('/api/rooms'),
    fc
      .tuple(
        fc.constantFrom('/', '/r/', '/watch/', '/assets/', '/api/', '/api/patterns/'),
        segment('metrics', 'healthz', 'file', ''),
      )
      .map((parts) => parts.join('')),
  );
  const query = fc.oneof(
    fc.constant({}),
    mutated({ generation: 2, ...BOX }),
    mutated({ from: 1, to: 6, step: 2, theme: 'light', ...BOX }),
    mutated({ size: '20x20', rule: 'Life', path: 'a.rle' }),
  );
  const options = mutated({
    name: 'n',
    pattern: GLIDER_RLE,
    rule: 'B3/S23',
    size: [9, 9],
    policy: 'vote',
    generation: 1,
  });
  const body = fc.oneof(
    options.map(JSON.stringify),
    mutated(new TextEncoder().encode(GLIDER_RLE)),
    fc.uint8Array(),
  );
  const method = fc.constantFrom('GET', 'GET', 'GET', 'POST', 'POST', 'POST', 'PUT');
  const headers = fc.constantFrom(
    {},
    { 'content-type': 'application/json' },
    { range: 'bytes=9-1' },
    { 'if-match': '"x"' },
    { 'content-encoding': 'gzip' },
  );
  const statuses = new Set();
  for (const sample of fc.sample(fc.record({ path, query, body, method, headers }), {
    seed: 5,
    numRuns: 700,
  })) {
    const search = new URLSearchParams(
      Object.entries(sample.query ?? {})
        .slice(0, 8)
        .map(([key, value]) => [key, JSON.stringify(value).replaceAll('"', '')]),
    );
    const { method, headers } = sample;
    const response = await fetch(`${url}${sample.path}?${search}`, {
      method,
      headers,
      body: method === 'GET' ? undefined : sample.body,
    });
    const answer = await response.text();
    expect(response.status, `${sample.path}?${search}: ${answer}`).toBeLessThan(500);
    if (!response.ok && !answer.startsWith('<!doctype'))
      expect(Object.keys(JSON.parse(answer).error)).toEqual(['code', 'message']);
    statuses.add(response.status);
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 404]));
});

test('broken HTTP, and clients that hang up halfway, harm nobody', async () => {
  const upgrade = 'Host: h\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n';
  const requests = [
    '\x16\x03\x01 not HTTP\r\n\r\n',
    'GET // HTTP/1.1\r\nHost: h\r\n\r\n',
    'GET http://[ HTTP/1.1\r\nHost: h\r\n\r\n',
    'OPTIONS * HTTP/1.1\r\nHost: h\r\n\r\n',
    'GET /assets/../../package.json HTTP/1.1\r\nHost: h\r\n\r\n',
    'GET /socket.io/?EIO=4&transport=polling&sid=__proto__ HTTP/1.1\r\nHost: h\r\n\r\n',
    'GET /socket.io/?EIO=4&transport=constructor HTTP/1.1\r\nHost: h\r\n\r\n',
    `GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\n${upgrade}`,
    `GET /elsewhere HTTP/1.1\r\n${upgrade}`,
    'POST /api/rooms HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n',
    'POST /api/rooms HTTP/1.1\r\nHost: h\r\nContent-Length: 99999999999\r\n\r\nx = 3',
  ];
  for (const text of requests) {
    const [patient, hasty] = [0, 1].map(() => connectTcp(server.port, '127.0.0.1').on('error', () => {}));
    hasty.write(text, () => hasty.resetAndDestroy());
    patient.write(text);
    expect(String(await once(patient, 'data')), text).toMatch(/^HTTP\/1.1 4\d\d/);
    patient.destroy();
  }
});

async function everythingAbout({ id, link, hostKey }) {
  const visitor = await join(link, { hostKey, token: 'inspector' });
  const { chat, ballot } = visitor;
  // The room finds out by itself, a moment after it starts, that its pattern has settled.
  const { settled: _, chronicledAt: __, ...state } = visitor.state;
  const names = visitor.presence.players.map(({ name }) => name).sort();
  return {
    state,
    chat,
    ballot,
    names,
    snapshots: await visitor.snapshots(),
    summary: await summaryOf(url, id),
    cells: await cellsOf(url, id),
  };
}

test('spectators change nothing by any command, and a watch link never learns the id', async () => {
  const room = await furnishedRoom({ listing: 'watch' });
  const before = await everythingAbout(room);
  const auth = { hostKey: room.hostKey };
  const watcher = await connect(url, { watch: room.watchId }, { auth });
  const replies = [];
  for (const { ask, socket } of [
    watcher,
    await connect(url, { room: room.id }, { auth: { ...auth, spectate: true } }),
  ]) {
    for (const [name, payload] of [...room.commands, ...fuzzed(room.commands, 6, 300)]) {
      socket.emit('ack', 2 ** 40);
      replies.push(await ask(name, payload));
    }
  }
  expect(await everythingAbout(room)).toEqual(before);
  expect(room.host.pointers).toEqual([]);

  for (const [name, payload] of room.commands.filter(([name]) =>
    ['chat', 'point', 'propose'].includes(name),
  )) {
    await (await connect(url, { room: room.id }, { auth })).ask(name, payload);
  }
  const paths = [
    '',
    '/pattern.rle',
    '/pattern.mc',
    '/pattern.cells',
    '/pattern.rle?generation=9999',
    '/nothing',
  ];
  for (const path of [
    ...paths.map((end) => `/api/watch/${room.watchId}${end}`),
    `/watch/${room.watchId}`,
    '/api/rooms',
  ]) {
    const response = await fetch(url + path);
    replies.push([...response.headers], await response.text());
  }
  replies.push(await post(url, `/api/watch/${room.watchId}/forks`, {}));
  expect((await post(url, `/api/watch/${room.watchId}/uploads`, GLIDER_RLE)).status).toBe(404);
  const asText = (_, value) =>
    value?.type === 'Buffer' ? Buffer.from(value.data).toString('latin1') : value;
  const received = JSON.stringify([watcher.events, replies], asText);
  expect(received).toContain(room.watchId);
  expect(received).not.toContain(room.id);
});

test('a removed guest changes nothing, even with commands already on their way', async () => {
  const room = await furnishedRoom();
  const before = await everythingAbout(room);
  const auth = { token: 'unwanted' };
  const { socket, welcome, last, ended } = await connect(url, { room: room.id }, { auth });
  // It does not hear of its removal, and so goes on sending.
  const { ws } = socket.io.engine.transport;
  ws.pause();
  await room.host.removeGuest(welcome.self.id);
  for (const [name, payload] of room.commands) socket.emit(name, payload);
  socket.io.engine.send(`0${JSON.stringify({ protocol: 1, token: 'another' })}`);
  await expect.poll(() => socket.io.engine.writeBuffer.length).toBe(0);
  ws.resume();
  await ended;

  expect(last('closed').code).toBe('removed');
  await expect(connect(url, { room: room.id }, { auth })).rejects.toMatchObject({ code: 'removed' });
  expect(await everythingAbout(room)).toEqual(before);
});
