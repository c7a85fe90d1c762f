import type { View } from '@colife/shared/cells/tile-window.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { ReconnectingTransport } from './reconnecting-transport.ts';

const VIEW_GAP_MS = 33;
/** A device that could not keep up gets tiles for this long, and twice as long the next time. */
const FIRST_FALLBACK_MS = 30_000;

/** What this viewer asks to be sent. It outlives a connection, and is asked for again on the next. */
export class Subscription {
  private view: View | null = null;
  private following: string | null = null;
  private hidden = false;
  private fallbackMs = FIRST_FALLBACK_MS;
  private readonly fallbackAlarm: Alarm;
  private lastViewAt = Number.NEGATIVE_INFINITY;
  private readonly viewTurns = new Turns();
  private nextView: Promise<void> | null = null;

  constructor(
    private readonly transport: ReconnectingTransport,
    private readonly clock: Clock,
    private mode: FeedMode,
  ) {
    this.fallbackAlarm = new Alarm(clock, () => void this.sendFeed());
  }

  /** Views that come faster than the server answers are merged: only the last is sent. */
  watch(view: View, onBroadcast: boolean): Promise<void> {
    this.view = view;
    // There an answer may take seconds, and asking costs nothing.
    if (onBroadcast) return this.transport.request('view', view).then(() => {});
    this.nextView ??= this.viewTurns.take(() => this.sendView());
    return this.nextView;
  }

  async follow(playerId: string | null): Promise<void> {
    this.following = playerId;
    await this.transport.request('follow', playerId);
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    void this.sendFeed();
  }

  async mirrorFailed(reason: 'slow' | 'broken'): Promise<void> {
    if (reason === 'broken') this.mode = 'tiles';
    else if (this.mode === 'auto' && !this.fallbackAlarm.isSet) {
      this.fallbackAlarm.set(this.fallbackMs);
      this.fallbackMs *= 2;
    } else return;
    await this.sendFeed();
  }

  resync(): Promise<void> {
    return this.retryWhileLimited(() => this.transport.request('resync', null));
  }

  /** Resolves when the new connection has been sent what the old one had. */
  async renew(): Promise<void> {
    const { view, following } = this;
    await Promise.all([
      this.sendFeed(),
      view && this.retryWhileLimited(() => this.transport.request('view', this.view ?? view)),
      following && this.retryWhileLimited(() => this.transport.request('follow', this.following)),
    ]);
  }

  stop(): void {
    this.fallbackAlarm.clear();
  }

  private async sendView(): Promise<void> {
    const waitMs = this.lastViewAt + VIEW_GAP_MS - this.clock.now();
    if (waitMs > 0) await this.wait(waitMs);
    this.nextView = null;
    this.lastViewAt = this.clock.now();
    await this.transport.request('view', this.view as View);
  }

  private sendFeed(): Promise<void> {
    return this.retryWhileLimited(() =>
      this.transport.request('feed', {
        mode: this.fallbackAlarm.isSet ? 'tiles' : this.mode,
        hidden: this.hidden,
      }),
    );
  }

  /**
   * Retries a request after a rate limit, since no caller is waiting to. After a lost connection, `renew` asks again.
   */
  private async retryWhileLimited(request: () => Promise<unknown>): Promise<void> {
    try {
      await request();
    } catch (error) {
      if (!(error instanceof Refusal) || (error.code !== 'too-fast' && error.code !== 'busy')) return;
      await this.wait(1000);
      await this.retryWhileLimited(request);
    }
  }

  private wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.clock.after(ms, resolve));
  }
}
