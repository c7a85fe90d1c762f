import { peekState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { TimelineRecord } from '@colife/shared/engine/timeline.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Fault, grouped, Refusal } from '@colife/shared/refusal.ts';
import type { EngineAnswer, EngineMethod } from './engine-host.ts';
import type { EnginePool, Seat, Tenant } from './engine-pool.ts';
import type { EngineStatus, HostedUniverse, Luggage, SeekProgress } from './hosted-universe.ts';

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

type Returned<Method extends EngineMethod> = ReturnType<HostedUniverse[Method]>;

/** A replay towards an earlier generation. It changes nothing unless it is passed to `rewind`. */
export interface Seek {
  id: number;
  proceed(): Promise<SeekProgress>;
  end(): void;
}

/** A room's handle on its universe, in whichever worker that is. */
export class RoomEngine implements Tenant {
  /** As of the last answer. Set by `open`. */
  status!: EngineStatus;
  /** All the time spent on generations and edits: what a replay of them would cost. */
  computedMs = 0;
  chunkCount = 0;

  private seat: Seat | null = null;
  /** While the universe changes seats, calls wait for this. */
  private moving: Promise<void> | null = null;
  private closed = false;
  private windowStart = 0;
  private busyMs = 0;
  private lastSeekId = 0;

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
      const frameSequence = this.seat ? (await this.send('status', [])).frameSequence + 1 : 1;
      return { record, graph, frameSequence };
    });
  }

  async call<Method extends EngineMethod>(
    method: Method,
    ...parameters: Parameters<HostedUniverse[Method]>
  ): Promise<Returned<Method>> {
    while (this.moving) await this.moving;
    return this.send(method, parameters);
  }

  /** One slice of the generations; `status` tells how far it got. */
  advance(generations: number, maxChunks: number = this.allowance): Promise<Fault | null> {
    return this.call('advance', generations, this.sliceMs, maxChunks);
  }

  async seek(generation: number): Promise<Seek> {
    const id = ++this.lastSeekId;
    await this.call('startSeek', id, generation);
    // If the worker is gone, so is the replay.
    const end = (): void => void this.call('endSeek', id).catch(() => {});
    return { id, end, proceed: () => this.call('seek', id, this.sliceMs) };
  }

  async close(): Promise<void> {
    const { seat } = this;
    this.closed = true;
    this.seat = null;
    this.pool.noteLoad();
    this.count(0);
    if (seat) await this.pool.vacate(seat);
  }

  private get sliceMs(): number {
    if (!this.seat?.heavy) return LIGHT_SLICE_MS;
    return Math.min(LONGEST_SLICE_MS, Math.max(HEAVY_SLICE_MS, this.chunkCount * SLICE_MS_A_CHUNK));
  }

  /** Whatever made the room heavy, be it generations, edits or its viewers, it leaves the shared worker. */
  private rebalance(): void {
    const heavy = this.chunkCount > HEAVY_CHUNKS || this.busyMs > HEAVY_BUSY_MS;
    if (!heavy || this.seat?.heavy || this.moving) return;
    this.move(true, () => this.send('pack', [])).catch(this.crashed);
  }

  private async move(heavy: boolean, pack: () => Promise<Luggage>): Promise<void> {
    const moved = this.changeSeat(heavy, pack).finally(() => {
      this.moving = null;
    });
    this.moving = moved.catch(() => {});
    await moved;
  }

  private async changeSeat(heavy: boolean, pack: () => Promise<Luggage>): Promise<void> {
    let spare: Seat | null = this.pool.seat(this, heavy);
    try {
      const status = await spare.thread.call('open', spare.id, await pack(), this.pool.limits.historyBytes);
      if (this.closed) throw unloaded();
      [spare, this.seat] = [this.seat, spare];
      this.busyMs = 0;
      this.update(status);
    } finally {
      if (spare) void this.pool.vacate(spare);
    }
  }

  private async send<Method extends EngineMethod>(
    method: Method,
    parameters: unknown[],
  ): Promise<Returned<Method>> {
    const { seat } = this;
    if (!seat) throw unloaded();
    const answer = (await seat.thread.call('call', seat.id, method, parameters)) as EngineAnswer<
      Returned<Method>
    >;
    if (seat !== this.seat) throw unloaded();
    this.update(answer.status);
    if (this.clock.now() - this.windowStart > BUSY_WINDOW_MS) {
      this.windowStart = this.clock.now();
      this.busyMs = 0;
    }
    this.busyMs += answer.busyMs;
    if (method === 'advance' || method === 'applyPrepared') this.computedMs += answer.busyMs;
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

function unloaded(): Refusal {
  return new Refusal('unavailable', 'The room is no longer loaded. Try again.');
}
