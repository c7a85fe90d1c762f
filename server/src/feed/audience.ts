import type { Clock } from '@colife/shared/clock.ts';
import type { EventName, Events } from '@colife/shared/protocol/events.ts';
import type { Multicast } from './peer.ts';
import type { Viewer } from './viewer.ts';

/** There is one socket thread, and a delivery costs it some tens of microseconds. */
const SLICE_VIEWERS = 50;
const SLICE_MS = 2;

/** Everyone who is connected to a room, and the way to reach many of them without holding up the rest. */
export class Audience {
  readonly players = new Set<Viewer>();
  readonly spectators = new Set<Viewer>();
  private sliceEnds = 0;

  constructor(
    readonly clock: Clock,
    private readonly multicast: Multicast,
  ) {}

  get size(): number {
    return this.players.size + this.spectators.size;
  }

  groupOf(viewer: Viewer): Set<Viewer> {
    return viewer.spectator ? this.spectators : this.players;
  }

  has(viewer: Viewer): boolean {
    return this.groupOf(viewer).has(viewer);
  }

  /** A few players are reached before this returns. A crowd is reached in slices, with input read between. */
  async send<Name extends EventName>(
    viewers: readonly Viewer[],
    event: Name,
    payload: Events[Name],
  ): Promise<void> {
    for (let start = 0; start < viewers.length; start += SLICE_VIEWERS) {
      const inCrowd = start > 0 || (viewers[start].spectator && this.spectators.size > SLICE_VIEWERS);
      if (inCrowd && this.clock.now() > this.sliceEnds) {
        await new Promise<void>((resolve) => this.clock.after(0, resolve));
        this.sliceEnds = this.clock.now() + SLICE_MS;
      }
      const present = viewers.slice(start, start + SLICE_VIEWERS).filter((viewer) => this.has(viewer));
      const peers = present.map(({ peer }) => peer);
      if (peers.length > 0) this.multicast(peers, event, payload);
    }
  }
}
