// V8 collects only while a thread allocates, so a server that has gone quiet would keep the heaps of its
// busiest hour, and a busy one the large buffers that it has let go.
import { Session } from 'node:inspector';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

const CHANNEL = 'colife-collect-garbage';
/** Rooms tend to unload in bunches; this waits for the last of one. */
const SETTLE_MS = 2000;
/** A collection stops a thread for some tens of milliseconds, so it must be worth this much. */
const WORTHWHILE_BYTES = 20 * 2 ** 20;
/** While the server is busy, it must be worth more. */
const URGENT_BYTES = 48 * 2 ** 20;
/** What a room leaves in the heaps, beyond what it has reserved. */
const BYTES_OF_A_ROOM = 2 ** 20;

setFlagsFromString('--expose-gc');

const COLLECTIONS = {
  /** One pass, which frees buffers and memories. */
  quick: runInNewContext('gc') as () => void,
  /** The one call that also shrinks a heap. It takes several times as long, and opens no port. */
  thorough(): void {
    const session = new Session();
    session.connect();
    // Disconnecting from within the callback would deadlock.
    session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
  },
};
type Collection = keyof typeof COLLECTIONS;

let garbageBytes = 0;

function collectHere(collection: Collection): void {
  garbageBytes = 0;
  COLLECTIONS[collection]();
}

function collectEverywhere(collection: Collection): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(collection);
  channel.close();
  collectHere(collection);
}

/** Makes this worker thread take part. */
export function collectOnRequest(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => collectHere(data);
  channel.unref();
}

/** Memory that the budget has got back is not free until it is collected. The main thread's has copies in others. */
export function noteGarbage(bytes: number): void {
  const wasDue = garbageBytes >= URGENT_BYTES;
  garbageBytes += bytes;
  if (!wasDue && garbageBytes >= URGENT_BYTES)
    setImmediate(isMainThread ? collectEverywhere : collectHere, 'quick').unref();
}

/** Has every thread collect its garbage once at least half of what was loaded has gone. */
export class CollectorAfterPeak {
  private peak = 0;
  private timer: NodeJS.Timeout | undefined;

  note(rooms: number, bytes: number): void {
    const load = rooms * BYTES_OF_A_ROOM + bytes;
    this.peak = Math.max(this.peak, load);
    clearTimeout(this.timer);
    if (load > this.peak / 2 || this.peak - load < WORTHWHILE_BYTES) return;
    this.timer = setTimeout(() => {
      this.peak = load;
      collectEverywhere('thorough');
    }, SETTLE_MS).unref();
  }
}
