import type { Task } from '../protocol/model.ts';
import { RateMeter } from './rate-meter.ts';

/** The pace is measured over this short time, since a jump gathers speed as it goes. */
const WINDOW_MS = 2000;
const ALMOST = 0.999;
/** A jump may crawl for a while and then leap, so a smaller share says nothing of the rest. */
const LEAST_SHARE = 0.05;
const LEAST_MOVES = 4;
/** The pace is steady while that of the last window is within this factor of the average. */
const STEADY = 1.5;

/** Describes long work while it lasts. It gives the time left only while the pace is steady. */
export class TaskMeter {
  private readonly meter = new RateMeter(WINDOW_MS);
  private progress = 0;
  private moves = 0;

  /** `generations` is the length of a step. Other work has no rate. */
  constructor(
    private readonly title: string,
    private readonly startedAt: number,
    private readonly generations?: number,
  ) {
    this.meter.perSecond(startedAt, 0);
  }

  taskAt(time: number, progress: number): Task {
    const { title, generations } = this;
    if (progress > this.progress) this.moves++;
    this.progress = progress;
    const rate = this.meter.perSecond(time, progress);
    return {
      title,
      progress: Math.min(progress, ALMOST),
      ...(this.isSteady(time, rate) && { remainingMs: rounded(((1 - progress) * 1000) / rate) }),
      ...(generations && rate > 0 && { generationsPerSecond: rounded(rate * generations) }),
    };
  }

  private isSteady(time: number, rate: number): boolean {
    const elapsedMs = time - this.startedAt;
    if (elapsedMs < 2 * WINDOW_MS || this.progress < LEAST_SHARE || this.moves < LEAST_MOVES) return false;
    const average = (this.progress * 1000) / elapsedMs;
    return rate < average * STEADY && rate > average / STEADY;
  }
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
