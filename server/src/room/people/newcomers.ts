import { Alarm } from '@colife/shared/clock.ts';
import { Pacer } from '../../feed/pacer.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';

const COVER_MS = 3_600_000;
const DAY_MS = 86_400_000;
const REMEMBERED = { players: 1000, ms: 30 * DAY_MS };
/** A crowd that comes at once shares a few writes. */
const STORE_GAP_MS = 5000;

interface Arrival {
  id: string;
  /** Where they last came from, as `addressIn` gives it. */
  address: string | undefined;
  /** The dates of their first and latest visit. `first` is 0 for someone whom the room knew already. */
  first: number;
  latest: number;
}

/** A removal or muting of a player that also applies to newcomers from their address. */
interface Cover {
  playerId: string;
  address: string;
  effect: 'removed' | 'muted';
  from: number;
  until: number;
}

export interface NewcomerHooks {
  /** Someone is new to the room. `neighbours` have come from the same address. */
  came(playerId: string, neighbours: string[]): void;
  /** Called when people who were muted along with a player have been unmuted. */
  freed(): void;
}

/** When each token first came, and from where. A token costs nothing, so this is what ties a fresh one to its maker. */
export class Newcomers {
  /** The arrivals, oldest first. */
  private readonly arrivals: Map<string, Arrival>;
  private readonly covers: RoomDocument<Cover[]>;
  private readonly storing: Pacer;
  private readonly expiry: Alarm;

  constructor(
    private readonly ledger: Ledger,
    private readonly hooks: NewcomerHooks,
  ) {
    const stored = new RoomDocument<Arrival[]>(ledger, 'arrivals', []);
    this.arrivals = new Map(stored.value.map((arrival) => [arrival.id, arrival]));
    this.covers = new RoomDocument(ledger, 'covers', []);
    this.storing = new Pacer(ledger.clock, async () => {
      await stored.update(() => [...this.arrivals.values()]).catch(ledger.fail);
    });
    this.expiry = new Alarm(ledger.clock, () => {
      this.awaitExpiry();
      hooks.freed();
    });
    this.awaitExpiry();
  }

  has(playerId: string): boolean {
    return this.arrivals.has(playerId);
  }

  addressOf(playerId: string): string | undefined {
    return this.arrivals.get(playerId)?.address;
  }

  /** Whether the room first saw them at that date or later. */
  isNewSince(playerId: string, date: number): boolean {
    return (this.arrivals.get(playerId)?.first ?? 0) >= date;
  }

  arrive(id: string, address: string | undefined, isKnown: boolean): void {
    const latest = this.ledger.clock.date();
    const first = this.arrivals.get(id)?.first ?? (isKnown ? 0 : latest);
    this.arrivals.delete(id);
    this.arrivals.set(id, { id, address, first, latest });
    for (const old of this.arrivals.values()) {
      if (this.arrivals.size <= REMEMBERED.players && latest - old.latest <= REMEMBERED.ms) break;
      this.arrivals.delete(old.id);
    }
    if (address === undefined) return;
    this.storing.request(STORE_GAP_MS);
    if (!isKnown) this.hooks.came(id, this.neighboursOf(id));
  }

  /** Those of a player's address who were new to the room a day before that player's latest visit, or since. */
  recentBeside(playerId: string): string[] {
    const since = (this.arrivals.get(playerId)?.latest ?? 0) - DAY_MS;
    return this.neighboursOf(playerId).filter((id) => this.isNewSince(id, Math.max(1, since)));
  }

  isMuted(playerId: string): boolean {
    const address = this.addressOf(playerId);
    return this.standing('muted').some(
      (cover) => cover.address === address && this.isNewSince(playerId, cover.from),
    );
  }

  /** For how long newcomers from this address are still kept out. */
  barredMs(address: string | undefined): number {
    const cover = this.standing('removed').findLast((each) => each.address === address);
    return cover ? cover.until - this.ledger.clock.date() : 0;
  }

  async cover(playerId: string, effect: Cover['effect']): Promise<void> {
    const address = this.addressOf(playerId);
    const from = this.ledger.clock.date();
    if (address === undefined) return;
    await this.covers.update((covers) => [
      ...covers.filter(({ until }) => until > from),
      { playerId, address, effect, from, until: from + COVER_MS },
    ]);
    this.awaitExpiry();
  }

  async uncover(playerId: string): Promise<void> {
    const changed = await this.covers.update((covers) => {
      const others = covers.filter((cover) => cover.playerId !== playerId);
      return others.length < covers.length ? others : null;
    });
    if (changed) this.hooks.freed();
  }

  stop(): void {
    this.storing.stop();
    this.expiry.clear();
  }

  private neighboursOf(playerId: string): string[] {
    const address = this.addressOf(playerId);
    if (address === undefined) return [];
    return [...this.arrivals.values()]
      .filter((other) => other.address === address && other.id !== playerId)
      .map(({ id }) => id);
  }

  /** The covers that are in force, the first to end first. */
  private standing(effect: Cover['effect']): Cover[] {
    const now = this.ledger.clock.date();
    return this.covers.value.filter((cover) => cover.effect === effect && cover.until > now);
  }

  private awaitExpiry(): void {
    const [next] = this.standing('muted');
    if (next) this.expiry.set(next.until - this.ledger.clock.date());
    else this.expiry.clear();
  }
}
