import type { Clock } from '@colife/shared/clock.ts';

const KEPT_RECEIPTS = 16_384;

/** The answers to the latest edits of one loaded room, so that an edit that is sent again lands only once. */
export class EditReceipts {
  private readonly receipts = new Map<string, { time: number; answer: Promise<unknown> }>();
  private completeSince: number;

  constructor(private readonly clock: Clock) {
    this.completeSince = clock.now();
  }

  /** How far back no edit has been forgotten. */
  get remembersMs(): number {
    return Math.floor(this.clock.now() - this.completeSince);
  }

  once(playerId: string, editId: string, land: () => Promise<unknown>): Promise<unknown> {
    const key = `${playerId} ${editId}`;
    const receipt = this.receipts.get(key) ?? { time: this.clock.now(), answer: land() };
    this.receipts.set(key, receipt);
    if (this.receipts.size > KEPT_RECEIPTS) {
      const [[oldest, { time }]] = this.receipts;
      this.receipts.delete(oldest);
      this.completeSince = time;
    }
    return receipt.answer;
  }
}
