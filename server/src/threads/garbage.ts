// V8 collects only while a thread allocates, so a server that has gone quiet would keep the heaps of its
// busiest hour. The inspector's collection is the one public call that also shrinks a heap; it opens no port.
import { Session } from 'node:inspector';
import { BroadcastChannel } from 'node:worker_threads';

const CHANNEL = 'colife-collect-garbage';
/** Rooms tend to unload in bunches; this waits for the last of one. */
const SETTLE_MS = 2000;
/** A collection stops every thread for some tens of milliseconds, so it must be worth this many chunks. */
const WORTHWHILE_LOAD = 50_000;
const LOAD_OF_A_ROOM = 2500;

function collectHere(): void {
  const session = new Session();
  session.connect();
  // Disconnecting from within the callback would deadlock.
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
}

/** Makes this worker thread take part. */
export function collectOnRequest(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = collectHere;
  channel.unref();
}

/** Has every thread collect its garbage once at least half of what was loaded has gone. */
export class Sweeper {
  private peak = 0;
  private timer: NodeJS.Timeout | undefined;

  note(rooms: number, chunks: number): void {
    const load = rooms * LOAD_OF_A_ROOM + chunks;
    this.peak = Math.max(this.peak, load);
    clearTimeout(this.timer);
    if (load > this.peak / 2 || this.peak - load < WORTHWHILE_LOAD) return;
    this.timer = setTimeout(() => this.sweep(load), SETTLE_MS).unref();
  }

  private sweep(load: number): void {
    this.peak = load;
    const channel = new BroadcastChannel(CHANNEL);
    channel.postMessage(null);
    channel.close();
    collectHere();
  }
}
