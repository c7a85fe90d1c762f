import { Reservation } from '@colife/shared/algorithms/memory.ts';
import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { decodeEdit, type Edit, encodeEdit, withoutCredit } from '@colife/shared/cells/edit.ts';
import { writeCells } from '@colife/shared/cells/plane-codec.ts';
import type { Summary, Verdict } from '@colife/shared/cells/summary.ts';
import type { Box, Size } from '@colife/shared/cells/torus.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import {
  type Checkpoint,
  type JournalEntry,
  type Replay,
  Timeline,
  type TimelineRecord,
} from '@colife/shared/engine/timeline.ts';
import type { RevertedEdit } from '@colife/shared/moment.ts';
import { type Clip, clipOf } from '@colife/shared/pictures/clip.ts';
import { readThumbnailTiles, type ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { credited, placeOf, withCredit } from '@colife/shared/time/credit.ts';
import { GraphedTimeline, LOOK_UP_MS } from '@colife/shared/time/graphed-timeline.ts';
import { encodeTimeline } from '@colife/shared/time/kept-timeline.ts';
import { Rewrite, type RewriteRequest, type Rewritten } from '@colife/shared/time/rewrite.ts';
import { FrameMaker } from '../feed/frame-maker.ts';
import type { FrameBatch, FrameQuery } from '../feed/frame-source.ts';
import type { RecentEditsRecord } from '../feed/recent-edits.ts';
import type { MemoryAccount } from '../memory/account.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';
import { LimitCheck } from './edit-limits.ts';
import { ChangeCounter, type EditRequest, resolveEdit } from './edit-request.ts';
import { BYTES_OF_ANY_ROOM, INDEX_BYTES_AN_EDIT } from './room-memory.ts';

/** All that a worker needs to take over a universe. */
export interface Handover {
  record: TimelineRecord;
  graph: PopulationGraph;
  /** Edits that are being stored. */
  prepared?: Uint8Array[];
  rewrite?: RewriteRequest;
  /** The targets of open replays, which start again. */
  seeks?: [id: number, generation: number][];
  /** Without these, a whole crowd of mirrors would be sent the universe again at once. */
  recentEdits?: RecentEditsRecord;
  /** Above every state number that this room's viewers hold. */
  stateNumber: number;
}

export interface HostingOptions {
  historyBytes: number;
  memory: MemoryAccount;
  /** In shared memory. While it is above 0, slices end early. */
  editsWaiting: Int32Array;
}

export interface PreparedEntry extends JournalEntry {
  /** What it takes from its author's budget. */
  cost: number;
}

export interface EngineStatus {
  generation: number;
  /** Of the last edit. */
  sequence: number;
  start: number;
  population: number;
  chunkCount: number;
  /** Those that are held one by one: none, in a tree. */
  listedChunks: number;
  rule: string;
  size: Size;
  wrap: boolean;
  verdict: Verdict | null;
  /** False while a verdict may be due but is not confirmed yet; advancing by 0 works on it. */
  settled: boolean;
  stateNumber: number;
}

/** What comes back with a step, so that nobody has to ask for it. */
export interface Report {
  summary: Summary;
  frames: FrameBatch;
}

export interface Advanced {
  /** Why it stopped short, if that was not the budget. */
  fault: Fault | null;
  /** Only if it was asked for, and every generation was done. */
  report?: Report;
}

export interface SeekProgress {
  arrived: boolean;
  progress: number;
  sequence: number;
}

/** What was stored is replayed even if the limits have been lowered since. */
const UNLIMITED = Number.POSITIVE_INFINITY;

/** One room's timeline inside a worker. No call takes much longer than its budget or one generation. */
export class HostedUniverse {
  private present: GraphedTimeline;
  private readonly frameMaker: FrameMaker;
  private readonly replays = new Map<number, Replay>();
  private prepared: { entry: Uint8Array; edit: Edit }[];
  private openRewrite: Rewrite | null = null;
  /** Held all the time for the copies that storing the universe makes, so that it can always be stored. */
  private readonly storingMemory: Reservation;
  private readonly otherMemory: Reservation;

  constructor(
    handover: Handover,
    private readonly options: HostingOptions,
  ) {
    const { historyBytes, memory } = options;
    this.storingMemory = new Reservation(memory);
    this.otherMemory = new Reservation(memory);
    const timeline = Timeline.resume(handover.record, {
      historyBytes,
      memory,
      cacheBytes: memory.cacheBytes,
    });
    this.present = new GraphedTimeline(timeline, handover.graph);
    try {
      this.reserveForStoring();
    } catch (error) {
      this.timeline.dispose();
      throw error;
    }
    this.frameMaker = new FrameMaker(handover.stateNumber, handover.recentEdits);
    this.prepared = (handover.prepared ?? []).map((entry) => ({ entry, edit: decodeEdit(entry) }));
    for (const [id, generation] of handover.seeks ?? []) this.startSeek(id, generation);
    if (handover.rewrite) this.startRewrite(handover.rewrite);
    this.countOtherMemory();
  }

  status(): EngineStatus {
    const { generation, sequence, start, verdict, isSettled: settled, universe } = this.timeline;
    const { population, chunkCount, listedChunks, rule, size, wrap } = universe;
    const stateNumber = this.frameMaker.stateNumber;
    return {
      generation,
      sequence,
      start,
      population,
      chunkCount,
      listedChunks,
      rule,
      size,
      wrap,
      verdict,
      settled,
      stateNumber,
    };
  }

  summary(): Summary {
    return this.present.summary();
  }

  advance(generations: number, budgetMs: number, maxChunks: number, query?: FrameQuery): Advanced {
    const target = this.timeline.generation + generations;
    const fault = this.compute(generations, budgetMs, maxChunks);
    return { fault, report: query && this.timeline.generation === target ? this.report(query) : undefined };
  }

  /** Applies the stored edits that follow the sequence `after`. A call that is repeated skips those applied. */
  replayEdits(edits: Uint8Array[], after: number): void {
    for (const entry of edits.slice(this.timeline.sequence - after)) this.apply(entry, decodeEdit(entry));
  }

  /** Changes nothing, but gives each request's journal entry or the reason why it is refused. */
  prepare(
    requests: EditRequest[],
    maxChunks: number,
    firstId: number,
    time: number,
  ): (PreparedEntry | Fault)[] {
    const { timeline } = this;
    let allowance = maxChunks;
    this.prepared = [];
    const changes = new ChangeCounter(timeline.universe);
    const limits = new LimitCheck(timeline.universe.size);
    return requests.map((request) => {
      try {
        const edit = resolveEdit(request, timeline.universe);
        timeline.maxChunks = Math.max(allowance, timeline.universe.chunkCount);
        const bytes = encodeEdit(edit);
        const chunks = edit.kind === 'cells' ? edit.set.occupied().count : 0;
        if (chunks > 0) this.reserveForStoring();
        timeline.check(edit, bytes.length);
        const cost = limits.check(request, edit);
        allowance -= chunks;
        const credit = {
          id: firstId + this.prepared.length,
          time,
          author: request.author,
          ...changes.count(edit),
        };
        const entry = withCredit({ ...credit, ...placeOf(edit, timeline.universe.size) }, bytes);
        const sequence = timeline.sequence + this.prepared.push({ entry, edit });
        return { sequence, generation: timeline.generation, edit: entry, cost };
      } catch (error) {
        return faultOf(error);
      }
    });
  }

  /** Applies what the last `prepare` accepted, now that it is stored. */
  applyPrepared(query: FrameQuery): FrameBatch {
    this.present.populations.forgetFuture();
    for (const { entry, edit } of this.prepared.splice(0)) this.apply(entry, edit);
    return this.frames(query);
  }

  frames(query: FrameQuery): FrameBatch {
    const frames = this.frameMaker.make(this.timeline, query);
    this.countOtherMemory();
    return frames;
  }

  read(box: Box): Uint8Array {
    const writer = new ByteWriter();
    writeCells(writer, this.timeline.universe.cellsIn(box, LIMITS.chunksPerRead));
    return writer.finish();
  }

  graph(): PopulationGraph {
    return this.present.graph();
  }

  thumbnailTiles(): ThumbnailTiles {
    return readThumbnailTiles(this.timeline.universe);
  }

  checkpoint(): Checkpoint {
    return this.timeline.checkpoint();
  }

  startSeek(id: number, generation: number): void {
    this.timeline.maxChunks = UNLIMITED;
    this.replays.set(id, this.timeline.seek(generation));
  }

  seek(id: number, budgetMs: number): SeekProgress {
    const replay = this.replay(id);
    const deadline = performance.now() + budgetMs;
    let arrived = replay.advance(Math.min(budgetMs, LOOK_UP_MS));
    while (!arrived && this.mayGoOn(deadline)) arrived = replay.advance(LOOK_UP_MS);
    return { arrived, progress: replay.progress, sequence: replay.sequence };
  }

  seekResult(id: number): Checkpoint {
    return this.arrived(id).checkpoint();
  }

  clip(id: number, to: number): Clip {
    return clipOf(this.timeline, this.arrived(id), to);
  }

  endSeek(id: number): void {
    this.replays.get(id)?.dispose();
    this.replays.delete(id);
  }

  rewind(id: number, query: FrameQuery): FrameBatch {
    const { timeline } = this;
    const replay = this.arrived(id);
    this.present.populations.rewound(replay.generation, this.graph());
    timeline.rewind(replay);
    this.replays.delete(id);
    this.pastChanged();
    this.frameMaker.rewound();
    return this.frames(query);
  }

  startRewrite(request: RewriteRequest): void {
    this.timeline.maxChunks = UNLIMITED;
    this.openRewrite = new Rewrite(this.present, request);
  }

  /** How far it has got, from 0 to 1. */
  rewrite(budgetMs: number, maxChunks: number): 'done' | number {
    const rewrite = this.rewriteUnderWay;
    return rewrite.advance(budgetMs, maxChunks) ? 'done' : rewrite.progress;
  }

  rewritten(): Rewritten {
    return this.rewriteUnderWay.result();
  }

  adoptRewrite(query: FrameQuery): FrameBatch {
    const rewritten = this.rewriteUnderWay.release();
    this.dispose();
    this.present = rewritten;
    this.reserveForStoring();
    this.frameMaker.rewound();
    return this.frames(query);
  }

  endRewrite(): void {
    this.openRewrite?.dispose();
    this.openRewrite = null;
  }

  /** As an automatic snapshot holds it. It ends at the present, or at an `end` in its past or its future. */
  wholeTimeline(reverted: RevertedEdit[], end?: Checkpoint): Uint8Array {
    const { timeline } = this;
    const start = timeline.firstCheckpoint;
    const journal = timeline
      .entriesAfter(start.sequence)
      .filter(({ sequence }) => !end || sequence <= end.sequence)
      .map((entry) => ({ ...entry, edit: credited(entry, timeline.universe.size) }));
    const { points, edits, scores, future } = this.graph();
    const isUpToEnd = (generation: number): boolean => generation <= (end ?? timeline).generation;
    const graph = {
      points: [...points, ...(future?.points ?? [])].filter(([generation]) => isUpToEnd(generation)),
      edits: edits.filter(isUpToEnd),
      scores: scores?.filter(([generation]) => isUpToEnd(generation)),
    };
    return encodeTimeline({ start, end: end ?? timeline.checkpoint(), journal, reverted, graph });
  }

  populationOf(state: Uint8Array): number {
    return decodeState(state).cells.population();
  }

  forget(base: Checkpoint): void {
    this.timeline.forget(base);
    this.pastChanged();
  }

  trim(): void {
    this.timeline.trim();
  }

  handOver(): Handover {
    return {
      record: this.timeline.record(),
      graph: this.graph(),
      rewrite: this.openRewrite?.request,
      prepared: this.prepared.map(({ entry }) => entry),
      seeks: [...this.replays].map(([id, { generation }]) => [id, generation]),
      recentEdits: this.frameMaker.recentEdits,
      stateNumber: this.frameMaker.stateNumber + 1,
    };
  }

  dispose(): void {
    for (const id of this.replays.keys()) this.endSeek(id);
    this.endRewrite();
    this.timeline.dispose();
    this.storingMemory.set(0);
    this.otherMemory.set(0);
  }

  private get timeline(): Timeline {
    return this.present.timeline;
  }

  private get rewriteUnderWay(): Rewrite {
    if (!this.openRewrite) throw new Error('No rewrite is under way.');
    return this.openRewrite;
  }

  private compute(generations: number, budgetMs: number, maxChunks: number): Fault | null {
    const { timeline } = this;
    const target = timeline.generation + generations;
    if (!Number.isSafeInteger(target))
      return { code: 'too-large', message: 'The generation cannot pass 2^53.' };
    const deadline = performance.now() + budgetMs;
    timeline.maxChunks = maxChunks;
    try {
      if (generations > 0) this.reserveForStoring();
      this.present.advanceTo(target, deadline, () => this.mayGoOn(deadline));
      return null;
    } catch (error) {
      return faultOf(error);
    } finally {
      this.frameMaker.advanced();
    }
  }

  private mayGoOn(deadline: number): boolean {
    return performance.now() < deadline && Atomics.load(this.options.editsWaiting, 0) === 0;
  }

  private countOtherMemory(): void {
    const edits = this.timeline.sequence - this.timeline.firstCheckpoint.sequence;
    this.otherMemory.set(this.frameMaker.bytes + edits * INDEX_BYTES_AN_EDIT);
  }

  private reserveForStoring(): void {
    const bytes = BYTES_OF_ANY_ROOM + COPIES_IN_TRANSIT * this.timeline.universe.mostEncodedBytes;
    if (bytes < this.storingMemory.bytes / 2) this.storingMemory.set(bytes);
    else this.storingMemory.growTo(bytes);
  }

  private report(query: FrameQuery): Report {
    return { summary: this.summary(), frames: this.frames(query) };
  }

  private apply(entry: Uint8Array, edit: Edit): void {
    this.timeline.maxChunks = UNLIMITED;
    this.present.edit(entry, edit);
    this.frameMaker.edited({ generation: this.timeline.generation, edit: withoutCredit(entry) });
  }

  private pastChanged(): void {
    for (const id of this.replays.keys()) this.endSeek(id);
    this.present.populations.keepBetween(this.timeline.start, this.timeline.generation);
  }

  /** One that has started again in this worker is brought to its end first. */
  private arrived(id: number): Replay {
    const replay = this.replay(id);
    replay.advance();
    return replay;
  }

  private replay(id: number): Replay {
    const replay = this.replays.get(id);
    if (!replay) throw new Refusal('busy', "The room's past changed while it was being read. Try again.");
    return replay;
  }
}

function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return toFault(error);
  throw error;
}
