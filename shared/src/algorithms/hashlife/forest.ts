import { CHUNK_SIDE } from '../../cells/cells.ts';
import { type CellFormat, planeCount } from '../../cells/states.ts';
import type { NodeStore } from '../../cells/tree/node-store.ts';
import type { RuleCircuit } from '../../rule/compiler/rule-circuit.ts';
import { memoryIsFull } from '../algorithm.ts';
import type { Computation } from '../computation.ts';
import { type MemoryBudget, Reservation } from '../memory.ts';
import { INTERRUPTED, type KernelCalls, startKernel } from './kernel.ts';
import { leafProgram } from './leaf-program.ts';

export interface ForestOptions {
  memory?: MemoryBudget;
  /** What HashLife's tables may take. They pass it only if the universe itself needs more. */
  cacheBytes?: number;
}

/** Where some cells lie in a node, with both ends counted. */
export type Edges = [left: number, top: number, right: number, bottom: number];

type Nodes = number[] | Uint32Array;

export const CACHE_BYTES: number = 2 ** 30;

/** With the table and the collector's marks. A larger memory always begins its table past all of that. */
const BYTES_PER_CAPACITY = 1.4;
const FIXED_BYTES = 2 ** 18;
const LEAST_CAPACITY = 2 ** 16;
/** References stay below 2^31. */
const MOST_CAPACITY = 1400 * 2 ** 20;
/** The rest is for reads, which cannot be interrupted to collect. */
const FULL_SHARE = 0.875;
/** One or two milliseconds. */
const SLICE_WORK = 20_000;

/** What a node takes at most, as a leaf with its share of branches. */
export function bytesOfLeaf(format: CellFormat): number {
  return 64 + 128 * (format.kind === 'colours' ? 2 : planeCount(format));
}

/** About what a forest reserves that holds so many bytes of nodes, with room to compute. */
export function bytesForForest(nodeBytes: number): number {
  return FIXED_BYTES + BYTES_PER_CAPACITY * Math.max(LEAST_CAPACITY, 2 * nodeBytes);
}

/**
 * The trees of one rule, and what is known about their futures.
 *
 * Collecting garbage moves nodes. It happens only in `tidy`, `reserve` and `advance`. A node that is needed
 * after one of those, or after a yield, must lie in a list given to `hold`, where it is renumbered.
 */
export class Forest implements NodeStore {
  readonly planes: number;
  readonly calls: KernelCalls;
  /** All the computing done in it, in the units of `Algorithm.work`. */
  work = 0;
  private readonly held = new Set<Nodes>();
  private readonly reservation: Reservation;
  private readonly cacheCapacity: number;
  private readonly rowsAt: number;
  private words = new Uint32Array(0);
  private capacity = 0;

  constructor(
    readonly circuit: RuleCircuit,
    readonly format: CellFormat,
    { memory, cacheBytes = CACHE_BYTES }: ForestOptions,
  ) {
    const isColoured = format.kind === 'colours';
    this.planes = planeCount(format);
    this.reservation = new Reservation(memory);
    this.reservation.growTo(bytesForForest(0));
    this.cacheCapacity = Math.min(MOST_CAPACITY, (cacheBytes - FIXED_BYTES) / BYTES_PER_CAPACITY);
    this.calls = startKernel(leafProgram(circuit, isColoured), () => this.growRegardless());
    this.calls.setPlanes(this.planes);
    this.calls.setRule(circuit.phases > 1, isColoured);
    this.rowsAt = this.calls.rowsAddress() / 4;
    this.resize(LEAST_CAPACITY);
  }

  get bytes(): number {
    return this.reservation.bytes;
  }

  get isInUse(): boolean {
    return this.held.size > 0;
  }

  hold(nodes: number[]): void {
    this.held.add(nodes);
  }

  /** With the last list goes the memory. */
  release(nodes: Nodes): void {
    this.held.delete(nodes);
    if (!this.isInUse) this.reservation.set(0);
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
    return this.words[(node >> 2) + quarter];
  }

  leaf(rows: Uint32Array): number {
    this.work += 16;
    this.words.set(rows, this.rowsAt);
    return this.calls.leafOfRows();
  }

  readLeaf(leaf: number, rows: Uint32Array): void {
    for (let plane = 0; plane < this.planes; plane++) rows.set(this.rowsOf(leaf, plane), plane * CHUNK_SIDE);
  }

  /** They last until the next call. */
  rowsOf(leaf: number, plane: number): Uint32Array {
    const from = this.calls.rowsOf(leaf, plane) >> 2;
    return this.words.subarray(from, from + CHUNK_SIDE);
  }

  /** The node as 32 rows, in which a bit stands for a square. They last until the next call. */
  overview(node: number, level: number, plane: number): Uint32Array | null {
    const from = this.calls.overviewRows(node, level, plane) >> 2;
    return from === 0 ? null : this.words.subarray(from, from + CHUNK_SIDE);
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
    const { calls } = this;
    let underWay = Uint32Array.of(node);
    this.held.add(underWay);
    try {
      for (; ; yield) {
        this.tidy();
        const result = calls.advance(underWay[0], level, exponent, phase, SLICE_WORK, this.fullBytes);
        this.work += calls.lastWork();
        if (result !== INTERRUPTED) return result;
        this.held.delete(underWay);
        underWay = this.words.slice(calls.stackAddress() / 4, calls.stackEnd() / 4);
        this.held.add(underWay);
      }
    } finally {
      this.release(underWay);
    }
  }

  tidy(): void {
    if (this.calls.usedBytes() >= this.fullBytes) this.reserve(0);
  }

  /** Makes room for more nodes: from spare memory, else by collecting, else from memory that may be refused. */
  reserve(bytes: number): void {
    const needed = this.calls.usedBytes() + bytes;
    if (needed < this.fullBytes) return;
    const factor = this.capacity < 2 ** 23 ? 4 : 2;
    const roomy = Math.min(this.cacheCapacity, Math.max(factor * this.capacity, 1.5 * needed));
    const isWorthIt = roomy >= Math.max(1.5 * this.capacity, needed / FULL_SHARE);
    if (isWorthIt && this.reservation.growIfSpare(this.bytesAt(roomy)) && this.resize(roomy)) return;
    const left = this.collect() + bytes;
    // With less room than this, it would do little but collect.
    if (left < (this.capacity * 2) / 3) return;
    const least = 1.5 * Math.max(this.capacity, left);
    if (least <= MOST_CAPACITY) this.reservation.growTo(this.bytesAt(least));
    if (least > MOST_CAPACITY || !this.resize(least)) throw memoryIsFull();
  }

  private get fullBytes(): number {
    return this.capacity * FULL_SHARE;
  }

  private get boxWords(): Uint32Array {
    const from = this.calls.boxAddress() / 4;
    return this.words.subarray(from, from + 4);
  }

  private bytesAt(capacity: number): number {
    return FIXED_BYTES + Math.ceil(BYTES_PER_CAPACITY * capacity);
  }

  private resize(bytes: number): boolean {
    const capacity = 4096 * Math.floor(bytes / 4096);
    const isDone = this.calls.resize(capacity) !== 0;
    if (isDone) this.capacity = capacity;
    this.reservation.set(this.bytesAt(this.capacity));
    this.words = new Uint32Array(this.calls.memory.buffer);
    return isDone;
  }

  /** For work that is half done, such as a read. */
  private growRegardless(): void {
    if (1.5 * this.capacity > MOST_CAPACITY || !this.resize(1.5 * this.capacity)) throw memoryIsFull();
  }

  /** Returns the bytes that are left. Results stay, unless they would fill half of the memory. */
  private collect(): number {
    const { calls, held } = this;
    const marked = (withResults: boolean): number => {
      calls.startMarking(withResults);
      for (const nodes of held) for (const node of nodes) calls.mark(node);
      return calls.finishMarking();
    };
    if (marked(true) > this.capacity / 2) marked(false);
    calls.compact();
    for (const nodes of held) for (const [at, node] of nodes.entries()) nodes[at] = calls.forwarded(node);
    this.work += this.capacity / 256;
    return calls.usedBytes();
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
