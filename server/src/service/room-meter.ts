import type { Clock } from '@colife/shared/clock.ts';
import type { Room } from '../room/room.ts';
import type { Usage } from '../store/room-writes.ts';

/** A visit that no write has carried to the store for this long gets a write of its own. */
const UNSTORED_VISIT_MS = 30_000;
const RATE_WINDOW_MS = 1000;

/** When a loaded room was last visited, and what it costs. */
export class RoomMeter {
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
