import { link } from '../../rule/compiler/wasm-function.ts';
import { kernelCache } from '../program.ts';
import { sleep } from '../threads.ts';
import { KERNEL_HEX, MEMORY_LIMITS_AT } from './generated/kernel-binary.ts';

/** The exports of assembly/index.ts. `universe` is the address that `createUniverse` returned. */
interface KernelCalls {
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  fillTables(): void;
  exchangeAddress(): number;
  exchangeBytes(): number;
  createUniverse(lastX: number, lastY: number, wraps: boolean, planes: number, isColoured: boolean): number;
  destroyUniverse(universe: number): void;
  setRule(universe: number, alternates: boolean, hasTies: boolean, range: number, chunkWork: number): void;
  setPhase(universe: number, phase: number): void;
  planesOf(universe: number): number;
  readScores(universe: number): void;
  tint(universe: number, colour: number): void;
  setAreal(universe: number, x: number, y: number, reachX: number, reachY: number): void;
  readAreal(universe: number): void;
  run(universe: number, generations: number, maxWork: number, maxChunks: number): number;
  lastGrowth(): number;
  lastWork(): number;
  undoStep(universe: number): void;
  isIdle(universe: number): number;
  hashOf(universe: number): number;
  populationOf(universe: number): number;
  liveChunksOf(universe: number): number;
  allocatedChunksOf(universe: number): number;
  squaresOf(universe: number): number;
  setMostSquares(universe: number, squares: number): void;
  readChunk(universe: number, chunkX: number, chunkY: number, plane: number): void;
  paintChunk(universe: number, chunkX: number, chunkY: number, planes: number, clears: boolean): void;
  listChildren(universe: number, branch: number): number;
  readProjection(universe: number, square: number, axis: number): void;
  readTiles(
    universe: number,
    plane: number,
    level: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void;
  writeEntries(universe: number, plane: number): number;
  startList(count: number): void;
  readEntries(universe: number, bytes: number, isLast: boolean): number;
  entriesLeft(): number;
  createCrew(): number;
  addHelpers(crew: number, count: number): number;
  setCrew(universe: number, crew: number, leastChunks: number, isEager: boolean): void;
  hasStalled(crew: number): number;
  batchesHelped(crew: number): number;
}

/** A shared memory this large takes no new universes, and goes when its last one does. */
const FULL_SHARED_BYTES = 256 * 2 ** 20;

/** One emptied memory up to this size is kept, or every step back would reserve a new one. */
const MOST_SPARE_BYTES = 16 * 2 ** 20;

const PROGRAM_SLOTS = 3;
const [FIRST_PAGES, MOST_PAGES] = [2, 65_536];

// A memory reserves gigabytes of address space, so each thread keeps one for all its small universes.
let shared: Kernel | undefined;
let spare: Kernel | undefined;
// The garbage collector is in no hurry over memory that threads share, so emptied ones are used while they last.
const spareForThreads: WeakRef<Kernel>[] = [];

const compiled = kernelCache(KERNEL_HEX, MEMORY_LIMITS_AT);

/** One instance of the WebAssembly kernel, with its memory. */
export class Kernel {
  readonly module: WebAssembly.Module;
  readonly calls: KernelCalls;
  /** Frees the universes that nobody disposed. A memory with one universe needs none: it goes whole. */
  private readonly orphans: FinalizationRegistry<number> | null;
  private readonly linked = new WeakMap<WebAssembly.Module, WebAssembly.Exports>();
  private program: WebAssembly.Module | null = null;
  private sink: ((bytes: number) => void) | null = null;
  private byteView: Uint8Array = new Uint8Array(0);
  private wordView: Uint32Array = new Uint32Array(0);
  private hashView: Float64Array = new Float64Array(0);

  /** `isShared` is about universes: small ones live together. Only a memory with one universe has threads. */
  private constructor(
    readonly isShared: boolean,
    readonly isThreaded = false,
  ) {
    this.module = compiled(isThreaded);
    const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES, shared: isThreaded });
    const imports = {
      env: { memory },
      crew: { sleep: sleep.bind(memory) },
      memory: { drain: (bytes: number): void => this.sink?.(bytes) },
    };
    this.calls = new WebAssembly.Instance(this.module, imports).exports as unknown as KernelCalls;
    this.calls.fillTables();
    this.calls.table.grow(PROGRAM_SLOTS);
    this.orphans = isShared ? new FinalizationRegistry(this.calls.destroyUniverse) : null;
  }

  static shared(): Kernel {
    if (!shared || shared.memoryBytes > FULL_SHARED_BYTES) shared = new Kernel(true);
    return shared;
  }

  /** For a single universe. */
  static own(isThreaded = false): Kernel {
    while (isThreaded) {
      const kernel = spareForThreads.length > 0 ? spareForThreads.pop()?.deref() : new Kernel(false, true);
      if (kernel) return kernel;
    }
    const kernel = spare ?? new Kernel(false);
    spare = undefined;
    return kernel;
  }

  get memoryBytes(): number {
    return this.calls.memory.buffer.byteLength;
  }

  // Views of the exchange buffer. Any call that allocates may detach them.
  get bytes(): Uint8Array {
    if (this.byteView.length === 0) this.renewViews();
    return this.byteView;
  }

  get words(): Uint32Array {
    if (this.wordView.length === 0) this.renewViews();
    return this.wordView;
  }

  get hashes(): Float64Array {
    if (this.hashView.length === 0) this.renewViews();
    return this.hashView;
  }

  /** Makes what `chunkProgram` compiled the code that the next run calls. */
  use(program: WebAssembly.Module): void {
    if (program === this.program) return;
    const { memory, table } = this.calls;
    const functions = this.linked.get(program) ?? link(program, memory);
    this.linked.set(program, functions);
    for (const [slot, each] of Object.entries(functions)) table.set(Number(slot), each);
    this.program = program;
  }

  create(owner: object, ...shape: Parameters<KernelCalls['createUniverse']>): number {
    const universe = this.calls.createUniverse(...shape);
    this.orphans?.register(owner, universe, owner);
    return universe;
  }

  destroy(owner: object, universe: number): void {
    if (!this.isShared && !this.isThreaded && this.memoryBytes > MOST_SPARE_BYTES) return;
    this.calls.destroyUniverse(universe);
    if (this.orphans) this.orphans.unregister(owner);
    else if (this.isThreaded) spareForThreads.push(new WeakRef(this));
    else spare = this;
  }

  /** Runs a call that fills the exchange buffer many times. `sink` must not call the kernel. */
  draining<Result>(call: () => Result, sink: (bytes: number) => void): Result {
    this.sink = sink;
    try {
      return call();
    } finally {
      this.sink = null;
    }
  }

  private renewViews(): void {
    const { buffer } = this.calls.memory;
    const address = this.calls.exchangeAddress();
    const length = this.calls.exchangeBytes();
    this.byteView = new Uint8Array(buffer, address, length);
    this.wordView = new Uint32Array(buffer, address, length / 4);
    this.hashView = new Float64Array(buffer, address, length / 8);
  }
}
