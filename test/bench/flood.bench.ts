// Usage: pnpm bench flood [NAME ...]. Whether a room keeps its schedule while one address abuses another.
import { randomUUID } from 'node:crypto';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { joinRoom } from '@colife/client/index.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { COMMAND_NAMES } from '@colife/shared/protocol/commands.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import fc from 'fast-check';
import { io, type Socket } from 'socket.io-client';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { editOf, soup } from '../support/random-worlds.ts';
import { TICKS_A_SECOND } from './crowd/venue.ts';
import { growth, readMetrics, residentMegabytes } from './metrics.ts';

const SECONDS = 10;
const ON_SCHEDULE = 0.9;
const FLOODERS = 8;
/** The server is told to trust this header, so that the flood has an address of its own. */
const FLOODER = { 'x-forwarded-for': '192.0.2.1' };
const SIDE = 1024;
const WHOLE = { x: 0, y: 0, width: SIDE, height: SIDE };

interface Target {
  url: string;
  id: string;
  isOver(): boolean;
}

type Flood = (target: Target) => Promise<void>;

/** Sends whenever the last burst has left, and connects again as a new person whenever it is cut off. */
function bySocket(burst: number, send: (socket: Socket, index: number) => void): Flood {
  return async ({ url, id, isOver }) => {
    for (let sent = 0; !isOver(); await sleep(20)) {
      const socket = io(url, {
        query: { room: id },
        auth: { protocol: PROTOCOL_VERSION, token: randomUUID() },
        extraHeaders: FLOODER,
        transports: ['websocket'],
        forceNew: true,
        reconnection: false,
      });
      await new Promise<unknown>((resolve) => socket.on('welcome', resolve).on('connect_error', resolve));
      for (; socket.connected && !isOver(); await sleep(2)) {
        const { ws } = socket.io.engine.transport as unknown as { ws: { bufferedAmount: number } };
        if (ws.bufferedAmount > 0 || socket.io.engine.writeBuffer.length > 0) continue;
        for (let count = 0; count < burst; count++) send(socket, sent++);
      }
      socket.disconnect();
    }
  };
}

function byHttp(request: (id: string) => [path: string, body?: string]): Flood {
  return async ({ url, id, isOver }) => {
    const [path, body] = request(id);
    for (; !isOver(); await setImmediate()) {
      await (
        await fetch(url + path, { method: body ? 'POST' : 'GET', body, headers: FLOODER })
      ).arrayBuffer();
    }
  };
}

const ignore = (): void => {};
const nested = `2["chat",[${'[],'.repeat(300_000)}0]]`;
const largeEdit = { change: encodeEdit(editOf([], soup(800, 1))) };
const fuzzed = fc.sample(fc.tuple(fc.constantFrom(...COMMAND_NAMES), fc.jsonValue()), {
  seed: 1,
  numRuns: 2000,
});

const FLOODS: Record<string, Flood> = {
  none: () => sleep(SECONDS * 1000),
  acks: bySocket(200, (socket, index) => socket.emit('ack', index)),
  fuzz: bySocket(50, (socket, index) => socket.emit(...fuzzed[index % fuzzed.length], ignore)),
  json: bySocket(1, (socket) => socket.io.engine.send(nested)),
  edits: bySocket(1, (socket) => socket.emit('edit', largeEdit, ignore)),
  views: bySocket(1, (socket, index) => {
    socket.emit('ack', index);
    socket.emit('view', { x: index * 32, y: 0, width: 4096, height: 4096, level: index % 3 }, ignore);
  }),
  reads: bySocket(1, (socket, index) => socket.emit(index % 2 ? 'read' : 'identify', WHOLE, ignore)),
  steps: bySocket(1, (socket) => socket.emit('propose', { kind: 'step', generations: 1e6 }, ignore)),
  lobby: byHttp(() => ['/api/rooms']),
  downloads: byHttp((id) => [`/api/rooms/${id}/pattern.rle`]),
  uploads: byHttp((id) => [`/api/rooms/${id}/uploads`, JSON.stringify({ pattern: 'ob'.repeat(4e6) })]),
};

async function measure(name: string): Promise<void> {
  const server = await startServerProcess({
    flags: ['--no-demo', '--address-limit', '100', '--trust-proxy'],
  });
  const { url } = server;
  const bystander = await joinRoom((await createRoom(url, { pattern: 'bo$2bo$3o!' })).link);
  try {
    await bystander.propose({ kind: 'speed', delayMs: 1000 / TICKS_A_SECOND, generationsPerStep: 1 });
    await bystander.propose({ kind: 'run' });
    const { id } = await createRoom(url, { density: 0.37, size: [SIDE, SIDE], policy: 'anyone' });
    const generation = async (): Promise<number> =>
      (await (await fetch(`${url}/api/watch/${bystander.watchId}`)).json()).generation;

    const [before, from, started] = [await readMetrics(url), await generation(), performance.now()];
    const isOver = (): boolean => performance.now() - started > SECONDS * 1000;
    const flooding = Promise.all(Array.from({ length: FLOODERS }, () => FLOODS[name]({ url, id, isOver })));
    await sleep(SECONDS * 1000);
    const ticks = (await generation()) - from;
    const seconds = (performance.now() - started) / 1000;
    const after = await readMetrics(url);
    await flooding;

    const share = ticks / (seconds * TICKS_A_SECOND);
    const cpu = growth(before, after, 'process_cpu_seconds_total') / seconds;
    const percents = [share, cpu].map((figure) => `${Math.round(figure * 100)}%`);
    console.log(`| ${[name, ...percents, residentMegabytes(after), bystander.status].join(' | ')} |`);
    if (share < ON_SCHEDULE || bystander.status !== 'online') process.exitCode = 1;
  } finally {
    bystander.leave();
    await server.stop();
  }
}

console.log("| flood | the other room's ticks | server CPU | MB | its viewer |\n|---|---|---|---|---|");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FLOODS)) await measure(name);
