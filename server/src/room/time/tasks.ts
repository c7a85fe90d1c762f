import type { Clock } from '@colife/shared/clock.ts';
import type { Outcome, Task } from '@colife/shared/protocol/model.ts';
import { TaskMeter } from '@colife/shared/time/task-meter.ts';
import type { Runner } from './runner.ts';

/** Work that has taken this long shows its progress, this often, and can be stopped. */
const LONG_MS = 250;

/** How far a slice got: all the way, or a share of it. */
export type Progress = 'done' | number;

/** Runs long work in slices, which everyone can watch and a pause can stop. */
export class Tasks {
  current: Task | null = null;
  private stopsAsked = 0;
  private closing = false;

  constructor(
    private readonly clock: Clock,
    private readonly runner: Runner,
    private readonly changed: () => void,
  ) {}

  /** `generations` is the length of a step. */
  async run(title: string, slice: () => Promise<Progress>, generations?: number): Promise<Outcome> {
    let shownAt = this.clock.now();
    const meter = new TaskMeter(title, shownAt, generations);
    try {
      for (let progress = await slice(); progress !== 'done'; progress = await slice()) {
        if (this.clock.now() - shownAt >= LONG_MS) {
          shownAt = this.clock.now();
          this.show(meter.taskAt(shownAt, progress));
        }
        if (this.current) await this.runner.released;
        if (this.closing || (this.current && this.stopsAsked > 0)) return { passed: true, stopped: true };
      }
      return { passed: true };
    } finally {
      if (this.current) this.show(null);
    }
  }

  /** Every long task stops, until the returned function is called. */
  interrupt(): () => void {
    this.stopsAsked++;
    return () => this.stopsAsked--;
  }

  /** Whatever is under way stops at its next slice. */
  stop(): void {
    this.closing = true;
  }

  private show(task: Task | null): void {
    this.current = task;
    this.changed();
  }
}
