import type { Size } from '@colife/shared/cells/torus.ts';
import type { ChatLine, PopulationGraph, SnapshotInfo } from '@colife/shared/protocol/model.ts';
import type { MemoryAccount } from '../../memory/account.ts';
import type { Topics } from '../announcer.ts';
import type { FeedSubject } from '../feed.ts';

/** What the broadcast needs to know of its room. All of it is as spectators see it. */
export interface BroadcastSubject extends FeedSubject {
  topics: Topics;
  universe(): { stateNumber: number; size: Size };
  recentChat(): ChatLine[];
  graph(): Promise<PopulationGraph>;
  snapshots(): SnapshotInfo[];
  openAccount(): MemoryAccount;
}
