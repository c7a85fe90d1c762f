import {
  type Algorithm,
  type AlgorithmOptions,
  checkGenerations,
  MAX_CHUNKS,
  type Watcher,
} from '../algorithms/algorithm.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { deadlineIn, hasTime, type Task, workUntil } from '../algorithms/task.ts';
import { damaged } from '../binary/byte-reader.ts';
import { type Edit, encodeEdit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import { peekState, type UniverseState } from '../cells/universe-state.ts';
import type { Checkpoint, JournalEntry } from '../moment.ts';
import { grouped } from '../refusal.ts';
import { Endings, type EndingsRecord } from './endings.ts';
import { HISTORY_BYTES, History } from './history.ts';
import { Replay } from './replay.ts';
import { blankSearch, type VerdictOptions, type VerdictSearch } from './verdict-search.ts';

export type { Checkpoint, JournalEntry, Replay };

export interface TimelineOptions extends Partial<VerdictOptions>, AlgorithmOptions {
  /** The budget for checkpoints. The first and the latest are kept whatever their size. */
  historyBytes?: number;
}

/** Both lists are oldest first. The timeline goes on using their bytes: copy them, never transfer. */
export interface TimelineRecord {
  checkpoints: Checkpoint[];
  journal: JournalEntry[];
  /** Without it, a cycle that began before the last checkpoint is noticed up to one period late. */
  endings?: EndingsRecord;
}

const PROMPT_GENERATIONS = 2 ** 20;

/**
 * The work between checkpoints, so that they cost a few per cent. A large universe pays a little more,
 * since this is also the most that its first step back has to wait for.
 */
function checkpointSpacing(captureWork: number): number {
  return 65_536 + Math.min(64 * captureWork, 2 ** 21 + 16 * captureWork);
}

/** A universe with a past and an ending. */
export class Timeline {
  private readonly endings: Endings;
  /** Opened when first needed, so that a run of edits opens only one. */
  private openSearch: VerdictSearch | null = null;
  /** The search for a verdict, while a budget has interrupted it. */
  private inquiry: Task | null = null;
  private workAtCheckpoint: number;

  private constructor(
    private present: Algorithm,
    private readonly history: History,
    endings: EndingsRecord,
    private readonly options: TimelineOptions,
  ) {
    const { maxChunks = MAX_CHUNKS, promptGenerations = PROMPT_GENERATIONS, weakenHash } = options;
    present.maxChunks = maxChunks;
    this.endings = new Endings(endings, { promptGenerations, weakenHash });
    this.workAtCheckpoint = present.work;
  }

  static start(state: UniverseState | Uint8Array, options: TimelineOptions = {}): Timeline {
    const universe = openUniverse(state, options);
    const { verdict } = state instanceof Uint8Array ? peekState(state) : state;
    const { generation } = universe;
    const checkpoint = { generation, sequence: 0, state: universe.encode(verdict) };
    const history = new History([checkpoint], [], options.historyBytes ?? HISTORY_BYTES);
    const searches = verdict ? [{ ...blankSearch(0, generation, generation), verdict }] : [];
    return new Timeline(universe, history, { watchedFrom: generation, searches }, options);
  }

  /** Stands at the last checkpoint. What was once within `maxChunks` is never refused. */
  static resume({ checkpoints, journal, endings }: TimelineRecord, options: TimelineOptions = {}): Timeline {
    const first = checkpoints[0];
    const last = checkpoints[checkpoints.length - 1];
    const entries = journal.filter(({ sequence }) => sequence > first.sequence && sequence <= last.sequence);
    if (entries.length !== last.sequence - first.sequence) throw damaged('the journal has a gap');
    const history = new History([...checkpoints], entries, options.historyBytes ?? HISTORY_BYTES);
    const known = endings ?? { watchedFrom: last.generation, searches: storedVerdicts(checkpoints) };
    history.thin();
    return new Timeline(openUniverse(last.state), history, known, options);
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
    return this.history.start.generation;
  }

  /** The number of the latest edit. */
  get sequence(): number {
    return this.history.sequence;
  }

  get verdict(): Verdict | null {
    const verdict = this.search.verdictAt(this.generation);
    return verdict && { ...verdict };
  }

  /** False while a verdict may be due but a budget has kept it from being confirmed: `advance(0)` goes on. */
  get isSettled(): boolean {
    return this.search.isSettled(this.generation);
  }

  get maxChunks(): number {
    return this.present.maxChunks;
  }

  set maxChunks(limit: number) {
    this.present.maxChunks = limit;
  }

  /** Returns how many generations were done: all of them, or what fits the budget. */
  advance(generations: number, budgetMs: number = Number.POSITIVE_INFINITY): number {
    const { present, search } = this;
    const from = present.generation;
    checkGenerations(from, generations);
    const target = from + generations;
    const deadline = deadlineIn(budgetMs);
    const way = present.advanceTo(target, this.watcher(search));
    do {
      way.next();
      this.settle(deadline);
    } while (present.generation < target && hasTime(deadline));
    return present.generation - from;
  }

  edit(edit: Edit): JournalEntry {
    const { generation } = this;
    const bytes = encodeEdit(edit);
    this.present.apply(edit);
    this.endStretch();
    const entry = { sequence: this.sequence + 1, generation, edit: bytes };
    this.history.journal.push(entry);
    this.checkpointIfDue();
    return entry;
  }

  /** Of the present. */
  checkpoint(): Checkpoint {
    const { generation, sequence, verdict } = this;
    return { generation, sequence, state: this.present.encode(verdict) };
  }

  /** Everything, for `resume`. */
  record(): TimelineRecord {
    const present = this.checkpoint();
    const earlier = this.history.checkpoints.filter(
      ({ generation, sequence }) => generation < present.generation || sequence < present.sequence,
    );
    return {
      checkpoints: [...earlier, present],
      journal: [...this.history.journal],
      endings: this.endings.record(),
    };
  }

  /** Starts to compute an earlier generation. The timeline may go on meanwhile. */
  seek(generation: number): Replay {
    if (!Number.isInteger(generation) || generation < this.start || generation > this.generation) {
      const range = `${grouped(this.start)} to ${grouped(this.generation)}`;
      throw new RangeError(`Generation ${generation} is out of reach: the past runs from ${range}.`);
    }
    return new Replay(this.history, this.history.momentOf(generation), (moment) =>
      this.endings.verdictAt(moment),
    );
  }

  /** Makes a finished replay the present, and drops the edits made after it. */
  rewind(replay: Replay): void {
    const universe = this.takeOver(replay);
    this.endStretch();
    this.endings.drop(replay.sequence + 1, this.sequence);
    this.history.dropAfter(replay);
    this.present.dispose();
    this.present = universe;
    this.workAtCheckpoint = universe.work;
  }

  /** An independent timeline whose present is a finished replay, and whose past is this one's. */
  branch(replay: Replay): Timeline {
    const options = { ...this.options, maxChunks: this.maxChunks };
    return new Timeline(
      this.takeOver(replay),
      this.history.upTo(replay),
      this.endings.recordUpTo(replay),
      options,
    );
  }

  /** Makes an earlier checkpoint of this timeline its start. */
  forget(base: Checkpoint): void {
    const { start } = this.history;
    if (base.generation > this.generation || base.sequence > this.sequence) {
      throw new RangeError('The new start does not lie in the past.');
    }
    if (base.generation < start.generation || base.sequence < start.sequence) return;
    this.dropInquiry();
    if (base.sequence === this.sequence) this.endStretch();
    this.history.dropBefore(base);
    this.endings.drop(start.sequence, base.sequence - 1);
  }

  dispose(): void {
    this.dropInquiry();
    this.present.dispose();
  }

  private get search(): VerdictSearch {
    this.openSearch ??= this.endings.open(
      this.present,
      this.history.entry(this.sequence) ?? this.history.start,
    );
    return this.openSearch;
  }

  private watcher(search: VerdictSearch): Watcher {
    const { present } = this;
    let wasAlive = !present.isEmpty;
    return {
      period: () => search.verdictAt(present.generation)?.period ?? 0,
      // An unfinished inquiry gets the budget, so that it cannot fall ever further behind.
      nextStop: () => (this.inquiry ? present.generation + 1 : Number.POSITIVE_INFINITY),
      saw: (hashes, from) => {
        const { generation } = present;
        search.observe(hashes, generation);
        if (!this.inquiry) search.log.clearThrough(present.lastGrowth);
        if (wasAlive && present.isEmpty) {
          search.observeEmpty(generation, generation - from === hashes.length);
          wasAlive = false;
        }
        this.checkpointIfDue();
      },
    };
  }

  private settle(deadline: number): void {
    while (!this.isSettled) {
      this.inquiry ??= this.search.settle(this);
      if (!workUntil(this.inquiry, deadline)) return;
      this.inquiry = null;
    }
    this.dropInquiry();
  }

  private dropInquiry(): void {
    this.inquiry?.return();
    this.inquiry = null;
  }

  private endStretch(): void {
    this.dropInquiry();
    if (this.openSearch) this.endings.close(this.openSearch, this.generation);
    this.openSearch = null;
  }

  private takeOver(replay: Replay): Algorithm {
    if (!replay.belongsTo(this.history) || replay.generation > this.generation) {
      throw new RangeError('The replay is no longer part of this timeline.');
    }
    const universe = replay.release();
    universe.maxChunks = this.maxChunks;
    return universe;
  }

  private checkpointIfDue(): void {
    const { work, captureWork } = this.present;
    if (work - this.workAtCheckpoint < checkpointSpacing(captureWork)) return;
    this.workAtCheckpoint = work;
    this.history.add(this.checkpoint());
  }
}

function storedVerdicts(checkpoints: Checkpoint[]): EndingsRecord['searches'] {
  return checkpoints.flatMap(({ sequence, state }) => {
    const { verdict } = peekState(state);
    return verdict ? [{ ...blankSearch(sequence, verdict.since, verdict.since), verdict }] : [];
  });
}
