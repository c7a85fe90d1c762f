import type { ChatLine, RoomSettings } from '@colife/shared/protocol/model.ts';
import { DEFAULT_PEOPLE_SETTINGS } from '@colife/shared/protocol/people.ts';
import type { EditIndex, TimelineChange } from '@colife/shared/time/edit-index.ts';
import {
  type KeyKind,
  type LinkKind,
  presentKeys,
  type RoomChange,
  type RoomKeys,
  type StoredRoom,
  withKeyReplaced,
} from '../../store/records.ts';
import type { RoomLimits } from '../room-limits.ts';
import { LinkMask } from './link-mask.ts';
import type { Ownership } from './ownership.ts';
import type { Recovered } from './recovery.ts';
import { SnapshotList } from './snapshot-list.ts';
import { StoredPast } from './stored-past.ts';

const LATER_SETTINGS = {
  ...DEFAULT_PEOPLE_SETTINGS,
  colours: false,
  game: null,
  whenSettled: 'stay' as const,
};

export type { KeyKind } from '../../store/records.ts';

/** A view id opens no socket. */
export type SocketLinkKind = Exclude<LinkKind, 'view'>;

const OF_TIMELINE: ReadonlySet<RoomChange['kind']> = new Set<TimelineChange['kind']>([
  'checkpoint',
  'edits',
  'revert',
  'drop-reverted',
  'drop-after',
  'drop-before',
  'new-timeline',
]);

/** What the store holds for a room. It changes only by following what the ledger has stored. */
export class RoomRecords {
  readonly id: string;
  keys: RoomKeys;
  mask: LinkMask;
  readonly createdAt: number;
  /** The time that the room had run when it was loaded. */
  readonly runMs: number;
  readonly past: StoredPast;
  readonly snapshots: SnapshotList;
  readonly documents: Record<string, unknown>;
  readonly removed: Set<string>;
  historyVersion = 0;
  private latestSettings: RoomSettings;
  private lines: ChatLine[];

  constructor(
    stored: StoredRoom,
    recovered: Recovered,
    readonly edits: EditIndex,
    limits: RoomLimits,
  ) {
    const { record } = stored;
    ({ id: this.id, createdAt: this.createdAt } = record);
    this.keys = record;
    this.mask = new LinkMask(record);
    this.runMs = record.progress.runMs;
    edits.future = record.progress.future ?? null;
    this.past = new StoredPast(recovered.checkpoints, recovered.journal, limits);
    this.snapshots = new SnapshotList(
      stored.snapshots,
      stored.documents.ownership as Ownership | undefined,
      limits,
    );
    this.latestSettings = { ...LATER_SETTINGS, ...record.settings };
    this.lines = stored.chat;
    this.documents = stored.documents;
    this.removed = new Set(stored.removed);
  }

  /** What the present links end in, and the hash of the host key. */
  get links(): Record<KeyKind, string> {
    return presentKeys(this.keys);
  }

  get settings(): RoomSettings {
    return this.latestSettings;
  }

  get chat(): ChatLine[] {
    return this.lines;
  }

  /** Whether the timeline has held an edit or a load. */
  get holdsWork(): boolean {
    return this.past.startsWithLife || this.edits.size + this.edits.reverted.length > 0;
  }

  follow(change: RoomChange): void {
    this.past.follow(change);
    this.snapshots.follow(change);
    if (OF_TIMELINE.has(change.kind)) {
      this.edits.follow(change as TimelineChange);
      if (change.kind !== 'checkpoint') this.historyVersion++;
    }
    if (change.kind === 'progress') {
      const { future = null } = change.progress;
      if (future?.from !== this.edits.future?.from) this.historyVersion++;
      this.edits.future = future;
    }
    if (change.kind === 'settings') this.latestSettings = { ...this.latestSettings, ...change.settings };
    if (change.kind === 'chat')
      this.lines = [...this.lines.filter(({ id }) => id >= change.keepFrom), change.line];
    if (change.kind === 'drop-chat') this.lines = this.lines.filter(({ id }) => !change.ids.includes(id));
    if (change.kind === 'remove-guest') this.removed.add(change.playerId);
    if (change.kind === 'let-back') this.removed.delete(change.playerId);
    if (change.kind === 'document') this.documents[change.name] = change.value;
    if (change.kind === 'link') {
      this.keys = withKeyReplaced(this.keys, change);
      this.mask = new LinkMask(this.keys);
    }
  }
}
