import type { ChatLine, RoomSettings } from '@colife/shared/protocol/model.ts';
import type { RoomChange, StoredRoom } from '../../store/records.ts';
import type { RoomLimits } from '../room-limits.ts';
import type { Recovered } from './recovery.ts';
import { SnapshotList } from './snapshot-list.ts';
import { StoredPast } from './stored-past.ts';

const RECENT_CHAT_LINES = 100;

/** What the store holds for a room. It changes only by following what the ledger has stored. */
export class RoomRecords {
  readonly id: string;
  readonly watchId: string;
  readonly hostKeyHash: string;
  readonly createdAt: number;
  /** The time that the room had run when it was loaded. */
  readonly runMs: number;
  readonly past: StoredPast;
  readonly snapshots: SnapshotList;
  private latestSettings: RoomSettings;
  private lines: ChatLine[];
  private readonly removed: Set<string>;

  constructor(stored: StoredRoom, recovered: Recovered, limits: RoomLimits) {
    const { record } = stored;
    ({
      id: this.id,
      watchId: this.watchId,
      hostKeyHash: this.hostKeyHash,
      createdAt: this.createdAt,
    } = record);
    this.runMs = record.progress.runMs;
    this.past = new StoredPast(recovered.checkpoints, recovered.journal, limits);
    this.snapshots = new SnapshotList(stored.snapshots, limits);
    this.latestSettings = record.settings;
    this.lines = stored.chat.slice(-RECENT_CHAT_LINES);
    this.removed = new Set(stored.removed);
  }

  get settings(): RoomSettings {
    return this.latestSettings;
  }

  get recentChat(): ChatLine[] {
    return this.lines;
  }

  isRemoved(playerId: string): boolean {
    return this.removed.has(playerId);
  }

  follow(change: RoomChange): void {
    this.past.follow(change);
    this.snapshots.follow(change);
    if (change.kind === 'settings') this.latestSettings = change.settings;
    if (change.kind === 'chat') this.lines = [...this.lines.slice(1 - RECENT_CHAT_LINES), change.line];
    if (change.kind === 'remove-guest') this.removed.add(change.playerId);
  }
}
