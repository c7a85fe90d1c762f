import { type Edit, encodeEdit } from '@colife/shared/cells/edit.ts';
import type { UniverseState } from '@colife/shared/cells/universe-state.ts';
import { type Replay, Timeline } from '@colife/shared/engine/timeline.ts';
import { isSameMoment, type Moment } from '@colife/shared/moment.ts';
import { type LabelChange, relabelled } from '@colife/shared/pattern/labels.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { type Clip, clipOf } from '@colife/shared/pictures/clip.ts';
import type { Landing } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { idOf, withCredit } from '@colife/shared/time/credit.ts';
import { GraphedTimeline } from '@colife/shared/time/graphed-timeline.ts';
import { decodeTimeline, encodeTimeline } from '@colife/shared/time/kept-timeline.ts';
import { type LooseEdit, Rewrite, type RewriteRequest } from '@colife/shared/time/rewrite.ts';
import { privateMemory } from './private-memory.ts';

export const SLICE_MS = 16;

/** Of a credit, a private edit needs only the id. */
const UNCREDITED = { author: null, time: null, box: null, added: 0, removed: 0 };

/** Work that yields how far it is, from 0 to 1, after each slice. Dropped at any of those, it leaves all in order. */
export type Slices<Result = void> = Generator<number, Result, void>;

/** All beside the timeline itself. */
interface Extras {
  notes: PatternNotes;
  lastId: number;
  /** The next one to redo is last. */
  undone: LooseEdit[];
  /** What a rewind left, until an edit gives the timeline another future. */
  future: { end: number; edits: LooseEdit[] } | null;
}

/** This form is stored in browsers, and must stay readable. */
export interface SavedTimeline extends Extras {
  /** As `encodeTimeline` writes it. */
  bytes: Uint8Array;
}

/** One person's timeline, with undo across generations and the future that a rewind leaves. */
export class PrivateTimeline {
  private constructor(
    public present: GraphedTimeline,
    private readonly extras: Extras,
  ) {}

  static start(state: UniverseState | Uint8Array, notes?: PatternNotes): PrivateTimeline {
    const present = new GraphedTimeline(Timeline.start(state, privateMemory()), { points: [], edits: [] });
    notes ??= { name: null, author: null, comments: [] };
    return new PrivateTimeline(present, { notes, lastId: 0, undone: [], future: null });
  }

  static resume({ bytes, ...extras }: SavedTimeline): PrivateTimeline {
    const kept = decodeTimeline(bytes);
    if (!kept) throw new Refusal('damaged', 'The work that this browser kept is damaged.');
    const { start, end, journal, graph } = kept;
    const checkpoints = isSameMoment(start, end) ? [end] : [start, end];
    return new PrivateTimeline(
      new GraphedTimeline(Timeline.resume({ checkpoints, journal }, privateMemory()), graph),
      extras,
    );
  }

  get timeline(): Timeline {
    return this.present.timeline;
  }

  relabel(change: LabelChange): void {
    const { notes } = this.extras;
    this.extras.notes = {
      ...notes,
      labels: relabelled(notes.labels ?? [], change, this.timeline.universe.size),
    };
  }

  get notes(): PatternNotes {
    return this.extras.notes;
  }

  get futureEnd(): number | null {
    const end = this.extras.future?.end ?? 0;
    return end > this.timeline.generation ? end : null;
  }

  get canUndo(): boolean {
    return this.timeline.sequence > 0;
  }

  get canRedo(): boolean {
    return this.extras.undone.length > 0;
  }

  edit(edit: Edit): Landing {
    const id = this.extras.lastId + 1;
    this.present.edit(withCredit({ ...UNCREDITED, id }, encodeEdit(edit)), edit);
    Object.assign(this.extras, { lastId: id, undone: [] });
    this.forgetFuture();
    return { generation: this.timeline.generation, id };
  }

  *advanceTo(generation: number): Slices {
    const from = this.timeline.generation;
    for (;;) {
      this.present.advanceTo(generation, performance.now() + SLICE_MS);
      if (this.timeline.generation === generation) return;
      yield (this.timeline.generation - from) / (generation - from);
    }
  }

  rewindTo(generation: number): Slices {
    const { present, timeline, extras } = this;
    return this.withReplay(generation, (replay) => {
      const ahead = this.futureEnd === null ? null : extras.future;
      const edits = [...this.editsAfter(replay.sequence), ...(ahead?.edits ?? [])];
      extras.future = { end: ahead?.end ?? timeline.generation, edits };
      extras.undone = extras.undone.filter((edit) => edit.generation <= generation);
      present.populations.rewound(generation, present.graph());
      timeline.rewind(replay);
      present.populations.keepBetween(timeline.start, generation);
    });
  }

  /** Goes forward with the edits that a rewind took out. */
  *followFutureTo(generation: number): Slices {
    const { future } = this.extras;
    const putIn = future?.edits.filter((edit) => edit.generation <= generation) ?? [];
    if (!future || putIn.length === 0) return yield* this.advanceTo(generation);
    const from = this.endOfJournalAt(Math.min(this.timeline.generation, putIn[0].generation));
    yield* this.rewrite({ from, leaveOut: [], putIn, generation, keepsFuture: true });
    future.edits = future.edits.slice(putIn.length);
    this.extras.undone = [];
  }

  *undo(): Slices {
    const { generation, sequence } = this.timeline;
    const [last] = this.editsAfter(sequence - 1);
    const from = { generation: last.generation, sequence: sequence - 1 };
    yield* this.rewrite({ from, leaveOut: [last.id], putIn: [], generation });
    this.extras.undone.push(last);
    this.forgetFuture();
  }

  *redo(): Slices {
    const putIn = this.extras.undone.slice(-1);
    const from = this.endOfJournalAt(putIn[0].generation);
    yield* this.rewrite({ from, leaveOut: [], putIn, generation: this.timeline.generation });
    this.extras.undone.pop();
    this.forgetFuture();
  }

  /** As `encodeState` writes it. */
  *stateAt(generation: number): Slices<Uint8Array> {
    if (generation === this.timeline.generation) return this.timeline.checkpoint().state;
    return yield* this.withReplay(generation, (replay) => replay.checkpoint().state);
  }

  /** It begins at the present if `from` lies ahead. */
  clip(from: number, to: number): Slices<Clip> {
    return this.withReplay(Math.min(from, this.timeline.generation), (replay) =>
      clipOf(this.timeline, replay, to),
    );
  }

  save(): SavedTimeline {
    const { timeline } = this;
    const bytes = encodeTimeline({
      start: timeline.firstCheckpoint,
      end: timeline.checkpoint(),
      journal: timeline.entriesAfter(0),
      reverted: [],
      graph: this.present.graph(),
    });
    return { ...this.extras, bytes };
  }

  dispose(): void {
    this.timeline.dispose();
  }

  private *withReplay<Result>(generation: number, use: (replay: Replay) => Result): Slices<Result> {
    const { start, generation: now } = this.timeline;
    if (generation < start || generation > now) {
      const range = `${grouped(start)} to ${grouped(now)}`;
      throw new Refusal(
        'bad-request',
        `Generation ${grouped(generation)} is out of reach: the past runs from ${range}.`,
      );
    }
    const replay = this.timeline.seek(generation);
    try {
      while (!replay.advance(SLICE_MS)) yield replay.progress;
      return use(replay);
    } finally {
      replay.dispose();
    }
  }

  private *rewrite(request: RewriteRequest): Slices {
    const rewrite = new Rewrite(this.present, request);
    try {
      while (!rewrite.advance(SLICE_MS, Number.POSITIVE_INFINITY)) yield rewrite.progress;
      const rewritten = rewrite.release();
      this.dispose();
      this.present = rewritten;
    } finally {
      rewrite.dispose();
    }
  }

  private endOfJournalAt(generation: number): Moment {
    return { generation, sequence: this.timeline.sequence };
  }

  private editsAfter(sequence: number): LooseEdit[] {
    // Copies, as a view would drag its whole batch along into storage.
    return this.timeline
      .entriesAfter(sequence)
      .map((entry) => ({ id: idOf(entry), generation: entry.generation, edit: entry.edit.slice() }));
  }

  private forgetFuture(): void {
    this.extras.future = null;
    this.present.populations.forgetFuture();
  }
}
