import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import type { Worker as NodeWorker } from 'node:worker_threads';
import type { Log } from '../log.ts';
import { Sweeper } from '../threads/garbage.ts';
import { startThread, type Thread } from '../threads/thread.ts';
import type { EngineHost } from './engine-host.ts';

export interface EngineLimits {
  chunksPerRoom: number;
  chunksInAll: number;
  historyBytes: number;
}

export interface Occupant {
  readonly chunkCount: number;
  crashed(): void;
}

/** One universe's place in a worker. */
export interface Slot {
  id: number;
  heavy: boolean;
  thread: Thread<EngineHost>;
}

interface Worker {
  heavy: boolean;
  thread: Thread<EngineHost>;
  occupants: Map<Slot, Occupant>;
}

/** Past this many, heavy rooms share workers with each other, though still not with light ones. */
const HEAVY_WORKERS = Math.max(4, availableParallelism());

function startEngineThread(): Thread<EngineHost> {
  return startThread(new URL(`./engine.worker${extname(import.meta.url)}`, import.meta.url));
}

/** Light rooms share one worker. A heavy room gets its own, which ends with it and so gives its memory back. */
export class EnginePool {
  private readonly started = new Set<Worker>();
  private readonly sweeper = new Sweeper();
  private lastId = 0;

  /** Kept up by the occupants. */
  chunkCount = 0;

  constructor(
    readonly limits: EngineLimits,
    private readonly log: Log,
    private readonly start: () => Thread<EngineHost> = startEngineThread,
  ) {}

  get workers(): readonly NodeWorker[] {
    return [...this.started].flatMap(({ thread }) => thread.worker ?? []);
  }

  /** The most chunks that a room may have, given how many it has now. */
  allowance(ownChunks: number): number {
    const { chunksPerRoom, chunksInAll } = this.limits;
    return Math.min(chunksPerRoom, ownChunks + Math.max(0, chunksInAll - this.chunkCount));
  }

  place(occupant: Occupant, heavy: boolean): Slot {
    const alike = [...this.started].filter((worker) => worker.heavy === heavy);
    const [quietest] = alike.sort((a, b) => a.occupants.size - b.occupants.size);
    const worker = alike.length < (heavy ? HEAVY_WORKERS : 1) ? this.addWorker(heavy) : quietest;
    const slot = { id: ++this.lastId, heavy, thread: worker.thread };
    worker.occupants.set(slot, occupant);
    this.noteLoad();
    return slot;
  }

  async vacate(slot: Slot): Promise<void> {
    const worker = [...this.started].find(({ occupants }) => occupants.has(slot));
    if (!worker) return;
    worker.occupants.delete(slot);
    this.noteLoad();
    if (worker.heavy && worker.occupants.size === 0) await this.removeWorker(worker);
    // If the worker is gone, so is the universe.
    else await worker.thread.api.close(slot.id).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([...this.started].map((worker) => this.removeWorker(worker)));
  }

  noteLoad(): void {
    const rooms = [...this.started].reduce((sum, { occupants }) => sum + occupants.size, 0);
    this.sweeper.note(rooms, this.chunkCount);
  }

  private addWorker(heavy: boolean): Worker {
    const worker: Worker = { heavy, thread: this.start(), occupants: new Map() };
    this.started.add(worker);
    void worker.thread.ended.then((crash) => {
      this.started.delete(worker);
      if (!crash) return;
      this.log.error({ err: crash, rooms: worker.occupants.size }, 'engine worker crashed');
      for (const occupant of worker.occupants.values()) occupant.crashed();
    });
    return worker;
  }

  private removeWorker(worker: Worker): Promise<void> {
    this.started.delete(worker);
    return worker.thread.close();
  }
}
