import type { Budget } from '@colife/shared/protocol/people.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';

const REFILL_MS = 60_000;

/** Guests' budgets of cells. They belong to the person, so neither coming back nor a restart refills one. */
export class Budgets {
  /** For each budget that is not full, the date at which it will be. */
  private readonly fullAt: Map<string, number>;
  private readonly document: RoomDocument<Record<string, number>>;
  private isWriteWaiting = false;

  constructor(private readonly ledger: Ledger) {
    this.document = new RoomDocument(ledger, 'budgets', {});
    this.fullAt = new Map(Object.entries(this.document.value));
  }

  of(playerId: string): Budget {
    const most = this.ledger.settings.guestCells;
    // Less a hair, for the rounding of what was spent.
    const missing = Math.ceil((Math.max(0, this.waitMs(playerId) - 0.01) * most) / REFILL_MS);
    return { cells: most - missing, most, perSecond: (most * 1000) / REFILL_MS };
  }

  spend(playerId: string, cells: number): void {
    const { clock, settings } = this.ledger;
    const now = clock.date();
    for (const [id, at] of this.fullAt) if (at <= now) this.fullAt.delete(id);
    this.fullAt.set(playerId, now + this.waitMs(playerId) + (cells * REFILL_MS) / settings.guestCells);
    this.store();
  }

  /** Stores the budgets in the background. All that is spent during one write goes into the next. */
  private store(): void {
    if (this.isWriteWaiting) return;
    this.isWriteWaiting = true;
    this.document
      .update(() => {
        this.isWriteWaiting = false;
        return Object.fromEntries(this.fullAt);
      })
      .catch(this.ledger.fail);
  }

  private waitMs(playerId: string): number {
    const waitMs = (this.fullAt.get(playerId) ?? 0) - this.ledger.clock.date();
    return Math.max(0, Math.min(REFILL_MS, waitMs));
  }
}
