import type { Moment } from '@colife/shared/moment.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from 'kysely';
import { withChecksum } from './checksum.ts';
import type { RoomChange, RoomProgress } from './records.ts';
import { type Database, type Sql, type Tables, toFlag } from './tables.ts';

/** The right to write one room. It ends when the room changes hands, or the node's lease runs out. */
export interface Claim {
  roomId: string;
  /** Grows whenever the room changes hands. */
  tenure: number;
  /** Null for a server on its own, which has the whole store to itself. */
  node: string | null;
}

export interface Write {
  claim: Claim;
  /** How many writes the owner believes that the room has had. */
  revision: number;
  changes: RoomChange[];
}

type RoomColumns<Name extends keyof Tables['rooms']> = Pick<Tables['rooms'], Name>;

const ROWS_PER_INSERT = 50;

export function settingsColumns(settings: RoomSettings): RoomColumns<'settings' | 'listed' | 'keep_running'> {
  return {
    settings: JSON.stringify(settings),
    listed: toFlag(settings.listing !== 'unlisted'),
    keep_running: toFlag(settings.keepRunning),
  };
}

export function progressColumns(progress: RoomProgress): RoomColumns<'progress' | 'running'> {
  return { progress: JSON.stringify(progress), running: toFlag(progress.running) };
}

export function isClaimed(
  { now }: Database,
  { roomId, tenure, node }: Claim,
): (room: ExpressionBuilder<Tables, 'rooms'>) => ExpressionWrapper<Tables, 'rooms', SqlBool> {
  return (room) =>
    room.and([
      room('id', '=', roomId),
      room('epoch', '=', tenure),
      node === null
        ? room('owner', 'is', null)
        : room(
            'owner',
            'in',
            room
              .selectFrom('nodes')
              .select('nodes.id')
              .where('nodes.id', '=', node)
              .where('expires_at', '>', now),
          ),
    ]);
}

/** False, with nothing written, when the claim or the revision no longer holds. */
export async function applyWrite(sql: Sql, database: Database, write: Write): Promise<boolean> {
  const { claim, revision, changes } = write;
  const columns = { revision: revision + 1 };
  for (const change of changes) {
    if (change.kind === 'settings') Object.assign(columns, settingsColumns(change.settings));
    if (change.kind === 'progress') Object.assign(columns, progressColumns(change.progress));
  }
  // This also locks the row, so nobody can claim the room between the check and the commit.
  const { numUpdatedRows } = await sql
    .updateTable('rooms')
    .set(columns)
    .where(isClaimed(database, claim))
    .where('revision', '=', revision)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return false;
  for (const change of changes) {
    for (const statement of statementsFor(sql, claim.roomId, change)) await statement.execute();
    if (change.kind === 'delete-room') break;
  }
  return true;
}

function* statementsFor(sql: Sql, room_id: string, change: RoomChange): Generator<{ execute(): unknown }> {
  const edits = sql.deleteFrom('journal').where('room_id', '=', room_id);
  const checkpoints = sql.deleteFrom('checkpoints').where('room_id', '=', room_id);
  const dropCheckpoint = ({ generation, sequence }: Moment): typeof checkpoints =>
    checkpoints.where('generation', '=', generation).where('sequence', '=', sequence);
  const putDocument = (name: Tables['documents']['name'], value: object): { execute(): unknown } =>
    sql
      .insertInto('documents')
      .values({ room_id, name, body: JSON.stringify(value) })
      .onConflict((conflict) =>
        conflict.columns(['room_id', 'name']).doUpdateSet((row) => ({ body: row.ref('excluded.body') })),
      );

  switch (change.kind) {
    case 'settings':
    case 'progress':
      return;
    case 'graph':
      yield putDocument('graph', change.graph);
      return;
    case 'edits':
      for (let start = 0; start < change.edits.length; start += ROWS_PER_INSERT) {
        const batch = change.edits.slice(start, start + ROWS_PER_INSERT);
        yield sql.insertInto('journal').values(
          batch.map(({ generation, sequence, edit }) => ({
            room_id,
            generation,
            sequence,
            ...withChecksum({ generation, sequence }, edit),
          })),
        );
      }
      return;
    case 'checkpoint': {
      const { generation, sequence, state } = change.checkpoint;
      yield dropCheckpoint(change.checkpoint);
      yield sql
        .insertInto('checkpoints')
        .values({ room_id, generation, sequence, ...withChecksum(change.checkpoint, state) });
      return;
    }
    case 'drop-checkpoints':
      yield* change.moments.map(dropCheckpoint);
      return;
    case 'drop-after': {
      const { generation, sequence } = change.moment;
      yield edits.where((row) => row('generation', '>', generation).or('sequence', '>', sequence));
      yield checkpoints.where((row) => row('generation', '>', generation).or('sequence', '>', sequence));
      return;
    }
    case 'drop-before': {
      const { generation, sequence } = change.moment;
      yield edits.where('sequence', '<=', sequence);
      yield checkpoints.where((row) => row('generation', '<', generation).or('sequence', '<', sequence));
      return;
    }
    case 'new-timeline':
      yield* [edits, checkpoints, putDocument('notes', change.notes)];
      return;
    case 'snapshot':
      yield sql.insertInto('snapshots').values({
        room_id,
        id: change.info.id,
        position: sql
          .selectFrom('snapshots')
          .select((row) => row(row.fn.coalesce(row.fn.max('position'), row.lit(0)), '+', 1).as('next'))
          .where('room_id', '=', room_id),
        info: JSON.stringify(change.info),
        notes: JSON.stringify(change.notes),
        ...withChecksum(change.info.id, change.state),
      });
      return;
    case 'drop-snapshot':
      yield sql.deleteFrom('snapshots').where('room_id', '=', room_id).where('id', '=', change.id);
      return;
    case 'chat':
      yield sql.insertInto('chat').values({ room_id, id: change.line.id, line: JSON.stringify(change.line) });
      yield sql.deleteFrom('chat').where('room_id', '=', room_id).where('id', '<', change.keepFrom);
      return;
    case 'remove-guest':
      yield sql
        .insertInto('removed_guests')
        .values({ room_id, player_id: change.playerId })
        .onConflict((conflict) => conflict.doNothing());
      return;
    case 'delete-room':
      yield sql.deleteFrom('rooms').where('id', '=', room_id);
      return;
    default:
      change satisfies never;
  }
}
