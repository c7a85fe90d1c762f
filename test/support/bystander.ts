// Somebody at another loopback address, who goes on using a server while a test treats it badly.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import { io, type Socket } from 'socket.io-client';
import type { CreatedRoom } from './colife-process.ts';
import { editOf } from './random-worlds.ts';

const DRAW_REST_MS = 100;
/** Within the default of 60 rooms an hour, for two minutes. */
const NEW_ROOM_REST_MS = 3000;

/** Draws in a running room of their own and creates rooms, until `leave`. A refusal or a stop is a failure. */
export class Bystander {
  /** Where the last edit landed. The room runs at 20 generations a second. */
  generation = 0;
  edits = 0;
  rooms = 0;
  slowestEditMs = 0;
  slowestRoomMs = 0;
  readonly failures: string[] = [];
  private readonly agent: Agent;
  private readonly left = new AbortController();
  private socket!: Socket;
  private habits: Promise<void>[] = [];

  private constructor(
    private readonly url: string,
    localAddress: string,
  ) {
    this.agent = new Agent({ localAddress });
  }

  static async arrive(url: string, address = '127.0.0.2'): Promise<Bystander> {
    const bystander = new Bystander(url, address);
    await bystander.begin();
    return bystander;
  }

  /** Creates a room, draws, and sees the room run on. Rejects if anything has failed so far. */
  async carriesOn(): Promise<void> {
    await this.createRoom();
    await this.draw();
    for (const from = this.generation; this.generation === from && this.failures.length === 0; ) {
      await sleep(DRAW_REST_MS);
    }
    if (this.failures.length > 0) throw new Error(`The bystander suffered: ${this.failures.join('; ')}`);
  }

  async keepRunning(): Promise<void> {
    await this.ask('configure', { keepRunning: true });
  }

  async leave(): Promise<void> {
    this.left.abort();
    this.socket.disconnect();
    this.agent.destroy();
    await Promise.all(this.habits);
  }

  private async begin(): Promise<void> {
    const { id, hostKey } = await this.createRoom();
    this.socket = io(this.url, {
      query: { room: id },
      auth: { protocol: PROTOCOL_VERSION, token: randomUUID(), hostKey },
      transports: ['websocket'],
      agent: this.agent as unknown as string,
      forceNew: true,
      reconnection: false,
    });
    let frames = 0;
    this.socket.on('frame', () => this.socket.emit('ack', ++frames));
    await new Promise((resolve, reject) => this.socket.on('welcome', resolve).on('connect_error', reject));
    this.socket.on('disconnect', (reason) => this.fail(reason));
    this.socket.on('state', ({ trouble }) => trouble && this.fail(trouble));
    await this.ask('propose', { kind: 'run' });
    this.habits = [
      this.again(() => this.draw(), DRAW_REST_MS),
      this.again(() => this.createRoom(), NEW_ROOM_REST_MS),
    ];
  }

  private async again(act: () => Promise<unknown>, restMs: number): Promise<void> {
    const { signal } = this.left;
    while (await sleep(restMs, true, { signal }).catch(() => false)) {
      await act().catch((error) => this.fail(error.message));
    }
  }

  private fail(reason: string): void {
    if (!this.left.signal.aborted && !this.failures.includes(reason)) this.failures.push(reason);
  }

  private async ask<Value>(name: string, payload: unknown): Promise<Value> {
    if (!this.socket.connected) throw new Error('The connection has ended.');
    const { error, value } = await this.socket.emitWithAck(name, payload);
    if (error) throw new Error(error.message);
    return value;
  }

  /** A lone cell, far from the glider's path. */
  private async draw(): Promise<void> {
    const started = performance.now();
    const change = encodeEdit(editOf([], [[-1000 - 3 * (this.edits % 10), 1000]]));
    this.generation = (await this.ask<{ generation: number }>('edit', { change })).generation;
    this.edits++;
    this.slowestEditMs = Math.max(this.slowestEditMs, performance.now() - started);
  }

  private async createRoom(): Promise<CreatedRoom> {
    const started = performance.now();
    const sent = request(`${this.url}/api/rooms`, { method: 'POST', agent: this.agent });
    const [response] = await once(sent.end('x = 3, y = 3\nbo$2bo$3o!'), 'response');
    const { error, ...room } = (await json(response)) as CreatedRoom & { error?: Error };
    if (error) throw new Error(error.message);
    this.rooms++;
    this.slowestRoomMs = Math.max(this.slowestRoomMs, performance.now() - started);
    return room;
  }
}
