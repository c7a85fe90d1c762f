import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { writeChunks } from '@colife/shared/cells/chunk-codec.ts';
import { decodeEdit, type Edit, encodeEdit } from '@colife/shared/cells/edit.ts';
import type { Summary, Verdict } from '@colife/shared/cells/summary.ts';
import type { Box, Size } from '@colife/shared/cells/torus.ts';
import {
  type Checkpoint,
  type JournalEntry,
  type Replay,
  Timeline,
  type TimelineRecord,
} from '@colife/shared/engine/timeline.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { FrameMaker } from '../feed/frame-maker.ts';
import type { FrameBatch, FrameQuery } from '../feed/frame-source.ts';
import type { RecentEditsRecord } from '../feed/recent-edits.ts';
import { type EditRequest, resolveEdit } from './edit-request.ts';
import { PopulationLog } from './population-log.ts';
import { UndoLog, type UndoRecord } from './undo-log.ts';

interface Prepared {
  request: EditRequest;
  bytes: Uint8Array;
}

/** All that a worker needs to take over a universe. */
export interface Handover {
  record: TimelineRecord;
  graph: PopulationGraph;
  undo?: UndoRecord;
  /** Edits that are being stored. */
  prepared?: Prepared[];
  /** The targets of open replays, which start again. */
  seeks?: [id: number, generation: number][];
  /** Without these, a whole crowd of mirrors would be sent the universe again at once. */
  recentEdits?: RecentEditsRecord;
  /** Above every state number that this room's viewers hold. */
  stateNumber: number;
}

export interface EngineStatus {
  generation: number;
  /** Of the last edit. */
  sequence: number;
  start: number;
  population: number;
  chunkCount: number;
  rule: string;
  size: Size;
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
/** Past this, counting the population costs more than a generation, so the graph gets one point a slice. */
const CHEAPLY_COUNTED_CHUNKS = 32_768;

/** One room's timeline inside a worker. No call takes much longer than its budget or one generation. */
export class HostedUniverse {
  private readonly timeline: Timeline;
  private readonly frameMaker: FrameMaker;
  private readonly populations: PopulationLog;
  private readonly undoLog: UndoLog;
  private readonly replays = new Map<number, Replay>();
  private prepared: (Prepared & { edit: Edit })[];

  constructor(handover: Handover, historyBytes: number) {
    this.timeline = Timeline.resume(handover.record, { maxChunks: UNLIMITED, historyBytes });
    this.frameMaker = new FrameMaker(handover.stateNumber, handover.recentEdits);
    this.populations = new PopulationLog(handover.graph);
    this.undoLog = new UndoLog(handover.undo);
    this.prepared = (handover.prepared ?? []).map((entry) => ({ ...entry, edit: decodeEdit(entry.bytes) }));
    for (const [id, generation] of handover.seeks ?? []) this.startSeek(id, generation);
    this.sample();
  }

  status(): EngineStatus {
    const { generation, sequence, start, verdict, isSettled: settled, universe } = this.timeline;
    const { population, chunkCount, rule, size } = universe;
    const stateNumber = this.frameMaker.stateNumber;
    return {
      generation,
      sequence,
      start,
      population,
      chunkCount,
      rule,
      size,
      verdict,
      settled,
      stateNumber,
    };
  }

  summary(): Summary {
    const { generation, verdict, universe } = this.timeline;
    const { rule, size, population, bounds } = universe;
    return { rule, size: [...size], generation, population, bounds, verdict };
  }

  advance(generations: number, budgetMs: number, maxChunks: number, query?: FrameQuery): Advanced {
    const target = this.timeline.generation + generations;
    const fault = this.compute(generations, budgetMs, maxChunks);
    return { fault, report: query && this.timeline.generation === target ? this.report(query) : undefined };
  }

  /** Applies stored edits of the present generation. */
  replayEdits(edits: Uint8Array[]): void {
    for (const bytes of edits) this.apply(decodeEdit(bytes), bytes);
  }

  /** Changes nothing, but gives each request's journal entry or the reason why it is refused. */
  prepare(requests: EditRequest[], maxChunks: number): (JournalEntry | Fault)[] {
    const { timeline } = this;
    let allowance = maxChunks;
    this.prepared = [];
    return requests.map((request) => {
      try {
        const edit = resolveEdit(request, timeline.universe, this.undoLog);
        timeline.maxChunks = Math.max(allowance, timeline.universe.chunkCount);
        timeline.universe.check(edit);
        if (edit.kind === 'cells') allowance -= edit.set.count;
        const bytes = encodeEdit(edit);
        const sequence = timeline.sequence + this.prepared.push({ request, edit, bytes });
        return { sequence, generation: timeline.generation, edit: bytes };
      } catch (error) {
        return faultOf(error);
      }
    });
  }

  /** Applies what the last `prepare` accepted, now that it is stored. */
  applyPrepared(query: FrameQuery): FrameBatch {
    for (const { request, edit, bytes } of this.prepared.splice(0)) {
      if (request.intent !== 'rule' && edit.kind === 'cells') {
        this.undoLog.note(request.author, request.intent, edit, bytes, this.timeline.universe);
      }
      this.apply(edit, bytes);
    }
    return this.frames(query);
  }

  frames(query: FrameQuery): FrameBatch {
    return this.frameMaker.make(this.timeline, query);
  }

  /** A list of chunks. */
  read(box: Box): Uint8Array {
    const writer = new ByteWriter();
    writeChunks(writer, this.timeline.universe.cellsIn(box, LIMITS.chunksPerRead));
    return writer.finish();
  }

  graph(): PopulationGraph {
    return this.populations.graph(this.timeline.generation, this.timeline.universe.population);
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
    return { arrived: replay.advance(budgetMs), progress: replay.progress, sequence: replay.sequence };
  }

  seekResult(id: number): Checkpoint {
    return this.arrived(id).checkpoint();
  }

  endSeek(id: number): void {
    this.replays.get(id)?.dispose();
    this.replays.delete(id);
  }

  rewind(id: number, query: FrameQuery): FrameBatch {
    const { timeline } = this;
    timeline.rewind(this.arrived(id));
    this.replays.delete(id);
    this.pastChanged();
    this.frameMaker.rewound();
    this.undoLog.rewound(timeline.generation);
    return this.frames(query);
  }

  forget(base: Checkpoint): void {
    this.timeline.forget(base);
    this.pastChanged();
  }

  handOver(): Handover {
    return {
      record: this.timeline.record(),
      graph: this.graph(),
      undo: this.undoLog.record,
      prepared: this.prepared.map(({ request, bytes }) => ({ request, bytes })),
      seeks: [...this.replays].map(([id, { generation }]) => [id, generation]),
      recentEdits: this.frameMaker.recentEdits,
      stateNumber: this.frameMaker.stateNumber + 1,
    };
  }

  dispose(): void {
    for (const id of this.replays.keys()) this.endSeek(id);
    this.timeline.dispose();
  }

  private compute(generations: number, budgetMs: number, maxChunks: number): Fault | null {
    const { timeline } = this;
    const target = timeline.generation + generations;
    if (!Number.isSafeInteger(target))
      return { code: 'too-large', message: 'The generation cannot pass 2^53.' };
    const deadline = performance.now() + budgetMs;
    timeline.maxChunks = maxChunks;
    try {
      do {
        const isLarge = timeline.universe.captureWork > CHEAPLY_COUNTED_CHUNKS;
        const stride = isLarge ? generations : this.populations.stride(generations);
        timeline.advance(
          Math.min(stride, target - timeline.generation),
          Math.max(0, deadline - performance.now()),
        );
        this.sample();
      } while (timeline.generation < target && performance.now() < deadline);
      return null;
    } catch (error) {
      return faultOf(error);
    } finally {
      this.frameMaker.advanced();
    }
  }

  private report(query: FrameQuery): Report {
    return { summary: this.summary(), frames: this.frames(query) };
  }

  private apply(edit: Edit, bytes: Uint8Array): void {
    this.timeline.maxChunks = UNLIMITED;
    const { generation } = this.timeline.edit(edit);
    this.frameMaker.edited({ generation, edit: bytes });
    this.populations.edited(generation);
    this.sample();
  }

  private sample(): void {
    this.populations.sample(this.timeline.generation, this.timeline.universe.population);
  }

  private pastChanged(): void {
    for (const id of this.replays.keys()) this.endSeek(id);
    this.populations.keepBetween(this.timeline.start, this.timeline.generation);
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
