import type { View } from '@colife/shared/cells/tile-window.ts';
import { frameWeight, WINDOW_WEIGHT } from '@colife/shared/protocol/frame.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import type { Held } from './frame-source.ts';
import type { Peer } from './peer.ts';

/** One connection as the feed sees it: what it asks for, what it holds, and how far behind it is. */
export class Viewer {
  view: View | null = null;
  mode: FeedMode = 'tiles';
  hidden = false;
  following: string | null = null;

  held: Held | null = null;
  /** The feed's count of changes when this viewer's last frame was asked for; -1 if it needs one anyway. */
  changesSeen = -1;
  /** True if its next frame must stand alone. */
  wantsFresh = false;
  /** True while a frame for it is being made. */
  served = false;
  /** Called when the next frame to be asked for has been sent. */
  waiters: (() => void)[] = [];

  private readonly unacknowledged: number[] = [];
  private weight = 0;
  private acknowledged = 0;

  constructor(
    readonly peer: Peer,
    readonly spectator: boolean,
  ) {}

  get stalled(): boolean {
    return this.weight >= WINDOW_WEIGHT;
  }

  sent(frame: Uint8Array): void {
    const weight = frameWeight(frame);
    this.unacknowledged.push(weight);
    this.weight += weight;
  }

  acknowledge(frames: number): void {
    for (const weight of this.unacknowledged.splice(0, Math.max(0, frames - this.acknowledged))) {
      this.weight -= weight;
      this.acknowledged++;
    }
  }

  takeWaiters(): (() => void)[] {
    return this.waiters.splice(0);
  }
}
