// What greedy visitors do to the benchmark's own server. Each asks for the most first, then for less and less.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import type { LobbyEntry } from '@colife/shared/protocol/lobby-entry.ts';
import { io, type Socket } from 'socket.io-client';
import { solid, sparse, stallUpload } from '../../support/costly-requests.ts';
import { editOf } from '../../support/random-worlds.ts';

interface Place {
  id: string;
  hostKey?: string;
}

/** One address. A refusal is counted, and gives null. */
export class Visitor {
  readonly outcomes = new Map<string, number>();
  private readonly sockets = new Set<Socket>();
  private readonly rooms: Place[] = [];

  constructor(
    readonly url: string,
    private readonly address: string,
    readonly signal: AbortSignal,
  ) {}

  count(outcome: string): void {
    this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response | null> {
    const headers = { 'x-forwarded-for': this.address, ...init.headers };
    const response = await fetch(this.url + path, { signal: this.signal, ...init, headers }).catch(
      () => null,
    );
    if (response)
      this.count(response.ok ? 'done' : ((await response.json()) as { error: { code: string } }).error.code);
    return response?.ok ? response : null;
  }

  async create(body: string, path = '/api/rooms'): Promise<Place | null> {
    const room = (await (await this.fetch(path, { method: 'POST', body }))?.json()) as Place | undefined;
    if (room) this.rooms.push(room);
    return room ?? null;
  }

  async join({ id, hostKey }: Place): Promise<Socket | null> {
    const socket = io(this.url, {
      query: { room: id },
      auth: { protocol: PROTOCOL_VERSION, token: randomUUID(), hostKey },
      extraHeaders: { 'x-forwarded-for': this.address },
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
      timeout: 120_000,
    });
    this.sockets.add(socket);
    // An answer follows its frame, which waits until earlier ones are acknowledged.
    let frames = 0;
    socket.on('frame', () => socket.emit('ack', ++frames));
    const outcome = await new Promise<string>((resolve) => {
      socket.on('welcome', () => resolve('done')).on('disconnect', () => resolve('cut off'));
      socket.on('connect_error', (error: Error & { data?: { code: string } }) =>
        resolve(error.data?.code ?? 'cut off'),
      );
    });
    this.count(outcome);
    return outcome === 'done' ? socket : null;
  }

  async ask(socket: Socket | null, name: string, payload: unknown): Promise<boolean> {
    if (!socket?.connected) return false;
    const { error } = await socket.emitWithAck(name, payload).catch(() => ({ error: { code: 'cut off' } }));
    this.count(error?.code ?? 'done');
    return !error;
  }

  /** Also deletes the rooms made, so that the next round has the address's share of the store again. */
  async leave(): Promise<void> {
    for (const socket of this.sockets) socket.disconnect();
    this.sockets.clear();
    for (const { id, hostKey } of this.rooms.splice(0)) {
      await this.fetch(`/api/rooms/${id}`, {
        method: 'DELETE',
        headers: { authorization: `Bearer ${hostKey}` },
      });
    }
  }

  rest(ms: number): Promise<unknown> {
    return sleep(ms, null, { signal: this.signal }).catch(() => null);
  }
}

async function largest<Value>(
  levels: number[],
  attempt: (level: number) => Promise<Value | null>,
): Promise<Value | null> {
  for (const level of levels) {
    const value = await attempt(level);
    if (value) return value;
  }
  return null;
}

/** From a million chunks down to 16,384. */
const SOLID_LEVELS = [15, 14, 13, 12];
const SPARSE_LEVELS = [17, 16, 15, 14];

export function habits(longJournalId: string): Record<string, (visitor: Visitor) => Promise<unknown>> {
  return {
    async 'forks a large room four times, and opens each'(visitor) {
      const room = await largest(SPARSE_LEVELS, (level) => visitor.create(sparse(level)));
      for (let forks = 0; room && forks < 4; forks++) {
        const fork = await visitor.create('{}', `/api/rooms/${room.id}/forks`);
        if (fork) await visitor.join(fork);
      }
      await visitor.rest(5000);
    },
    async 'makes, opens and downloads a solid room'(visitor) {
      const room = await largest(SOLID_LEVELS, (level) => visitor.create(solid(level)));
      if (room) await (await visitor.fetch(`/api/rooms/${room.id}/pattern.rle`))?.arrayBuffer();
    },
    async 'uploads to ten rooms and loads nothing'(visitor) {
      const rooms = await Promise.all(Array.from({ length: 10 }, () => visitor.create('{}')));
      const upload = (id: string | undefined, level: number): Promise<Response | null> =>
        visitor.fetch(`/api/rooms/${id}/uploads`, { method: 'POST', body: solid(level) });
      while (!visitor.signal.aborted) {
        await Promise.all(rooms.map((room) => largest(SOLID_LEVELS, (level) => upload(room?.id, level))));
        await visitor.rest(1000);
      }
    },
    async 'saves a snapshot of a solid room, and clears it'(visitor) {
      const room = await largest(SOLID_LEVELS, (level) => visitor.create(solid(level)));
      const socket = room && (await visitor.join(room));
      await visitor.ask(socket, 'save-snapshot', 'All of it');
      await visitor.ask(socket, 'propose', { kind: 'clear' });
    },
    async 'asks for 16 past generations, and hangs up'(visitor) {
      const room = await visitor.create(JSON.stringify({ size: [2048, 2048], density: 0.5, rule: 'B2/S' }));
      const socket = room && (await visitor.join(room));
      if (!(await visitor.ask(socket, 'propose', { kind: 'step', generations: 2000 }))) return;
      while (!visitor.signal.aborted) {
        const signal = AbortSignal.timeout(2000);
        const read = (_: unknown, at: number): Promise<unknown> =>
          visitor.fetch(`/api/rooms/${room?.id}/pattern.rle?generation=${1000 + 50 * at}`, { signal });
        await Promise.all(Array.from({ length: 16 }, read));
        visitor.count('hung up');
        await visitor.rest(2000);
      }
    },
    async 'stalls four uploads of 64 MiB'(visitor) {
      const uploads = [1, 2, 3, 4].map(() => stallUpload(`${visitor.url}/api/rooms`, 64 * 2 ** 20));
      for (const { status } of uploads)
        void status.then((code) => visitor.count(code ? `status ${code}` : 'held'));
      await visitor.rest(25_000);
      for (const { sent } of uploads) sent.destroy();
    },
    async 'visits a room of 300,000 edits'(visitor) {
      await visitor.join({ id: longJournalId });
      await visitor.rest(5000);
    },
    async 'steps sparse chunks once'(visitor) {
      await largest(SPARSE_LEVELS, async (level) => {
        await visitor.leave();
        const room = await visitor.create(sparse(level));
        const socket = room && (await visitor.join(room));
        return (await visitor.ask(socket, 'propose', { kind: 'step', generations: 1 })) || null;
      });
    },
    async 'marks ten rooms to keep running, and leaves a replicator in the demo'(visitor) {
      const lobby = (await (await visitor.fetch('/api/rooms'))?.json()) as
        | { rooms: LobbyEntry[] }
        | undefined;
      const id = lobby?.rooms
        .find(({ name }) => name === 'Demo')
        ?.link.split('/')
        .at(-1);
      const demo = id ? await visitor.join({ id }) : null;
      await visitor.ask(demo, 'propose', { kind: 'clear' });
      for (let saved = 0; saved < 50; saved++) await visitor.ask(demo, 'save-snapshot', 'Mine');
      await visitor.ask(demo, 'propose', { kind: 'rule', rule: 'B1357/S1357' });
      await visitor.ask(demo, 'edit', { change: encodeEdit(editOf([], [[0, 0]])) });
      await visitor.ask(demo, 'propose', { kind: 'speed', delayMs: 0, generationsPerStep: 1000 });
      await visitor.ask(demo, 'propose', { kind: 'run' });
      demo?.disconnect();
      for (let marked = 0; marked < 10; marked++) {
        const room = await visitor.create('{}');
        await visitor.ask(room && (await visitor.join(room)), 'configure', { keepRunning: true });
      }
      await visitor.rest(40_000);
    },
  };
}
