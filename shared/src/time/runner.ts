import { Alarm } from '../clock.ts';
import type { Outcome, Player, Task } from '../protocol/model.ts';
import { type Fault, fromFault, grouped } from '../refusal.ts';
import type { Travel } from './journey.ts';
import type { Pace } from './moves.ts';
import { Schedule } from './schedule.ts';
import type { Stage } from './stage.ts';
import { StepSize } from './step-size.ts';
import { TaskMeter } from './task-meter.ts';
import type { Progress } from './time-machine.ts';
import { following } from './travels.ts';

/** Work that has taken this long shows its progress, this often, and can be stopped. */
const LONG_MS = 250;
/** The rest before each slice of the search for a long period, which leaves most of the time to others. */
const SEARCH_REST_MS = 25;

export interface RunObserver {
  /** Called as a tick begins, with how late it is. */
  ticking?(lagMs: number): void;
  /** A slice of a tick or of a step is done. */
  advanced?(): void;
  taskChanged?(): void;
  /** The generation at which a run must pause, if any. It is asked before each tick. */
  stopAt?(): number | null;
}

/** Makes a running universe tick, and does long work in slices, which everyone can watch and a pause can stop. */
export class Runner {
  readonly schedule: Schedule;
  readonly observers: Set<RunObserver> = new Set();
  /** The long work under way. */
  task: Task | null = null;
  /** While it is set, a run lands the future's edits as it reaches them. */
  replayingFor: Player | null = null;
  private readonly stepSize = new StepSize();
  private readonly searchAlarm: Alarm;
  private held: { released: Promise<void>; release(): void } | null = null;
  private stopsAsked = 0;
  private settling = false;
  private stepping = false;
  private stopped = false;

  constructor(
    private readonly stage: Stage,
    pastRunMs: number,
  ) {
    const tick = (lagMs: number): Promise<void> => this.tick(lagMs).catch((error) => stage.fail(error));
    this.schedule = new Schedule(stage.clock, tick, pastRunMs);
    this.searchAlarm = new Alarm(stage.clock, () => void this.search().catch((error) => stage.fail(error)));
  }

  /** The present step size, which under hyperspeed may be larger than the speed's own. */
  get generationsPerStep(): number {
    return this.stepSize.at(this.stage.pace.speed);
  }

  /** Brings the schedule in line with the stage. A dead or still universe idles, unless a stop or an edit is ahead. */
  reconsider(): void {
    const { stage } = this;
    const ending = this.replayingFor && stage.edits.firstAhead ? null : stage.status.verdict?.kind;
    const idles = (ending === 'extinct' || ending === 'still') && this.nextStop === Number.POSITIVE_INFINITY;
    if (this.mayTick && !idles) this.schedule.run(stage.pace.speed.delayMs);
    else this.schedule.stop();
    this.settle().catch((error) => stage.fail(error));
    this.planSearch();
  }

  /** While it is held, neither a run nor long work goes on. */
  hold(held: boolean): void {
    this.held?.release();
    this.held = null;
    if (!held) return;
    let release = (): void => {};
    this.held = { released: new Promise((resolve) => (release = resolve)), release };
  }

  pause(): Promise<void> {
    this.stage.halt();
    return this.stage.save();
  }

  async setPace(pace: Partial<Pace>): Promise<void> {
    if (!this.stage.pace.running) this.schedule.forgetLastTick();
    await this.stage.save(pace);
    this.schedule.forgetPace();
  }

  /** Steps to a generation in slices, between which edits can land. */
  async stepTo(target: number, title: string): Promise<Outcome> {
    const { stage } = this;
    const generations = target - stage.status.generation;
    const slice = async (): Promise<Progress> => {
      const fault = await this.slice(() => target, true);
      if (fault) throw fromFault(fault);
      const { generation, settled } = stage.status;
      return generation === target && settled ? 'done' : 1 - (target - generation) / (generations || 1);
    };
    this.stepping = true;
    const outcome = await this.watch(title, slice, generations).finally(() => (this.stepping = false));
    await stage.save();
    return outcome;
  }

  /** Calls `slice` until it is done. `generations` is the length of a step. */
  async watch(title: string, slice: () => Promise<Progress>, generations?: number): Promise<Outcome> {
    const { clock } = this.stage;
    let shownAt = clock.now();
    const meter = new TaskMeter(title, shownAt, generations);
    try {
      for (let progress = await slice(); progress !== 'done'; progress = await slice()) {
        if (clock.now() - shownAt >= LONG_MS) {
          shownAt = clock.now();
          this.show(meter.taskAt(shownAt, progress));
        }
        if (this.task) await this.held?.released;
        if (this.stopped || (this.task && this.stopsAsked > 0)) return { passed: true, stopped: true };
      }
      return { passed: true };
    } finally {
      if (this.task) this.show(null);
    }
  }

  /** All long work stops, until the returned function is called. */
  interrupt(): () => void {
    this.stopsAsked++;
    return () => this.stopsAsked--;
  }

  /** Stops the runner for good. Work that is under way ends after its present slice. */
  stop(): void {
    this.stopped = true;
    this.searchAlarm.clear();
    this.schedule.stop();
  }

  private get mayTick(): boolean {
    return this.stage.pace.running && !this.held && !this.stopped;
  }

  private get maySearch(): boolean {
    const { pace, status } = this.stage;
    return status.searching && !pace.running && !this.stepping && !this.task && !this.held && !this.stopped;
  }

  private get nextStop(): number {
    return Math.min(...[...this.observers].map((each) => each.stopAt?.() ?? Number.POSITIVE_INFINITY));
  }

  private show(task: Task | null): void {
    this.task = task;
    for (const observer of this.observers) observer.taskChanged?.();
  }

  private async slice(target: () => number | null, sudden: boolean): Promise<Fault | null> {
    const { stage } = this;
    const from = stage.status.generation;
    const fault = await stage.advance(target, sudden);
    const { generation } = stage.status;
    if (!sudden) this.schedule.advanced(Math.max(0, generation - from));
    if (fault) stage.halt(`Stopped at generation ${grouped(generation)}. ${fault.message}`);
    for (const observer of this.observers) observer.advanced?.();
    return fault;
  }

  private async tick(lagMs: number): Promise<void> {
    const { stage, stepSize } = this;
    const { clock } = stage;
    const { speed } = stage.pace;
    const [startedAt, from] = [clock.now(), stage.status.generation];
    const stop = this.nextStop;
    const target = Math.min(stop, from + stepSize.next(speed, from));
    // A tick of many generations gives way to a pause or a new speed.
    const wanted = (): boolean =>
      this.mayTick &&
      stage.pace.speed === speed &&
      stage.status.generation < target &&
      !stepSize.isHopeless(clock.now() - startedAt);
    for (const observer of this.observers) observer.ticking?.(lagMs);
    if (this.replayingFor && following(stage, target)) {
      const choose = (): Travel | null => (wanted() ? following(stage, target) : null);
      await stage.travel(choose, this.replayingFor, (slice) => this.watch('Replay', slice));
    }
    while (wanted()) await this.slice(() => (wanted() ? target : null), false);
    stepSize.ticked(clock.now() - startedAt, stage.status.generation, stage.status.verdict !== null);
    if (stage.status.generation >= stop) await this.pause();
  }

  private planSearch(): void {
    if (this.maySearch) this.searchAlarm.set(SEARCH_REST_MS);
  }

  private async search(): Promise<void> {
    const { stage } = this;
    await stage.advance(() => (this.maySearch ? stage.status.generation : null), false);
    this.planSearch();
  }

  /** Confirms a verdict that a slice had no time left for, also during a pause. */
  private async settle(): Promise<void> {
    const { stage } = this;
    const wanted = (): boolean => !stage.status.settled && !this.stopped;
    if (this.settling) return;
    this.settling = true;
    while (wanted()) await this.slice(() => (wanted() ? stage.status.generation : null), true);
    this.settling = false;
  }
}
