import { Refusal } from '../refusal.ts';

/** A refusal that may not come again once something else has given memory back. */
export class MemoryRefusal extends Refusal {}

/** What memory is drawn from. It may treat those who hold little better than those who hold much. */
export interface MemoryBudget {
  /** Counts `bytes` more for someone who then holds `holding`, unless it refuses. */
  take(bytes: number, holding: number): boolean;
  /** Counts what cannot be refused; a negative number gives bytes back. */
  count(bytes: number): void;
  refusal(holding: number): MemoryRefusal;
}

/** What can be done without is asked for as if it were this many times as large, so it is refused first. */
const LUXURY = 16;

/** The bytes that one thing holds of a budget. Without a budget, everything is granted. */
export class Reservation {
  private held = 0;

  constructor(readonly budget?: MemoryBudget) {}

  get bytes(): number {
    return this.held;
  }

  /** To be called before the memory is allocated. It never shrinks the reservation. */
  tryGrowTo(bytes: number, holding: number = bytes): boolean {
    if (bytes <= this.held) return true;
    if (this.budget?.take(bytes - this.held, holding) === false) return false;
    this.held = bytes;
    return true;
  }

  growTo(bytes: number, holding: number = bytes): void {
    if (!this.tryGrowTo(bytes, holding) && this.budget) throw this.budget.refusal(holding);
  }

  /** For what only saves time, such as a checkpoint. */
  growIfSpare(bytes: number): boolean {
    return this.tryGrowTo(bytes, bytes * LUXURY);
  }

  /** Follows what is really held, be that more or less. */
  set(bytes: number): void {
    if (bytes !== this.held) this.budget?.count(bytes - this.held);
    this.held = bytes;
  }
}
