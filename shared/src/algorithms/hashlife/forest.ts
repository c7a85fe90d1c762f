import { CHUNK_SIDE } from '../../cells/cells.ts';
import { type CellFormat, planeCount } from '../../cells/states.ts';
import type { NodeStore } from '../../cells/tree/node-store.ts';
import type { RuleCircuit } from '../../rule/compiler/rule-circuit.ts';
import { memoryIsFull } from '../algorithm.ts';
import type { Computation } from '../computation.ts';
import type { CrewOptions } from '../crew.ts';
import { MemoryRefusal, Reservation } from '../memory.ts';
import { INTERRUPTED, type KernelCalls, startKernel } from './kernel.ts';
import { TreeCrew } from './tree-crew.ts';

export interface ForestOptions extends CrewOptions {
  /** What HashLife's tables may take. They pass it only if the universe itself needs more. */
  cacheBytes?: number;
}

/** Where some cells lie in a node, with both ends counted. */
export type Edges = [left: number, top: number, right: number, bottom: number];

export const CACHE_BYTES: number = 2 ** 30;

const SLOT_BYTES = 32;
const BITMAP_BYTES = 128;
const FIXED_BYTES = 2 ** 18;
/** Doubling this table gives sizes that use their index fully, which is quickest. */
const LEAST: Sizes = { table: 3 * 2 ** 14, rows: 2 ** 15 };
const MOST: Sizes = { table: 2 ** 31, rows: 2 ** 30 };
/** The rest is for reads, which cannot be interrupted to collect. */
const FULL_SHARE = 0.875;
const PARTS = ['table', 'rows'] as const;

/** The bytes of the parts that assembly/layout.ts shows. The index's size follows from the table's. */
type Sizes = { table: number; rows: number };

function eachPart(bytesOf: (part: keyof Sizes) => number): Sizes {
  return { table: bytesOf('table'), rows: bytesOf('rows') };
}

function rounded(bytes: number): number {
  return 4096 * Math.ceil(bytes / 4096);
}

/** The least sizes that are not full with so much in them. */
function sizesFor(used: Sizes): Sizes {
  return eachPart((part) => rounded(Math.max(LEAST[part], used[part] / FULL_SHARE)));
}

/** An entry takes an eighth of a slot's bytes, so at most three quarters of the index are in use. */
function indexBytesAt(table: number): number {
  return 2 ** Math.ceil(Math.log2(table / 6));
}

function bytesAt({ table, rows }: Sizes): number {
  return FIXED_BYTES + table + indexBytesAt(table) + rows;
}

/** One or two milliseconds. */
const SLICE_WORK = 20_000;

/** What a leaf of patches usually adds. At worst it is 85. */
const PATCH_RECORDS = 8;

/** What so many leaves and branches take. */
function usedBy(format: CellFormat, leaves: number, branches: number): Sizes {
  const bitmaps = leaves * (format.kind === 'colours' ? 2 : planeCount(format));
  const links = planeCount(format) > 1 ? leaves * Math.ceil(planeCount(format) / 3) : 0;
  return { table: SLOT_BYTES * (bitmaps + links + branches), rows: BITMAP_BYTES * bitmaps };
}

/** About what a forest reserves that holds so many nodes, with room to compute. */
export function bytesForForest(format: CellFormat, nodeCount: number): number {
  return bytesAt(sizesFor(usedBy(format, 1.5 * nodeCount, nodeCount)));
}

/**
 * The trees of one rule, and what is known about their futures.
 *
 * Garbage is collected only in `tidy`, `reserve` and `advance`. A node that is needed after one of those, or after
 * a yield, must lie in a list given to `hold`.
 */
export class Forest implements NodeStore {
  readonly planes: number;
  readonly calls: KernelCalls;
  readonly crew: TreeCrew | null;
  /** All the computing done in it, in the units of `Algorithm.work`. */
  work = 0;
  private readonly held = new Set<number[]>();
  /** For each call of `advance` that has not ended, its jobs as they were when it lost the kernel's stack. */
  private readonly underWay = new Set<{ jobs: Uint32Array }>();
  private running: { jobs: Uint32Array } | null = null;
  private readonly reservation: Reservation;
  private readonly cacheBytes: number;
  private readonly rowsAt: number;
  private readonly tableAt: number;
  private words = new Uint32Array(0);
  private sizes = LEAST;
  private full = LEAST;
  private mayRefuse = false;

  constructor(
    readonly circuit: RuleCircuit,
    readonly format: CellFormat,
    options: ForestOptions,
  ) {
    const { memory, cacheBytes = CACHE_BYTES, threads = 1 } = options;
    this.planes = planeCount(format);
    this.reservation = new Reservation(memory);
    this.reservation.growTo(bytesAt(LEAST));
    this.cacheBytes = cacheBytes;
    const kernel = startKernel(circuit, format, threads > 1, () => this.outgrown());
    this.calls = kernel.calls;
    this.crew = threads > 1 ? new TreeCrew(kernel, options) : null;
    this.rowsAt = this.calls.rowsAddress() / 4;
    this.tableAt = this.calls.tableAddress() / 4;
    this.resize(LEAST);
  }

  get bytes(): number {
    return this.reservation.bytes;
  }

  /** What its records take. */
  get usedBytes(): number {
    const { table, rows } = this.used;
    return table - SLOT_BYTES * this.calls.freeInBlock() + rows;
  }

  get isInUse(): boolean {
    return this.held.size > 0;
  }

  hold(nodes: number[]): void {
    this.held.add(nodes);
  }

  /** With the last list goes the memory. */
  release(nodes: number[]): void {
    this.held.delete(nodes);
    if (this.isInUse) return;
    this.reservation.set(0);
    this.crew?.dispose();
  }

  *holding<Result>(nodes: number[], computation: Computation<Result>): Computation<Result> {
    this.hold(nodes);
    try {
      return yield* computation;
    } finally {
      this.release(nodes);
    }
  }

  join(nw: number, ne: number, sw: number, se: number): number {
    this.work += 8;
    return this.calls.join(nw, ne, sw, se);
  }

  child(node: number, quarter: number): number {
    return this.words[this.tableAt + (node >>> 2) + quarter];
  }

  leaf(rows: Uint32Array): number {
    this.work += 16;
    this.words.set(rows, this.rowsAt);
    return this.calls.leafOfRows(4 * this.rowsAt);
  }

  /** For work that the budget may refuse halfway. Patches may need far more room than `reserve` expects. */
  withinBudget<Result>(work: () => Result): Result {
    this.mayRefuse = true;
    try {
      return work();
    } finally {
      this.mayRefuse = false;
    }
  }

  readLeaf(leaf: number, rows: Uint32Array): void {
    for (let plane = 0; plane < this.planes; plane++) rows.set(this.rowsOf(leaf, plane), plane * CHUNK_SIDE);
  }

  /** They last until the next call. */
  rowsOf(leaf: number, plane: number): Uint32Array {
    const from = this.calls.rowsOf(leaf, plane) >>> 2;
    return this.words.subarray(from, from + CHUNK_SIDE);
  }

  /** The node as 32 rows, in which a bit stands for a square. They last until the next call. */
  overview(node: number, level: number, plane: number): Uint32Array | null {
    const from = this.calls.overviewRows(node, level, plane) >>> 2;
    return from === this.calls.rowsOf(0, 0) >>> 2 ? null : this.words.subarray(from, from + CHUNK_SIDE);
  }

  extent(node: number, level: number): Edges | null {
    this.calls.readExtent(node, level);
    const [right, bottom, left, top] = this.boxWords;
    return (right | left) === 0 ? null : [~left >>> 0, ~top >>> 0, right, bottom];
  }

  /** The box of what lived on the way to the latest result, whose node had this level. */
  lived(level: number): Edges | null {
    const [right, bottom, left, top] = this.boxWords;
    return right === 0 ? null : [2 ** level - left, 2 ** level - top, right - 1, bottom - 1];
  }

  /** The node's middle, 2^exponent generations later. That is at most a quarter of its side. */
  *advance(node: number, level: number, exponent: number, phase = 0): Computation<number> {
    const { calls, crew } = this;
    const [nodes, own] = [[node], { jobs: new Uint32Array(0) }];
    this.hold(nodes);
    this.underWay.add(own);
    try {
      for (; ; yield) {
        this.tidy();
        if (this.running !== own) {
          // Two steps that take turns start again at the top each time, and find their way by the results.
          this.freeStack();
          calls.begin(node, level, exponent, phase);
          calls.restartHelpers(false);
        }
        const { table, rows } = this.full;
        // A refusal may leave the kernel in the middle of a stage.
        this.running = null;
        const work = SLICE_WORK + own.jobs.length;
        const helped = crew?.work ?? 0;
        const result = (crew ?? calls).resume(work, table / SLOT_BYTES, rows / BITMAP_BYTES);
        // Helpers partly repeat each other's work, so only half of theirs counts against chunks.
        this.work += calls.lastWork() + Math.floor(((crew?.work ?? 0) - helped) / 2);
        if (result !== INTERRUPTED) return result;
        this.running = own;
      }
    } finally {
      if (this.running === own) this.running = null;
      this.underWay.delete(own);
      this.release(nodes);
    }
  }

  /** The middle of four leaves, up to 16 generations after an even one. */
  advanceLeaves(node: number, generations: number): number {
    this.freeStack();
    this.work += 8 + 3 * generations;
    return this.withinBudget(() => this.calls.advanceLeaves(node, generations, 0));
  }

  /** About how many chunks differ two generations later. All count if there is no memory to find out. */
  restlessChunks(node: number, level: number, phase: number, samples: number): number {
    this.freeStack();
    const chunks = this.calls.chunksOf(node, level);
    try {
      return this.withinBudget(() => this.calls.restlessChunksOf(node, level, phase, samples));
    } catch (error) {
      if (error instanceof MemoryRefusal) return chunks;
      throw error;
    }
  }

  tidy(): void {
    const { calls, full } = this;
    const isFull =
      SLOT_BYTES * calls.recordCount() >= full.table || BITMAP_BYTES * calls.bitmapCount() >= full.rows;
    if (isFull) this.reserve(0, 0);
  }

  /** Makes room for more nodes: from spare memory, else by collecting, else from memory that may be refused. */
  reserve(leaves: number, branches: number): void {
    const { sizes, reservation } = this;
    const coming = this.circuit.diagram
      ? usedBy(this.format, 0, branches + PATCH_RECORDS * leaves)
      : usedBy(this.format, leaves, branches);
    const needed = (): Sizes => eachPart((part) => this.used[part] + coming[part]);
    const wanted = needed();
    const lacks = (part: keyof Sizes): boolean => wanted[part] >= this.full[part];
    if (!PARTS.some(lacks)) return;
    const grown = (isShort: (part: keyof Sizes) => boolean, factor: Sizes): Sizes => {
      const fitting = sizesFor(eachPart((part) => 1.25 * needed()[part]));
      return eachPart((part) =>
        isShort(part) ? Math.max(rounded(factor[part] * sizes[part]), fitting[part]) : sizes[part],
      );
    };
    const factor = { table: sizes.table < 2 ** 23 ? 4 : 2, rows: 2 };
    if (this.growIfSpare(grown(lacks, factor))) return;
    if (this.growIfSpare(grown(lacks, { table: 1.5, rows: 1.25 }))) return;
    this.collect();
    // With less room than this, it would do little but collect.
    const least = grown((part) => needed()[part] > 0.75 * this.full[part], { table: 1.5, rows: 2 });
    if (PARTS.some((part) => least[part] > MOST[part])) throw memoryIsFull();
    if (PARTS.every((part) => least[part] === sizes[part])) return;
    reservation.growTo(bytesAt(least));
    if (!this.resize(least)) throw memoryIsFull();
  }

  private get used(): Sizes {
    return { table: SLOT_BYTES * this.calls.recordCount(), rows: BITMAP_BYTES * this.calls.bitmapCount() };
  }

  private get boxWords(): Uint32Array {
    const from = this.calls.boxAddress() / 4;
    return this.words.subarray(from, from + 4);
  }

  private resize(sizes: Sizes): boolean {
    const fits = PARTS.every((part) => sizes[part] <= MOST[part]);
    const isDone = fits && this.calls.resize(sizes.table, indexBytesAt(sizes.table), sizes.rows) !== 0;
    if (isDone) this.sizes = sizes;
    this.full = eachPart((part) => this.sizes[part] * FULL_SHARE);
    this.reservation.set(bytesAt(this.sizes));
    this.words = new Uint32Array(this.calls.memory.buffer);
    this.crew?.memoryGrew();
    return isDone;
  }

  private growIfSpare(sizes: Sizes): boolean {
    const bytes = bytesAt(sizes);
    return bytes <= this.cacheBytes && this.reservation.growIfSpare(bytes) && this.resize(sizes);
  }

  /** Work that is half done, such as a read, cannot wait for a collection. It may pass the budget, so it takes little. */
  private outgrown(): void {
    const { sizes, used, full } = this;
    const grown = (factor: number): Sizes =>
      eachPart((part) => (used[part] >= full[part] ? rounded(factor * sizes[part]) : sizes[part]));
    if (this.growIfSpare(grown(2))) return;
    const larger = grown(1.25);
    if (this.mayRefuse) this.reservation.growTo(bytesAt(larger));
    if (!this.resize(larger)) throw memoryIsFull();
  }

  private freeStack(): void {
    this.saveJobs();
    this.running = null;
  }

  private saveJobs(): void {
    const { calls, running } = this;
    if (running) running.jobs = this.words.slice(calls.stackAddress() / 4, calls.stackEnd() / 4);
  }

  /** Results stay, unless they would fill half of the memory. */
  private collect(): void {
    const { calls, used } = this;
    const marks = (withResults: boolean, mostSlots: number): boolean => {
      calls.startMarking(withResults, mostSlots);
      for (const nodes of this.held) for (const node of nodes) calls.keep(node);
      for (const { jobs } of this.underWay) for (const job of jobs) calls.keepWithResult(job);
      return calls.finishMarking() !== 0;
    };
    this.saveJobs();
    if (!marks(true, used.table / SLOT_BYTES / 2)) marks(false, 2 ** 31);
    calls.sweep();
    calls.restartHelpers(true);
    this.work += this.sizes.table / 64;
  }
}

/** Lets the universes of one timeline share a forest, so that a replay finds what the first run computed. */
export class Forests {
  private open: Forest[] = [];

  constructor(private readonly options: ForestOptions) {}

  /** The caller must `hold` something at once. */
  of(circuit: RuleCircuit, format: CellFormat): Forest {
    const fits = (forest: Forest): boolean =>
      forest.circuit.rule.name === circuit.rule.name && forest.format.kind === format.kind;
    this.forgetUnused();
    const forest = this.open.find(fits) ?? new Forest(circuit, format, this.options);
    if (!this.open.includes(forest)) this.open.push(forest);
    return forest;
  }

  forgetUnused(): void {
    this.open = this.open.filter((forest) => forest.isInUse);
  }

  /** Whoever asks from now on gets a new forest. */
  forgetAll(): void {
    this.open = [];
  }
}
