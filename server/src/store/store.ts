import { extname } from 'node:path';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Log } from '../log.ts';
import { startThread, type Thread } from '../threads/thread.ts';
import type { StoreLocation } from './open-database.ts';
import type { Arguments, Operation, Outcome } from './operations.ts';
import type { SpaceLimits } from './space.ts';
import type { StoreApi, StoreFailure } from './store.worker.ts';

const LOG_INTERVAL_MS = 10_000;

async function openThread(location: StoreLocation, limits?: SpaceLimits): Promise<Thread<StoreApi>> {
  const module = new URL(`./store.worker${extname(import.meta.url)}`, import.meta.url);
  const thread = startThread<StoreApi>(module);
  try {
    await thread.api.open(location, limits);
  } catch (error) {
    await thread.close();
    throw error;
  }
  return thread;
}

/** The socket thread's handle on the database. A call that the database fails rejects with `storage`. */
export class Store {
  /** Calls that the database has failed. */
  failures = 0;
  private thread: Promise<Thread<StoreApi>> | null = null;
  private closed = false;
  private loggedAt = Number.NEGATIVE_INFINITY;

  private constructor(
    private readonly location: StoreLocation,
    private readonly log: Log,
    private readonly limits?: SpaceLimits,
  ) {}

  static async open(location: StoreLocation, log: Log, limits?: SpaceLimits): Promise<Store> {
    const store = new Store(location, log, limits);
    await store.running();
    return store;
  }

  async call<Name extends Operation>(name: Name, ...parameters: Arguments<Name>): Promise<Outcome<Name>> {
    if (this.closed) throw new Refusal('unavailable', 'The server is stopping.');
    const thread = await this.running().catch((error: Error) => {
      throw this.refusalFor(name, { cause: error.message, diskFull: false });
    });
    const answer = await thread.api.run(name, parameters);
    if ('value' in answer) return answer.value as Outcome<Name>;
    throw this.refusalFor(name, answer);
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    const thread = await this.thread?.catch(() => null);
    await thread?.api.close().finally(() => thread.close());
  }

  /** Starts the thread, and starts it again if it has crashed. */
  private running(): Promise<Thread<StoreApi>> {
    if (this.thread) return this.thread;
    this.thread = openThread(this.location, this.limits);
    void this.thread
      .then((thread) => thread.ended)
      .then(
        (crash) => crash && this.log.error({ err: crash }, 'the store thread crashed'),
        () => {},
      )
      .then(() => {
        this.thread = null;
      });
    return this.thread;
  }

  private refusalFor(operation: Operation, { cause, diskFull }: StoreFailure): Refusal {
    this.failures++;
    if (performance.now() - this.loggedAt > LOG_INTERVAL_MS) {
      this.loggedAt = performance.now();
      this.log.error({ operation, cause }, 'the store failed');
    }
    const reason = diskFull ? "The server's disk is full" : "The server's storage is failing";
    return new Refusal('storage', `${reason}, so nothing can be saved for now.`);
  }
}
