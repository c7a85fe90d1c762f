import { MAX_CHUNKS } from '../algorithms/algorithm.ts';
import { Cells } from '../cells/cells.ts';
import type { Summary, Verdict } from '../cells/summary.ts';
import { type Box, FULL_SIDE, readable, type Size, wrap } from '../cells/torus.ts';
import type { Pattern, PatternNotes } from '../pattern/pattern.ts';
import { patternToState, stateToPattern } from '../pattern/placement.ts';
import { grouped, Refusal } from '../refusal.ts';
import { LIFE_RULE } from '../rule/rule.ts';
import { fieldText } from './field-text.ts';
import { PendingCells } from './pending-cells.ts';
import { type Replay, Timeline } from './timeline.ts';

export interface LifeOptions {
  /** From 1 to 2^32, which is the default. */
  width?: number;
  height?: number;
  /** B3/S23 by default. */
  rule?: string;
  /** Says which cells live at first. It is called row by row, and `life.get` sees the cells before. */
  distribution?: (x: number, y: number, life: Life) => boolean;
  /** The cells that `distribution` is asked about: the whole torus by default, if that is not huge. */
  region?: Box;
  /** The most chunks of 32x32 cells that may have life in them. */
  maxChunks?: number;
}

/** What to use in place of the pattern's own. */
export interface LifeFromOptions {
  rule?: string;
  size?: Size;
  /** The most chunks of 32x32 cells that may have life in them. */
  maxChunks?: number;
}

const MOST_DISTRIBUTED_CELLS = 2 ** 28;

function checkWhole(name: string, value: number): void {
  if (Number.isSafeInteger(value)) return;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new RangeError(`${name} must be a safe integer, not ${shown}.`);
}

function checkMaxChunks(maxChunks: number = MAX_CHUNKS): number {
  if (maxChunks >= 0) return Math.min(Math.floor(maxChunks), MAX_CHUNKS);
  throw new RangeError(`maxChunks must be a number from 0, not ${maxChunks}.`);
}

/** A torus of cells that steps forward and back, and knows when its game is over. */
export class Life {
  #timeline: Timeline | null;
  #pending: PendingCells | null = null;
  #notes: Partial<PatternNotes> = {};

  constructor(options?: LifeOptions);
  /** @internal */
  constructor(timeline: Timeline);
  constructor(options: LifeOptions | Timeline = {}) {
    if (options instanceof Timeline) {
      this.#timeline = options;
      return;
    }
    const { width = FULL_SIDE, height = FULL_SIDE, rule = LIFE_RULE, distribution, region } = options;
    checkWhole('width', width);
    checkWhole('height', height);
    this.#timeline = Timeline.start(
      { size: [width, height], rule, generation: 0, areal: null, verdict: null, cells: new Cells() },
      { maxChunks: checkMaxChunks(options.maxChunks) },
    );
    if (distribution) this.#distribute(distribution, region ?? { x: 0, y: 0, width, height });
  }

  /** From what `parsePattern` returns. */
  static from(pattern: Pattern, { rule, size, maxChunks }: LifeFromOptions = {}): Life {
    if (!(pattern?.cells instanceof Cells)) {
      throw new TypeError('Life.from takes a pattern, as parsePattern returns it.');
    }
    const state = patternToState(pattern, { overrides: { rule, size } });
    const life = new Life(Timeline.start(state, { maxChunks: checkMaxChunks(maxChunks) }));
    life.#notes = { name: pattern.name, author: pattern.author, comments: [...pattern.comments] };
    return life;
  }

  /** In its canonical spelling. */
  get rule(): string {
    return this.#unflushed.universe.rule;
  }

  get size(): Size {
    const [width, height] = this.#unflushed.universe.size;
    return [width, height];
  }

  get generation(): number {
    return this.#unflushed.generation;
  }

  get population(): number {
    return this.#flushed.universe.population;
  }

  /** The smallest box around the live cells, which may cross the seam. Null when nothing lives. */
  get bounds(): Box | null {
    return this.#flushed.universe.bounds;
  }

  /** The box of all cells that ever lived. */
  get areal(): Box | null {
    return this.#flushed.universe.areal;
  }

  /** How many chunks of 32x32 cells have life in them. */
  get chunkCount(): number {
    return this.#flushed.universe.chunkCount;
  }

  /** Null while the game goes on. */
  get verdict(): Verdict | null {
    const timeline = this.#flushed;
    if (!timeline.isSettled) timeline.advance(0);
    return timeline.verdict;
  }

  /**
   * Moves the full number of generations, back if it is negative, and says whether the game goes on.
   * Going back drops the edits made after the generation reached.
   */
  step(generations = 1): boolean {
    checkWhole('A number of generations', generations);
    const timeline = this.#flushed;
    if (generations >= 0) timeline.advance(generations);
    else timeline.rewind(this.#replay(timeline.generation + generations));
    return this.verdict === null;
  }

  /** An independent Life at an earlier generation, with the same past. */
  at(generation: number): Life {
    checkWhole('A generation', generation);
    const life = new Life(this.#flushed.branch(this.#replay(generation)));
    life.#notes = this.#notes;
    return life;
  }

  get(x: number, y: number): boolean {
    checkWhole('x', x);
    checkWhole('y', y);
    const { universe } = this.#unflushed;
    return this.#pending?.get(wrap(x, universe.size[0]), wrap(y, universe.size[1])) ?? universe.get(x, y);
  }

  set(x: number, y: number, alive = true): void {
    checkWhole('x', x);
    checkWhole('y', y);
    const { universe } = this.#unflushed;
    const column = wrap(x, universe.size[0]);
    const row = wrap(y, universe.size[1]);
    const pendingChunks = this.#pending?.set.count ?? 0;
    // Near the limit each cell is an edit of its own, so that the call which passes it is the one refused.
    const isNearLimit = alive && universe.chunkCount + pendingChunks >= universe.maxChunks;
    if (isNearLimit) {
      this.#flushed.edit({ kind: 'cells', clear: new Cells(), set: Cells.fromCells([[column, row]]) });
      return;
    }
    this.#pending ??= new PendingCells();
    this.#pending.put(column, row, alive);
  }

  /** Calls back once for each cell that is alive now, in no set order. */
  visit(visitor: (x: number, y: number) => void): void {
    const { universe } = this.#flushed;
    const [width, height] = universe.size;
    universe.cells().forEachCell((x, y) => visitor(readable(x, width), readable(y, height)));
  }

  /** Rows of "." and "O": the whole torus up to 2^24 cells, and on a larger one the bounds. */
  toString(): string {
    return fieldText(this.#flushed.universe);
  }

  summary(): Summary {
    const { rule, size, generation, population, bounds, verdict } = this;
    return { rule, size: [size[0], size[1]], generation, population, bounds, verdict };
  }

  /** The present as a pattern, with the name, author and comments that it was loaded with. */
  toPattern(): Pattern {
    const { rule, size, generation } = this;
    const cells = this.#flushed.universe.cells();
    return stateToPattern({ size, rule, generation, areal: null, verdict: null, cells }, this.#notes);
  }

  /** Frees the memory now, rather than when the garbage collector comes. */
  dispose(): void {
    this.#timeline?.dispose();
    this.#timeline = null;
    this.#pending = null;
  }

  /** The timeline, which lacks the latest calls of `set`. */
  get #unflushed(): Timeline {
    if (!this.#timeline) throw new Error('This Life has been disposed.');
    return this.#timeline;
  }

  get #flushed(): Timeline {
    const timeline = this.#unflushed;
    const pending = this.#pending;
    this.#pending = null;
    if (pending) timeline.edit(pending);
    return timeline;
  }

  #replay(generation: number): Replay {
    const replay = this.#flushed.seek(generation);
    replay.advance();
    return replay;
  }

  #distribute(distribution: NonNullable<LifeOptions['distribution']>, region: Box): void {
    for (const field of ['x', 'y', 'width', 'height'] as const) checkWhole(`region.${field}`, region[field]);
    if (region.width < 0 || region.height < 0) throw new RangeError('A region cannot have a negative size.');
    const width = Math.min(region.width, this.size[0]);
    const height = Math.min(region.height, this.size[1]);
    if (width * height > MOST_DISTRIBUTED_CELLS) {
      throw new Refusal(
        'too-large',
        `A distribution over ${grouped(width)} x ${grouped(height)} cells needs a region, ` +
          `{ x, y, width, height }, of at most ${grouped(MOST_DISTRIBUTED_CELLS)} cells.`,
      );
    }
    for (let y = region.y; y < region.y + height && width > 0; y++) {
      for (let x = region.x; x < region.x + width; x++) if (distribution(x, y, this)) this.set(x, y, true);
    }
  }
}
