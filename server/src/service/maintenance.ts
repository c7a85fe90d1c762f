import type { Clock } from '@colife/shared/clock.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import { type Log, roomLabel } from '../log.ts';
import { repeating } from '../repeating.ts';
import type { Room } from '../room/room.ts';
import type { ClaimedRoom } from '../store/claimed-room.ts';
import type { Usage } from '../store/room-writes.ts';
import type { Store } from '../store/store.ts';

export interface MaintenanceOptions {
  store: Store;
  clock: Clock;
  log: Log;
  /** This server's name in a cluster. */
  node: string;
  /** Rooms that nobody has visited for this long are deleted. */
  expireMs: number | undefined;
}

interface Watched {
  room: Room;
  storage: ClaimedRoom;
  meter: RoomMeter;
  pausing: boolean;
}

const REST_MS = 1000;
const DELETED: Fault = { code: 'deleted', message: 'This room has been deleted.' };

/** A visit that no write has carried to the store for this long gets a write of its own. */
const UNSTORED_VISIT_MS = 30_000;
const RATE_WINDOW_MS = 1000;

/** When a loaded room was last visited, and what it costs. */
class RoomMeter {
  visitedAt: number | null = null;
  private storedVisit = 0;
  private storedMs = 0;
  private window: { start: number; computedMs: number };
  private cpuRate = 0;

  constructor(
    private readonly room: Pick<Room, 'computedMs' | 'isWatched'>,
    private readonly clock: Clock,
  ) {
    this.window = { start: clock.now(), computedMs: room.computedMs };
  }

  get visitIsUnstored(): boolean {
    return (this.visitedAt ?? 0) - this.storedVisit > UNSTORED_VISIT_MS;
  }

  visit(): void {
    this.visitedAt = this.clock.date();
  }

  sample(): void {
    if (this.room.isWatched) this.visit();
    const [now, { computedMs }] = [this.clock.now(), this.room];
    const elapsed = now - this.window.start;
    if (elapsed < RATE_WINDOW_MS) return;
    this.cpuRate = ((computedMs - this.window.computedMs) * 1000) / elapsed;
    this.window = { start: now, computedMs };
  }

  /** For a write to carry. */
  take(): Usage {
    this.sample();
    const cpuMs = Math.floor(this.room.computedMs - this.storedMs);
    this.storedMs += cpuMs;
    this.storedVisit = this.visitedAt ?? 0;
    return { visitedAt: this.visitedAt, cpuMs, cpuRate: this.cpuRate };
  }
}

/** Keeps the loaded rooms in step with what the operator does to the store, and the store tidy. */
export class Maintenance {
  private readonly watched = new Map<string, Watched>();
  private readonly stopped = new AbortController();

  constructor(private readonly options: MaintenanceOptions) {}

  /** Each chore has a routine of its own, so that a long purge delays no order of the operator. */
  start(...otherChores: (() => Promise<unknown>)[]): void {
    const { store, log } = this.options;
    const chores = [() => this.attend(), () => this.expire(), () => store.call('keepHouse'), ...otherChores];
    for (const chore of chores) void repeating(chore, { restMs: REST_MS, signal: this.stopped.signal, log });
  }

  stop(): void {
    this.stopped.abort();
  }

  watch(room: Room, storage: ClaimedRoom): void {
    const meter = new RoomMeter(room, this.options.clock);
    this.watched.set(room.id, { room, storage, meter, pausing: false });
    storage.watcher = { usage: () => meter.take(), claimLost: () => this.heedNews([room.id]) };
    void room.ended.then(() => this.watched.get(room.id)?.room === room && this.watched.delete(room.id));
  }

  noteVisit(roomId: string): void {
    this.watched.get(roomId)?.meter.visit();
  }

  private async attend(): Promise<void> {
    for (const { storage, meter } of this.watched.values()) {
      meter.sample();
      if (meter.visitIsUnstored) storage.storeUsage();
    }
    if (this.watched.size > 0) await this.heedNews([...this.watched.keys()]);
  }

  private async heedNews(roomIds: string[]): Promise<void> {
    const { deleted, paused, hostKeys } = await this.options.store.call('newsOf', roomIds);
    for (const watched of deleted.map((id) => this.watched.get(id))) {
      // A room that its host deletes ends by itself, once the host has the answer.
      if (watched && !watched.storage.deleted) watched.room.abandon(DELETED);
    }
    for (const [id, hash] of hostKeys) void this.watched.get(id)?.room.heedHostKey(hash);
    for (const watched of paused.map((id) => this.watched.get(id))) {
      // If it fails, the request stands for the next round.
      if (watched && !watched.pausing) this.pause(watched).catch(() => {});
    }
  }

  private async pause(watched: Watched): Promise<void> {
    const { store, log } = this.options;
    watched.pausing = true;
    try {
      await watched.room.pauseForOperator();
      await store.call('heedPause', watched.room.id);
      log.info({ room: roomLabel(watched.room.id) }, 'room paused by the operator');
    } finally {
      watched.pausing = false;
    }
  }

  private async expire(): Promise<void> {
    const { store, clock, log, node, expireMs } = this.options;
    if (expireMs === undefined) return;
    const before = Math.floor(clock.date() - expireMs);
    for (const id of await store.call('unvisitedRooms', before, node)) {
      const watched = this.watched.get(id);
      watched?.meter.sample();
      if ((watched?.meter.visitedAt ?? 0) >= before) continue;
      if (await store.call('deleteRoom', id, before)) log.info({ room: roomLabel(id) }, 'room expired');
    }
  }
}
