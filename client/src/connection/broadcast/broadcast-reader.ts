import type { Clock } from '@colife/shared/clock.ts';
import { addressAt, type BroadcastAddress, pathOf } from '@colife/shared/protocol/broadcast.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { refusalIn } from '../fetch-copy.ts';
import { offline } from '../reconnecting-transport.ts';

/** Gets a path under a room's broadcast. It rejects with a `Refusal`, also once it is called off. */
export type FetchBroadcast = (path: string, signal: AbortSignal) => Promise<Uint8Array>;

/** A segment that takes longer is of no more use. What is fetched only once may be large. */
const SEGMENT_PATIENCE_MS = 6000;
const PATIENCE_MS = 20_000;

/** `room` is the room's address in the HTTP API. */
export function broadcastAt(room: string): FetchBroadcast {
  return async (path, signal) => {
    let answer: Response;
    try {
      answer = await fetch(`${room}/broadcast${path}`, {
        signal,
        credentials: 'omit',
        // A proxy may tell browsers to keep an answer for hours. That suits only those that never change.
        cache: 'recording' in (addressAt(path) ?? {}) ? 'default' : 'no-store',
      });
      if (answer.ok) return new Uint8Array(await answer.arrayBuffer());
    } catch {
      throw new Refusal('offline', `Could not reach ${new URL(room).origin}.`);
    }
    throw await refusalIn(answer);
  };
}

/** Requests and waits that all end when it is closed. */
export class BroadcastReader {
  closed = false;
  private readonly endings = new Set<() => void>();

  constructor(
    private readonly fetch: FetchBroadcast,
    private readonly clock: Clock,
  ) {}

  async bytes(address: BroadcastAddress): Promise<Uint8Array> {
    if (this.closed) throw offline();
    const request = new AbortController();
    const isUrgent = address.kind === 'segment' || address.kind === 'index';
    const finish = this.within(isUrgent ? SEGMENT_PATIENCE_MS : PATIENCE_MS, () => request.abort());
    try {
      const bytes = await this.fetch(pathOf(address), request.signal);
      if (this.closed) throw offline();
      return bytes;
    } finally {
      finish();
    }
  }

  async json<Value>(address: BroadcastAddress): Promise<Value> {
    return JSON.parse(new TextDecoder().decode(await this.bytes(address)));
  }

  wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.within(ms, resolve));
  }

  close(): void {
    this.closed = true;
    for (const end of this.endings) end();
  }

  /** Calls `end` after so long, or on closing if that is sooner. Returns how to call it off. */
  private within(ms: number, end: () => void): () => void {
    const forget = (): void => {
      cancel();
      this.endings.delete(ending);
    };
    const ending = (): void => {
      forget();
      end();
    };
    const cancel = this.clock.after(ms, ending);
    this.endings.add(ending);
    return forget;
  }
}
