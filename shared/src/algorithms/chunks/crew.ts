// The threads that help one large universe. assembly/crew.ts shares out the work.
import { link } from '../../rule/compiler/wasm-function.ts';
import { type MemoryBudget, Reservation } from '../memory.ts';
import { nodeModule } from '../threads.ts';
import type { Kernel } from './kernel.ts';

export interface CrewOptions {
  /** The most threads to compute on, the caller's among them. */
  threads?: number;
  /** For tests: even the smallest generation is shared, and the caller waits for a helper to take part. */
  eagerThreads?: boolean;
  memory?: MemoryBudget;
}

/** Fewer chunks than this for each thread are quicker on one. */
const CHUNKS_PER_THREAD = 768;
/** The owner's share of the work cannot be handed on, so more helpers than this gain nothing. */
const MOST_HELPERS = 7;
/** Starting a thread takes the owner some milliseconds, so it waits for this many chunks of large generations. */
const WORK_BEFORE_START = 2_000_000;
const HELPER_BYTES = 12 * 2 ** 20;
/** After a helper has kept it waiting, the owner works alone for this many times as long. */
const REST_PER_STALL = 20;

// It is text, so that it needs no file beside a bundle. Only Linux gives each thread a priority of its own.
const HELPER_SOURCE = `
  const { kernel, program, memory, crew } = require('node:worker_threads').workerData;
  if (process.platform === 'linux') require('node:os').setPriority(19);
  const { table, help } = new WebAssembly.Instance(kernel, { env: { memory }, memory: { drain() {} } }).exports;
  const functions = Object.entries((${link})(program, memory, new WeakMap()));
  table.grow(3);
  for (const [slot, each] of functions) table.set(Number(slot), each);
  help(crew);
`;

/** Helpers start when a universe has been busy for a while, take only idle cores, and leave after an idle second. */
export class Crew {
  private readonly address: number;
  private readonly reservation: Reservation;
  private workAlone = 0;
  private restUntil = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly program: WebAssembly.Module,
    private readonly programBytes: number,
    private readonly options: CrewOptions,
  ) {
    this.address = kernel.calls.createCrew();
    this.reservation = new Reservation(options.memory);
  }

  get batchesHelped(): number {
    return this.kernel.calls.batchesHelped(this.address);
  }

  /** Does a `run` of the universe's kernel, with help if that pays. */
  share(universe: number, run: () => number): number {
    const { calls } = this.kernel;
    const { threads = 1, eagerThreads = false } = this.options;
    const start = performance.now();
    const leastChunks = start < this.restUntil ? -1 : 2 * CHUNKS_PER_THREAD;
    calls.setCrew(universe, this.address, eagerThreads ? 0 : leastChunks, eagerThreads);
    if (eagerThreads) this.hire(threads - 1);
    const generations = run();
    const end = performance.now();
    if (calls.hasStalled(this.address)) this.restUntil = end + REST_PER_STALL * (end - start);
    const wanted = Math.min(threads, Math.floor(calls.lastWork() / generations / CHUNKS_PER_THREAD)) - 1;
    if (wanted > 0 && end >= this.restUntil) this.workAlone += calls.lastWork();
    if (this.workAlone > WORK_BEFORE_START) this.hire(Math.min(wanted, MOST_HELPERS));
    return generations;
  }

  dispose(): void {
    this.reservation.set(0);
  }

  private hire(wanted: number): void {
    const { kernel, program, address: crew } = this;
    const { calls } = kernel;
    this.workAlone = 0;
    for (let helpers = calls.addHelpers(crew, 0); helpers < wanted; helpers = calls.addHelpers(crew, 1)) {
      if (!this.reservation.growIfSpare((helpers + 1) * (HELPER_BYTES + this.programBytes))) return;
      const workerData = { kernel: kernel.module, program, memory: calls.memory, crew };
      const { Worker } = nodeModule('worker_threads');
      // A thread that cannot start leaves its batches to the others.
      new Worker(HELPER_SOURCE, { eval: true, execArgv: [], workerData }).on('error', () => {}).unref();
    }
  }
}
