// What each kind of change does to a room's rows.

import type { Moment } from '@colife/shared/moment.ts';
import { sql } from 'kysely';
import { type CheckedData, withChecksum } from './checksum.ts';
import type { RoomChange } from './records.ts';
import { drop, insert, type RowStep } from './row-steps.ts';

const IDS_A_STEP = 1000;

function dropCheckpoint({ generation, sequence }: Moment): RowStep {
  return drop('checkpoints', (row) => row.and({ generation, sequence }));
}

function putDocument(name: string, value: object): RowStep[] {
  return [
    drop('documents', (row) => row('name', '=', name)),
    insert('documents', [{ name, body: JSON.stringify(value) }]),
  ];
}

function stored({ generation, sequence }: Moment, data: Uint8Array): Moment & CheckedData {
  return { generation, sequence, ...withChecksum({ generation, sequence }, data) };
}

export function stepsFor(roomId: string, change: RoomChange): RowStep[] {
  switch (change.kind) {
    // These concern the room's own row.
    case 'settings':
    case 'progress':
    case 'delete-room':
      return [];
    case 'graph':
      return putDocument('graph', change.graph);
    case 'edits':
      return [
        insert(
          'journal',
          change.edits.map((entry) => stored(entry, entry.edit)),
        ),
      ];
    case 'revert': {
      const rows = change.edits.map(({ id, generation, by, at, edit }) => ({
        id,
        generation,
        reverted_by: by,
        reverted_at: at,
        ...withChecksum({ generation, sequence: id }, edit),
      }));
      return [insert('reverted', rows)];
    }
    case 'drop-reverted':
      return Array.from({ length: Math.ceil(change.ids.length / IDS_A_STEP) }, (_, step) =>
        drop('reverted', (row) =>
          row('id', 'in', change.ids.slice(step * IDS_A_STEP, (step + 1) * IDS_A_STEP)),
        ),
      );
    case 'checkpoint': {
      const { checkpoint } = change;
      return [dropCheckpoint(checkpoint), insert('checkpoints', [stored(checkpoint, checkpoint.state)])];
    }
    case 'drop-checkpoints':
      return change.moments.map(dropCheckpoint);
    case 'drop-after': {
      const { generation, sequence } = change.moment;
      return (['journal', 'checkpoints'] as const).map((table) =>
        drop(table, (row) => row('generation', '>', generation).or('sequence', '>', sequence)),
      );
    }
    case 'drop-before': {
      const { generation, sequence } = change.moment;
      return [
        drop('journal', (row) => row('sequence', '<=', sequence)),
        drop('checkpoints', (row) => row('generation', '<', generation).or('sequence', '<', sequence)),
      ];
    }
    case 'new-timeline':
      return [drop('journal'), drop('reverted'), drop('checkpoints'), ...putDocument('notes', change.notes)];
    case 'snapshot': {
      const { info, notes, state } = change;
      const position = sql<number>`(select coalesce(max(position), 0) + 1 from snapshots where room_id = ${roomId})`;
      const texts = { info: JSON.stringify(info), notes: JSON.stringify(notes) };
      return [insert('snapshots', [{ id: info.id, position, ...texts, ...withChecksum(info.id, state) }])];
    }
    case 'drop-snapshot':
      return [drop('snapshots', (row) => row('id', '=', change.id))];
    case 'chat':
      return [
        insert('chat', [{ id: change.line.id, line: JSON.stringify(change.line) }]),
        drop('chat', (row) => row('id', '<', change.keepFrom)),
      ];
    case 'drop-chat':
      return change.ids.length === 0 ? [] : [drop('chat', (row) => row('id', 'in', change.ids))];
    case 'document':
      return putDocument(change.name, change.value);
    case 'link': {
      const { linkKind, id, replaced } = change;
      const links = [replaced, id].map((link) => ({ id: link, kind: linkKind }));
      return [drop('links', (row) => row('id', '=', replaced)), insert('links', links)];
    }
    case 'let-back':
      return [drop('removed_guests', (row) => row('player_id', '=', change.playerId))];
    case 'remove-guest':
      return [
        drop('removed_guests', (row) => row('player_id', '=', change.playerId)),
        insert('removed_guests', [{ player_id: change.playerId }]),
      ];
  }
}
