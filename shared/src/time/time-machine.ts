import { deadlineIn } from '../algorithms/computation.ts';
import type { Edit } from '../cells/edit.ts';
import type { Summary, Verdict } from '../cells/summary.ts';
import type { Size } from '../cells/torus.ts';
import { Timeline, type TimelineOptions, type TimelineRecord } from '../engine/timeline.ts';
import { editsOf } from '../journal-batch.ts';
import type { Checkpoint, JournalEntry, Moment, RevertedEdit } from '../moment.ts';
import { type Clip, clipOf } from '../pictures/clip.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { type Fault, Refusal, toFault } from '../refusal.ts';
import { credited } from './credit.ts';
import { GraphedTimeline, LOOK_UP_MS } from './graphed-timeline.ts';
import { type Arrival, type Future, Journey, lastLanding, type Travel } from './journey.ts';
import { encodeTimeline } from './kept-timeline.ts';

/** All that a machine needs to start where another stood. */
export interface MachineRecord {
  /** The edits that follow its last checkpoint are the tail. */
  record: TimelineRecord;
  graph: PopulationGraph;
  /** The travels under way, which the new machine starts again. */
  travels?: [id: number, travel: Travel][];
}

/** Where the machine stands now. */
export interface MachineStatus extends Moment {
  start: number;
  rule: string;
  size: Size;
  wrap: boolean;
  verdict: Verdict | null;
  /** False while a verdict may be due but is not confirmed yet; advancing by 0 works on it. */
  settled: boolean;
  /** True while advancing by 0 would go on looking for a long period. */
  searching: boolean;
}

/** The computing that the search for a long period gets at a generation where the universe stands idle. */
const IDLE_SEARCH_MS = 3000;

/** How far a slice of work got: all the way, or a share of it. */
export type Progress = 'done' | number;

/**
 * A timeline, its future, and every way to move along them. It lives in a worker, so its calls take and give plain
 * data, and none takes much longer than its budget or one generation. Steps and edits change the present in place.
 * Any other move is a travel: `begin`, `work` until it is done, then `adopt` or `drop`.
 */
export class TimeMachine {
  protected present: GraphedTimeline;
  /** The limit on chunks for steps and travels. Stored edits are replayed even if it has been lowered since. */
  protected readonly maxChunks: number;
  private readonly journeys = new Map<number, Journey>();
  private searched = { generation: -1, ms: 0 };

  constructor(
    { record, graph, travels = [] }: MachineRecord,
    { maxChunks = Number.POSITIVE_INFINITY, ...options }: TimelineOptions,
  ) {
    this.maxChunks = maxChunks;
    this.present = new GraphedTimeline(Timeline.resume(record, options), graph, tailOf(record));
    for (const [id, travel] of travels) this.begin(id, travel);
  }

  status(): MachineStatus {
    const { generation, sequence, start, verdict, isSettled: settled, universe } = this.timeline;
    const { rule, size, wrap } = universe;
    return { generation, sequence, start, rule, size, wrap, verdict, settled, searching: this.isSearching };
  }

  summary(): Summary {
    return this.present.summary();
  }

  graph(): PopulationGraph {
    return this.present.graph();
  }

  checkpoint(): Checkpoint {
    return this.timeline.checkpoint();
  }

  /** Steps without the future's edits. Returns why it stopped short, if that was not the budget. */
  stepTo(generation: number, budgetMs: number): Fault | null {
    const deadline = performance.now() + budgetMs;
    try {
      if (generation === this.timeline.generation && this.isSearching) this.search(deadline);
      else this.present.advanceTo(generation, deadline, this.maxChunks, () => this.mayGoOn(deadline));
      return null;
    } catch (error) {
      return faultOf(error);
    }
  }

  /** An edit replaces the future. `entry` is the edit as the journal holds it. */
  edit(entry: Uint8Array, edit: Edit): void {
    this.present.edit(entry, edit);
    this.forgetFuture();
  }

  forgetFuture(): void {
    this.present.tail = [];
    this.present.populations.forgetFuture();
  }

  /** Replays from the checkpoint at which a new machine started. True once it has reached `generation`. */
  catchUp(generation: number, future: Future | null, budgetMs: number): boolean {
    return this.present.catchUp(
      generation,
      lastLanding(future),
      deadlineIn(budgetMs),
      Number.POSITIVE_INFINITY,
    );
  }

  begin(id: number, travel: Travel): void {
    this.journeys.set(id, new Journey(this.present, travel));
  }

  work(id: number, budgetMs: number): Progress {
    const journey = this.journey(id);
    return journey.advance(budgetMs, this.maxChunks) ? 'done' : journey.progress;
  }

  result(id: number): Arrival {
    return this.journey(id).result();
  }

  /** For a look at the past: the cells where the travel has arrived, and the edits from there up to `to`. */
  clip(id: number, to: number): Clip {
    const { replay } = this.journey(id);
    // It may have started again in this worker.
    replay.advance();
    return clipOf(this.timeline, replay, to);
  }

  /** Where the travel has arrived becomes the present. Every other travel ends. */
  adopt(id: number): void {
    const arrived = this.journey(id).release();
    this.dropAll();
    this.timeline.dispose();
    this.present = arrived;
  }

  drop(id: number): void {
    this.journeys.get(id)?.dispose();
    this.journeys.delete(id);
  }

  /** Makes an earlier checkpoint the start. */
  forget(base: Checkpoint): void {
    this.timeline.forget(base);
    this.dropAll();
    this.present.populations.keepFrom(this.timeline.start);
  }

  /** As `encodeTimeline` writes it. It ends at the present, or at an `end` in its past, or ahead with no edit on the way. */
  wholeTimeline(reverted: RevertedEdit[], end: Checkpoint = this.checkpoint()): Uint8Array {
    const { timeline } = this;
    const start = timeline.firstCheckpoint;
    const journal = timeline
      .entriesAfter(start.sequence)
      .filter(({ sequence }) => sequence <= end.sequence)
      .map((entry) => ({ ...entry, edit: credited(entry, timeline.universe.size) }));
    const { points, edits, scores, future } = this.graph();
    const isUpToEnd = (generation: number): boolean => generation <= end.generation;
    const graph = {
      points: [...points, ...(future?.points ?? [])].filter(([generation]) => isUpToEnd(generation)),
      edits: edits.filter(isUpToEnd),
      scores: scores?.filter(([generation]) => isUpToEnd(generation)),
    };
    return encodeTimeline({ start, end, journal, reverted, graph });
  }

  handOver(): MachineRecord {
    const travels = [...this.journeys].map(([id, { travel }]): [number, Travel] => [id, travel]);
    const record = this.timeline.record();
    return {
      record: { ...record, journal: [...record.journal, ...this.present.tail] },
      graph: this.graph(),
      travels,
    };
  }

  dispose(): void {
    this.dropAll();
    this.timeline.dispose();
  }

  protected get timeline(): Timeline {
    return this.present.timeline;
  }

  protected mayGoOn(deadline: number): boolean {
    return performance.now() < deadline;
  }

  private get isSearching(): boolean {
    const { timeline, searched } = this;
    const hasTimeLeft = searched.generation !== timeline.generation || searched.ms < IDLE_SEARCH_MS;
    return hasTimeLeft && timeline.isSettled && timeline.mayFindVerdict;
  }

  private search(deadline: number): void {
    const { timeline } = this;
    const began = performance.now();
    if (this.searched.generation !== timeline.generation)
      this.searched = { generation: timeline.generation, ms: 0 };
    do timeline.findVerdict(LOOK_UP_MS);
    while (timeline.mayFindVerdict && this.mayGoOn(deadline));
    this.searched.ms += performance.now() - began;
  }

  private dropAll(): void {
    for (const id of this.journeys.keys()) this.drop(id);
  }

  private journey(id: number): Journey {
    const journey = this.journeys.get(id);
    if (!journey) throw new Refusal('busy', 'The past changed while it was being read. Try again.');
    return journey;
  }
}

function tailOf({ checkpoints, batches = [], journal }: TimelineRecord): JournalEntry[] {
  const { sequence: last } = checkpoints[checkpoints.length - 1];
  const reaching = batches.filter(({ sequences }) => sequences[sequences.length - 1] > last);
  return [...reaching.flatMap(editsOf), ...journal].filter(({ sequence }) => sequence > last);
}

/** A refusal as plain data. Anything else is a bug, and is thrown on. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return toFault(error);
  throw error;
}
