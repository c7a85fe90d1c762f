import type { NewRoom } from '@colife/server/room/ledger/new-room.ts';
import {
  type RoomChange,
  type RoomStorage,
  type StoredRoom,
  type StoredSnapshot,
  withKeyReplaced,
} from '@colife/server/store/records.ts';
import { packEdits } from '@colife/shared/journal-batch.ts';
import {
  type Checkpoint,
  isSameMoment,
  isUpTo,
  type JournalEntry,
  type Moment,
} from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Wire } from '../support/fake-clock.ts';

/** A room's storage with no database, on a fake clock. */
export class MemoryStorage implements RoomStorage {
  readonly room: Omit<StoredRoom, 'journal'> & { journal: JournalEntry[] };
  full = false;
  private readonly states = new Map<string, StoredSnapshot>();

  constructor(
    { record, changes }: NewRoom,
    readonly disk: Wire,
  ) {
    const lists = {
      checkpoints: [],
      damaged: [],
      journal: [],
      damagedEdits: [],
      reverted: [],
      snapshots: [],
      chat: [],
      documents: {},
      removed: [],
    };
    const notes = { name: null, author: null, comments: [] };
    this.room = { record, notes, graph: { points: [], edits: [] }, ...lists };
    for (const change of changes) this.apply(change);
  }

  async bytesToLoad(): Promise<number> {
    const { checkpoints, journal, reverted } = this.room;
    const values = [
      ...checkpoints.map(({ state }) => state),
      ...[...journal, ...reverted].map(({ edit }) => edit),
    ];
    return values.reduce((sum, { length }) => sum + length, 0);
  }

  load(): Promise<StoredRoom> {
    return new Promise((resolve) =>
      this.disk.send(() =>
        resolve(structuredClone({ ...this.room, journal: [packEdits(this.room.journal)] })),
      ),
    );
  }

  commit(changes: RoomChange[]): Promise<void> {
    const copies = structuredClone(changes);
    return new Promise((resolve, reject) => {
      this.disk.send(() => {
        if (this.full) return reject(new Refusal('storage', 'The disk is full.'));
        for (const change of copies) this.apply(change);
        resolve();
      });
    });
  }

  /** Returns a function that puts back what it holds now. */
  backUp(): () => void {
    const [room, states] = [structuredClone(this.room), [...this.states]];
    return () => {
      Object.assign(this.room, structuredClone(room));
      for (const [id, state] of states) this.states.set(id, state);
    };
  }

  async readSnapshot(id: string): Promise<StoredSnapshot> {
    return found(this.states.get(id));
  }

  async readCheckpoint(moment: Moment): Promise<Checkpoint> {
    return found(this.room.checkpoints.find((checkpoint) => isSameMoment(checkpoint, moment)));
  }

  private apply(change: RoomChange): void {
    const { room } = this;
    switch (change.kind) {
      case 'settings':
        room.record.settings = change.settings;
        break;
      case 'progress':
        room.record.progress = change.progress;
        break;
      case 'graph':
        room.graph = change.graph;
        break;
      case 'edits':
        room.journal.push(...change.edits);
        break;
      case 'revert':
        room.reverted = [...room.reverted, ...change.edits].sort((a, b) => a.id - b.id);
        break;
      case 'drop-reverted':
        room.reverted = room.reverted.filter(({ id }) => !change.ids.includes(id));
        break;
      case 'checkpoint':
        room.checkpoints = [
          ...room.checkpoints.filter((old) => !isSameMoment(old, change.checkpoint)),
          change.checkpoint,
        ];
        break;
      case 'drop-checkpoints':
        room.checkpoints = room.checkpoints.filter(
          (old) => !change.moments.some((moment) => isSameMoment(old, moment)),
        );
        break;
      case 'drop-after':
        room.checkpoints = room.checkpoints.filter((old) => isUpTo(old, change.moment));
        room.journal = room.journal.filter((old) => isUpTo(old, change.moment));
        break;
      case 'drop-before':
        room.checkpoints = room.checkpoints.filter((old) => isUpTo(change.moment, old));
        room.journal = room.journal.filter(({ sequence }) => sequence > change.moment.sequence);
        break;
      case 'new-timeline':
        Object.assign(room, { notes: change.notes, checkpoints: [], journal: [], reverted: [] });
        break;
      case 'snapshot':
        room.snapshots.push({ ...change.info, bytes: change.state.length });
        this.states.set(change.info.id, change);
        break;
      case 'drop-snapshot':
        room.snapshots = room.snapshots.filter(({ id }) => id !== change.id);
        this.states.delete(change.id);
        break;
      case 'chat':
        room.chat = [...room.chat.filter(({ id }) => id >= change.keepFrom), change.line];
        break;
      case 'drop-chat':
        room.chat = room.chat.filter(({ id }) => !change.ids.includes(id));
        break;
      case 'document':
        if (change.name === 'notes') room.notes = change.value as PatternNotes;
        else room.documents[change.name] = change.value;
        break;
      case 'link':
        room.record = withKeyReplaced(room.record, change);
        break;
      case 'let-back':
        room.removed = room.removed.filter((id) => id !== change.playerId);
        break;
      case 'remove-guest':
        room.removed.push(change.playerId);
    }
  }
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Refusal('not-found', 'That is not stored.');
  return value;
}
