import { Reservation } from '@colife/shared/algorithms/memory.ts';
import type { Summary } from '@colife/shared/cells/summary.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { TimelineRecord } from '@colife/shared/engine/timeline.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Fault, toFault } from '@colife/shared/refusal.ts';
import { type Call, type Remote, remote } from '@colife/shared/remote.ts';
import type { FrameQuery } from '../feed/frame-source.ts';
import { isMemoryFault, type MemoryAccount } from '../memory/account.ts';
import type { EditRequest } from './edit-request.ts';
import { type EngineAnswer, type EngineCall, unloaded } from './engine-host.ts';
import type { EnginePool, Slot } from './engine-pool.ts';
import type {
  Advanced,
  EngineStatus,
  Handover,
  HostedUniverse,
  PreparedEntry,
  SeekProgress,
} from './hosted-universe.ts';
import { bytesToHost } from './room-memory.ts';

/** A room is heavy if one generation may take milliseconds, or if it keeps the worker busy for long. */
const HEAVY_CHUNKS = 16_384;
/** Loading a longer journal would hold up the shared worker. */
const HEAVY_JOURNAL_BATCHES = 16;
const HEAVY_BUSY_MS = 200;
const BUSY_WINDOW_MS = 1000;
/** How long a room computes before others, and its own edits and frames, get a turn. */
const LIGHT_SLICE_MS = 4;
const HEAVY_SLICE_MS = 25;
const LONGEST_SLICE_MS = 250;
/** A slice ends with a count of the population, which should take no more than a fifth of the time. */
const SLICE_MS_A_CHUNK = 0.001;

const TOO_MANY_CHUNKS = 'The universe would be too large';

/** A replay towards an earlier generation. It changes nothing unless it is passed to `rewind`. */
export interface Seek {
  id: number;
  proceed(): Promise<SeekProgress>;
  end(): void;
}

type Query =
  | 'frames'
  | 'read'
  | 'graph'
  | 'checkpoint'
  | 'thumbnailTiles'
  | 'seekResult'
  | 'clip'
  | 'wholeTimeline'
  | 'populationOf'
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
      | 'prepare'
      | 'checkFits'
      | 'summary'
      | 'seek'
      | 'proceedWithRewrite'
    >
  > {
  readonly universe: Pick<RoomEngine['universe'], Query>;
}

/** A room's handle on its universe, in whichever worker that is. */
export class RoomEngine {
  /** As of the last answer. Set by `open`. */
  status!: EngineStatus;
  /** All the time spent on generations and edits: what a replay of them would cost. */
  computedMs = 0;
  chunkCount = 0;
  /** For edits that have left the journal. They count as the room's, though no worker has them. */
  readonly revertedMemory: Reservation;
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
  private readonly account: MemoryAccount;
  private readonly editsWaiting = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private insists = false;
  private reported: { stateNumber: number; summary: Summary } | null = null;

  constructor(
    private readonly pool: EnginePool,
    private readonly clock: Clock,
    private readonly crashed: () => void,
  ) {
    this.account = pool.memory.openAccount();
    this.revertedMemory = new Reservation(this.account);
    pool.memory.caches.set(this.account, () => this.trim());
  }

  get allowance(): number {
    return this.pool.chunks.allowance(this.chunkCount);
  }

  /** Refuses a universe that could never be opened here. */
  checkFits(state: Uint8Array): void {
    this.pool.chunks.checkRoomSize(peekState(state).chunkCount);
  }

  /** Holds room for a universe while `work` stores it and opens it in place of the present one. */
  async withRoomFor<Value>(state: Uint8Array, work: (release: () => void) => Promise<Value>): Promise<Value> {
    const { chunkCount } = peekState(state);
    await this.makeRoomForChunks(() => chunkCount <= this.allowance);
    if (chunkCount > this.allowance) throw this.pool.chunks.full();
    return this.pool.memory.during(bytesToHost(state), work);
  }

  /** Replaces the universe, if there is one. It then stands at the record's last checkpoint. */
  async open(record: TimelineRecord, graph: PopulationGraph): Promise<void> {
    while (this.moving) await this.moving;
    const { chunkCount } = peekState(record.checkpoints[record.checkpoints.length - 1].state);
    if (!this.slot) {
      const { chunks } = this.pool;
      await this.makeRoomForChunks(() => chunks.admits(chunkCount));
      if (!chunks.admits(chunkCount)) throw chunks.full();
      this.count(chunkCount);
    }
    await this.pool.memory.retrying(this.account, () =>
      this.move(
        chunkCount > HEAVY_CHUNKS || (record.batches?.length ?? 0) > HEAVY_JOURNAL_BATCHES,
        async () => {
          const stateNumber = this.slot ? (await this.unmoved.status()).stateNumber + 1 : 1;
          return { record, graph, stateNumber };
        },
      ),
    );
  }

  /** One slice of the generations; `status` tells how far it got. */
  async advance(
    generations: number,
    { maxChunks = this.allowance, query }: { maxChunks?: number; query?: FrameQuery },
  ): Promise<Advanced> {
    const advanced = await this.universe.advance(generations, this.sliceMs, maxChunks, query);
    const { report } = advanced;
    if (report) this.reported = { stateNumber: report.frames.stateNumber, summary: report.summary };
    if (!advanced.fault) return advanced;
    const fault = this.named(advanced.fault, maxChunks);
    return { fault: (await this.makeRoomAfter(fault)) ? null : fault };
  }

  /** Changes nothing, but gives each request's journal entry or the reason why it is refused. */
  async prepare(requests: EditRequest[], firstId: number, time: number): Promise<(PreparedEntry | Fault)[]> {
    const { allowance } = this;
    const prepared = await this.universe.prepare(requests, allowance, firstId, time);
    const answers = prepared.map((answer) => ('code' in answer ? this.named(answer, allowance) : answer));
    for (const answer of answers) {
      if ('code' in answer && (await this.makeRoomAfter(answer)))
        return this.prepare(requests, firstId, time);
    }
    return answers;
  }

  /** Applies stored edits of the present generation. */
  replayEdits(edits: Uint8Array[]): Promise<void> {
    const { sequence } = this.status;
    return this.pool.memory.retrying(this.account, () => this.universe.replayEdits(edits, sequence));
  }

  /** For work that follows a commit, and so cannot be refused. */
  async insisting<Value>(work: () => Promise<Value>): Promise<Value> {
    this.insists = true;
    try {
      return await work();
    } finally {
      this.insists = false;
    }
  }

  get isEditWaiting(): boolean {
    return this.editsWaiting[0] > 0;
  }

  /** Until the result is called, every slice ends as soon as it can, also the one under way. */
  cutSlicesShort(): () => void {
    Atomics.add(this.editsWaiting, 0, 1);
    return () => void Atomics.sub(this.editsWaiting, 0, 1);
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
    const proceed = (): Promise<SeekProgress> =>
      this.pool.memory.retrying(this.account, () => this.universe.seek(id, this.sliceMs));
    return { id, end, proceed };
  }

  proceedWithRewrite(): Promise<'done' | number> {
    return this.pool.memory.retrying(this.account, () => this.universe.rewrite(this.sliceMs, this.allowance));
  }

  async close(): Promise<void> {
    const { slot } = this;
    this.closed = true;
    this.pool.memory.caches.delete(this.account);
    this.slot = null;
    this.count(0);
    if (slot) await this.pool.vacate(slot);
    this.account.close();
    this.pool.noteLoad();
  }

  /** It needs no turn, as it changes no cell. A universe that is on its way elsewhere leaves its tables behind. */
  private async trim(): Promise<void> {
    // If the worker is gone, so are the tables.
    if (this.slot && !this.moving) await this.unmoved.trim().catch(() => {});
  }

  /** The engine knows only its allowance, not which limit set that. */
  private named(fault: Fault, allowance: number): Fault {
    const isOthersDoing =
      allowance < this.pool.limits.chunksPerRoom && fault.message.startsWith(TOO_MANY_CHUNKS);
    return isOthersDoing ? toFault(this.pool.chunks.full()) : fault;
  }

  /** True if idle rooms have made way, so that it is worth asking again. */
  private makeRoomAfter(fault: Fault): Promise<boolean> {
    const { memory } = this.pool;
    if (isMemoryFault(fault)) return memory.makeRoomFor(this.account);
    return fault.code === 'full' ? memory.unloadIdleRoom() : Promise.resolve(false);
  }

  private async makeRoomForChunks(isEnough: () => boolean): Promise<void> {
    if (!isEnough()) await this.pool.memory.unloadUntil(isEnough);
  }

  private get sliceMs(): number {
    if (!this.slot?.heavy) return LIGHT_SLICE_MS;
    return Math.min(LONGEST_SLICE_MS, Math.max(HEAVY_SLICE_MS, this.status.listedChunks * SLICE_MS_A_CHUNK));
  }

  /** Whatever made the room heavy, be it generations, edits or its viewers, it leaves the shared worker. */
  private rebalance(): void {
    const heavy = this.chunkCount > HEAVY_CHUNKS || this.busyMs > HEAVY_BUSY_MS;
    if (!heavy || this.slot?.heavy || this.moving) return;
    this.move(true, () => this.unmoved.handOver(), true).catch(this.crashed);
  }

  private async move(
    heavy: boolean,
    handOver: () => Promise<Handover>,
    insists = this.insists,
  ): Promise<void> {
    const moved = this.changeSlot(heavy, handOver, insists).finally(() => {
      this.moving = null;
    });
    this.moving = moved.catch(() => {});
    await moved;
  }

  private async changeSlot(
    heavy: boolean,
    handOver: () => Promise<Handover>,
    insists: boolean,
  ): Promise<void> {
    let spare: Slot | null = this.pool.place(heavy, this.crashed);
    try {
      const status = await spare.thread.api.open(spare.id, await handOver(), {
        historyBytes: this.pool.limits.historyBytes,
        account: this.account.shared,
        editsWaiting: this.editsWaiting,
        insists,
      });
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
    // Readers of the past go on beside a commit, and gain nothing by it.
    const sent: EngineCall = { ...call, target: slot.id, insists: this.insists && call.method !== 'seek' };
    const answer = (await slot.thread.send(sent)) as EngineAnswer;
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
    this.pool.chunks.used += chunks - this.chunkCount;
    this.chunkCount = chunks;
  }
}
