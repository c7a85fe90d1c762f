// What the store keeps of a room, and the one way in which a room changes it.

import type { Summary } from '@colife/shared/cells/summary.ts';
import type { JournalBatch } from '@colife/shared/journal-batch.ts';
import type { Checkpoint, Moment, RevertedEdit } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { Settled } from '@colife/shared/protocol/chronicle.ts';
import type {
  ChatLine,
  PopulationGraph,
  RoomSettings,
  SnapshotInfo,
  Speed,
} from '@colife/shared/protocol/model.ts';
import type { TimelineChange } from '@colife/shared/time/edit-index.ts';
import type { Future } from '@colife/shared/time/journey.ts';

/** Where the room stands. After a restart it is replayed to `summary.generation`. */
export interface RoomProgress {
  summary: Summary;
  running: boolean;
  speed: Speed;
  runMs: number;
  timeline: number;
  pastDropped: boolean;
  /** At least the id of every edit that the room's rows no longer hold. */
  lastEditId?: number;
  future?: KeptFuture | null;
  /** What the file's comments give as a brief. It is here so that the lobby has it without loading the room. */
  fileBrief?: string;
  /** For the lobby too. A room that is loaded finds it out again. */
  settled?: Settled | null;
}

export interface KeptFuture extends Future {
  /** The snapshot that also keeps its edits. Without edits there is none, and its end is the last checkpoint. */
  snapshotId: string | null;
}

/** Players' links are of the kind `room`, spectators' of `watch`, and embeds' of `view`. */
export type LinkKind = 'room' | 'watch' | 'view';
export type KeyKind = LinkKind | 'host';

/** Everything by which a room is or was reached. Of a host key there is only the hash. */
export interface RoomKeys {
  id: string;
  /** What the player link ends in, once that has been replaced. Until then it is `id`. */
  playId?: string;
  watchId: string;
  viewId: string;
  hostKeyHash: string;
  replaced?: { kind: KeyKind; id: string }[];
}

export function presentKeys({ id, playId, watchId, viewId, hostKeyHash }: RoomKeys): Record<KeyKind, string> {
  return { host: hostKeyHash, room: playId ?? id, watch: watchId, view: viewId };
}

export function withKeyReplaced(keys: RoomKeys, { linkKind: kind, id, replaced }: KeyChange): RoomKeys {
  const field = { host: 'hostKeyHash', room: 'playId', watch: 'watchId', view: 'viewId' }[kind];
  return { ...keys, [field]: id, replaced: [...(keys.replaced ?? []), { kind, id: replaced }] };
}

/** The replaced link still finds the room, which decides whom it admits. */
export interface KeyChange {
  kind: 'link';
  linkKind: KeyKind;
  id: string;
  replaced: string;
}

/** The other settings are stored only once they have been chosen. */
export type StoredSettings = Pick<RoomSettings, 'name' | 'policy' | 'listing' | 'locked' | 'keepRunning'> &
  Partial<RoomSettings>;

export interface RoomRecord extends RoomKeys {
  createdAt: number;
  settings: StoredSettings;
  progress: RoomProgress;
}

export function briefOf({ settings, progress }: Pick<RoomRecord, 'settings' | 'progress'>): string {
  return settings.brief ?? progress.fileBrief ?? '';
}

export interface StoredSnapshot {
  state: Uint8Array;
  notes: PatternNotes;
}

export interface StoredRoom {
  record: RoomRecord;
  /** The same for rooms made from one address. */
  creator?: string;
  notes: PatternNotes;
  /** Oldest first. Those that fail their checksum are left out, and listed in `damaged`. */
  checkpoints: Checkpoint[];
  damaged: Moment[];
  /** In order of sequence. Those that fail their checksum are left out, and listed in `damagedEdits`. */
  journal: JournalBatch[];
  damagedEdits: Moment[];
  /** In order of id. */
  reverted: RevertedEdit[];
  /** Oldest first, each with the bytes that its state takes. */
  snapshots: (SnapshotInfo & { bytes: number })[];
  /** The latest lines, oldest first. */
  chat: ChatLine[];
  graph: PopulationGraph;
  /** JSON values by name. A damaged one is undefined. */
  documents: Record<string, unknown>;
  /** Player ids of removed guests. */
  removed: string[];
}

export type RoomChange =
  | { kind: 'settings'; settings: StoredSettings }
  | { kind: 'progress'; progress: RoomProgress }
  | { kind: 'graph'; graph: PopulationGraph }
  | TimelineChange
  | { kind: 'drop-checkpoints'; moments: Moment[] }
  | ({ kind: 'snapshot'; info: SnapshotInfo } & StoredSnapshot)
  | { kind: 'drop-snapshot'; id: string }
  /** Adds the line, and drops those whose id is below `keepFrom`. */
  | { kind: 'chat'; line: ChatLine; keepFrom: number }
  | { kind: 'drop-chat'; ids: number[] }
  | { kind: 'remove-guest' | 'let-back'; playerId: string }
  /** Replaces the one of that name. `notes` is the timeline's notes, and `graph` is taken. */
  | { kind: 'document'; name: string; value: object }
  | KeyChange
  | { kind: 'delete-room' };

/** One owner's hold on one room's data. */
export interface RoomStorage {
  /** The size of the checkpoints and the journal that `load` would read. */
  bytesToLoad(): Promise<number>;
  load(): Promise<StoredRoom>;
  /**
   * Stores all the changes or none, in the order of the calls, and resolves once they would survive a
   * crash. Rejects with the code `storage` when the store fails and the room may try again later, with
   * `full` when the changes would pass the store's limit or a share of it, and with
   * `unavailable` when the store no longer holds what this owner believes: another node has the room, or
   * a commit that was reported as failed took effect.
   */
  commit(changes: RoomChange[]): Promise<void>;
  /** Rejects with `not-found` or `damaged`. */
  readSnapshot(id: string): Promise<StoredSnapshot>;
  /** Rejects with `not-found` or `damaged`. */
  readCheckpoint(moment: Moment): Promise<Checkpoint>;
}
