import type { Summary } from '@colife/shared/cells/summary.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { journalBytesOf } from '@colife/shared/journal-batch.ts';
import type { Checkpoint, Moment } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { briefFromComments } from '@colife/shared/protocol/brief.ts';
import type { Settled } from '@colife/shared/protocol/chronicle.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { EditIndex } from '@colife/shared/time/edit-index.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Log } from '../../log.ts';
import { COPIES_IN_TRANSIT } from '../../memory/server-memory.ts';
import type {
  RoomChange,
  RoomProgress,
  RoomStorage,
  StoredRoom,
  StoredSnapshot,
} from '../../store/records.ts';
import { unloaded } from '../../universe/engine-host.ts';
import type { EnginePool } from '../../universe/engine-pool.ts';
import {
  type Delivery,
  type EngineListener,
  type EngineReader,
  RoomEngine,
} from '../../universe/room-engine.ts';
import type { RoomLimits } from '../room-limits.ts';
import { RecentChanges } from './recent-changes.ts';
import { type Recovered, recover } from './recovery.ts';
import { RoomRecords } from './room-records.ts';

/** The part of a room's state that the engine does not know. */
export interface Standing
  extends Omit<RoomProgress, 'summary' | 'runMs' | 'lastEditId' | 'fileBrief' | 'settled'> {
  notes: PatternNotes;
  /** Why the room stopped by itself, or what it lost. */
  trouble: string | null;
}

/** A change to the universe or the standing, worked out in full before any of it happens. */
export interface Plan {
  changes?: RoomChange[];
  standing?: Partial<Standing>;
  /** The universe's state after the plan. If it is given, the standing is stored too. */
  progress?: { summary: Summary; runMs?: number };
  /** Makes the engine agree with the store. */
  apply?(engine: RoomEngine): Promise<Delivery | undefined>;
  /** True if the plan replaces the present or its past. An edit does neither. */
  rewrites?: boolean;
  /** Chat lines that say what leaves the room, and where it is kept. */
  news?: News[];
}

/** A line of the room's own for the chat. */
export interface News {
  text: string;
  /** The ids of the players whom it concerns most. */
  concerns?: string[];
}

/** What a job may do while it has the room's queue to itself. */
export interface Turn {
  /** Stores the plan, then applies it, then announces it. So nobody sees what a crash could lose. */
  commit(plan: Plan): Promise<void>;
  saveProgress(standing?: Partial<Standing>): Promise<void>;
  /**
   * Computes generations, which need no commit since a replay gives them again. Returns the fault that stopped it, if
   * any.
   */
  advance(target: number, until: number, sudden: boolean): Promise<Fault | null>;
}

/** What is stored without a turn, since it does not bear on the universe. */
export type SideChange = Extract<
  RoomChange,
  {
    kind:
      | 'settings'
      | 'chat'
      | 'drop-chat'
      | 'remove-guest'
      | 'let-back'
      | 'document'
      | 'link'
      | 'drop-snapshot'
      | 'delete-room';
  }
>;

/** The room, as its ledger sees it. */
export interface LedgerListener extends EngineListener {
  runMs(): number;
  settled(): Settled | null;
  /** The universe, or whether it runs, has changed. `sudden` is false for a tick. */
  universeChanged(sudden: boolean): void;
  stateChanged(): void;
  tell(news: News): void;
  /** The store began or ceased to fail. */
  healthChanged(): void;
}

export interface LedgerServices {
  clock: Clock;
  engines: EnginePool;
  limits: RoomLimits;
  log: Log;
}

/**
 * The one way in which a room changes: plan, commit, apply, announce. Whatever changes the universe takes a
 * turn in one queue, so the store sees changes in the order in which the engine makes them.
 */
export class Ledger {
  readonly records: RoomRecords;
  readonly recent: RecentChanges;
  /** Set by the room, before its first turn. */
  listener!: LedgerListener;
  private current: Standing;
  private failure: string | null = null;
  private closed = false;
  private readonly queue = new Turns();
  private readonly turn: Turn = {
    commit: (plan) => this.commitWithRoom(plan),
    saveProgress: async (standing) =>
      this.commit({ standing, progress: { summary: await this.engine.summary() } }),
    advance: (target, until, sudden) => this.advance(target, until, sudden),
  };

  static async open(storage: RoomStorage, services: LedgerServices): Promise<Ledger> {
    const loading = services.engines.memory.toLoad(await storage.bytesToLoad());
    const stored = await services.engines.memory.during(loading, () => storage.load());
    let ledger: Ledger | undefined;
    const engine = new RoomEngine(services.engines, services.clock, () => ledger?.listener, stored.creator);
    try {
      const recovered = await engine.whileOpening(() => recover(stored, engine));
      if (recovered.repairs.length > 0) {
        services.log.warn(
          { checkpoints: stored.damaged, edits: stored.damagedEdits },
          'room had damaged data',
        );
        await storage.commit(recovered.repairs);
      }
      const edits = new EditIndex(stored.record.progress.lastEditId ?? 0, () => engine.status.size);
      await edits.load(recovered.checkpoints[0], recovered.journal, recovered.reverted, services.clock);
      ledger = new Ledger(stored, recovered, edits, storage, engine, services);
      return ledger;
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  private constructor(
    stored: StoredRoom,
    recovered: Recovered,
    edits: EditIndex,
    private readonly storage: RoomStorage,
    private readonly writableEngine: RoomEngine,
    private readonly services: LedgerServices,
  ) {
    const { running, speed, timeline, pastDropped, future } = stored.record.progress;
    this.current = {
      running,
      speed,
      timeline,
      pastDropped,
      future,
      notes: stored.notes,
      trouble: recovered.loss,
    };
    this.recent = new RecentChanges(services.clock);
    this.records = new RoomRecords(stored, recovered, edits, services.limits);
    writableEngine.revertedMemory.set(edits.revertedBytes);
  }

  get clock(): Clock {
    return this.services.clock;
  }

  get limits(): RoomLimits {
    return this.services.limits;
  }

  get engine(): EngineReader {
    return this.writableEngine;
  }

  get standing(): Readonly<Standing> {
    return this.current;
  }

  get settings(): RoomSettings {
    return this.records.settings;
  }

  /** Why the last commit failed; null while the store works. */
  get storeFailure(): string | null {
    return this.failure;
  }

  inTurn<Value>(job: (turn: Turn) => Promise<Value>): Promise<Value> {
    return this.queue.take(() => job(this.turn));
  }

  /** Takes a turn for edits. Work under way ends its slice early, so that an edit waits only milliseconds. */
  inEditTurn<Value>(job: (turn: Turn) => Promise<Value>): Promise<Value> {
    return this.inTurn(job).finally(this.writableEngine.cutSlicesShort());
  }

  store(...changes: SideChange[]): Promise<void> {
    return this.write(changes);
  }

  /** Stops the run before that is stored. No other change may do so, but stopping loses nothing. */
  halt(trouble?: string): void {
    if (!this.current.running && trouble === undefined) return;
    this.current = { ...this.current, running: false, trouble: trouble ?? this.current.trouble };
    this.listener.universeChanged(true);
    this.listener.stateChanged();
  }

  /** Holds memory for so many bytes on their way between the store and the worker. */
  inTransit<Value>(bytes: number, work: () => Promise<Value>): Promise<Value> {
    return this.services.engines.memory.during(COPIES_IN_TRANSIT * bytes, work);
  }

  readSnapshot(id: string): Promise<StoredSnapshot> {
    return this.inTransit(this.records.snapshots.bytesOf(id), () => this.storage.readSnapshot(id));
  }

  readCheckpoint(moment: Moment): Promise<Checkpoint> {
    return this.storage.readCheckpoint(moment);
  }

  /**
   * Handles an error that no caller is waiting for. The room outlasts a failing store, and reloads for anything else.
   */
  readonly fail = (error: unknown): void => {
    if (this.closed || isStoreFailure(error)) return;
    this.services.log.error({ err: error }, 'room failed and will reload');
    this.listener.lost();
  };

  /** Closes the ledger, after which nothing more is written. */
  close(): Promise<void> {
    this.closed = true;
    return this.writableEngine.close();
  }

  /** What has been stored must be applied, so a plan that starts a timeline reserves its memory first. */
  private commitWithRoom(plan: Plan): Promise<void> {
    const { changes = [] } = plan;
    const start = changes.findLast((change) => change.kind === 'checkpoint');
    if (!start || !changes.some(({ kind }) => kind === 'new-timeline')) return this.commit(plan);
    const journal = changes.flatMap((change) => (change.kind === 'edits' ? change.edits : []));
    return this.inTransit(journalBytesOf(journal), () =>
      this.writableEngine.withRoomFor(start.checkpoint.state, (release) => this.commit(plan, release)),
    );
  }

  private async commit(
    { changes = [], standing, progress, apply, rewrites, news = [] }: Plan,
    onStored?: () => void,
  ): Promise<void> {
    const { listener, writableEngine: engine } = this;
    const { rule } = engine.status;
    const { notes, trouble: _, ...lasting } = { ...this.current, ...standing };
    const stored = progress && {
      runMs: listener.runMs(),
      lastEditId: this.records.edits.lastId,
      fileBrief: briefFromComments(notes.comments),
      settled: apply ? null : listener.settled(),
      ...lasting,
      ...progress,
    };
    await this.write(stored ? [...changes, { kind: 'progress', progress: stored }] : changes);
    if (!apply && !standing) return;
    onStored?.();
    if (rewrites) this.recent.noteRewriting(engine.status);
    else if (changes.some(({ kind }) => kind === 'edits')) this.recent.noteEdit(engine.status);
    const deliver = await engine
      .insisting(async () => apply?.(engine))
      .catch((error) => {
        this.fail(error);
        throw error;
      });
    this.current = { ...this.current, ...standing };
    listener.universeChanged(true);
    if (standing || engine.status.rule !== rule) listener.stateChanged();
    for (const line of news) listener.tell(line);
    await deliver?.();
  }

  private async advance(target: number, until: number, sudden: boolean): Promise<Fault | null> {
    const { listener, writableEngine: engine } = this;
    for (;;) {
      const { fault, deliver } = await engine.advance(target - engine.status.generation, sudden);
      const mayGoOn = this.services.clock.now() < until && !engine.isEditWaiting;
      if (!fault && engine.status.generation < target && mayGoOn) continue;
      listener.universeChanged(sudden);
      await deliver?.();
      return fault;
    }
  }

  private async write(changes: RoomChange[]): Promise<void> {
    if (this.closed) throw unloaded();
    try {
      await this.storage.commit(changes);
    } catch (error) {
      if (isStoreFailure(error)) this.setFailure(error.message);
      else if (error instanceof Refusal && error.code === 'unavailable') this.listener.lost();
      throw error instanceof Refusal && error.code === 'full'
        ? new NoSpace(error.code, error.message)
        : error;
    }
    for (const change of changes) this.records.follow(change);
    this.writableEngine.revertedMemory.set(this.records.edits.revertedBytes);
    this.setFailure(null);
    if (changes.some(({ kind }) => kind === 'snapshot' || kind === 'drop-snapshot'))
      this.listener.stateChanged();
  }

  private setFailure(failure: string | null): void {
    if (failure === this.failure) return;
    this.failure = failure;
    this.listener.healthChanged();
  }
}

/** The store works, but a limit leaves it no space for these changes. */
export class NoSpace extends Refusal {}

export function isStoreFailure(error: unknown): error is Refusal {
  return error instanceof NoSpace || (error instanceof Refusal && error.code === 'storage');
}
