import type { Speed } from '@colife/shared/protocol/model.ts';
import { type Fault, grouped } from '@colife/shared/refusal.ts';
import { StepSize } from '@colife/shared/time/step-size.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Saver } from '../ledger/saver.ts';
import { Schedule } from './schedule.ts';

/** A tick that fits in this time is never cut short by a pause, though an edit may land within it. */
const TURN_MS = 50;

/** Makes a running room tick. */
export class Runner {
  readonly schedule: Schedule;
  private readonly stepSize = new StepSize();
  private held: { released: Promise<void>; release(): void } | null = null;
  private settling = false;
  private stopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly saver: Saver,
    private readonly onTick: (lagMs: number) => void,
  ) {
    const { clock, fail, records } = ledger;
    this.schedule = new Schedule(clock, (lagMs) => this.tick(lagMs).catch(fail), records.runMs);
  }

  /** Pending while a pause is being voted on. */
  get released(): Promise<void> | undefined {
    return this.held?.released;
  }

  /** Under hyperspeed it is more than the speed says. */
  get generationsPerStep(): number {
    return this.stepSize.at(this.ledger.standing.speed);
  }

  /** Brings the schedule in line with the room. A universe that is dead or still idles until an edit. */
  reconsider(): void {
    const { standing, engine, fail } = this.ledger;
    const ending = engine.status.verdict?.kind;
    if (this.mayTick && ending !== 'extinct' && ending !== 'still') this.schedule.run(standing.speed.delayMs);
    else this.schedule.stop();
    this.settle().catch(fail);
  }

  hold(held: boolean): void {
    this.held?.release();
    this.held = null;
    if (!held) return;
    let release = (): void => {};
    this.held = { released: new Promise((resolve) => (release = resolve)), release };
  }

  pause(): Promise<void> {
    this.ledger.halt();
    return this.ledger.inTurn((turn) => turn.saveProgress());
  }

  change(changes: { running: true } | { speed: Speed }): Promise<void> {
    return this.ledger.inTurn(async (turn) => {
      const { running } = this.ledger.standing;
      if (!running) this.schedule.forgetLastTick();
      await turn.saveProgress(running || 'running' in changes ? { ...changes, trouble: null } : changes);
      this.schedule.forgetPace();
    });
  }

  /**
   * Computes for one slice of time, in a turn of its own, so that edits land between two slices.
   * `target` is asked when the turn comes; null calls the slice off.
   */
  slice(target: () => number | null, sudden: boolean): Promise<Fault | null> {
    const { ledger } = this;
    return ledger.inTurn(async (turn) => {
      const from = ledger.engine.status.generation;
      const to = target();
      if (to === null) return null;
      const fault = await turn.advance(to, ledger.clock.now() + TURN_MS, sudden);
      const { generation } = ledger.engine.status;
      if (!sudden) this.schedule.advanced(generation - from);
      if (fault) ledger.halt(`Stopped at generation ${grouped(generation)}. ${fault.message}`);
      await this.saver.upkeep(turn);
      return fault;
    });
  }

  stop(): void {
    this.stopped = true;
    this.schedule.stop();
  }

  private get mayTick(): boolean {
    return this.ledger.standing.running && !this.held && !this.stopped;
  }

  private async tick(lagMs: number): Promise<void> {
    const { ledger, stepSize } = this;
    const { clock, engine } = ledger;
    const { speed } = ledger.standing;
    const [startedAt, from] = [clock.now(), engine.status.generation];
    const target = from + stepSize.next(speed, from);
    // A tick of many generations gives way to a pause or a new speed.
    const wanted = (): boolean =>
      this.mayTick &&
      ledger.standing.speed === speed &&
      engine.status.generation < target &&
      !stepSize.isHopeless(clock.now() - startedAt);
    this.onTick(lagMs);
    while (wanted()) await this.slice(() => (wanted() ? target : null), false);
    stepSize.ticked(clock.now() - startedAt, engine.status.generation, engine.status.verdict !== null);
  }

  /** Confirms a verdict that a slice had no time left for, also while the room is paused. */
  private async settle(): Promise<void> {
    const { engine } = this.ledger;
    const wanted = (): boolean => !engine.status.settled && !this.stopped;
    if (this.settling) return;
    this.settling = true;
    while (wanted()) await this.slice(() => (wanted() ? engine.status.generation : null), true);
    this.settling = false;
  }
}
