import { type Computation, workUntil } from '../algorithms/computation.ts';
import { Refusal } from '../refusal.ts';
import type { Past, VerdictSearch } from './verdict-search.ts';

/** The share of a step's time that the search gets after it, and what it gets at least when it starts. */
const STEP_SHARE = 1 / 20;
const FIRST_MS = 12;

/** The search for a long period in one stretch. Nothing waits for it: it gets its time in small budgets. */
export class LongSearch {
  private computation: Computation | null = null;
  /** The generation from which it last started. */
  private from = -1;

  constructor(
    private readonly search: VerdictSearch,
    private readonly past: Past,
  ) {}

  /** Whether more time may yet bring a verdict. */
  get isOpen(): boolean {
    const { generation } = this.past;
    return (
      this.search.mayHaveLongPeriod(generation) && (this.computation !== null || this.from !== generation)
    );
  }

  /** It starts afresh only when the stretch has doubled in length, so that many short steps stay quick. */
  afterJump(stepMs: number, deadline: number): void {
    const { start } = this.search;
    const isFresh = this.past.generation - start >= 2 * (this.from - start);
    if (isFresh) this.drop();
    if (!this.isOpen || !(isFresh || this.computation)) return;
    this.workUntil(
      Math.min(deadline, performance.now() + Math.max(isFresh ? FIRST_MS : 0, STEP_SHARE * stepMs)),
    );
  }

  workUntil(deadline: number): void {
    if (!this.computation) this.from = this.past.generation;
    this.computation ??= this.search.searchLong(this.past);
    try {
      if (workUntil(this.computation, deadline)) this.drop();
    } catch (error) {
      this.drop();
      // Without the memory for it, the game goes on without a verdict.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  drop(): void {
    this.computation?.return();
    this.computation = null;
  }
}
