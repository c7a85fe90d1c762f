import type { Box } from '@colife/shared/cells/torus.ts';
import type { Ledger } from '../ledger/ledger.ts';

const LOOK_MS = 1000;
/** A look that was costly is followed by a rest so many times as long. */
const REST = 100;
const LONGEST_REST_MS = 30_000;

/** Asks the room's worker for the focus, no more often than is cheap. */
export class Lookout {
  focus: Box | null = null;
  private seen = '';
  private restsUntil = 0;
  private looking: Promise<void> | null = null;

  constructor(
    private readonly ledger: Ledger,
    private readonly changed: () => void,
  ) {}

  /** The time until a look is due, or infinite while nothing has changed. */
  get dueInMs(): number {
    if (this.looking || this.seen === this.present) return Number.POSITIVE_INFINITY;
    return Math.max(0, this.restsUntil - this.ledger.clock.now());
  }

  /** After a load, a jump or a pause, the focus must not wait for the rest that a long run has earned. */
  hurry(): void {
    this.restsUntil = Math.min(this.restsUntil, this.ledger.clock.now() + LOOK_MS);
  }

  /** Resolves when the focus is that of the present, or in a running room of the last second or so. */
  async update(): Promise<void> {
    await this.looking;
    if (this.dueInMs === 0 || (this.dueInMs < Number.POSITIVE_INFINITY && !this.ledger.standing.running))
      await this.look();
  }

  look(): Promise<void> {
    const { engine, clock, standing } = this.ledger;
    this.seen = this.present;
    this.looking = engine.universe
      .look(clock.now(), standing.running)
      .then(({ focus, busyMs }) => {
        this.restsUntil = clock.now() + Math.min(LONGEST_REST_MS, Math.max(LOOK_MS, REST * busyMs));
        if (JSON.stringify(focus) === JSON.stringify(this.focus)) return;
        this.focus = focus;
        this.changed();
      })
      .finally(() => (this.looking = null));
    return this.looking;
  }

  private get present(): string {
    const { engine, standing } = this.ledger;
    return [standing.timeline, engine.status.stateNumber, standing.running].join();
  }
}
