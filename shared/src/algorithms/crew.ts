// The threads that help one kernel. Each algorithm's assembly/crew.ts shares out the work.
import { link } from '../rule/compiler/wasm-function.ts';
import { type MemoryBudget, Reservation } from './memory.ts';
import { nodeModule, sleep } from './threads.ts';

export interface CrewOptions {
  /** The most threads to compute on, the caller's among them. */
  threads?: number;
  /** For tests: even the smallest work is shared, and the caller waits for a helper to take part. */
  eagerThreads?: boolean;
  memory?: MemoryBudget;
}

/** What a helper needs to open a kernel on its owner's memory. */
export interface Workplace {
  kernel: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The rule's code, and what each copy of that takes. */
  program: WebAssembly.Module | null;
  programBytes: number;
  /** For the kernel's `help`. */
  parameters: number[];
  /** The number, from 1, of a helper that is about to start; or 0 if so many are there. */
  takeSeat(wanted: number): number;
}

/** The owner's share of the work cannot be handed on, so more helpers than this gain nothing. */
const MOST_HELPERS = 7;
/** Starting a thread takes the owner some milliseconds, so it first does this much work that could be shared. */
const WORK_BEFORE_START = 2_000_000;
const HELPER_BYTES = 12 * 2 ** 20;
/** After a helper has kept it waiting, the owner works alone for this many times as long. */
const REST_PER_STALL = 20;

// It is text, so that it needs no file beside a bundle. Only Linux gives each thread a priority of its own.
const HELPER_SOURCE = `
  const { kernel, program, memory, seat, parameters } = require('node:worker_threads').workerData;
  if (process.platform === 'linux') require('node:os').setPriority(19);
  const crew = { sleep: (${sleep}).bind(memory) };
  const imports = { env: { memory }, crew, memory: { drain() {} }, table: { outgrown() {} }, scratch: { seat } };
  const { table, help } = new WebAssembly.Instance(kernel, imports).exports;
  const functions = Object.entries(program ? (${link})(program, memory, new WeakMap()) : {});
  table.grow(3);
  for (const [slot, each] of functions) table.set(Number(slot), each);
  help(...parameters);
`;

/** Helpers start when a kernel has been busy for a while, take only idle cores, and leave after an idle second. */
export class Crew {
  readonly isEager: boolean;
  private readonly mostHelpers: number;
  private readonly reservation: Reservation;
  private workAlone = 0;
  private startedAt = 0;
  private restUntil = 0;

  constructor(
    private readonly workplace: Workplace,
    { threads = 1, eagerThreads = false, memory }: CrewOptions,
  ) {
    this.isEager = eagerThreads;
    this.mostHelpers = Math.min(threads - 1, MOST_HELPERS);
    this.reservation = new Reservation(memory);
  }

  /** The owner starts on some work. False if it should do that alone. */
  start(): boolean {
    if (this.isEager) this.hire(this.mostHelpers);
    this.startedAt = performance.now();
    return this.isEager || this.startedAt >= this.restUntil;
  }

  /** `wanted` is how many helpers the work could have kept busy. */
  finish(work: number, wanted: number, hasStalled: boolean): void {
    const end = performance.now();
    if (hasStalled) this.restUntil = end + REST_PER_STALL * (end - this.startedAt);
    if (wanted > 0 && end >= this.restUntil) this.workAlone += work;
    if (this.workAlone > WORK_BEFORE_START) this.hire(Math.min(wanted, this.mostHelpers));
  }

  dispose(): void {
    this.reservation.set(0);
  }

  private hire(wanted: number): void {
    const { takeSeat, programBytes, ...workerData } = this.workplace;
    const { Worker } = nodeModule('worker_threads');
    this.workAlone = 0;
    for (let helpers = 1; helpers <= wanted; helpers++) {
      if (!this.reservation.growIfSpare(helpers * (HELPER_BYTES + programBytes))) return;
      const seat = takeSeat(helpers);
      // A thread that cannot start leaves its work to the others.
      if (seat > 0)
        new Worker(HELPER_SOURCE, { eval: true, execArgv: [], workerData: { ...workerData, seat } })
          .on('error', () => {})
          .unref();
    }
  }
}
