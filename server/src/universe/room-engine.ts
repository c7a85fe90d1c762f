import { Reservation } from '@colife/shared/algorithms/memory.ts';
import type { Summary } from '@colife/shared/cells/summary.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { TimelineRecord } from '@colife/shared/engine/timeline.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Fault, grouped, Refusal } from '@colife/shared/refusal.ts';
import { type Call, type Remote, remote } from '@colife/shared/remote.ts';
import type { Future, Travel } from '@colife/shared/time/journey.ts';
import type { Progress } from '@colife/shared/time/time-machine.ts';
import type { Cause, EarlyFrames, FrameBatch, FrameQuery } from '../feed/frame-source.ts';
import { isMemoryFault, type MemoryAccount } from '../memory/account.ts';
import type { EditRequest } from './edit-request.ts';
import { type EngineAnswer, type EngineCall, unloaded } from './engine-host.ts';
import type { EnginePool, Slot } from './engine-pool.ts';
import type { EngineStatus, Handover, HostedUniverse, PreparedEntry } from './hosted-universe.ts';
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

/** The room, as its engine sees it. */
export interface EngineListener {
  earlyFrames(cause: Cause): EarlyFrames;
  /** The store, the engine and the room may no longer agree, so the room must be loaded again. */
  lost(): void;
}

/** Sends the frames that came back with a change. It is for right after the room has heard of that. */
export type Delivery = () => Promise<void>;

/** A travel under way in the worker. It changes nothing unless it is adopted. */
export interface OpenTravel {
  id: number;
  work(): Promise<Progress>;
  drop(): void;
}

type Query =
  | 'frames'
  | 'read'
  | 'scores'
  | 'graph'
  | 'checkpoint'
  | 'look'
  | 'thumbnailTiles'
  | 'result'
  | 'clip'
  | 'wholeTimeline'
  | 'populationOf';

/** All of a room's engine that leaves its universe as it is. */
export interface EngineReader
  extends Readonly<
    Pick<RoomEngine, 'status' | 'computedMs' | 'chunkCount' | 'prepare' | 'checkFits' | 'summary' | 'begin'>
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
  private lastTravelId = 0;
  private readonly account: MemoryAccount;
  private readonly editsWaiting = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private insists = false;
  private reported: { stateNumber: number; summary: Summary } | null = null;

  constructor(
    private readonly pool: EnginePool,
    private readonly clock: Clock,
    /** There is none while the room is being loaded. */
    private readonly listener: () => EngineListener | undefined,
    creator?: string,
  ) {
    this.account = pool.memory.openAccount(creator);
    this.revertedMemory = new Reservation(this.account);
    pool.memory.caches.set(this.account, () => this.trim());
  }

  /** Refuses a universe that could never be opened here. */
  checkFits(state: Uint8Array): void {
    const [chunks, most] = [peekState(state).chunkCount, this.pool.limits.chunksPerRoom];
    if (chunks > most)
      throw new Refusal('too-large', `That is ${grouped(chunks)} chunks; a room holds ${grouped(most)}.`);
  }

  /** Holds room for a universe while `work` stores it and opens it in place of the present one. */
  async withRoomFor<Value>(state: Uint8Array, work: (release: () => void) => Promise<Value>): Promise<Value> {
    const bytes = bytesToHost(state);
    await this.pool.memory.retrying(this.account, async () => {
      if (!this.account.fitsShare(bytes)) throw this.account.refusal();
    });
    return this.pool.memory.during(bytes, work);
  }

  /** For the work that brings a stored room back to where it stood. */
  whileOpening<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.account.whileOpening(work);
  }

  /** Replaces the universe, if there is one. It then stands at the record's last checkpoint. */
  async open(record: TimelineRecord, graph: PopulationGraph): Promise<void> {
    while (this.moving) await this.moving;
    const { chunkCount } = peekState(record.checkpoints[record.checkpoints.length - 1].state);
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

  /** Lands the stored edits that follow the last checkpoint, but for the future's, and runs on to a generation. */
  async catchUp(generation: number, future: Future | null): Promise<void> {
    const slice = (): Promise<boolean> => this.universe.catchUp(generation, future, this.sliceMs);
    while (!(await this.pool.memory.retrying(this.account, slice)));
  }

  /** One slice of the generations; `status` tells how far it got. A `sudden` change brings its sender's frame back. */
  async advance(generations: number, sudden: boolean): Promise<{ fault: Fault | null; deliver?: Delivery }> {
    const early = sudden ? this.listener()?.earlyFrames('proposal') : undefined;
    const { fault, report } = await this.universe.advance(generations, this.sliceMs, early?.query);
    if (fault) return { fault: (await this.makeRoomAfter(fault)) ? null : fault };
    if (!early || !report) return { fault };
    this.reported = { stateNumber: report.frames.stateNumber, summary: report.summary };
    return { fault, deliver: () => early.deliver(report.frames) };
  }

  /** Changes nothing, but gives each request's journal entry or the reason why it is refused. */
  async prepare(requests: EditRequest[], firstId: number, time: number): Promise<(PreparedEntry | Fault)[]> {
    const answers = await this.universe.prepare(requests, firstId, time);
    for (const answer of answers) {
      if ('code' in answer && (await this.makeRoomAfter(answer)))
        return this.prepare(requests, firstId, time);
    }
    return answers;
  }

  applyPrepared(): Promise<Delivery> {
    return this.shown('edit', (query) => this.universe.applyPrepared(query));
  }

  /** A look at the past `givesWay` to edits. Any other travel has the room's turn, so they could not land anyway. */
  async begin(travel: Travel, givesWay: boolean): Promise<OpenTravel> {
    const id = ++this.lastTravelId;
    await this.universe.begin(id, travel);
    return {
      id,
      work: () =>
        this.pool.memory.retrying(this.account, () => this.universe.proceed(id, this.sliceMs, givesWay)),
      // If the worker is gone, so is the travel.
      drop: () => void this.universe.drop(id).catch(() => {}),
    };
  }

  adopt(id: number): Promise<Delivery> {
    return this.shown('proposal', (query) => this.universe.arrive(id, query));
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

  private readonly crashed = (): void => this.listener()?.lost();

  private async shown(cause: Cause, change: (query: FrameQuery) => Promise<FrameBatch>): Promise<Delivery> {
    const early = this.listener()?.earlyFrames(cause);
    if (!early) throw unloaded();
    const frames = await change(early.query);
    return () => early.deliver(frames);
  }

  /** True if idle rooms have made way, so that it is worth asking again. */
  private async makeRoomAfter(fault: Fault): Promise<boolean> {
    return isMemoryFault(fault) && this.pool.memory.makeRoomFor(this.account);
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
        maxChunks: this.pool.limits.chunksPerRoom,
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
    const sent: EngineCall = { ...call, target: slot.id, insists: this.insists && call.method !== 'proceed' };
    const answer = (await slot.thread.send(sent)) as EngineAnswer;
    if (slot !== this.slot) throw unloaded();
    this.update(answer.status);
    if (this.clock.now() - this.windowStart > BUSY_WINDOW_MS) {
      this.windowStart = this.clock.now();
      this.busyMs = 0;
    }
    this.busyMs += answer.busyMs;
    if (['advance', 'applyPrepared', 'catchUp'].includes(call.method)) this.computedMs += answer.busyMs;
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
