import type { Speed } from '../protocol/model.ts';

/** Hyperspeed judges its ticks over this long, so that people can follow the doubling. */
const TRIAL_MS = 500;
/** What a tick may take when the speed has no delay. */
const UNDELAYED_TICK_MS = 100;
/** After backing off, a step that barely fits is kept for this many trials. */
const TRIALS_OF_REST = 8;
/** A tick that is this late is given up, as when someone draws a soup under a step of billions. */
const HOPELESS_MS = 2000;
const RETREAT = 16;
/** HashLife pays only at steps far beyond those that chunks keep up with, so one so many times as large is tried. */
const LEAP = 256;
const LARGEST_STEP = 2 ** 52;

/** The generations of each tick of a run. Hyperspeed goes by powers of two, which are the cheapest to jump. */
export class StepSize {
  private speed: Speed = { delayMs: 0, generationsPerStep: 1 };
  private step = 1;
  private reached = 0;
  private trial = { ticks: 0, busyMs: 0, ms: 0 };
  private trialsToRest = 0;
  /** How often a doubling has made it late. A leap follows the 1st, 4th, 16th... time. */
  private overreaches = 0;
  private hasDoubled = false;
  /** During a leap, the step to go back to. */
  private beforeLeap: number | null = null;

  /** Hyperspeed starts again if the speed has changed, or if anything but its ticks has moved time. */
  next(speed: Speed, generation: number): number {
    if (speed !== this.speed || generation !== this.reached) {
      this.speed = speed;
      this.reached = generation;
      this.trialsToRest = this.overreaches = 0;
      this.set(speed.generationsPerStep);
    }
    // The last generation is reached exactly, and only the tick after that is refused.
    return Math.max(1, Math.min(this.step, Number.MAX_SAFE_INTEGER - generation));
  }

  /** The latest step at this speed. */
  at(speed: Speed): number {
    return speed === this.speed ? this.step : speed.generationsPerStep;
  }

  /** Whether a tick that has taken this long should end where it is. */
  isHopeless(tookMs: number): boolean {
    return this.step > this.speed.generationsPerStep && tookMs > this.speed.delayMs + HOPELESS_MS;
  }

  /** A universe that `repeats` shows nothing new at a larger step, and would only use up its generations. */
  ticked(tookMs: number, generation: number, repeats: boolean): void {
    const { speed, trial } = this;
    this.reached = generation;
    if (!speed.hyperspeed) return;
    if (this.beforeLeap !== null) {
      this.set(this.isHopeless(tookMs) ? this.beforeLeap : this.step);
      return;
    }
    trial.ticks++;
    trial.busyMs += tookMs;
    trial.ms += Math.max(tookMs, speed.delayMs);
    if (trial.ms < TRIAL_MS) return;
    const load = trial.busyMs / trial.ticks / (speed.delayMs || UNDELAYED_TICK_MS);
    if (load > 1) {
      this.trialsToRest = TRIALS_OF_REST;
      if (this.isHopeless(tookMs)) this.set(powerOfTwoUpTo(this.step / RETREAT));
      else this.backOff();
    } else if (repeats || (load > 0.5 && this.trialsToRest-- > 0)) this.set(this.step);
    else {
      this.set(Math.min(LARGEST_STEP, 2 * powerOfTwoUpTo(this.step)));
      this.hasDoubled = true;
    }
  }

  private backOff(): void {
    const half = powerOfTwoUpTo(this.step / 2);
    const leaps = this.hasDoubled && Math.log2(++this.overreaches) % 2 === 0;
    this.set(leaps ? Math.min(LARGEST_STEP, half * LEAP) : half);
    if (leaps) this.beforeLeap = half;
  }

  private set(step: number): void {
    this.step = Math.max(this.speed.generationsPerStep, step);
    this.trial = { ticks: 0, busyMs: 0, ms: 0 };
    this.hasDoubled = false;
    this.beforeLeap = null;
  }
}

function powerOfTwoUpTo(value: number): number {
  return 2 ** Math.floor(Math.log2(value));
}
