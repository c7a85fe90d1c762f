import type { Task } from '../protocol/model.ts';
import { RateMeter } from './rate-meter.ts';

/** Short, since a jump gathers speed as it goes. */
const WINDOW_MS = 3000;
const ALMOST = 0.999;

/** Describes long work while it lasts. */
export class TaskMeter {
  private readonly meter = new RateMeter(WINDOW_MS);

  /** `generations` is the length of a step. Other work has no rate. */
  constructor(
    private readonly title: string,
    startedAt: number,
    private readonly generations?: number,
  ) {
    this.meter.perSecond(startedAt, 0);
  }

  taskAt(time: number, progress: number): Task {
    const { title, generations } = this;
    const task = { title, progress: Math.min(progress, ALMOST) };
    const rate = this.meter.perSecond(time, progress);
    if (rate === 0) return task;
    return {
      ...task,
      remainingMs: rounded(((1 - progress) * 1000) / rate),
      ...(generations && { generationsPerSecond: rounded(rate * generations) }),
    };
  }
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
