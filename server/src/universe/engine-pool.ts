import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import type { Worker as NodeWorker } from 'node:worker_threads';
import type { Log } from '../log.ts';
import { ServerMemory } from '../memory/server-memory.ts';
import { CollectorAfterPeak } from '../threads/garbage.ts';
import { startThread, type Thread } from '../threads/thread.ts';
import type { EngineHost } from './engine-host.ts';

export interface EngineLimits {
  chunksPerRoom: number;
  historyBytes: number;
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
  /** The worker's universes, each with what to call if the worker crashes. */
  slots: Map<Slot, () => void>;
}

/** Past this many, heavy rooms share workers with each other, though still not with light ones. */
const HEAVY_WORKERS = Math.max(4, availableParallelism());

function startEngineThread(isHeavy: boolean): Thread<EngineHost> {
  return startThread(new URL(`./engine.worker${extname(import.meta.url)}`, import.meta.url), { isHeavy });
}

/** Light rooms share one worker. A heavy room gets its own, which ends with it and so gives its memory back. */
export class EnginePool {
  private readonly started = new Set<Worker>();
  private readonly collector = new CollectorAfterPeak();
  private lastId = 0;

  /** The chunks of all loaded rooms. The rooms keep this up to date. */
  chunkCount = 0;

  constructor(
    readonly limits: EngineLimits,
    private readonly log: Log,
    private readonly start: (isHeavy: boolean) => Thread<EngineHost> = startEngineThread,
    readonly memory: ServerMemory = new ServerMemory(),
  ) {}

  get workers(): readonly NodeWorker[] {
    return [...this.started].flatMap(({ thread }) => thread.worker ?? []);
  }

  place(heavy: boolean, crashed: () => void): Slot {
    const alike = [...this.started].filter((worker) => worker.heavy === heavy);
    const [quietest] = alike.sort((a, b) => a.slots.size - b.slots.size);
    const worker = alike.length < (heavy ? HEAVY_WORKERS : 1) ? this.addWorker(heavy) : quietest;
    const slot = { id: ++this.lastId, heavy, thread: worker.thread };
    worker.slots.set(slot, crashed);
    this.noteLoad();
    return slot;
  }

  async vacate(slot: Slot): Promise<void> {
    const worker = [...this.started].find(({ slots }) => slots.has(slot));
    if (!worker) return;
    worker.slots.delete(slot);
    this.noteLoad();
    const isDone = worker.heavy && worker.slots.size === 0;
    if (isDone) this.started.delete(worker);
    // Only this gives its reservations back. If the worker is gone, so is the universe.
    await worker.thread.api.close(slot.id).catch(() => {});
    if (isDone) await this.removeWorker(worker);
  }

  async close(): Promise<void> {
    await Promise.all([...this.started].map((worker) => this.removeWorker(worker)));
  }

  noteLoad(): void {
    const rooms = [...this.started].reduce((sum, { slots }) => sum + slots.size, 0);
    this.collector.note(rooms, this.memory.used);
  }

  private addWorker(heavy: boolean): Worker {
    const worker: Worker = { heavy, thread: this.start(heavy), slots: new Map() };
    this.started.add(worker);
    void worker.thread.ended.then((crash) => {
      this.started.delete(worker);
      if (!crash) return;
      this.log.error({ err: crash, rooms: worker.slots.size }, 'engine worker crashed');
      for (const crashed of worker.slots.values()) crashed();
    });
    return worker;
  }

  private removeWorker(worker: Worker): Promise<void> {
    this.started.delete(worker);
    return worker.thread.close();
  }
}
