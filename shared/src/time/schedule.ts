import { Alarm, type Clock } from '../clock.ts';

const WINDOW_MS = 10_000;
const ON_SCHEDULE_SHARE = 0.9;
/** Fewer ticks than this say too little: one that is under way would count as a tenth missed. */
const TICKS_TO_JUDGE = 20;
const RATE_WINDOW_MS = 3000;
const READING_GAP_MS = 250;

interface Reading {
  time: number;
  ticks: number;
  generations: number;
}

/** When a running room ticks, and how well it keeps up. Ticks that it is too late for are dropped. */
export class Schedule {
  private readonly alarm: Alarm;
  private delayMs = 0;
  private due = 0;
  private lastTick = Number.NEGATIVE_INFINITY;
  private startedAt: number | null = null;
  private ticking = false;
  private ticks = 0;
  private generations = 0;
  private readings: Reading[] = [];

  /** `tick` deals with its own errors. `pastRunMs` is the time run before this schedule was made. */
  constructor(
    private readonly clock: Clock,
    private readonly tick: (lagMs: number) => Promise<void>,
    private pastRunMs: number,
  ) {
    this.alarm = new Alarm(clock, () => void this.fire());
  }

  get runMs(): number {
    return Math.round(this.pastRunMs + (this.startedAt === null ? 0 : this.clock.now() - this.startedAt));
  }

  get generationsPerSecond(): number {
    const { time, generations } = this.since(Math.max(RATE_WINDOW_MS, this.delayMs * 3));
    const latest = this.readings.at(-1);
    if (!latest || latest.time === time) return 0;
    return ((latest.generations - generations) * 1000) / (latest.time - time);
  }

  get onSchedule(): boolean {
    if (this.startedAt === null || this.delayMs === 0) return true;
    const { time, ticks } = this.since(WINDOW_MS);
    const asked = (this.clock.now() - time) / this.delayMs;
    const done = this.ticks - ticks;
    return asked < TICKS_TO_JUDGE ? done >= asked - 2 : done >= asked * ON_SCHEDULE_SHARE;
  }

  /** Starts ticking, or goes on at another delay. */
  run(delayMs: number): void {
    if (this.startedAt !== null && delayMs === this.delayMs) return;
    const now = this.clock.now();
    // The delay counts from the last tick, so that neither a new delay nor an interruption hurries the room.
    this.due = Math.max(now, this.lastTick + delayMs);
    this.startedAt ??= now;
    this.delayMs = delayMs;
    this.readings = [];
    if (!this.ticking) this.alarm.set(this.due - now);
  }

  stop(): void {
    this.pastRunMs = this.runMs;
    this.startedAt = null;
    this.readings = [];
    this.alarm.clear();
  }

  /** Makes the next tick due at once, as someone who starts a paused room expects. */
  forgetLastTick(): void {
    this.lastTick = Number.NEGATIVE_INFINITY;
  }

  /** Drops the measured pace, which says nothing about a new speed. */
  forgetPace(): void {
    this.readings = [];
  }

  resetRunTime(): void {
    this.pastRunMs = this.startedAt === null ? 0 : this.startedAt - this.clock.now();
  }

  /** Reports generations as they are done, also in the middle of a long tick. */
  advanced(generations: number): void {
    this.generations += generations;
    const now = this.clock.now();
    if (now - (this.readings.at(-1)?.time ?? Number.NEGATIVE_INFINITY) < READING_GAP_MS) return;
    this.readings.push({ time: now, ticks: this.ticks, generations: this.generations });
    if (this.readings.length > WINDOW_MS / READING_GAP_MS + 2) this.readings.shift();
  }

  private since(windowMs: number): Reading {
    const now = this.clock.now();
    const fallback = { time: now, ticks: this.ticks, generations: this.generations };
    return this.readings.findLast(({ time }) => time <= now - windowMs) ?? this.readings[0] ?? fallback;
  }

  private async fire(): Promise<void> {
    const lagMs = Math.max(0, this.clock.now() - this.due);
    this.lastTick = this.clock.now();
    // Deadlines follow each other exactly, so that lateness does not add up; but never by more than one tick.
    this.due = Math.max(this.due + this.delayMs, this.clock.now());
    this.ticking = true;
    await this.tick(lagMs);
    this.ticking = false;
    this.ticks++;
    if (this.startedAt !== null) this.alarm.set(this.due - this.clock.now());
  }
}
