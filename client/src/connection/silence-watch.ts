import { Alarm, type Clock } from '@colife/shared/clock.ts';

const TICK_MS = 500;
const PROBE_AFTER_MS = 3000;
const SILENT_AFTER_MS = 5000;
const FIRST_PATIENCE_MS = 8000;
/** A connection that falls silent sooner than this may only be slow, with one large frame on its way. */
const PROVEN_AFTER_MS = 10_000;

export interface SilenceListener {
  /** Asks the server for any answer. */
  probe(): void;
  silent(isSilent: boolean): void;
  giveUp(): void;
}

/**
 * Notices a connection that has stopped without closing, for one connection after another. It counts ticks
 * rather than reading the time, so a thread that was busy or asleep does not blame the network.
 */
export class SilenceWatch {
  private listener: SilenceListener | null = null;
  private watchedMs = 0;
  private quietMs = 0;
  private patienceMs = FIRST_PATIENCE_MS;
  private readonly alarm: Alarm;

  constructor(clock: Clock) {
    this.alarm = new Alarm(clock, () => this.tick());
  }

  start(listener: SilenceListener): void {
    this.listener = listener;
    this.watchedMs = this.quietMs = 0;
    this.alarm.set(TICK_MS);
  }

  heard(): void {
    const wasSilent = this.quietMs >= SILENT_AFTER_MS;
    this.quietMs = 0;
    if (this.watchedMs >= PROVEN_AFTER_MS && !wasSilent) this.patienceMs = FIRST_PATIENCE_MS;
    if (wasSilent) this.listener?.silent(false);
  }

  stop(): void {
    this.listener = null;
    this.alarm.clear();
  }

  private tick(): void {
    this.alarm.set(TICK_MS);
    this.watchedMs += TICK_MS;
    this.quietMs += TICK_MS;
    if (this.quietMs === PROBE_AFTER_MS) this.listener?.probe();
    else if (this.quietMs === SILENT_AFTER_MS) this.listener?.silent(true);
    else if (this.quietMs >= this.patienceMs) {
      this.patienceMs *= 2;
      this.listener?.giveUp();
    }
  }
}
