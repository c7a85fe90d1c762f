import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type { Log } from '../log.ts';
import { Sweeper } from '../threads/garbage.ts';
import { startThread, type Thread } from '../threads/thread.ts';
import type { EngineHost } from './engine-host.ts';

export interface EngineLimits {
  chunksPerRoom: number;
  chunksInAll: number;
  historyBytes: number;
}

export interface Tenant {
  readonly chunkCount: number;
  crashed(): void;
}

/** One universe's place in a worker. */
export interface Seat {
  id: number;
  heavy: boolean;
  thread: Thread<EngineHost>;
}

interface Bench {
  heavy: boolean;
  thread: Thread<EngineHost>;
  tenants: Map<Seat, Tenant>;
}

/** Past this many, heavy rooms share workers with each other, though still not with light ones. */
const HEAVY_WORKERS = Math.max(4, availableParallelism());

function startEngineThread(): Thread<EngineHost> {
  return startThread(new URL(`./engine.worker${extname(import.meta.url)}`, import.meta.url));
}

/** Light rooms share one worker. A heavy room gets its own, which ends with it and so gives its memory back. */
export class EnginePool {
  private readonly benches = new Set<Bench>();
  private readonly sweeper = new Sweeper();
  private lastId = 0;

  /** Kept up by the tenants. */
  chunkCount = 0;

  constructor(
    readonly limits: EngineLimits,
    private readonly log: Log,
    private readonly start: () => Thread<EngineHost> = startEngineThread,
  ) {}

  get workers(): readonly Worker[] {
    return [...this.benches].flatMap(({ thread }) => thread.worker ?? []);
  }

  /** The most chunks that a room may have, given how many it has now. */
  allowance(ownChunks: number): number {
    const { chunksPerRoom, chunksInAll } = this.limits;
    return Math.min(chunksPerRoom, ownChunks + Math.max(0, chunksInAll - this.chunkCount));
  }

  seat(tenant: Tenant, heavy: boolean): Seat {
    const alike = [...this.benches].filter((bench) => bench.heavy === heavy);
    const [quietest] = alike.sort((a, b) => a.tenants.size - b.tenants.size);
    const bench = alike.length < (heavy ? HEAVY_WORKERS : 1) ? this.addBench(heavy) : quietest;
    const seat = { id: ++this.lastId, heavy, thread: bench.thread };
    bench.tenants.set(seat, tenant);
    this.noteLoad();
    return seat;
  }

  async vacate(seat: Seat): Promise<void> {
    const bench = [...this.benches].find(({ tenants }) => tenants.has(seat));
    if (!bench) return;
    bench.tenants.delete(seat);
    this.noteLoad();
    if (bench.heavy && bench.tenants.size === 0) await this.removeBench(bench);
    // If the worker is gone, so is the universe.
    else await bench.thread.call('close', seat.id).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([...this.benches].map((bench) => this.removeBench(bench)));
  }

  noteLoad(): void {
    const rooms = [...this.benches].reduce((sum, { tenants }) => sum + tenants.size, 0);
    this.sweeper.note(rooms, this.chunkCount);
  }

  private addBench(heavy: boolean): Bench {
    const bench: Bench = { heavy, thread: this.start(), tenants: new Map() };
    this.benches.add(bench);
    void bench.thread.ended.then((crash) => {
      this.benches.delete(bench);
      if (!crash) return;
      this.log.error({ err: crash, rooms: bench.tenants.size }, 'engine worker crashed');
      for (const tenant of bench.tenants.values()) tenant.crashed();
    });
    return bench;
  }

  private removeBench(bench: Bench): Promise<void> {
    this.benches.delete(bench);
    return bench.thread.close();
  }
}
