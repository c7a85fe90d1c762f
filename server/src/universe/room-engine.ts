import type { Summary } from '@colife/shared/cells/summary.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { TimelineRecord } from '@colife/shared/engine/timeline.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { FrameQuery } from '../feed/frame-source.ts';
import { type Call, type Remote, remote } from '../threads/remote.ts';
import { type EngineAnswer, unloaded } from './engine-host.ts';
import type { EnginePool, Occupant, Slot } from './engine-pool.ts';
import type { Advanced, EngineStatus, Handover, HostedUniverse, SeekProgress } from './hosted-universe.ts';

/** A room is heavy if one generation may take milliseconds, or if it keeps the worker busy for long. */
const HEAVY_CHUNKS = 16_384;
const HEAVY_BUSY_MS = 200;
const BUSY_WINDOW_MS = 1000;
/** How long a room computes before others, and its own edits and frames, get a turn. */
const LIGHT_SLICE_MS = 4;
const HEAVY_SLICE_MS = 25;
const LONGEST_SLICE_MS = 250;
/** A slice ends with a count of the population, which should take no more than a fifth of the time. */
const SLICE_MS_A_CHUNK = 0.001;

/** A replay towards an earlier generation. It changes nothing unless it is passed to `rewind`. */
export interface Seek {
  id: number;
  proceed(): Promise<SeekProgress>;
  end(): void;
}

type Query =
  | 'prepare'
  | 'frames'
  | 'read'
  | 'graph'
  | 'checkpoint'
  | 'seekResult'
  | 'wholeTimeline'
  | 'startRewrite'
  | 'rewritten'
  | 'endRewrite';

/** All of a room's engine that leaves its universe as it is. */
export interface EngineReader
  extends Readonly<
    Pick<
      RoomEngine,
      | 'status'
      | 'computedMs'
      | 'chunkCount'
      | 'allowance'
      | 'checkFits'
      | 'summary'
      | 'seek'
      | 'proceedWithRewrite'
    >
  > {
  readonly universe: Pick<RoomEngine['universe'], Query>;
}

/** A room's handle on its universe, in whichever worker that is. */
export class RoomEngine implements Occupant {
  /** As of the last answer. Set by `open`. */
  status!: EngineStatus;
  /** All the time spent on generations and edits: what a replay of them would cost. */
  computedMs = 0;
  chunkCount = 0;
  readonly universe: Remote<HostedUniverse> = remote(async (call) => {
    while (this.moving) await this.moving;
    return this.send(call);
  });

  /** The universe in the slot that it is leaving. */
  private readonly unmoved: Remote<HostedUniverse> = remote((call) => this.send(call));
  private slot: Slot | null = null;
  /** While the universe changes slots, calls wait for this. */
  private moving: Promise<void> | null = null;
  private closed = false;
  private windowStart = 0;
  private busyMs = 0;
  private lastSeekId = 0;
  private reported: { stateNumber: number; summary: Summary } | null = null;

  constructor(
    private readonly pool: EnginePool,
    private readonly clock: Clock,
    readonly crashed: () => void,
  ) {}

  get allowance(): number {
    return this.pool.allowance(this.chunkCount);
  }

  /** Refuses a universe that could not be opened in place of the present one. */
  checkFits(state: Uint8Array): void {
    const { chunkCount } = peekState(state);
    if (chunkCount <= this.allowance) return;
    const { chunksPerRoom } = this.pool.limits;
    throw chunkCount > chunksPerRoom
      ? new Refusal(
          'too-large',
          `That is ${grouped(chunkCount)} chunks; a room holds ${grouped(chunksPerRoom)}.`,
        )
      : new Refusal('full', `The server has no room for ${grouped(chunkCount)} more chunks just now.`);
  }

  /** Replaces the universe, if there is one. It then stands at the record's last checkpoint. */
  async open(record: TimelineRecord, graph: PopulationGraph): Promise<void> {
    while (this.moving) await this.moving;
    const { chunkCount } = peekState(record.checkpoints[record.checkpoints.length - 1].state);
    await this.move(chunkCount > HEAVY_CHUNKS, async () => {
      const stateNumber = this.slot ? (await this.unmoved.status()).stateNumber + 1 : 1;
      return { record, graph, stateNumber };
    });
  }

  /** One slice of the generations; `status` tells how far it got. */
  async advance(
    generations: number,
    { maxChunks = this.allowance, query }: { maxChunks?: number; query?: FrameQuery },
  ): Promise<Advanced> {
    const advanced = await this.universe.advance(generations, this.sliceMs, maxChunks, query);
    const { report } = advanced;
    if (report) this.reported = { stateNumber: report.frames.stateNumber, summary: report.summary };
    return advanced;
  }

  async summary(): Promise<Summary> {
    const { reported } = this;
    return reported?.stateNumber === this.status.stateNumber ? reported.summary : this.universe.summary();
  }

  async seek(generation: number): Promise<Seek> {
    const id = ++this.lastSeekId;
    await this.universe.startSeek(id, generation);
    // If the worker is gone, so is the replay.
    const end = (): void => void this.universe.endSeek(id).catch(() => {});
    return { id, end, proceed: () => this.universe.seek(id, this.sliceMs) };
  }

  proceedWithRewrite(): Promise<'done' | number> {
    return this.universe.rewrite(this.sliceMs, this.allowance);
  }

  async close(): Promise<void> {
    const { slot } = this;
    this.closed = true;
    this.slot = null;
    this.pool.noteLoad();
    this.count(0);
    if (slot) await this.pool.vacate(slot);
  }

  private get sliceMs(): number {
    if (!this.slot?.heavy) return LIGHT_SLICE_MS;
    return Math.min(LONGEST_SLICE_MS, Math.max(HEAVY_SLICE_MS, this.chunkCount * SLICE_MS_A_CHUNK));
  }

  /** Whatever made the room heavy, be it generations, edits or its viewers, it leaves the shared worker. */
  private rebalance(): void {
    const heavy = this.chunkCount > HEAVY_CHUNKS || this.busyMs > HEAVY_BUSY_MS;
    if (!heavy || this.slot?.heavy || this.moving) return;
    this.move(true, () => this.unmoved.handOver()).catch(this.crashed);
  }

  private async move(heavy: boolean, handOver: () => Promise<Handover>): Promise<void> {
    const moved = this.changeSlot(heavy, handOver).finally(() => {
      this.moving = null;
    });
    this.moving = moved.catch(() => {});
    await moved;
  }

  private async changeSlot(heavy: boolean, handOver: () => Promise<Handover>): Promise<void> {
    let spare: Slot | null = this.pool.place(this, heavy);
    try {
      const status = await spare.thread.api.open(spare.id, await handOver(), this.pool.limits.historyBytes);
      if (this.closed) throw unloaded();
      [spare, this.slot] = [this.slot, spare];
      this.busyMs = 0;
      this.update(status);
    } finally {
      if (spare) void this.pool.vacate(spare);
    }
  }

  private async send(call: Call): Promise<unknown> {
    const { slot } = this;
    if (!slot) throw unloaded();
    const answer = (await slot.thread.send({ ...call, target: slot.id })) as EngineAnswer;
    if (slot !== this.slot) throw unloaded();
    this.update(answer.status);
    if (this.clock.now() - this.windowStart > BUSY_WINDOW_MS) {
      this.windowStart = this.clock.now();
      this.busyMs = 0;
    }
    this.busyMs += answer.busyMs;
    if (call.method === 'advance' || call.method === 'applyPrepared') this.computedMs += answer.busyMs;
    this.rebalance();
    return answer.value;
  }

  private update(status: EngineStatus): void {
    this.status = status;
    this.count(status.chunkCount);
  }

  private count(chunks: number): void {
    this.pool.chunkCount += chunks - this.chunkCount;
    this.chunkCount = chunks;
  }
}
