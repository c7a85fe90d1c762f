import type { Cells } from '../cells/cells.ts';
import type { Edit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import type { TileWindow } from '../cells/tile-window.ts';
import type { Box, Point, Size } from '../cells/torus.ts';
import { grouped, Refusal } from '../refusal.ts';
import { type MemoryBudget, Reservation } from './memory.ts';
import { deadlineIn, type Task, workUntil } from './task.ts';

/** The most chunks with life that a universe may have, and the default limit. */
export const MAX_CHUNKS: number = 2 ** 21;

export interface AlgorithmOptions {
  maxChunks?: number;
  /** What the algorithm reserves its memory from before it allocates any. */
  memory?: MemoryBudget;
}

/** Gets what `Cells.addChunk` takes. */
export type TileVisitor = (tileX: number, tileY: number, source: Uint32Array, offset: number) => void;

/** What the caller of `advanceTo` knows about the way ahead, and what it wants to learn. */
export interface Watcher {
  /** No generation may be jumped over, since each one's hash is needed. */
  readonly needsEveryHash?: boolean;
  /** A period that is proven from the present on, or 0. */
  period?(): number;
  /** A generation at which to pause on the way. */
  nextStop?(): number;
  /** Gets the hashes of the latest generations, the present's last. After a jump they do not reach `from`. */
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

/**
 * A universe at one generation, held in the form that one algorithm computes on. It has no past.
 * `openUniverse` makes one, and a new algorithm implements what is abstract here.
 */
export abstract class Algorithm {
  /** The most chunks that may have life in them. */
  maxChunks: number;
  protected readonly reservation: Reservation;

  protected constructor(
    readonly size: Size,
    protected present: number,
    { maxChunks = MAX_CHUNKS, memory }: AlgorithmOptions,
  ) {
    this.maxChunks = maxChunks;
    this.reservation = new Reservation(memory);
  }

  abstract get rule(): string;
  abstract get population(): number;
  /** The chunks that have life in them. */
  abstract get chunkCount(): number;
  abstract get bounds(): Box | null;
  /** The box of all cells that ever lived. */
  abstract get areal(): Box | null;
  /** A generation computed here that widened the areal, and so was like none before it; -1 for none. */
  abstract get lastGrowth(): number;
  /** 53 bits that depend on the cells alone, whatever the algorithm; 0 when there are none. */
  abstract get hash(): number;

  /** The computing done so far. One unit takes about as long as a generation of one chunk. */
  abstract get work(): number;
  /** In proportion to what `encode`, or opening its result, would take: one for each chunk to copy. */
  abstract get captureWork(): number;

  abstract get(x: number, y: number): boolean;
  /** Visits each tile of the window that has life. */
  abstract readTiles(window: TileWindow, visit: TileVisitor): void;
  /** For each of 64 directions with live cells outside the box, one that is about the nearest. */
  abstract markers(box: Box): Point[];
  /** Refuses a box with life in more than `maxChunks`. */
  abstract cellsIn(box: Box, maxChunks?: number): Cells;
  abstract cells(): Cells;
  /** Those of the cells that are alive here. */
  abstract liveAmong(cells: Cells): Cells;

  /** Throws the refusal that `apply` would, and reserves the memory that it needs. */
  abstract check(edit: Edit): void;
  abstract apply(edit: Edit): void;

  /** The state as `encodeState` writes it. */
  abstract encode(verdict?: Verdict | null): Uint8Array;
  /** Bytes that are equal exactly when the cells are. */
  abstract encodeCells(): Uint8Array;
  abstract dispose(): void;

  /**
   * Works toward `target` for about a millisecond, and returns hashes as a `Watcher` gets them: none if no
   * generation was finished. Of consecutive generations, one whose hash is 0 is the last. A refusal leaves
   * the universe as it was.
   */
  protected abstract compute(target: number, needsEveryHash: boolean): Float64Array;

  /** A period that the algorithm happens to know, or 0. */
  protected abstract get evidentPeriod(): number;

  get generation(): number {
    return this.present;
  }

  /** The memory that it holds or has reserved. */
  get bytes(): number {
    return this.reservation.bytes;
  }

  get checksum(): number {
    return this.hash >>> 0;
  }

  get isEmpty(): boolean {
    return this.hash === 0 && this.population === 0;
  }

  /** The one way forward. It yields about every millisecond, and may be dropped at any of those. */
  *advanceTo(target: number, watcher: Watcher): Task {
    while (this.present < target) {
      const period = watcher.period?.() ?? 0;
      if (period > 0) this.present = target - ((target - this.present) % period);
      const from = this.present;
      const stop = Math.min(target, watcher.nextStop?.() ?? target);
      if (from < stop) {
        const hashes = this.compute(stop, watcher.needsEveryHash ?? false);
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
}
