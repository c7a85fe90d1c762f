import type { Size } from '@colife/shared/cells/torus.ts';
import type { ChronicleEntry, SoupCensus } from '@colife/shared/protocol/chronicle.ts';
import type { ChatLine, PopulationGraph, SnapshotInfo } from '@colife/shared/protocol/model.ts';
import type { MemoryAccount } from '../../memory/account.ts';
import type { Topics } from '../announcer.ts';
import type { FeedSubject } from '../feed.ts';

/** The kinds of link that lead to a broadcast. */
export type BroadcastKind = 'watch' | 'view';

/** What the broadcast needs to know of its room. */
export interface BroadcastSubject extends FeedSubject {
  topics: Topics;
  universe(): { stateNumber: number; size: Size };
  recentChat(): ChatLine[];
  graph(): Promise<PopulationGraph>;
  snapshots(): SnapshotInfo[];
  chronicle(): ChronicleEntry[];
  soups(): SoupCensus | null;
  /** Masks the room's stronger ids. */
  hide<Value>(value: Value, reader: BroadcastKind): Value;
  /** A recording has begun. */
  began(): void;
  openAccount(): MemoryAccount;
}

/** The same for one kind of link. Every text that is broadcast goes through `shown`. */
export interface ChannelSubject extends BroadcastSubject {
  shown<Value>(value: Value): Value;
}
