import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { GraphedTimeline } from '@colife/shared/past/graphed-timeline.ts';
import type { Speed } from '@colife/shared/protocol/model.ts';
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
  /** What is left of the tick that is under way. */
  private generationsLeft = 0;
  private dueAt = 0;
  private readonly alarm: Alarm;

  constructor(
    private readonly clock: Clock,
    private readonly hooks: RunnerHooks,
  ) {
    this.alarm = new Alarm(clock, () => this.slice());
  }

  set(running: boolean, speed: Speed = this.speed): void {
    Object.assign(this, { running, speed, generationsLeft: 0, dueAt: this.clock.now() });
    this.hold();
  }

  /** Until `resume`. */
  hold(): void {
    this.alarm.clear();
  }

  /** A universe that is dead or still idles until an edit, as a room does. */
  resume(): void {
    if (!this.running || this.alarm.isSet || this.idles) return;
    this.alarm.set(this.generationsLeft > 0 ? 0 : Math.max(0, this.dueAt - this.clock.now()));
  }

  private get idles(): boolean {
    const ending = this.hooks.present().timeline.verdict?.kind;
    return ending === 'extinct' || ending === 'still';
  }

  private slice(): void {
    const present = this.hooks.present();
    const { delayMs, generationsPerStep } = this.speed;
    const deadline = performance.now() + SLICE_MS;
    try {
      do {
        if (this.generationsLeft === 0) {
          this.generationsLeft = generationsPerStep;
          // A late tick is made up for, but no more than one.
          this.dueAt = Math.max(this.dueAt + delayMs, this.clock.now());
        }
        const target = present.timeline.generation + this.generationsLeft;
        present.advanceTo(target, deadline);
        this.generationsLeft = target - present.timeline.generation;
      } while (delayMs === 0 && !this.idles && performance.now() < deadline);
    } catch (error) {
      this.set(false);
      this.hooks.failed(error);
    }
    this.hooks.advanced();
    this.resume();
  }
}
