// A room is deleted in two steps. One small write hides it, and then its rows go a few at a time, so that
// neither much disk nor a long wait of the other rooms is needed. Whoever runs next finishes the second.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Expression, type ExpressionBuilder, sql as raw, type SqlBool } from 'kysely';
import { isDiskFull } from './disk.ts';
import { anyTable, keyOf, ROOM_TABLE_NAMES, type RoomTable } from './room-tables.ts';
import type { Database, Tables } from './tables.ts';

const PIECES_AT_ONCE = 16;
const ROWS_AT_ONCE = 500;

/** The columns of a room that no query for rooms finds, and that is purged at this time. */
export function hiddenUntil<Time>(time: Time): { purge_at: Time; listed: 0; running: 0; keep_running: 0 } {
  return { purge_at: time, listed: 0, running: 0, keep_running: 0 };
}

/** A transaction, since a lone statement that finds SQLite locked would be left open. */
async function evenIfFull<Value>(
  database: Database,
  work: (sql: Database['sql']) => Promise<Value>,
): Promise<Value> {
  try {
    return await database.sql.transaction().execute(work);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    database.disk?.releaseSpare();
    await database.emptyLog();
    return database.sql.transaction().execute(work);
  }
}

async function purgeTable(database: Database, roomId: string, table: RoomTable): Promise<void> {
  const count = table === 'pieces' ? PIECES_AT_ONCE : ROWS_AT_ONCE;
  const key = keyOf(table);
  const some = raw<boolean>`(${key}) in
    (select ${key} from ${raw.table(table)} where room_id = ${roomId} order by ${key} limit ${raw.lit(count)})`;
  for (;;) {
    const started = performance.now();
    const { numDeletedRows } = await evenIfFull(database, (sql) =>
      anyTable(sql).deleteFrom(table).where('room_id', '=', roomId).where(some).executeTakeFirstOrThrow(),
    );
    if (numDeletedRows < count) return;
    // SQLite has no queue for its lock: another process gets it only by finding it free.
    await sleep(performance.now() - started);
  }
}

async function purge(database: Database, roomId: string): Promise<void> {
  for (const table of ROOM_TABLE_NAMES) await purgeTable(database, roomId, table);
  await evenIfFull(database, (sql) => sql.deleteFrom('rooms').where('id', '=', roomId).execute());
}

/**
 * Needs no claim, and ends the owner's. With `unvisitedSince`, a room that has had a visit since then is
 * spared. Resolves with whether there was a room to delete.
 */
export async function deleteRoom(
  database: Database,
  roomId: string,
  unvisitedSince?: number,
): Promise<boolean> {
  const chosen = (room: ExpressionBuilder<Tables, 'rooms'>): Expression<SqlBool> =>
    room('id', '=', roomId).and('visited_at', '<', unvisitedSince ?? Number.MAX_SAFE_INTEGER);
  const found = await evenIfFull(database, (sql) =>
    sql
      .updateTable('rooms')
      .set((room) => ({ ...hiddenUntil(database.now), owner: null, epoch: room('epoch', '+', 1) }))
      .where(chosen)
      .returning('id')
      .executeTakeFirst(),
  ).catch((error) => {
    if (!isDiskFull(error)) throw error;
    // PostgreSQL needs space to change a row, but none to delete it.
    return evenIfFull(database, (sql) =>
      sql.deleteFrom('rooms').where(chosen).returning('id').executeTakeFirst(),
    );
  });
  // The room is gone for everyone, and `purgeHiddenRooms` takes up what fails here.
  if (found) await purge(database, roomId).catch(() => {});
  return found !== undefined;
}

export async function purgeHiddenRooms(database: Database): Promise<void> {
  const due = database.sql.selectFrom('rooms').select('id').where('purge_at', '<=', database.now);
  for (const { id } of await due.execute()) await purge(database, id);
}
