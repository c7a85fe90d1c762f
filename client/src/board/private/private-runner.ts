import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Speed } from '@colife/shared/protocol/model.ts';
import type { GraphedTimeline } from '@colife/shared/time/graphed-timeline.ts';
import { StepSize } from '@colife/shared/time/step-size.ts';
import { SLICE_MS } from './private-timeline.ts';

interface RunnerHooks {
  present(): GraphedTimeline;
  /** After each slice. */
  advanced(): void;
  failed(error: unknown): void;
}

/** Runs a private universe at its speed, in slices between which commands get through. */
export class PrivateRunner {
  running = false;
  speed: Speed = { delayMs: 50, generationsPerStep: 1 };
  /** The tick that is under way. */
  private tick: { generationsLeft: number; startedAt: number } | null = null;
  private readonly stepSize = new StepSize();
  private dueAt = 0;
  private readonly alarm: Alarm;

  constructor(
    private readonly clock: Clock,
    private readonly hooks: RunnerHooks,
  ) {
    this.alarm = new Alarm(clock, () => this.slice());
  }

  set(running: boolean, speed: Speed = this.speed): void {
    Object.assign(this, { running, speed, tick: null, dueAt: this.clock.now() });
    this.hold();
  }

  /** Until `resume`. */
  hold(): void {
    this.alarm.clear();
  }

  /** A universe that is dead or still idles until an edit, as a room does. */
  resume(): void {
    if (!this.running || this.alarm.isSet || this.idles) return;
    this.alarm.set(this.tick ? 0 : Math.max(0, this.dueAt - this.clock.now()));
  }

  private get idles(): boolean {
    const ending = this.hooks.present().timeline.verdict?.kind;
    return ending === 'extinct' || ending === 'still';
  }

  private slice(): void {
    const deadline = performance.now() + SLICE_MS;
    try {
      do this.workOnTick(deadline);
      while (this.speed.delayMs === 0 && !this.idles && performance.now() < deadline);
    } catch (error) {
      this.set(false);
      this.hooks.failed(error);
    }
    this.hooks.advanced();
    this.resume();
  }

  private workOnTick(deadline: number): void {
    const { clock, speed, stepSize } = this;
    const present = this.hooks.present();
    const { timeline } = present;
    if (!this.tick) {
      this.tick = { generationsLeft: stepSize.next(speed, timeline.generation), startedAt: clock.now() };
      // A late tick is made up for, but no more than one.
      this.dueAt = Math.max(this.dueAt + speed.delayMs, clock.now());
    }
    const target = timeline.generation + this.tick.generationsLeft;
    present.advanceTo(target, deadline);
    this.tick.generationsLeft = target - timeline.generation;
    const tookMs = clock.now() - this.tick.startedAt;
    if (this.tick.generationsLeft > 0 && !stepSize.isHopeless(tookMs)) return;
    stepSize.ticked(tookMs, timeline.generation, timeline.verdict !== null);
    this.tick = null;
  }
}
