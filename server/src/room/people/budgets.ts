import type { Clock } from '@colife/shared/clock.ts';
import type { Budget } from '@colife/shared/protocol/people.ts';

const REFILL_MS = 60_000;

/** Guests' budgets of cells. They belong to the person, so leaving and coming back changes nothing. */
export class Budgets {
  /** When each budget that is not full will be. */
  private readonly fullAt = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly most: () => number,
  ) {}

  of(playerId: string): Budget {
    const most = this.most();
    // Less a hair, for the rounding of what was spent.
    const missing = Math.ceil((this.waitMs(playerId) * most) / REFILL_MS - 1e-6);
    return { cells: Math.max(0, most - missing), most, perSecond: (most * 1000) / REFILL_MS };
  }

  spend(playerId: string, cells: number): void {
    const now = this.clock.now();
    for (const [id, at] of this.fullAt) if (at <= now) this.fullAt.delete(id);
    this.fullAt.set(playerId, now + this.waitMs(playerId) + (cells * REFILL_MS) / this.most());
  }

  private waitMs(playerId: string): number {
    return Math.max(0, (this.fullAt.get(playerId) ?? 0) - this.clock.now());
  }
}
