import { ALGORITHMS } from '../algorithms/algorithm.ts';
import { Cells, COLOURS } from '../cells/cells.ts';
import { colourAt, stateAt } from '../cells/states.ts';
import type { Summary, Verdict } from '../cells/summary.ts';
import {
  type Box,
  clipToPlane,
  FULL_SIZE,
  isOnPlane,
  offPlane,
  readable,
  type Size,
  wrap,
} from '../cells/torus.ts';
import { CellTree, MAX_CHUNKS } from '../cells/tree/cell-tree.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import type { Pattern } from '../pattern/pattern.ts';
import {
  type FileNotes,
  patternToState,
  type Setting,
  stateToPattern,
  verbatimNotes,
  withGridOfRule,
} from '../pattern/placement.ts';
import { grouped, Refusal } from '../refusal.ts';
import { LIFE_RULE, parseRule } from '../rule/rule.ts';
import { isPlainRule, RULE_FILE_START, ruleTitle } from '../rule/rule-facts.ts';
import { fieldText } from './field-text.ts';
import { PendingCells } from './pending-cells.ts';
import { type Replay, Timeline, type TimelineOptions } from './timeline.ts';

export interface LifeOptions {
  /** From 1 to 2^32, which is the default. */
  width?: number;
  height?: number;
  /** False makes a bounded plane, beyond whose edges all cells are dead. */
  wrap?: boolean;
  /** B3/S23 by default. A suffix such as `:P30,20` gives the size and `wrap`, where they are not given. */
  rule?: string;
  /** The text of a rule file, in place of `rule`. */
  ruleFile?: string;
  /** Lets live cells have colours, which their offspring inherit. It needs a two-state rule without B0. */
  colours?: boolean;
  /** Says which cells live at first. It is called row by row, and `life.get` sees the cells before. */
  distribution?: (x: number, y: number, life: Life) => boolean;
  /** The cells that `distribution` is asked about: the whole torus by default, if that is not huge. */
  region?: Box;
  /** The most chunks of 32x32 cells that may have life in them. */
  maxChunks?: number;
  /** How generations are computed. It changes no cell. By default, `auto` takes whichever is quicker. */
  algorithm?: 'auto' | 'chunks' | 'hashlife';
  /** What HashLife's tables may take, 1,024 by default. With less it is slower. The cells themselves may need more. */
  memoryMiB?: number;
  /** The most threads to compute on: by default one for each core, and always 1 in a browser. It changes no cell. */
  threads?: number;
}

/** Settings that replace the pattern's own. */
export interface LifeFromOptions {
  rule?: string;
  /** The text of a rule file, in place of `rule`. */
  ruleFile?: string;
  size?: Size;
  wrap?: boolean;
  colours?: boolean;
  /** The most chunks of 32x32 cells that may have life in them. */
  maxChunks?: number;
  /** How generations are computed. It changes no cell. By default, `auto` takes whichever is quicker. */
  algorithm?: 'auto' | 'chunks' | 'hashlife';
  /** What HashLife's tables may take, 1,024 by default. With less it is slower. The cells themselves may need more. */
  memoryMiB?: number;
  /** The most threads to compute on: by default one for each core, and always 1 in a browser. It changes no cell. */
  threads?: number;
}

const MOST_DISTRIBUTED_CELLS = 2 ** 28;

function checkWhole(name: string, value: number): void {
  if (Number.isSafeInteger(value)) return;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new RangeError(`${name} must be a safe integer, not ${shown}.`);
}

function timelineOptions(options: LifeOptions | LifeFromOptions): TimelineOptions {
  const { maxChunks = Number.POSITIVE_INFINITY, algorithm = 'auto', memoryMiB, threads } = options;
  if (!(maxChunks >= 0)) throw new RangeError(`maxChunks must be a number from 0, not ${maxChunks}.`);
  if (!ALGORITHMS.includes(algorithm))
    throw new RangeError(`algorithm must be one of ${ALGORITHMS.join(', ')}, not ${algorithm}.`);
  if (memoryMiB !== undefined && !(memoryMiB > 0))
    throw new RangeError(`memoryMiB must be a number above 0, not ${memoryMiB}.`);
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1))
    throw new RangeError(`threads must be a whole number from 1, not ${threads}.`);
  const most = algorithm === 'chunks' ? Math.min(maxChunks, MAX_CHUNKS) : maxChunks;
  return { maxChunks: Math.floor(most), algorithm, threads, cacheBytes: memoryMiB && memoryMiB * 2 ** 20 };
}

function settingOf(options: LifeFromOptions): Setting {
  const { ruleFile } = options;
  if (ruleFile !== undefined && !RULE_FILE_START.test(ruleFile))
    throw new Refusal('bad-rule', 'ruleFile is the text of a rule file, which starts with "@RULE".');
  return { ...withGridOfRule(options), ...(ruleFile && { rule: ruleFile }) };
}

function startTimeline(state: UniverseState, options: LifeOptions | LifeFromOptions): Timeline {
  const { colours = state.colours ?? false } = options;
  if (colours && !isPlainRule(parseRule(state.rule))) {
    throw new Refusal(
      'bad-rule',
      `Colours need a two-state rule without B0, not ${ruleTitle(parseRule(state.rule).name)}.`,
    );
  }
  return Timeline.start({ ...state, colours }, timelineOptions(options));
}

/** A torus or plane of cells that steps forward and back, and knows when its game is over. */
export class Life {
  #timeline: Timeline | null;
  #pending: PendingCells | null = null;
  #notes: FileNotes = {};

  constructor(options?: LifeOptions);
  /** @internal */
  constructor(timeline: Timeline);
  constructor(options: LifeOptions | Timeline = {}) {
    if (options instanceof Timeline) {
      this.#timeline = options;
      return;
    }
    const {
      rule = LIFE_RULE,
      size = FULL_SIZE,
      wrap: wraps,
    } = settingOf({ rule: options.rule, ruleFile: options.ruleFile, wrap: options.wrap });
    const { width = size[0], height = size[1], distribution, region } = options;
    checkWhole('width', width);
    checkWhole('height', height);
    const empty = { generation: 0, areal: null, verdict: null, cells: new Cells() };
    this.#timeline = startTimeline({ ...empty, size: [width, height], wrap: wraps, rule }, options);
    if (distribution) this.#distribute(distribution, region ?? { x: 0, y: 0, width, height });
  }

  /** Makes a Life from what `parsePattern` returns. */
  static from(pattern: Pattern, options: LifeFromOptions = {}): Life {
    if (!(pattern?.cells instanceof Cells || pattern?.cells instanceof CellTree)) {
      throw new TypeError('Life.from takes a pattern, as parsePattern returns it.');
    }
    const state = patternToState(pattern, { overrides: settingOf(options) });
    const life = new Life(startTimeline(state, options));
    life.#notes = verbatimNotes(pattern, state);
    return life;
  }

  /** The rule, in its canonical spelling. */
  get rule(): string {
    return ruleTitle(this.#unflushed.universe.rule);
  }

  get size(): Size {
    const [width, height] = this.#unflushed.universe.size;
    return [width, height];
  }

  /** False on a bounded plane. */
  get wrap(): boolean {
    return this.#unflushed.universe.wrap;
  }

  get colours(): boolean {
    return this.#unflushed.universe.colours;
  }

  get generation(): number {
    return this.#unflushed.generation;
  }

  /** The number of live cells. Under History and Super rules the odd states count, and otherwise every state but 0. */
  get population(): number {
    return this.#flushed.universe.population;
  }

  /** The live cells of each of the 8 colours. */
  get scores(): number[] {
    return this.#flushed.universe.scores;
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

  /** Null while no repeat has been found. */
  get verdict(): Verdict | null {
    const timeline = this.#flushed;
    if (!timeline.isSettled) timeline.advance(0);
    return timeline.verdict;
  }

  /**
   * Moves the full number of generations, back if it is negative, and returns true while there is no verdict.
   * Going back drops the edits made after the generation reached.
   */
  step(generations = 1): boolean {
    checkWhole('A number of generations', generations);
    const timeline = this.#flushed;
    if (generations >= 0) timeline.advance(generations);
    else timeline.rewind(this.#replay(timeline.generation + generations));
    return this.verdict === null;
  }

  /** After a jump, `step` looks only briefly for a period above 4,096. This goes on looking, for a second by default. */
  findVerdict(options: { budgetMs?: number } = {}): Verdict | null {
    const { budgetMs = 1000 } = options;
    if (typeof budgetMs !== 'number' || !(budgetMs >= 0))
      throw new RangeError(`budgetMs must be a number from 0, not ${budgetMs}.`);
    this.#flushed.findVerdict(budgetMs);
    return this.verdict;
  }

  /** @internal As `encodeState` writes it. */
  encode(): Uint8Array {
    return this.#flushed.checkpoint().state;
  }

  /** @internal Does as many of the generations as fit in the time, which may be none. */
  stepToward(generations: number, budgetMs: number): void {
    this.#flushed.advance(generations, budgetMs);
  }

  /** An independent Life at an earlier generation, with the same past. */
  at(generation: number): Life {
    checkWhole('A generation', generation);
    const life = new Life(this.#flushed.branch(this.#replay(generation)));
    life.#notes = this.#notes;
    return life;
  }

  /** Whether the cell counts in `population`. */
  get(x: number, y: number): boolean {
    const pending = this.#pendingAt(x, y);
    return pending ? pending[0].has(pending[1], pending[2]) : this.#unflushed.universe.get(x, y);
  }

  /** Gives the cell state 1 and no colour, or state 0. */
  set(x: number, y: number, alive = true): void {
    this.#put(x, y, alive ? 1 : 0, null);
  }

  stateAt(x: number, y: number): number {
    const pending = this.#pendingAt(x, y);
    return pending ? stateAt(...pending) : this.#unflushed.universe.stateAt(x, y);
  }

  setState(x: number, y: number, state: number): void {
    const { format, rule } = this.#unflushed.universe;
    if (!Number.isInteger(state) || state < 0 || state >= format.states) {
      throw new RangeError(
        `A state under ${ruleTitle(rule)} is a whole number from 0 to ${format.states - 1}, not ${state}.`,
      );
    }
    this.#put(x, y, state, null);
  }

  /** From 0 to 7. Null for a dead cell, and for a live one without a colour. */
  colourAt(x: number, y: number): number | null {
    const pending = this.#pendingAt(x, y);
    return pending ? colourAt(...pending) : this.#unflushed.universe.colourAt(x, y);
  }

  /** Makes the cell alive, with a colour from 0 to 7 or with none. */
  paint(x: number, y: number, colour: number | null): void {
    if (colour !== null && !(Number.isInteger(colour) && colour >= 0 && colour < COLOURS)) {
      throw new RangeError(`A colour is a whole number from 0 to ${COLOURS - 1}, or null, not ${colour}.`);
    }
    if (colour !== null && !this.colours) {
      throw new Refusal('bad-request', 'This Life has no colours. Make it with the option colours: true.');
    }
    this.#put(x, y, 1, colour);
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
    return {
      rule,
      size: [size[0], size[1]],
      wrap: this.wrap,
      generation,
      population,
      bounds,
      verdict,
    };
  }

  /** The present as a pattern, with the name, author and comments that it was loaded with. */
  toPattern(): Pattern {
    const { universe } = this.#flushed;
    return stateToPattern(
      { ...universe.header, size: this.size, verdict: null, cells: universe.contents() },
      this.#notes,
    );
  }

  /** @internal The generation since which the cells have only run, as a pattern. */
  patternAtLastEdit(): Pattern {
    const earlier = this.at(this.#flushed.lastEditGeneration);
    try {
      return earlier.toPattern();
    } finally {
      earlier.dispose();
    }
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

  /** The pending cells, if they have this one, and the coordinates that it has there. */
  #pendingAt(x: number, y: number): [cells: Cells, x: number, y: number] | null {
    checkWhole('x', x);
    checkWhole('y', y);
    const { size, wrap: wraps } = this.#unflushed.universe;
    if (!this.#pending || !(wraps || isOnPlane(x, y, size))) return null;
    const [column, row] = [wrap(x, size[0]), wrap(y, size[1])];
    return this.#pending.touches(column, row) ? [this.#pending.set, column, row] : null;
  }

  #put(x: number, y: number, state: number, colour: number | null): void {
    checkWhole('x', x);
    checkWhole('y', y);
    const { universe, maxChunks } = this.#unflushed;
    const { size } = universe;
    if (!universe.wrap && !isOnPlane(x, y, size)) {
      if (state === 0) return;
      throw offPlane(x, y, size);
    }
    // Near the limit each cell is an edit of its own, so that the call which passes it is the one refused.
    const isNearLimit = state > 0 && universe.chunkCount + (this.#pending?.chunks ?? 0) >= maxChunks;
    const edit = (!isNearLimit && this.#pending) || new PendingCells(universe.format.kind);
    edit.put(wrap(x, size[0]), wrap(y, size[1]), state, colour);
    if (isNearLimit) this.#flushed.edit(edit);
    else this.#pending = edit;
  }

  #replay(generation: number): Replay {
    const replay = this.#flushed.seek(generation);
    replay.advance();
    return replay;
  }

  #distribute(distribution: NonNullable<LifeOptions['distribution']>, region: Box): void {
    for (const field of ['x', 'y', 'width', 'height'] as const) checkWhole(`region.${field}`, region[field]);
    if (region.width < 0 || region.height < 0) throw new RangeError('A region cannot have a negative size.');
    const { x: left, y: top, ...sides } = this.wrap ? region : clipToPlane(region, this.size);
    const width = Math.min(sides.width, this.size[0]);
    const height = Math.min(sides.height, this.size[1]);
    if (width * height > MOST_DISTRIBUTED_CELLS) {
      throw new Refusal(
        'too-large',
        `A distribution over ${grouped(width)} x ${grouped(height)} cells needs a region, ` +
          `{ x, y, width, height }, of at most ${grouped(MOST_DISTRIBUTED_CELLS)} cells.`,
      );
    }
    for (let y = top; y < top + height && width > 0; y++) {
      for (let x = left; x < left + width; x++) if (distribution(x, y, this)) this.set(x, y, true);
    }
  }
}
