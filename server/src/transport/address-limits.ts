import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { MEBIBYTE } from '../memory/account.ts';
import { hungUp } from '../memory/requester.ts';
import type { ServerMemory } from '../memory/server-memory.ts';
import { AddressShare, type Job } from './address-share.ts';
import type { Connection } from './packets.ts';
import { RateLimit } from './rate-limit.ts';

export interface AddressSettings {
  /** Socket connections from one address; 0 lifts every limit here. */
  addressLimit: number;
  roomsPerHour: number;
  rateScale: number;
  uploadMib: number;
}

type JobKind = 'files' | 'copies';

const JOBS_PER_ADDRESS = 16;
const JOBS_IN_ALL = 512;
/** An address may hold this many of the largest uploads. */
const UPLOADS_PER_ADDRESS = 2;
/** A browser holds a few TCP connections beside its socket. */
const SOCKETS_PER_CONNECTION = 4;
const SPARE_SOCKETS = 200;

/** What one address may do. A whole classroom can share one, so these are wide. */
export class AddressLimits {
  readonly requests: RateLimit;
  /** Wide enough for a cache, or for a campus without one. */
  readonly broadcast: RateLimit;
  readonly connections: RateLimit;
  readonly newRooms: RateLimit;
  readonly uploads: RateLimit;
  readonly wrongCodes: RateLimit;
  /** Copies have a rate of their own, so that a drag through the past uses up no downloads. */
  private readonly jobs: Record<JobKind, RateLimit>;
  private readonly shares = new Map<string, AddressShare>();
  private runningInAll = 0;
  private readonly sockets = new Map<string, Set<Socket>>();

  constructor(
    private readonly settings: AddressSettings,
    private readonly memory: ServerMemory,
  ) {
    const isOn = Number(settings.addressLimit > 0);
    const scale = isOn * settings.rateScale;
    const from = 'from your address';
    this.requests = new RateLimit({ what: `requests ${from}`, points: 3000, seconds: 30 }, scale);
    this.broadcast = new RateLimit(
      { what: `requests for broadcasts ${from}`, points: 20_000, seconds: 10 },
      scale,
    );
    this.connections = new RateLimit({ what: `new connections ${from}`, points: 1200, seconds: 60 }, scale);
    this.jobs = {
      files: new RateLimit({ what: `uploads and downloads ${from}`, points: 300, seconds: 60 }, scale),
      copies: new RateLimit(
        { what: `copies and looks at the past ${from}`, points: 300, seconds: 10 },
        scale,
      ),
    };
    this.uploads = new RateLimit({ what: `mebibytes uploaded ${from}`, points: 1024, seconds: 600 }, scale);
    this.wrongCodes = new RateLimit({ what: `wrong join codes ${from}`, points: 60, seconds: 120 }, scale);
    this.newRooms = new RateLimit(
      { what: `new rooms ${from}`, points: settings.roomsPerHour, seconds: 3600 },
      isOn,
    );
  }

  /** Counts a TCP connection until it closes. One that sends no request meets no other limit. */
  admitSocket(address: string, socket: Socket): boolean {
    const { addressLimit } = this.settings;
    const sockets = this.sockets.get(address) ?? new Set();
    if (addressLimit === 0 || sockets.has(socket)) return true;
    if (sockets.size >= addressLimit * SOCKETS_PER_CONNECTION + SPARE_SOCKETS) return false;
    this.sockets.set(address, sockets.add(socket));
    socket.once('close', () => {
      sockets.delete(socket);
      if (sockets.size === 0) this.sockets.delete(address);
    });
    return true;
  }

  /** Runs work that reads or writes a whole pattern. It is called off when the response closes. */
  job<Value>(
    address: string,
    response: ServerResponse,
    work: (job: Job) => Promise<Value>,
    kind: JobKind = 'files',
  ): Promise<Value> {
    const hangUp = new AbortController();
    const abort = (): void => hangUp.abort(hungUp());
    if (response.destroyed) abort();
    response.once('close', abort);
    return this.run(address, hangUp.signal, work, kind);
  }

  /** The same for a file in a command. It is called off when the connection closes. */
  socketJob<Value>(
    address: string,
    connection: Connection,
    work: (job: Job) => Promise<Value>,
  ): Promise<Value> {
    const hangUp = new AbortController();
    const abort = (): void => hangUp.abort(hungUp());
    connection.once('close', abort);
    return this.run(address, hangUp.signal, work, 'files').finally(() => connection.off('close', abort));
  }

  private async run<Value>(
    address: string,
    signal: AbortSignal,
    work: (job: Job) => Promise<Value>,
    kind: JobKind,
  ): Promise<Value> {
    await this.jobs[kind].spend(address);
    const running = this.shares.get(address)?.jobs ?? 0;
    if (this.settings.addressLimit > 0 && running >= JOBS_PER_ADDRESS) {
      const limit = grouped(JOBS_PER_ADDRESS);
      throw new Refusal(
        'too-fast',
        `Too many uploads and downloads at once: the limit is ${limit} an address.`,
      );
    }
    if (this.runningInAll >= JOBS_IN_ALL) throw new Refusal('busy', 'The server is busy. Try again shortly.');
    this.runningInAll++;
    try {
      return await this.shareOf(address).run(signal, work);
    } finally {
      this.runningInAll--;
    }
  }

  private shareOf(address: string): AddressShare {
    const { addressLimit, uploadMib } = this.settings;
    const mostBytes =
      addressLimit > 0 ? UPLOADS_PER_ADDRESS * uploadMib * MEBIBYTE : Number.POSITIVE_INFINITY;
    const share =
      this.shares.get(address) ??
      new AddressShare(address, mostBytes, this.memory, () => this.shares.delete(address));
    this.shares.set(address, share);
    return share;
  }
}
