import { anyTable, bytesOfRow, ROOM_TABLE_NAMES, type RoomTable, type Row } from './room-tables.ts';
import { dataOf, pagesOf } from './row-reads.ts';
import { applySteps } from './row-steps.ts';
import type { Database, Sql } from './tables.ts';

export interface CopyReport {
  copied: number;
  /** Rooms whose id the target already had; they are left as they are. */
  skipped: number;
}

const HELD_BYTES = 4 * 2 ** 20;

async function copyTable(
  from: Database,
  to: Sql,
  roomId: string,
  [table, columns]: [RoomTable, string[]],
): Promise<void> {
  const held: Row[] = [];
  let heldBytes = 0;
  async function flush(): Promise<void> {
    await applySteps(to, roomId, [{ table, insert: held.splice(0) }]);
    heldBytes = 0;
  }
  for await (const page of pagesOf(from, table, columns, { room_id: roomId })) {
    for (const listed of page) {
      const { length: _, ...row } = listed;
      if ('data' in row) row.data = await dataOf(from, table, roomId, listed);
      held.push(row);
      heldBytes += bytesOfRow(table, row);
      if (heldBytes > HELD_BYTES) await flush();
    }
  }
  await flush();
}

/** Copies between two transactions, on either database, of one format. The copies have no owner. */
export async function copyRooms(from: Database, to: Sql): Promise<CopyReport> {
  const tables = new Map<RoomTable, string[]>();
  for (const table of ROOM_TABLE_NAMES) {
    const columns = await from.columnsOf(from.sql, table);
    if (columns.length > 0) tables.set(table, columns);
  }
  const report = { copied: 0, skipped: 0 };
  for (const room of await from.sql.selectFrom('rooms').selectAll().execute()) {
    if (room.purge_at) continue;
    const { numInsertedOrUpdatedRows } = await anyTable(to)
      .insertInto('rooms')
      .values({ ...room, owner: null })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .executeTakeFirstOrThrow();
    report[numInsertedOrUpdatedRows ? 'copied' : 'skipped']++;
    if (numInsertedOrUpdatedRows) for (const table of tables) await copyTable(from, to, room.id, table);
  }
  const demo = await from.sql.selectFrom('meta').selectAll().where('name', '=', 'demo').executeTakeFirst();
  if (demo) {
    await to
      .insertInto('meta')
      .values(demo)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return report;
}
