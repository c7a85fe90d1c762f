import { equalBytes } from '../binary/equal-bytes.ts';
import { Cells } from '../cells/cells.ts';
import type { Edit } from '../cells/edit.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import {
  type CellFormat,
  colourOfBits,
  emptyCells,
  planeCount,
  stateOfBits,
  tilePlaneCount,
} from '../cells/states.ts';
import type { Verdict } from '../cells/summary.ts';
import type { TileWindow } from '../cells/tile-window.ts';
import { type Box, isOnPlane, type Point, type Size, wholeField, wrap } from '../cells/torus.ts';
import { type CellTree, expanded } from '../cells/tree/cell-tree.ts';
import { mostStateBytes, type StateHeader } from '../cells/universe-state.ts';
import { grouped, Refusal } from '../refusal.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { circuitOf, type RuleCircuit } from '../rule/compiler/rule-circuit.ts';
import { ColourCycle } from './colour-cycle.ts';
import { type Computation, deadlineIn, workUntil } from './computation.ts';
import { boundsOf } from './extent.ts';
import { findMarkers } from './markers.ts';
import { type MemoryBudget, Reservation } from './memory.ts';
import type { Pyramid, TileVisitor } from './pyramid.ts';

export const ALGORITHMS = ['auto', 'chunks', 'hashlife'] as const;
export type AlgorithmName = (typeof ALGORITHMS)[number];

/** Stands for the hash of a generation that was jumped to. It equals nothing, not even itself. */
export const NO_HASH: number = Number.NaN;

/** A period up to this is known at once, also after a jump. */
export const PROMPT_PERIOD = 4096;

export interface AlgorithmOptions {
  /** A state with life in more chunks is refused. No limit by default. */
  maxChunks?: number;
  /** What the algorithm reserves its memory from before it allocates any. */
  memory?: MemoryBudget;
  /** The most threads to compute on. An opener's default is one for each core. */
  threads?: number;
  /** For tests, as in `CrewOptions`. */
  eagerThreads?: boolean;
}

/** The rule, and what follows from it. */
export interface Setting {
  circuit: RuleCircuit;
  /** Colours stay switched on under a rule that allows none. `format` says what the cells have. */
  colours: boolean;
  format: CellFormat;
}

export function settingOf(rule: string, colours = false): Setting {
  const circuit = circuitOf(rule);
  return { circuit, colours, format: cellFormatOf(circuit.rule, colours) };
}

/** What one call of `compute` works toward. */
export interface Course {
  target: number;
  /** Only a jump may pass this generation. */
  stop: number;
  needsEveryHash: boolean;
  maxChunks: number;
}

/** What the caller of `advanceTo` knows about the way ahead, and what it wants to learn. */
export interface Watcher {
  /** No generation may be jumped over, since each one's hash is needed. */
  readonly needsEveryHash?: boolean;
  /** A generation with life in more chunks is refused. No limit by default. */
  readonly maxChunks?: number;
  /** A period that is proven from the present on, or 0. */
  period?(): number;
  /** A generation at which to pause on the way. A jump may pass it. */
  nextStop?(): number;
  /** Gets the hashes of the latest generations, the present's last. After a jump it gets only `NO_HASH`. */
  saw?(hashes: Float64Array, from: number): void;
}

export function checkGenerations(from: number, generations: number): void {
  if (!Number.isInteger(generations) || generations < 0) {
    throw new RangeError(`A number of generations is a whole number from 0, not ${generations}.`);
  }
  if (generations > Number.MAX_SAFE_INTEGER - from) {
    throw new Refusal('too-large', `The generation cannot pass ${grouped(Number.MAX_SAFE_INTEGER)}.`);
  }
}

export function tooManyChunks(limit: number): Refusal {
  const chunks = `${grouped(limit)} chunks of 32x32 cells`;
  return new Refusal(
    'too-large',
    `The universe would be too large: the limit is ${chunks} with life in them.`,
  );
}

export function tooMuchInArea(limit: number): Refusal {
  return new Refusal('too-large', `That area has life in more than ${grouped(limit)} chunks.`);
}

export function memoryIsFull(): Refusal {
  return new Refusal('too-large', 'The universe is too large: it has filled its memory.');
}

/**
 * A universe at one generation, held in the form that one algorithm computes on. It has no past.
 * `openUniverse` makes one, and a new algorithm implements what is abstract here.
 */
export abstract class Algorithm {
  readonly size: Size;
  /** False on a bounded plane. */
  readonly wrap: boolean;
  protected present: number;
  protected readonly reservation: Reservation;
  /** Whatever changes a cell sets this to undefined. */
  protected knownBounds: Box | null | undefined;
  private colourCycle: ColourCycle | null = null;

  protected constructor(header: StateHeader, memory?: MemoryBudget) {
    this.size = [header.size[0], header.size[1]];
    this.wrap = header.wrap ?? true;
    this.present = header.generation;
    this.reservation = new Reservation(memory);
  }

  abstract get setting(): Setting;
  /** The cells, to be read by position. It lasts until the next call of the universe. */
  abstract get pyramid(): Pyramid;
  /** The box of all cells that ever lived. */
  abstract get areal(): Box | null;
  /** A generation computed here that widened the areal, and so was like none before it; -1 for none. */
  abstract get lastGrowth(): number;
  /** A 53-bit hash of what `encodeCells` writes. It is 0 when the universe is extinct, and `NO_HASH` if unknown. */
  abstract get hash(): number;
  /** A period of the cells and their colours that the algorithm happens to know, or 0. */
  abstract get evidentPeriod(): number;

  /** The computing done so far. One unit takes about as long as a generation of one chunk. */
  abstract get work(): number;
  /** The cost of `encode`, or of opening its result: one unit for each chunk to copy. */
  abstract get captureWork(): number;
  /** About how many chunks changed in the latest generations. */
  abstract get restlessChunks(): number;

  /** Refuses a box with life in more than `maxChunks`. */
  abstract cellsIn(box: Box, maxChunks?: number): Cells;
  /** The state as `encodeState` writes it. */
  abstract encode(verdict?: Verdict | null): Uint8Array;
  /**
   * Bytes that are equal exactly when the states are, and the background too. Colours count only if asked for.
   * With them a large tree is not listed, so its bytes equal only another tree's.
   */
  abstract encodeCells(withColours?: boolean): Uint8Array;

  /** Throws the refusal that `apply` would, and reserves the memory that it needs. */
  abstract check(edit: Edit, maxChunks: number): void;
  /** Makes an edit that has been checked. */
  abstract change(edit: Edit): void;
  /**
   * Works for about a millisecond, and returns hashes as a `Watcher` gets them: none if no generation was finished.
   * Of consecutive generations, one whose hash is 0 is the last. A refusal leaves the universe as it was.
   */
  abstract compute(course: Course): Float64Array;

  /** A universe of its own with these cells, without colours. */
  abstract fork(): Algorithm;
  abstract dispose(): void;

  get generation(): number {
    return this.present;
  }

  get rule(): string {
    return this.setting.circuit.rule.name;
  }

  get colours(): boolean {
    return this.setting.colours;
  }

  get format(): CellFormat {
    return this.setting.format;
  }

  get population(): number {
    return this.pyramid.population;
  }

  /** The live cells of each colour. */
  get scores(): number[] {
    return this.pyramid.scores;
  }

  /** The chunks that have life in them, or the marks of a History rule. */
  get chunkCount(): number {
    return this.pyramid.liveChunks;
  }

  get bounds(): Box | null {
    if (this.knownBounds === undefined) this.knownBounds = boundsOf(this.pyramid);
    return this.knownBounds && { ...this.knownBounds };
  }

  /** The chunks that it holds one by one, and so passes over to count its population. */
  get listedChunks(): number {
    return this.chunkCount;
  }

  /** The memory that it holds or has reserved. */
  get bytes(): number {
    return this.reservation.bytes;
  }

  /** About the most that `encode` returns. */
  get mostEncodedBytes(): number {
    const { format, chunkCount } = this;
    // A live cell lies in one plane of colour, and the marks of a History rule may fill every chunk.
    const planes = format.kind === 'colours' ? 2 : planeCount(format);
    const cells = LAYOUTS[format.kind].marksDeadCells ? Number.POSITIVE_INFINITY : this.population;
    return 2 * this.rule.length + planes * mostStateBytes(chunkCount, cells);
  }

  get checksum(): number {
    return this.hash >>> 0;
  }

  get isEmpty(): boolean {
    return this.hash === 0 && this.population === 0;
  }

  /** What a state has besides its cells and verdict. */
  get header(): Omit<StateHeader, 'verdict'> {
    const { size, rule, generation, areal } = this;
    return {
      size,
      rule,
      generation,
      areal,
      ...(!this.wrap && { wrap: false }),
      ...(this.colours && { colours: true }),
    };
  }

  /** The box of all its cells. */
  get field(): Box {
    return wholeField(this.size);
  }

  /** All its cells, in the form that is cheaper to keep. */
  contents(): Cells | CellTree {
    return this.cellsIn(this.field);
  }

  cells(): Cells {
    return expanded(this.contents());
  }

  /** Those of the cells whose state here is not 0, with that state or colour. */
  liveAmong(cells: Cells): Cells {
    const { pyramid } = this;
    const asked = cells.occupied();
    const found = Object.assign(new Cells(asked.count), { kind: this.format.kind });
    for (const plane of pyramid.planes) {
      for (let index = 0; index < asked.count; index++) {
        const [x, y] = [asked.xs[index], asked.ys[index]];
        found.plane(plane).addChunk(x, y, pyramid.readChunk(x, y, plane));
      }
    }
    return found.intersect(asked);
  }

  /** For each of 64 directions with live cells outside the box, one that is about the nearest. */
  markers(box: Box): Point[] {
    return findMarkers(this.pyramid, box);
  }

  get(x: number, y: number): boolean {
    return this.bitsAt(x, y, [0]) === 1;
  }

  stateAt(x: number, y: number): number {
    return stateOfBits(this.format.kind, this.bitsAt(x, y));
  }

  colourAt(x: number, y: number): number | null {
    return colourOfBits(this.format.kind, this.bitsAt(x, y));
  }

  /**
   * The tiles of a window, with states at level 0 and colours at every level. A bit of a coarse tile is in the plane
   * of each colour that some cell of its square has.
   */
  tiles(window: TileWindow): Cells {
    const { format } = this;
    const tiles = emptyCells(format.kind);
    for (let plane = 0; plane < tilePlaneCount(format, window.level); plane++) {
      this.readTiles(window, (x, y, rows, offset) => tiles.plane(plane).addChunk(x, y, rows, offset), plane);
    }
    return tiles;
  }

  /** Visits each tile of the window where a plane has cells. It is one that `tiles` would read. */
  readTiles(window: TileWindow, visit: TileVisitor, plane = 0): void {
    const { pyramid } = this;
    if (plane === 0 || pyramid.planes.includes(plane)) pyramid.visitTiles(window, visit, plane);
  }

  apply(edit: Edit, maxChunks: number = Number.POSITIVE_INFINITY): void {
    this.check(edit, maxChunks);
    if (edit.kind === 'cells' && edit.colours && !this.colours)
      this.apply({ kind: 'rule', rule: this.rule, colours: true });
    this.colourCycle = null;
    this.change(edit);
  }

  /** The one way forward. It yields about every millisecond, and may be dropped at any of those. */
  *advanceTo(target: number, watcher: Watcher): Computation {
    const { needsEveryHash = false, maxChunks = Number.POSITIVE_INFINITY } = watcher;
    while (this.present < target) {
      const period = this.skippable(watcher.period?.() ?? 0, target);
      if (period > 0 && target - this.present >= period)
        this.skipTo(target - ((target - this.present) % period));
      const from = this.present;
      const stop = Math.min(target, watcher.nextStop?.() ?? target, this.colourCycle?.nextStop ?? target);
      if (from < stop) {
        const hashes = this.compute({ target, stop, needsEveryHash, maxChunks });
        if (hashes.length > 0) watcher.saw?.(hashes, from);
      }
      yield;
    }
  }

  /** Returns how many generations were done: all of them, or what fits the budget. */
  advance(generations: number, budgetMs: number = Number.POSITIVE_INFINITY): number {
    const from = this.present;
    checkGenerations(from, generations);
    workUntil(this.advanceTo(from + generations, { period: () => this.evidentPeriod }), deadlineIn(budgetMs));
    return this.present - from;
  }

  /** Changes the generation, and no cell. */
  skipTo(generation: number): void {
    this.present = generation;
  }

  /** False if it can cheaply show that the present is like none of so many generations before it, up to `PROMPT_PERIOD`. */
  *mayHaveRepeated(_horizon: number): Computation<boolean> {
    yield;
    return true;
  }

  /** The shortest period with which the present comes again. It is 0 only if there is none up to the horizon. */
  *periodWithin(horizon: number): Computation<number> {
    const { hash, present } = this;
    const later = this.fork();
    const suspects: number[] = [];
    const saw = (hashes: Float64Array, from: number): void => {
      for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1))
        suspects.push(from + 1 + at - present);
    };
    try {
      for (const _ of later.advanceTo(present + horizon, { needsEveryHash: true, saw })) {
        for (const period of suspects.splice(0)) if (yield* this.returnsAfter(period)) return period;
        if (later.isEmpty) break;
        yield;
      }
      return 0;
    } finally {
      later.dispose();
    }
  }

  /** Whether the states of the present come again after so many generations. It is asked of a fork. */
  *returnsAfter(period: number): Computation<boolean> {
    const later = this.fork();
    try {
      yield* later.advanceTo(this.present + period, { period: () => later.evidentPeriod });
      return later.population === this.population && equalBytes(this.encodeCells(), later.encodeCells());
    } finally {
      later.dispose();
    }
  }

  /** Gives back the memory that only saves time. */
  trim(): void {}

  /** Bit p: plane p has this cell. */
  private bitsAt(x: number, y: number, planes: number[] = this.pyramid.planes): number {
    const { size, pyramid } = this;
    if (!this.wrap && !isOnPlane(x, y, size)) return 0;
    const [column, row] = [wrap(x, size[0]), wrap(y, size[1])];
    let bits = 0;
    for (const plane of planes)
      bits |= ((pyramid.readChunk(column >>> 5, row >>> 5, plane)[row & 31] >>> (column & 31)) & 1) << plane;
    return bits;
  }

  /** From a period of the cells to one of their colours too, or 0 while none is known. */
  private skippable(period: number, target: number): number {
    // Without births no colour changes.
    if (this.format.kind !== 'colours' || (period <= 1 && !this.colourCycle)) return period;
    const { evidentPeriod } = this;
    if (evidentPeriod > 0) this.colourCycle = null;
    else if (target - this.present > period) this.colourCycle ??= new ColourCycle(this, period);
    return this.colourCycle?.look() ?? evidentPeriod;
  }
}
