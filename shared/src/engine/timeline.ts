import { type Algorithm, checkGenerations, type Watcher } from '../algorithms/algorithm.ts';
import { type Computation, deadlineIn, hasTime, workUntil } from '../algorithms/computation.ts';
import { Reservation } from '../algorithms/memory.ts';
import { type Opener, type OpenOptions, universeOpener } from '../algorithms/open-universe.ts';
import { damaged } from '../binary/byte-reader.ts';
import { type Edit, encodeEdit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import { peekState, type UniverseState } from '../cells/universe-state.ts';
import type { JournalBatch } from '../journal-batch.ts';
import type { Checkpoint, JournalEntry } from '../moment.ts';
import { grouped, Refusal } from '../refusal.ts';
import { type CheckpointOptions, Checkpoints } from './checkpoints.ts';
import { Endings, type EndingsRecord } from './endings.ts';
import { Journal } from './journal.ts';
import { LongSearch } from './long-search.ts';
import { Replay } from './replay.ts';
import type { VerdictOptions, VerdictSearch } from './verdict-search.ts';

export type { Checkpoint, JournalEntry, Replay };

export interface TimelineOptions extends Partial<VerdictOptions>, OpenOptions, CheckpointOptions {}

/** The lists are oldest first. The timeline goes on using their bytes: copy them, never transfer. */
export interface TimelineRecord {
  checkpoints: Checkpoint[];
  /** The edits that precede those of `journal`. */
  batches?: JournalBatch[];
  journal: JournalEntry[];
  /** Without it, a cycle that began before the last checkpoint is noticed up to one period late. */
  endings?: EndingsRecord;
}

const PROMPT_GENERATIONS = 2 ** 20;
/** Enough for a period of 4,096 is kept however short memory is. */
const LEAST_ENDINGS_BYTES = 256 * 1024;

/**
 * The work between checkpoints, so that they cost a few per cent. A large universe pays a little more,
 * since this is also the most that its first step back has to wait for.
 */
function checkpointSpacing(captureWork: number): number {
  return 65_536 + Math.min(64 * captureWork, 2 ** 21 + 16 * captureWork);
}

/** A universe with a past and an ending. */
export class Timeline {
  /** The most chunks that may have life in them, for a call that gives no limit of its own. */
  readonly maxChunks: number;
  private readonly endings: Endings;
  private readonly endingsMemory: Reservation;
  /** Opened when first needed, so that a run of edits opens only one. */
  private openSearch: VerdictSearch | null = null;
  /** The exact comparison of a possible repeat, while a budget has interrupted it. */
  private confirmation: Computation | null = null;
  private openLongSearch: LongSearch | null = null;
  private workAtCheckpoint: number;

  private constructor(
    private present: Algorithm,
    private readonly checkpoints: Checkpoints,
    endings: EndingsRecord,
    private readonly options: TimelineOptions,
    private readonly open: Opener,
  ) {
    const {
      maxChunks = Number.POSITIVE_INFINITY,
      promptGenerations = PROMPT_GENERATIONS,
      weakenHash,
    } = options;
    this.maxChunks = maxChunks;
    this.endings = new Endings(endings, { promptGenerations, weakenHash });
    this.endingsMemory = new Reservation(options.memory);
    this.workAtCheckpoint = present.work;
  }

  static start(state: UniverseState | Uint8Array, options: TimelineOptions = {}): Timeline {
    const open = universeOpener(options);
    const universe = open(state, options.maxChunks);
    const { verdict } = state instanceof Uint8Array ? peekState(state) : state;
    const { generation } = universe;
    const checkpoint = { generation, sequence: 0, state: universe.encode(verdict) };
    const kept = new Checkpoints([checkpoint], new Journal(0), options);
    return new Timeline(universe, kept, storedEndings([checkpoint]), options, open);
  }

  /** Stands at the last checkpoint. What was once within `maxChunks` is never refused for that. */
  static resume(record: TimelineRecord, options: TimelineOptions = {}): Timeline {
    const { checkpoints, endings = storedEndings(checkpoints) } = record;
    const first = checkpoints[0];
    const last = checkpoints[checkpoints.length - 1];
    const journal = new Journal(first.sequence, record.batches, record.journal).slice(
      first.sequence,
      last.sequence,
    );
    if (journal.last !== last.sequence || !journal.isWhole) throw damaged('the journal has a gap');
    const open = universeOpener(options);
    const universe = open(last.state);
    const kept = new Checkpoints([...checkpoints], journal, options);
    kept.thin();
    return new Timeline(universe, kept, endings, options, open);
  }

  /** Another object after a rewind. */
  get universe(): Algorithm {
    return this.present;
  }

  get generation(): number {
    return this.present.generation;
  }

  /** The earliest generation that can be reached. */
  get start(): number {
    return this.checkpoints.start.generation;
  }

  /** The number of the latest edit. */
  get sequence(): number {
    return this.checkpoints.sequence;
  }

  /** The generation of the latest edit, or the start if there is none. */
  get lastEditGeneration(): number {
    return this.checkpoints.journal.at(this.sequence)?.generation ?? this.start;
  }

  get verdict(): Verdict | null {
    const verdict = this.search.verdictAt(this.generation);
    return verdict && { ...verdict };
  }

  /** False while a verdict may be due but a budget has kept it from being confirmed: `advance(0)` goes on. */
  get isSettled(): boolean {
    return this.search.isSettled(this.generation);
  }

  /**
   * Returns how many generations were done: all of them, or what fits the budget. To be heard on the way, a caller
   * gives a `stride` after which the call ends, and still asks for all that remain: that decides the algorithm.
   */
  advance(
    generations: number,
    budgetMs: number = Number.POSITIVE_INFINITY,
    stride = generations,
    maxChunks = this.maxChunks,
  ): number {
    const { present, search } = this;
    const from = present.generation;
    checkGenerations(from, generations);
    const [target, stop] = [from + generations, from + Math.min(stride, generations)];
    const deadline = deadlineIn(budgetMs);
    const began = search.unseen || generations > 1 ? performance.now() : 0;
    const way = present.advanceTo(target, { ...this.watcher(search, stop), maxChunks });
    do {
      way.next();
      this.settle(deadline, present.generation === target);
    } while (present.generation < stop && hasTime(deadline));
    if (search.verdict) this.dropLongSearch();
    else if (present.generation === target && (search.unseen?.last ?? from) > from && !this.confirmation)
      this.longSearch.afterJump(began && performance.now() - began, deadline);
    return present.generation - from;
  }

  /** Whether `findVerdict` has anything left to do. */
  get mayFindVerdict(): boolean {
    return !this.isSettled || this.longSearch.isOpen;
  }

  /** Goes on with the search for a verdict, also for a period longer than a step waits for. */
  findVerdict(budgetMs: number): void {
    const deadline = deadlineIn(budgetMs);
    this.settle(deadline, true);
    while (!this.confirmation && this.longSearch.isOpen) {
      this.longSearch.workUntil(deadline);
      if (!hasTime(deadline)) return;
    }
  }

  /** Throws the refusal that `edit` would, and reserves the memory that it needs. */
  check(edit: Edit, encodedBytes: number, maxChunks = this.maxChunks): void {
    this.present.check(edit, maxChunks);
    this.checkpoints.reserveEdit(encodedBytes);
  }

  /** The journal keeps `bytes`, which must decode to the edit. */
  edit(edit: Edit, bytes: Uint8Array = encodeEdit(edit), maxChunks = this.maxChunks): JournalEntry {
    const { generation } = this;
    this.present.apply(edit, maxChunks);
    this.endStretch();
    const entry = { sequence: this.sequence + 1, generation, edit: bytes };
    this.checkpoints.addEdit(entry);
    this.checkpointIfDue();
    return entry;
  }

  get firstCheckpoint(): Checkpoint {
    return this.checkpoints.list[0];
  }

  entriesAfter(sequence: number): JournalEntry[] {
    const { journal } = this.checkpoints;
    return Array.from(
      { length: this.sequence - sequence },
      (_, index) => journal.at(sequence + 1 + index) ?? [],
    ).flat();
  }

  /** Of the present. */
  checkpoint(): Checkpoint {
    const { generation, sequence, verdict } = this;
    return { generation, sequence, state: this.present.encode(verdict) };
  }

  /** Everything, for `resume`. */
  record(): TimelineRecord {
    const present = this.checkpoint();
    const earlier = this.checkpoints.list.filter(
      ({ generation, sequence }) => generation < present.generation || sequence < present.sequence,
    );
    return {
      checkpoints: [...earlier, present],
      ...this.checkpoints.journal.parts,
      endings: this.endings.record(),
    };
  }

  /** Starts to compute an earlier generation, by default with all the edits made at it. The timeline may go on meanwhile. */
  seek(generation: number, sequence?: number): Replay {
    if (!Number.isInteger(generation) || generation < this.start || generation > this.generation) {
      const range = `${grouped(this.start)} to ${grouped(this.generation)}`;
      throw new RangeError(`Generation ${generation} is out of reach: the past runs from ${range}.`);
    }
    const target = sequence === undefined ? this.checkpoints.momentOf(generation) : { generation, sequence };
    return new Replay(this.checkpoints, target, (moment) => this.endings.verdictAt(moment), this.open);
  }

  /** Makes a finished replay the present, and drops the edits made after it. */
  rewind(replay: Replay): void {
    const universe = this.takeOver(replay);
    this.endStretch();
    this.endings.drop(replay.sequence + 1, this.sequence);
    this.checkpoints.dropAfter(replay);
    this.present.dispose();
    this.present = universe;
    this.workAtCheckpoint = universe.work;
  }

  /** An independent timeline whose present is a finished replay, and whose past is this one's. */
  branch(replay: Replay): Timeline {
    return new Timeline(
      this.takeOver(replay),
      this.checkpoints.upTo(replay),
      this.endings.recordUpTo(replay),
      this.options,
      this.open,
    );
  }

  /** Makes an earlier checkpoint of this timeline its start. */
  forget(base: Checkpoint): void {
    const { start } = this.checkpoints;
    if (base.generation > this.generation || base.sequence > this.sequence) {
      throw new RangeError('The new start does not lie in the past.');
    }
    if (base.generation < start.generation || base.sequence < start.sequence) return;
    this.dropConfirmation();
    this.dropLongSearch();
    if (base.sequence === this.sequence) this.endStretch();
    this.checkpoints.dropBefore(base);
    this.endings.drop(start.sequence, base.sequence - 1);
  }

  /** Gives back the memory of HashLife's tables, for a timeline that stands idle. */
  trim(): void {
    this.dropConfirmation();
    this.dropLongSearch();
    this.present.trim();
  }

  dispose(): void {
    this.dropConfirmation();
    this.dropLongSearch();
    this.present.dispose();
    this.checkpoints.dispose();
    this.endingsMemory.set(0);
  }

  private get search(): VerdictSearch {
    this.openSearch ??= this.endings.open(
      this.present,
      this.checkpoints.journal.at(this.sequence) ?? this.checkpoints.start,
    );
    return this.openSearch;
  }

  private get longSearch(): LongSearch {
    this.openLongSearch ??= new LongSearch(this.search, this);
    return this.openLongSearch;
  }

  private watcher(search: VerdictSearch, stop: number): Watcher {
    const { present } = this;
    let wasAlive = !present.isEmpty;
    return {
      period: () => search.verdictAt(present.generation)?.period ?? 0,
      // An unfinished confirmation gets the budget, so that it cannot fall ever further behind.
      nextStop: () => (this.confirmation ? present.generation + 1 : stop),
      saw: (hashes, from) => {
        const { generation } = present;
        search.observe(hashes, generation);
        if (!this.confirmation) search.log.clearThrough(present.lastGrowth);
        if (present.isEmpty && (wasAlive || !this.confirmation)) {
          search.observeEmpty(generation, wasAlive && generation - from === hashes.length);
          wasAlive = false;
        }
        this.reserveEndings();
        this.checkpointIfDue();
      },
    };
  }

  /** A verdict that there is no memory to confirm waits for the next repeat; the game goes on meanwhile. */
  private settle(deadline: number, hasArrived: boolean): void {
    try {
      while (this.confirmation || !this.search.isSettled(this.generation, hasArrived)) {
        this.confirmation ??= this.search.settle(this, hasArrived);
        if (!workUntil(this.confirmation, deadline)) return;
        this.confirmation = null;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.endings.forgetHashes(this.present);
    }
    this.dropConfirmation();
  }

  private reserveEndings(): void {
    const { endings, endingsMemory } = this;
    if (!endingsMemory.budget) return;
    if (endings.bytes > LEAST_ENDINGS_BYTES && !endingsMemory.growIfSpare(endings.bytes)) {
      this.dropConfirmation();
      endings.forgetHashes(this.present);
    }
    endingsMemory.set(endings.bytes);
  }

  private dropConfirmation(): void {
    this.confirmation?.return();
    this.confirmation = null;
  }

  private dropLongSearch(): void {
    this.openLongSearch?.drop();
    this.openLongSearch = null;
  }

  private endStretch(): void {
    this.dropConfirmation();
    this.dropLongSearch();
    this.endings.close(this.generation);
    this.openSearch = null;
  }

  private takeOver(replay: Replay): Algorithm {
    if (!replay.belongsTo(this.checkpoints) || replay.generation > this.generation) {
      throw new RangeError('The replay is no longer part of this timeline.');
    }
    return replay.release();
  }

  private checkpointIfDue(): void {
    const { work, captureWork } = this.present;
    if (work - this.workAtCheckpoint < checkpointSpacing(captureWork)) return;
    this.workAtCheckpoint = work;
    this.checkpoints.offer(this.present, () => this.checkpoint());
  }
}

function storedEndings(checkpoints: Checkpoint[]): EndingsRecord {
  const verdicts = checkpoints.flatMap(({ sequence, state }): EndingsRecord['verdicts'] => {
    const { verdict } = peekState(state);
    return verdict ? [[sequence, verdict]] : [];
  });
  return { watchedFrom: checkpoints[checkpoints.length - 1].generation, verdicts, searches: [] };
}
