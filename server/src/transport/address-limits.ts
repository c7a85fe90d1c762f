import type { Socket } from 'node:net';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { RateLimit } from './rate-limit.ts';

export interface AddressSettings {
  /** Socket connections from one address; 0 lifts every limit here. */
  addressLimit: number;
  roomsPerHour: number;
  rateScale: number;
}

const JOBS_PER_ADDRESS = 16;
const JOBS_IN_ALL = 512;
/** A browser holds a few TCP connections beside its socket. */
const SOCKETS_PER_CONNECTION = 4;
const SPARE_SOCKETS = 200;

/** What one address may do. A whole classroom can share one, so these are wide. */
export class AddressLimits {
  readonly requests: RateLimit;
  readonly connections: RateLimit;
  readonly newRooms: RateLimit;
  readonly uploads: RateLimit;
  private readonly jobs: RateLimit;
  private readonly running = new Map<string, number>();
  private runningInAll = 0;
  private readonly sockets = new Map<string, Set<Socket>>();

  constructor(private readonly settings: AddressSettings) {
    const isOn = Number(settings.addressLimit > 0);
    const scale = isOn * settings.rateScale;
    const from = 'from your address';
    this.requests = new RateLimit({ what: `requests ${from}`, points: 3000, seconds: 30 }, scale);
    this.connections = new RateLimit({ what: `new connections ${from}`, points: 1200, seconds: 60 }, scale);
    this.jobs = new RateLimit({ what: `uploads and downloads ${from}`, points: 300, seconds: 60 }, scale);
    this.uploads = new RateLimit({ what: `mebibytes uploaded ${from}`, points: 1024, seconds: 600 }, scale);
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

  /** Runs work that reads or writes a whole pattern. */
  async job<Value>(address: string, work: () => Promise<Value>): Promise<Value> {
    await this.jobs.spend(address);
    const running = this.running.get(address) ?? 0;
    if (this.settings.addressLimit > 0 && running >= JOBS_PER_ADDRESS) {
      const limit = grouped(JOBS_PER_ADDRESS);
      throw new Refusal(
        'too-fast',
        `Too many uploads and downloads at once: the limit is ${limit} an address.`,
      );
    }
    if (this.runningInAll >= JOBS_IN_ALL) throw new Refusal('busy', 'The server is busy. Try again shortly.');
    this.count(address, 1);
    try {
      return await work();
    } finally {
      this.count(address, -1);
    }
  }

  private count(address: string, change: number): void {
    const running = (this.running.get(address) ?? 0) + change;
    if (running > 0) this.running.set(address, running);
    else this.running.delete(address);
    this.runningInAll += change;
  }
}
