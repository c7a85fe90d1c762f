import { ByteReader } from '../../binary/byte-reader.ts';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { type Cells, CHUNK_SIDE, COLOURS } from '../../cells/cells.ts';
import { readChunks } from '../../cells/chunk-codec.ts';
import type { Edit, RuleEdit } from '../../cells/edit.ts';
import { peekSoleColour, readPlanes } from '../../cells/plane-codec.ts';
import { LAYOUTS } from '../../cells/plane-layouts.ts';
import { type CellFormat, convertCells } from '../../cells/states.ts';
import type { Verdict } from '../../cells/summary.ts';
import { type Box, checkSize } from '../../cells/torus.ts';
import { expanded, MAX_CHUNKS } from '../../cells/tree/cell-tree.ts';
import {
  peekState,
  readStateHeader,
  type StateHeader,
  type UniverseState,
  writeStateHeader,
} from '../../cells/universe-state.ts';
import {
  Algorithm,
  type AlgorithmOptions,
  type Course,
  checkGenerations,
  memoryIsFull,
  type Setting,
  settingOf,
  tooManyChunks,
} from '../algorithm.ts';
import { tidyAreal, widenAreal } from '../extent.ts';
import { checkFits } from '../pyramid.ts';
import { ChunkStore, MOST_SHARED_CHUNKS } from './chunk-store.ts';
import { bytesForChunks, colourPlanesFor, mostSquaresOf, squareBytes } from './footprint.ts';
import { collectCells } from './regions.ts';

/** A burst ends after this many generations or chunks computed, which is about a millisecond at most. */
const BURST_GENERATIONS = 1024;
const BURST_WORK = 16_384;

/** What an edit costs for each chunk, counted in chunks computed. */
const EDIT_WORK = 32;

function checkChunkCount(count: number, { maxChunks = MAX_CHUNKS }: AlgorithmOptions): void {
  const limit = Math.min(maxChunks, MAX_CHUNKS);
  if (count > limit) throw tooManyChunks(limit);
}

/** Computes every generation, for the chunks in which something changes. */
export class ChunkUniverse extends Algorithm {
  work = 0;
  lastGrowth = -1;
  restlessChunks = 1;
  setting: Setting;
  private chunks: ChunkStore | null;
  private hasLived = false;
  /** The most chunks that the store has held; its memory never shrinks. */
  private peakChunks = 0;

  private constructor(
    header: StateHeader,
    chunkCount: number,
    private readonly options: AlgorithmOptions,
  ) {
    checkSize(header.size);
    checkGenerations(0, header.generation);
    super(header, options.memory);
    checkChunkCount(chunkCount, options);
    this.setting = settingOf(header.rule, header.colours);
    if (chunkCount > mostSquaresOf(this.format)) throw memoryIsFull();
    this.reservation.growTo(bytesForChunks(chunkCount, this.format));
    this.chunks = this.makeStore(chunkCount);
  }

  /** From a state, or from the bytes that `encodeState` writes for one that is no tree. */
  static from(state: UniverseState | Uint8Array, options: AlgorithmOptions = {}): ChunkUniverse {
    if (state instanceof Uint8Array) {
      const reader = new ByteReader(state);
      const header = readStateHeader(reader);
      const universe = new ChunkUniverse(header, peekState(state).chunkCount, options);
      return universe.fill(header, options, (store) =>
        universe.decodeInto(store, reader, (squares) => universe.reserve(squares)),
      );
    }
    const cells = convertCells(expanded(state.cells), settingOf(state.rule, state.colours).format);
    const occupied = cells.occupied();
    const count = occupied.liveChunks();
    const universe = new ChunkUniverse(state, count, options);
    return universe.fill(state, options, (store) => {
      checkFits(occupied, state.size, universe.wrap);
      universe.reserve(count + colourPlanesFor(cells));
      store.paint(cells);
    });
  }

  get pyramid(): ChunkStore {
    return this.store;
  }

  /** The chunks that take memory: those with life, and empty ones beside them or not yet freed. */
  get allocatedChunks(): number {
    return this.store.allocatedChunks;
  }

  get captureWork(): number {
    return this.allocatedChunks;
  }

  get areal(): Box | null {
    return this.hasLived ? tidyAreal(this.store.areal, this.size) : null;
  }

  get hash(): number {
    this.setPhase();
    return this.store.kernel.calls.hashOf(this.store.address);
  }

  get evidentPeriod(): number {
    return this.store.kernel.calls.isIdle(this.store.address) ? 2 : 0;
  }

  compute({ stop, maxChunks }: Course): Float64Array {
    const { store } = this;
    const limit = Math.min(maxChunks, MAX_CHUNKS);
    const { calls } = store.kernel;
    const generations = Math.min(stop - this.present, BURST_GENERATIONS);
    this.setPhase();
    this.reservation.tryGrowTo(bytesForChunks(store.squares, this.format));
    let done = 0;
    for (;;) {
      calls.setMostSquares(store.address, this.mostSquares);
      done = store.run(generations, BURST_WORK, limit);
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
    this.restlessChunks = calls.lastWork() / done;
    this.knownBounds = undefined;
    this.moveIfMisplaced(0);
    return hashes;
  }

  check(edit: Edit, maxChunks: number): void {
    const { store } = this;
    const limit = Math.min(maxChunks, MAX_CHUNKS);
    if (edit.kind === 'rule') {
      const { format } = this.settingAfter(edit);
      if (squareBytes(format) > squareBytes(this.format)) this.reserve(store.squares, format);
      return;
    }
    if (edit.colours && !this.colours) this.check({ kind: 'rule', rule: this.rule, colours: true }, limit);
    const cells = convertCells(edit.set, this.format);
    const [clear, set] = [edit.clear.occupied(), cells.occupied()];
    checkFits(clear, this.size, this.wrap);
    checkFits(set, this.size, this.wrap);
    // Each chunk may need a branch too, and with colours a plane for the one that it had.
    const squares = store.squares + (store.isColoured ? 3 : 2) * set.count + colourPlanesFor(cells);
    if (squares > mostSquaresOf(this.format) && set.count > 0) throw tooManyChunks(limit);
    const gained = store.allocatedChunks + set.count > limit ? this.chunksGainedBy(clear, set) : 0;
    if (gained > 0 && store.liveChunks + gained > limit) throw tooManyChunks(limit);
    // Erasing needs nothing, so that a universe which has filled its memory can be mended.
    if (set.count > 0) this.reserve(squares);
  }

  change(edit: Edit): void {
    this.knownBounds = undefined;
    if (edit.kind === 'rule') {
      this.changeRule(edit);
      return;
    }
    const set = convertCells(edit.set, this.format);
    const { count } = set.occupied();
    this.moveIfMisplaced(count + colourPlanesFor(set));
    const before = this.allocatedChunks;
    this.store.kernel.calls.setMostSquares(this.store.address, this.mostSquares);
    this.store.clear(edit.clear);
    this.store.paint(set);
    this.setAreal(widenAreal(this.areal, set, this.size, this.wrap));
    this.work += EDIT_WORK * (4 + edit.clear.count + count);
    // Only running frees chunks, so drawing and erasing while paused would leave ever more empty ones.
    const after = this.allocatedChunks;
    const hasDoubled = Math.clz32(after) < Math.clz32(before);
    if (hasDoubled && after > 16 * this.chunkCount + MOST_SHARED_CHUNKS / 4) this.moveStore(0);
  }

  cellsIn(box: Box, maxChunks: number = Number.POSITIVE_INFINITY): Cells {
    return collectCells(this.store, box, maxChunks);
  }

  encode(verdict: Verdict | null = null): Uint8Array {
    const header = new ByteWriter(64);
    writeStateHeader(header, { ...this.header, verdict });
    return this.store.encode(header);
  }

  encodeCells(withColours = false): Uint8Array {
    const bytes = this.store.encode(undefined, withColours);
    if (this.setting.circuit.phases === 1) return bytes;
    const writer = new ByteWriter(bytes.length + 1);
    writer.bytes(bytes);
    writer.byte(this.present % 2);
    return writer.finish();
  }

  fork(): ChunkUniverse {
    const state = { ...this.header, colours: false, verdict: null, cells: this.cells() };
    return ChunkUniverse.from(state, { ...this.options, maxChunks: undefined });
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

  private get mostSquares(): number {
    const { budget, bytes } = this.reservation;
    const most = mostSquaresOf(this.format);
    return budget ? Math.min(most, Math.floor(bytes / squareBytes(this.format))) : most;
  }

  /** Skipping a cycle changes the generation behind the kernel's back. */
  private setPhase(): void {
    if (this.setting.circuit.phases > 1)
      this.store.kernel.calls.setPhase(this.store.address, this.present % 2);
  }

  private settingAfter({ rule, colours = this.colours }: RuleEdit): Setting {
    return settingOf(rule, colours);
  }

  private changeRule(edit: RuleEdit): void {
    const { kind, states } = this.format;
    this.setting = this.settingAfter(edit);
    const isAlike = kind === this.format.kind && states === this.format.states;
    this.work += EDIT_WORK * (isAlike ? 1 : 1 + this.allocatedChunks);
    if (isAlike) this.store.setRule(this.setting.circuit);
    else this.moveStore(0);
  }

  private reserve(squares: number, format: CellFormat = this.format): void {
    const { reservation } = this;
    if (squares > mostSquaresOf(format)) throw memoryIsFull();
    if (!reservation.tryGrowTo(bytesForChunks(squares, format)))
      reservation.growTo(squares * squareBytes(format));
  }

  /** For when the next generation lacks empty neighbours. A refusal gives back those that were made in vain. */
  private growOrRefuse(): void {
    const { reservation, store } = this;
    if (this.mostSquares === mostSquaresOf(this.format)) throw memoryIsFull();
    try {
      reservation.growTo(bytesForChunks(1.125 * Math.max(store.squares, this.mostSquares), this.format));
    } catch (error) {
      if (store.allocatedChunks > 1.25 * store.liveChunks) this.moveStore(0);
      throw error;
    }
  }

  private makeStore(expectedChunks: number): ChunkStore {
    return new ChunkStore(
      this.size,
      this.wrap,
      this.format,
      this.setting.circuit,
      expectedChunks,
      this.options,
    );
  }

  /** Fills an empty store from encoded cells of any kind. `makeRoom` is told what is about to be allocated. */
  private decodeInto(store: ChunkStore, reader: ByteReader, makeRoom?: (squares: number) => void): void {
    const start = reader.offset;
    store.decode(reader, reader.unsigned(), (left) => makeRoom?.(store.squares + left));
    const colour = peekSoleColour(reader);
    if (store.isColoured) store.kernel.calls.tint(store.address, colour ?? COLOURS);
    if (colour !== null || reader.remaining === 0) return;
    reader.offset = start;
    const stored = readPlanes(reader, readChunks(reader));
    const cells = convertCells(stored, this.format);
    checkFits(cells.occupied(), this.size, this.wrap);
    makeRoom?.(store.squares + cells.occupied().count - cells.count + colourPlanesFor(cells));
    if (cells !== stored) store.clear(stored);
    store.paint(cells);
  }

  private fill({ areal }: StateHeader, options: AlgorithmOptions, load: (store: ChunkStore) => void): this {
    try {
      load(this.store);
      if (LAYOUTS[this.format.kind].marksDeadCells) checkChunkCount(this.chunkCount, options);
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

  private chunksGainedBy(clear: Cells, set: Cells): number {
    const { planes } = this.store;
    const hasLifeAfter = (chunkX: number, chunkY: number, cleared: number): boolean =>
      planes.some((plane) => {
        const rows = this.store.readChunk(chunkX, chunkY, plane);
        for (let row = 0; row < CHUNK_SIDE; row++) {
          if ((rows[row] & ~(cleared < 0 ? 0 : clear.rows[cleared * CHUNK_SIDE + row])) !== 0) return true;
        }
        return false;
      });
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
    const count = old.liveChunks;
    const store = this.makeStore(Math.max(count, expectedChunks));
    this.decodeInto(store, reader);
    store.areal = old.areal;
    old.dispose();
    this.chunks = store;
    this.peakChunks = 0;
    const coming = Math.max(0, expectedChunks - count);
    this.reservation.set(Math.min(this.bytes, bytesForChunks(store.squares + 2 * coming, this.format)));
  }
}
