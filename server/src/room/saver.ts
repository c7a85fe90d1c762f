import { Alarm } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Moment, RoomChange, RoomProgress } from '../store/records.ts';
import { followCommit, type Stage } from './stage.ts';
import { isSame, momentOf } from './stored-past.ts';

/** A crash costs a running room at most this much running. */
const PROGRESS_MS = 1500;
const GRAPH_MS = 15_000;
/** Opening a room replays at most about this much computing. */
const CHECKPOINT_COMPUTE_MS = 3000;

/** Stores what needs no acknowledgement: how far the room has run, its checkpoints and its graph. */
export class Saver {
  private readonly alarm: Alarm;
  private checkpointedAtMs = 0;
  private graphSavedAt = Number.NEGATIVE_INFINITY;
  private saving = false;
  private stopped = false;

  constructor(
    private readonly stage: Stage,
    private readonly runMs: () => number,
  ) {
    this.alarm = new Alarm(stage.clock, () => this.saveInBackground());
  }

  /** Something is not stored yet. This is also how a failing store is tried again. */
  soon(): void {
    if (!this.alarm.isSet && !this.stopped) this.alarm.set(PROGRESS_MS);
  }

  /** A rewind dropped the latest checkpoint, and the one before may lie far back. */
  oweCheckpoint(): void {
    this.checkpointedAtMs = Number.NEGATIVE_INFINITY;
  }

  /** Call it in a turn. */
  async progress(changes: Partial<RoomProgress> = {}): Promise<RoomChange & { kind: 'progress' }> {
    const summary = changes.summary ?? (await this.stage.engine.universe.summary());
    const { running, speed, timeline, pastDropped } = this.stage.standing;
    const progress = { running, speed, timeline, pastDropped, runMs: this.runMs(), ...changes, summary };
    return { kind: 'progress', progress };
  }

  /** Call it in a turn. */
  async saveProgress(changes?: Partial<RoomProgress>): Promise<void> {
    await this.stage.archive.commit([await this.progress(changes)]);
  }

  /** Call it in a turn, after the universe has moved on. A failing store only puts the work off. */
  async upkeep(): Promise<void> {
    const { archive } = this.stage;
    if (archive.failure) return;
    try {
      if (this.unsavedComputeMs > CHECKPOINT_COMPUTE_MS || archive.past.journalWantsCheckpoint) {
        await archive.commit(await this.checkpoint());
      }
      const start = archive.past.newStart();
      if (start) await this.dropPastBefore(momentOf(start));
    } catch (error) {
      if (!isStoreFailure(error)) throw error;
    }
  }

  /** The last save. Call it in a turn. */
  async saveAll(): Promise<void> {
    const checkpoint = await this.checkpoint();
    await this.stage.archive.commit([...checkpoint, await this.graph(), await this.progress()]);
  }

  stop(): void {
    this.stopped = true;
    this.alarm.clear();
  }

  private get unsavedComputeMs(): number {
    return this.stage.engine.computedMs - this.checkpointedAtMs;
  }

  private async checkpoint(): Promise<RoomChange[]> {
    const { engine, archive } = this.stage;
    this.checkpointedAtMs = engine.computedMs;
    if (isSame(archive.past.latest, engine.status)) return [];
    return archive.past.changesToAdd(await engine.universe.checkpoint());
  }

  private async graph(): Promise<RoomChange> {
    this.graphSavedAt = this.stage.clock.now();
    return { kind: 'graph', graph: await this.stage.engine.universe.graph() };
  }

  private async dropPastBefore(moment: Moment): Promise<void> {
    const { engine, archive, standing } = this.stage;
    const base = await archive.storage.readCheckpoint(moment);
    await archive.commit([{ kind: 'drop-before', moment }, await this.progress({ pastDropped: true })]);
    await followCommit(this.stage, engine.universe.forget(base));
    standing.pastDropped = true;
    this.stage.announce('state');
  }

  private saveInBackground(): void {
    if (this.saving) {
      this.soon();
      return;
    }
    const { turns, archive, clock, standing } = this.stage;
    this.saving = true;
    turns
      .take(async () => {
        await this.upkeep();
        const graphDue = !standing.running || clock.now() - this.graphSavedAt > GRAPH_MS;
        const changes = [...(graphDue ? [await this.graph()] : []), await this.progress()];
        // Only its place in the order of commits needs the turn; ticks do not wait for the disk.
        return { stored: archive.commit(changes) };
      })
      .then(({ stored }) => stored)
      .catch((error) => (isStoreFailure(error) ? this.soon() : this.stage.fail(error)))
      .finally(() => {
        this.saving = false;
      });
  }
}

export function isStoreFailure(error: unknown): boolean {
  return error instanceof Refusal && error.code === 'storage';
}
