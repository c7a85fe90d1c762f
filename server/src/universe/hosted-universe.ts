import { Reservation } from '@colife/shared/algorithms/memory.ts';
import { Focus } from '@colife/shared/analysis/focus.ts';
import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { decodeEdit, type Edit, encodeEdit, withoutCredit } from '@colife/shared/cells/edit.ts';
import { writeCells } from '@colife/shared/cells/plane-codec.ts';
import type { Summary } from '@colife/shared/cells/summary.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { LOOSE_OVERHEAD } from '@colife/shared/engine/journal.ts';
import type { JournalEntry } from '@colife/shared/moment.ts';
import { readThumbnailTiles, type ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import { placeOf, withCredit } from '@colife/shared/time/credit.ts';
import { LOOK_UP_MS } from '@colife/shared/time/graphed-timeline.ts';
import type { Future } from '@colife/shared/time/journey.ts';
import {
  faultOf,
  type MachineRecord,
  type MachineStatus,
  type Progress,
  TimeMachine,
} from '@colife/shared/time/time-machine.ts';
import { FrameMaker } from '../feed/frame-maker.ts';
import type { FrameBatch, FrameQuery } from '../feed/frame-source.ts';
import type { RecentEditsRecord } from '../feed/recent-edits.ts';
import type { MemoryAccount } from '../memory/account.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';
import { LimitCheck } from './edit-limits.ts';
import { ChangeCounter, type EditRequest, resolveEdit } from './edit-request.ts';
import { BYTES_OF_ANY_ROOM, INDEX_BYTES_AN_EDIT } from './room-memory.ts';

/** All that a worker needs to take over a universe. */
export interface Handover extends MachineRecord {
  /** Edits that are being stored. */
  prepared?: Uint8Array[];
  /** Without these, a whole crowd of mirrors would be sent the universe again at once. */
  recentEdits?: RecentEditsRecord;
  /** Above every state number that this room's viewers hold. */
  stateNumber: number;
  /** The site that has the focus. */
  site?: Box | null;
}

export interface HostingOptions {
  historyBytes: number;
  maxChunks: number;
  memory: MemoryAccount;
  /** In shared memory. While it is above 0, slices end early. */
  editsWaiting: Int32Array;
}

export interface PreparedEntry extends JournalEntry {
  /** What it takes from its author's budget. */
  cost: number;
}

export interface EngineStatus extends MachineStatus {
  population: number;
  chunkCount: number;
  /** The chunks that are held one by one. A tree has none. */
  listedChunks: number;
  stateNumber: number;
  /** The generation of the latest edit, or of the start if there is none. */
  lastEditGeneration: number;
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

/** One room's time machine inside a worker, with what only a room needs: checked edits, frames and a share of memory. */
export class HostedUniverse extends TimeMachine {
  private readonly frameMaker: FrameMaker;
  private readonly focus: Focus;
  /** The state number at the focus's last look. */
  private lookedAt = 0;
  private prepared: { entry: Uint8Array; edit: Edit }[];
  /** Null until it has been added up. */
  private tailBytes: number | null = null;
  /** Held all the time for the copies that storing the universe makes, so that it can always be stored. */
  private readonly storingMemory: Reservation;
  private readonly otherMemory: Reservation;

  constructor(
    handover: Handover,
    private readonly options: HostingOptions,
  ) {
    const { historyBytes, maxChunks, memory } = options;
    super(handover, { historyBytes, maxChunks, memory, cacheBytes: memory.cacheBytes });
    this.storingMemory = new Reservation(memory);
    this.otherMemory = new Reservation(memory);
    try {
      this.reserveForStoring();
    } catch (error) {
      super.dispose();
      throw error;
    }
    this.frameMaker = new FrameMaker(handover.stateNumber, handover.recentEdits);
    this.focus = new Focus(handover.site);
    this.prepared = (handover.prepared ?? []).map((entry) => ({ entry, edit: decodeEdit(entry) }));
    this.countOtherMemory();
  }

  override status(): EngineStatus {
    const { population, chunkCount, listedChunks } = this.timeline.universe;
    return {
      ...super.status(),
      population,
      chunkCount,
      listedChunks,
      lastEditGeneration: this.timeline.lastEditGeneration,
      stateNumber: this.frameMaker.stateNumber,
    };
  }

  advance(generations: number, budgetMs: number, query?: FrameQuery): Advanced {
    const { timeline } = this;
    const target = timeline.generation + generations;
    try {
      if (generations > 0) this.reserveForStoring();
    } catch (error) {
      return { fault: faultOf(error) };
    }
    const fault = this.stepTo(target, budgetMs);
    if (generations > 0 || timeline.verdict) this.frameMaker.advanced();
    if (!query || timeline.generation < target) return { fault };
    return { fault, report: { summary: this.summary(), frames: this.frames(query) } };
  }

  override catchUp(generation: number, future: Future | null, budgetMs: number): boolean {
    if (!super.catchUp(generation, future, budgetMs)) return false;
    this.presentReplaced();
    return true;
  }

  /** Changes nothing, but gives each request's journal entry or the reason why it is refused. */
  prepare(requests: EditRequest[], firstId: number, time: number): (PreparedEntry | Fault)[] {
    const { timeline } = this;
    let allowance = this.maxChunks;
    this.prepared = [];
    const changes = new ChangeCounter(timeline.universe);
    const limits = new LimitCheck(timeline.universe.size);
    return requests.map((request) => {
      try {
        const edit = resolveEdit(request, timeline.universe);
        const bytes = encodeEdit(edit);
        const chunks = edit.kind === 'cells' ? edit.set.occupied().count : 0;
        if (chunks > 0) this.reserveForStoring();
        timeline.check(edit, bytes.length, Math.max(allowance, timeline.universe.chunkCount));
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
    for (const { entry, edit } of this.prepared.splice(0)) {
      this.edit(entry, edit);
      this.frameMaker.edited({ generation: this.timeline.generation, edit: withoutCredit(entry) });
    }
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

  scores(): number[] {
    return this.timeline.universe.scores;
  }

  /** Brings the focus up to date. `busyMs` is what that took. */
  look(now: number, running: boolean): { focus: Box | null; busyMs: number } {
    const started = performance.now();
    this.lookedAt = this.frameMaker.stateNumber;
    return {
      focus: this.focus.look(this.timeline.universe, now, running),
      busyMs: performance.now() - started,
    };
  }

  thumbnailTiles(now: number, running: boolean): ThumbnailTiles {
    if (this.lookedAt !== this.frameMaker.stateNumber) this.look(now, running);
    return readThumbnailTiles(this.timeline.universe, this.focus.site ?? undefined);
  }

  /** A slice of work on a travel. One that `givesWay` ends early when an edit waits. */
  proceed(id: number, budgetMs: number, givesWay: boolean): Progress {
    const deadline = performance.now() + budgetMs;
    const work = (): Progress => this.work(id, givesWay ? LOOK_UP_MS : budgetMs);
    let progress = work();
    while (progress !== 'done' && this.mayGoOn(deadline)) progress = work();
    return progress;
  }

  arrive(id: number, query: FrameQuery): FrameBatch {
    this.adopt(id);
    this.presentReplaced();
    return this.frames(query);
  }

  populationOf(state: Uint8Array): number {
    return decodeState(state).cells.population();
  }

  trim(): void {
    this.timeline.trim();
  }

  override handOver(): Handover {
    return {
      ...super.handOver(),
      prepared: this.prepared.map(({ entry }) => entry),
      recentEdits: this.frameMaker.recentEdits,
      stateNumber: this.frameMaker.stateNumber + 1,
      site: this.focus.site,
    };
  }

  override dispose(): void {
    super.dispose();
    this.storingMemory.set(0);
    this.otherMemory.set(0);
  }

  protected override mayGoOn(deadline: number): boolean {
    return super.mayGoOn(deadline) && Atomics.load(this.options.editsWaiting, 0) === 0;
  }

  private presentReplaced(): void {
    this.reserveForStoring();
    this.frameMaker.rewound();
    this.tailBytes = null;
    this.countOtherMemory();
  }

  private countOtherMemory(): void {
    const { tail } = this.present;
    if (tail.length === 0) this.tailBytes = 0;
    this.tailBytes ??= tail.reduce((sum, { edit }) => sum + edit.length + LOOSE_OVERHEAD, 0);
    const edits = this.timeline.sequence - this.timeline.firstCheckpoint.sequence + tail.length;
    this.otherMemory.set(this.frameMaker.bytes + this.tailBytes + edits * INDEX_BYTES_AN_EDIT);
  }

  private reserveForStoring(): void {
    const bytes = BYTES_OF_ANY_ROOM + COPIES_IN_TRANSIT * this.timeline.universe.mostEncodedBytes;
    if (bytes < this.storingMemory.bytes / 2) this.storingMemory.set(bytes);
    else this.storingMemory.growTo(bytes);
  }
}
