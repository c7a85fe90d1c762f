import type { View } from '@colife/shared/cells/tile-window.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Line } from './line.ts';

const VIEW_GAP_MS = 33;
/** A device that could not keep up gets tiles for this long, and twice as long the next time. */
const FIRST_REST_MS = 30_000;

/** What this viewer asks to be sent. It outlives a connection, and is asked for again on the next. */
export class Subscription {
  private view: View | null = null;
  private following: string | null = null;
  private hidden = false;
  private restMs = FIRST_REST_MS;
  private readonly rest: Alarm;
  private lastViewAt = Number.NEGATIVE_INFINITY;
  private viewInFlight: Promise<unknown> = Promise.resolve();
  private nextView: Promise<void> | null = null;

  constructor(
    private readonly line: Line,
    private readonly clock: Clock,
    private mode: FeedMode,
  ) {
    this.rest = new Alarm(clock, () => void this.sendFeed());
  }

  /** Views that come faster than the server answers are merged: only the last is sent. */
  watch(view: View): Promise<void> {
    this.view = view;
    this.nextView ??= this.sendViewInTurn();
    return this.nextView;
  }

  async follow(playerId: string | null): Promise<void> {
    this.following = playerId;
    await this.line.request('follow', playerId);
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    void this.sendFeed();
  }

  async mirrorFailed(reason: 'slow' | 'broken'): Promise<void> {
    if (reason === 'broken') this.mode = 'tiles';
    else if (this.mode === 'auto' && !this.rest.isSet) {
      this.rest.set(this.restMs);
      this.restMs *= 2;
    } else return;
    await this.sendFeed();
  }

  resync(): Promise<void> {
    return this.insist(() => this.line.request('resync', null));
  }

  /** Resolves when the new connection has been sent what the old one had. */
  async renew(): Promise<void> {
    const { view, following } = this;
    await Promise.all([
      this.sendFeed(),
      view && this.insist(() => this.line.request('view', this.view ?? view)),
      following && this.insist(() => this.line.request('follow', this.following)),
    ]);
  }

  stop(): void {
    this.rest.clear();
  }

  private async sendViewInTurn(): Promise<void> {
    await this.viewInFlight;
    const waitMs = this.lastViewAt + VIEW_GAP_MS - this.clock.now();
    if (waitMs > 0) await this.wait(waitMs);
    this.nextView = null;
    this.lastViewAt = this.clock.now();
    const answer = this.line.request('view', this.view as View);
    this.viewInFlight = answer.catch(() => {});
    await answer;
  }

  private sendFeed(): Promise<void> {
    return this.insist(() =>
      this.line.request('feed', { mode: this.rest.isSet ? 'tiles' : this.mode, hidden: this.hidden }),
    );
  }

  /** Nobody awaits these to try again, so a rate limit is waited out. After a loss, `renew` asks afresh. */
  private async insist(request: () => Promise<unknown>): Promise<void> {
    try {
      await request();
    } catch (error) {
      if (!(error instanceof Refusal) || (error.code !== 'too-fast' && error.code !== 'busy')) return;
      await this.wait(1000);
      await this.insist(request);
    }
  }

  private wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.clock.after(ms, resolve));
  }
}
