import { ByteReader } from '../../binary/byte-reader.ts';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cells, CHUNK_SIDE } from '../../cells/cells.ts';
import type { CellEdit, Edit } from '../../cells/edit.ts';
import type { Verdict } from '../../cells/summary.ts';
import type { TileWindow } from '../../cells/tile-window.ts';
import { type Box, checkSize, type Point, wrap } from '../../cells/torus.ts';
import {
  readStateHeader,
  type StateHeader,
  type UniverseState,
  writeStateHeader,
} from '../../cells/universe-state.ts';
import { grouped, Refusal } from '../../refusal.ts';
import {
  Algorithm,
  type AlgorithmOptions,
  checkGenerations,
  MAX_CHUNKS,
  type TileVisitor,
} from '../algorithm.ts';
import { ChunkStore, MOST_SHARED_CHUNKS } from './chunk-store.ts';
import { boundsOf, tidyAreal, widenAreal } from './extent.ts';
import { findMarkers } from './markers.ts';
import { checkFits, collectCells, visitTiles } from './regions.ts';
import { type CompiledRule, compileRule } from './rule-program.ts';

/** A burst ends after this many generations or chunks computed, which is about a millisecond at most. */
const BURST_GENERATIONS = 1024;
const BURST_WORK = 16_384;

/** What an edit costs for each chunk, counted in chunks computed. */
const EDIT_WORK = 32;

/** A chunk with its places in the kernel's lists, or a branch of the pyramid. Either is a square. */
const SQUARE_BYTES = 384;
/** They must fit in 32-bit addresses. */
const MOST_SQUARES = 8_000_000;

/** With room to grow, since a generation that runs out of squares makes the next one start afresh. */
export function bytesForChunks(squares: number): number {
  return Math.ceil(squares * 1.125 + 64) * SQUARE_BYTES;
}

function tooManyChunks(limit: number): Refusal {
  const chunks = `${grouped(limit)} chunks of 32x32 cells`;
  return new Refusal(
    'too-large',
    `The universe would be too large: the limit is ${chunks} with life in them.`,
  );
}

/** Computes every generation, for the chunks in which something changes. */
export class ChunkUniverse extends Algorithm {
  work = 0;
  lastGrowth = -1;
  private currentRule: CompiledRule;
  private chunks: ChunkStore | null;
  private hasLived = false;
  /** The most chunks that the store has held; its memory never shrinks. */
  private peakChunks = 0;
  private knownBounds: Box | null | undefined;

  private constructor(header: StateHeader, chunkCount: number, options: AlgorithmOptions) {
    checkSize(header.size);
    checkGenerations(0, header.generation);
    super([header.size[0], header.size[1]], header.generation, options);
    if (chunkCount > this.limit) throw tooManyChunks(this.limit);
    this.currentRule = compileRule(header.rule);
    this.reservation.growTo(bytesForChunks(chunkCount));
    this.chunks = this.makeStore(chunkCount);
  }

  /** From a state, or from the bytes that `encodeState` writes. */
  static from(state: UniverseState | Uint8Array, options: AlgorithmOptions = {}): ChunkUniverse {
    if (state instanceof Uint8Array) {
      const reader = new ByteReader(state);
      const header = readStateHeader(reader);
      const count = reader.unsigned();
      const universe = new ChunkUniverse(header, count, options);
      return universe.fill(header, (store) =>
        store.decode(reader, count, (left) => universe.reserve(store.squares + left)),
      );
    }
    const { cells } = state;
    return new ChunkUniverse(state, cells.liveChunks(), options).fill(state, (store) => {
      checkFits(cells, state.size);
      store.paint(cells, true);
    });
  }

  get rule(): string {
    return this.currentRule.name;
  }

  get population(): number {
    return this.store.kernel.calls.populationOf(this.store.address);
  }

  get chunkCount(): number {
    return this.store.liveChunks;
  }

  /** The chunks that take memory: those with life, and empty ones beside them or not yet freed. */
  get allocatedChunks(): number {
    return this.store.allocatedChunks;
  }

  get captureWork(): number {
    return this.allocatedChunks;
  }

  get bounds(): Box | null {
    if (this.knownBounds === undefined) this.knownBounds = boundsOf(this.store);
    return this.knownBounds && { ...this.knownBounds };
  }

  get areal(): Box | null {
    return this.hasLived ? tidyAreal(this.store.areal, this.size) : null;
  }

  get hash(): number {
    return this.store.kernel.calls.hashOf(this.store.address);
  }

  get(x: number, y: number): boolean {
    const { kernel, address } = this.store;
    return kernel.calls.cellAt(address, wrap(x, this.size[0]), wrap(y, this.size[1])) !== 0;
  }

  protected get evidentPeriod(): number {
    return this.store.kernel.calls.isIdle(this.store.address) ? 2 : 0;
  }

  protected compute(target: number): Float64Array {
    const { store, limit } = this;
    const { calls } = store.kernel;
    const generations = Math.min(target - this.present, BURST_GENERATIONS);
    this.reservation.tryGrowTo(bytesForChunks(store.squares));
    let done = 0;
    for (;;) {
      calls.setMostSquares(store.address, this.mostSquares);
      done = calls.run(store.address, generations, BURST_WORK, limit);
      if (done > 0) break;
      this.growOrRefuse();
    }
    const hashes = store.kernel.hashes.slice(0, done);
    if (store.allocatedChunks > limit && store.liveChunks > limit) {
      calls.undoStep(store.address);
      throw tooManyChunks(limit);
    }
    if (calls.lastGrowth() > 0) this.lastGrowth = this.present + calls.lastGrowth();
    this.present += done;
    this.work += calls.lastWork();
    this.knownBounds = undefined;
    this.moveIfMisplaced(0);
    return hashes;
  }

  check(edit: Edit): void {
    if (edit.kind === 'rule') {
      compileRule(edit.rule);
      return;
    }
    checkFits(edit.clear, this.size);
    checkFits(edit.set, this.size);
    const { store, limit } = this;
    // Each chunk may need a branch too.
    const squares = store.squares + 2 * edit.set.count;
    if (squares > MOST_SQUARES) throw tooManyChunks(limit);
    const gained = store.allocatedChunks + edit.set.count > limit ? this.chunksGainedBy(edit) : 0;
    if (gained > 0 && store.liveChunks + gained > limit) throw tooManyChunks(limit);
    // Erasing needs nothing, so that a universe which has filled its memory can be mended.
    if (edit.set.count > 0) this.reserve(squares);
  }

  apply(edit: Edit): void {
    this.check(edit);
    if (edit.kind === 'rule') {
      this.currentRule = compileRule(edit.rule);
      this.store.setProgram(this.currentRule.program);
      this.work += EDIT_WORK;
      return;
    }
    this.moveIfMisplaced(edit.set.count);
    const before = this.allocatedChunks;
    this.store.kernel.calls.setMostSquares(this.store.address, this.mostSquares);
    this.store.paint(edit.clear, false);
    this.store.paint(edit.set, true);
    this.setAreal(widenAreal(this.areal, edit.set, this.size));
    this.work += EDIT_WORK * (4 + edit.clear.count + edit.set.count);
    this.knownBounds = undefined;
    // Only running frees chunks, so drawing and erasing while paused would leave ever more empty ones.
    const after = this.allocatedChunks;
    const hasDoubled = Math.clz32(after) < Math.clz32(before);
    if (hasDoubled && after > 16 * this.chunkCount + MOST_SHARED_CHUNKS / 4) this.moveStore(0);
  }

  readTiles(window: TileWindow, visit: TileVisitor): void {
    visitTiles(this.store, window, visit);
  }

  markers(box: Box): Point[] {
    return findMarkers(this.store, box);
  }

  cellsIn(box: Box, maxChunks: number = Number.POSITIVE_INFINITY): Cells {
    return collectCells(this.store, box, new Cells(), maxChunks);
  }

  liveAmong(cells: Cells): Cells {
    const live = new Cells(cells.count);
    for (let index = 0; index < cells.count; index++) {
      const [x, y] = [cells.xs[index], cells.ys[index]];
      live.addChunk(x, y, this.store.readChunk(x, y));
    }
    return live.intersect(cells);
  }

  cells(): Cells {
    const [width, height] = this.size;
    const count = this.chunkCount;
    return collectCells(this.store, { x: 0, y: 0, width, height }, new Cells(count), count);
  }

  encode(verdict: Verdict | null = null): Uint8Array {
    const header = new ByteWriter(64);
    const { size, rule, generation, areal } = this;
    writeStateHeader(header, { size, rule, generation, areal, verdict });
    return this.store.encode(header);
  }

  encodeCells(): Uint8Array {
    return this.store.encode();
  }

  dispose(): void {
    this.chunks?.dispose();
    this.chunks = null;
    this.reservation.set(0);
    this.knownBounds = undefined;
  }

  private get store(): ChunkStore {
    if (!this.chunks) throw new Error('This universe has been disposed.');
    return this.chunks;
  }

  private get limit(): number {
    return Math.min(this.maxChunks, MAX_CHUNKS);
  }

  private get mostSquares(): number {
    const { budget, bytes } = this.reservation;
    return budget ? Math.min(MOST_SQUARES, Math.floor(bytes / SQUARE_BYTES)) : MOST_SQUARES;
  }

  private reserve(squares: number): void {
    const { reservation } = this;
    if (!reservation.tryGrowTo(bytesForChunks(squares))) reservation.growTo(squares * SQUARE_BYTES);
  }

  /** For when the next generation lacks empty neighbours. A refusal gives back those that were made in vain. */
  private growOrRefuse(): void {
    const { reservation, store } = this;
    if (this.mostSquares === MOST_SQUARES) {
      throw new Refusal('too-large', 'The universe is too large: it has filled its memory.');
    }
    try {
      reservation.growTo(bytesForChunks(1.125 * Math.max(store.squares, this.mostSquares)));
    } catch (error) {
      if (store.allocatedChunks > 1.25 * store.liveChunks) this.moveStore(0);
      throw error;
    }
  }

  private makeStore(expectedChunks: number): ChunkStore {
    const store = new ChunkStore(this.size, expectedChunks);
    store.setProgram(this.currentRule.program);
    return store;
  }

  private fill({ areal }: StateHeader, load: (store: ChunkStore) => void): this {
    try {
      load(this.store);
      this.reserve(this.store.squares);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.setAreal(areal ?? this.bounds);
    return this;
  }

  private setAreal(areal: Box | null): void {
    this.hasLived = areal !== null;
    if (areal) this.store.areal = areal;
  }

  private chunksGainedBy({ clear, set }: CellEdit): number {
    const hasLifeAfter = (chunkX: number, chunkY: number, cleared: number): boolean => {
      const rows = this.store.readChunk(chunkX, chunkY);
      for (let row = 0; row < CHUNK_SIDE; row++) {
        if ((rows[row] & ~(cleared < 0 ? 0 : clear.rows[cleared * CHUNK_SIDE + row])) !== 0) return true;
      }
      return false;
    };
    let gained = 0;
    for (let index = 0; index < set.count; index++) {
      if (!set.isChunkEmpty(index) && !hasLifeAfter(set.xs[index], set.ys[index], -1)) gained++;
    }
    for (let index = 0; index < clear.count; index++) {
      const [chunkX, chunkY] = [clear.xs[index], clear.ys[index]];
      const redrawn = set.indexOf(chunkX, chunkY);
      if (redrawn >= 0 && !set.isChunkEmpty(redrawn)) continue;
      if (hasLifeAfter(chunkX, chunkY, -1) && !hasLifeAfter(chunkX, chunkY, index)) gained--;
    }
    return gained;
  }

  /** Leaves the shared memory when too large for it, and a memory of its own when most of that is idle. */
  private moveIfMisplaced(comingChunks: number): void {
    const chunks = this.allocatedChunks + comingChunks;
    this.peakChunks = Math.max(this.peakChunks, chunks);
    const isMisplaced = this.store.kernel.isShared
      ? chunks > MOST_SHARED_CHUNKS
      : chunks < this.peakChunks / 8;
    if (isMisplaced) this.moveStore(chunks);
  }

  private moveStore(expectedChunks: number): void {
    const old = this.store;
    const reader = new ByteReader(old.encode());
    const count = reader.unsigned();
    const store = this.makeStore(Math.max(count, expectedChunks));
    store.decode(reader, count);
    store.areal = old.areal;
    old.dispose();
    this.chunks = store;
    this.peakChunks = 0;
    const coming = Math.max(0, expectedChunks - count);
    this.reservation.set(Math.min(this.bytes, bytesForChunks(store.squares + 2 * coming)));
  }
}
