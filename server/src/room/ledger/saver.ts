import { Alarm } from '@colife/shared/clock.ts';
import { isUpTo } from '@colife/shared/moment.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { Travel } from '@colife/shared/time/journey.ts';
import type { RoomChange } from '../../store/records.ts';
import { isStoreFailure, type Ledger, NoSpace, type Turn } from './ledger.ts';

/** A crash costs a running room at most this much running. */
const PROGRESS_MS = 1500;
/** How often a running room stores its graph and thumbnail. */
const PICTURES_MS = 15_000;
/** Opening a room replays at most about this much computing. */
const CHECKPOINT_COMPUTE_MS = 3000;

/** Stores what needs no acknowledgement: how far the room has run, its checkpoints, its graph and its thumbnail. */
export class Saver {
  private readonly alarm: Alarm;
  private checkpointedAtMs = 0;
  private picturesSavedAt = Number.NEGATIVE_INFINITY;
  private saving = false;
  private stopped = false;

  constructor(private readonly ledger: Ledger) {
    this.alarm = new Alarm(ledger.clock, () => this.saveInBackground());
  }

  /** Schedules a save. This is also how a failing store is tried again. */
  soon(): void {
    if (!this.alarm.isSet && !this.stopped) this.alarm.set(PROGRESS_MS);
  }

  /** If a travel drops a checkpoint or goes forward, the nearest one may lie far back. */
  travelling({ from, generation }: Travel): void {
    const { records, engine } = this.ledger;
    const drops = records.past.moments.some(
      (moment) => !isUpTo(moment, from) && isUpTo(moment, engine.status),
    );
    if (drops || generation > engine.status.generation) this.checkpointedAtMs = Number.NEGATIVE_INFINITY;
  }

  /** Stores whatever is due after the universe has moved on. If the store fails, that is tried again later. */
  async upkeep(turn: Turn): Promise<void> {
    const { engine, records, storeFailure } = this.ledger;
    if (storeFailure) return;
    try {
      const unsavedMs = engine.computedMs - this.checkpointedAtMs;
      if (unsavedMs > CHECKPOINT_COMPUTE_MS || records.past.journalWantsCheckpoint(engine.status)) {
        await turn.commit({ changes: await this.checkpoint() });
      }
    } catch (error) {
      if (!isStoreFailure(error)) throw error;
      // Without checkpoints, the room would take ever longer to load.
      if (error instanceof NoSpace && this.ledger.standing.running)
        this.ledger.halt(`Stopped at generation ${grouped(engine.status.generation)}. ${error.message}`);
    }
  }

  /** The last save. */
  saveAll(): Promise<void> {
    return this.ledger.inTurn(async (turn) => {
      const changes = [...(await this.checkpoint()), ...(await this.pictures())];
      const progress = { summary: await this.ledger.engine.summary() };
      await turn.commit({ changes, progress }).catch((error) => {
        if (error instanceof NoSpace) return turn.commit({ progress });
        throw error;
      });
    });
  }

  stop(): void {
    this.stopped = true;
    this.alarm.clear();
  }

  private async checkpoint(): Promise<RoomChange[]> {
    const { engine, records } = this.ledger;
    this.checkpointedAtMs = engine.computedMs;
    if (records.past.has(engine.status)) return [];
    return records.past.changesToAdd(await engine.universe.checkpoint());
  }

  private async pictures(): Promise<RoomChange[]> {
    const { clock, engine, standing } = this.ledger;
    this.picturesSavedAt = clock.now();
    const [graph, value] = await Promise.all([
      engine.universe.graph(),
      engine.universe.thumbnailTiles(clock.now(), standing.running),
    ]);
    return [
      { kind: 'graph', graph },
      { kind: 'document', name: 'thumbnail', value },
    ];
  }

  private saveInBackground(): void {
    if (this.saving) {
      this.soon();
      return;
    }
    const { ledger } = this;
    this.saving = true;
    ledger
      .inTurn(async (turn) => {
        await this.upkeep(turn);
        const picturesDue =
          !ledger.standing.running || ledger.clock.now() - this.picturesSavedAt > PICTURES_MS;
        const changes = picturesDue ? await this.pictures() : [];
        // Only its place in the order of commits needs the turn; ticks do not wait for the disk.
        return { stored: turn.commit({ changes, progress: { summary: await ledger.engine.summary() } }) };
      })
      .then(({ stored }) => stored)
      .catch((error) => (isStoreFailure(error) ? this.soon() : ledger.fail(error)))
      .finally(() => {
        this.saving = false;
      });
  }
}
