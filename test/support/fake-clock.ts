import type { Cancel, Clock } from '@colife/shared/clock.ts';

interface Timer {
  at: number;
  run(): void;
}

/** Time that moves only when a test moves it. Timers that are due together run in the order they were set. */
export class FakeClock implements Clock {
  private time = 0;
  private timers: Timer[] = [];

  now(): number {
    return this.time;
  }

  date(): number {
    return Date.UTC(2030, 0, 1) + Math.floor(this.time);
  }

  after(ms: number, run: () => void): Cancel {
    const timer = { at: this.time + Math.max(0, ms), run };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => {
      this.timers = this.timers.filter((other) => other !== timer);
    };
  }

  async advance(ms: number): Promise<void> {
    const end = this.time + ms;
    await promisesSettled();
    while (this.timers.length > 0 && this.timers[0].at <= end) await this.runNext();
    this.time = end;
  }

  /** Moves time on until the promise settles, and no further. */
  async until<Value>(promise: Promise<Value>, limitMs = 120_000): Promise<Value> {
    const end = this.time + limitMs;
    let settled = false;
    const note = (): boolean => (settled = true);
    promise.then(note, note);
    await promisesSettled();
    while (!settled) {
      if (this.timers.length === 0 || this.time > end) throw new Error('The promise never settled.');
      await this.runNext();
    }
    return promise;
  }

  private async runNext(): Promise<void> {
    const [timer] = this.timers.splice(0, 1);
    this.time = timer.at;
    timer.run();
    await promisesSettled();
  }
}

/** Delivers jobs after a delay, in order, as a socket or a thread's port does. It can be held up. */
export class Wire {
  private readonly jobs: (() => void)[] = [];
  private arrived = 0;
  private lastArrival = 0;
  private blocked = false;

  constructor(
    private readonly clock: Clock,
    public delayMs: number,
  ) {}

  get waiting(): number {
    return this.jobs.length;
  }

  send(job: () => void): void {
    this.jobs.push(job);
    this.lastArrival = Math.max(this.lastArrival, this.clock.now() + this.delayMs);
    this.clock.after(this.lastArrival - this.clock.now(), () => {
      this.arrived++;
      this.block(this.blocked);
    });
  }

  block(blocked: boolean): void {
    this.blocked = blocked;
    for (; !this.blocked && this.arrived > 0; this.arrived--) this.jobs.shift()?.();
  }
}

/** Taken now, as a test may fake the global one. */
const { setImmediate } = globalThis;

function promisesSettled(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
