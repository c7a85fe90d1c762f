// A room's rows change by two kinds of step alone, so that their bytes are always counted and their pieces follow.
import type { ExpressionOrFactory, InsertObject, SqlBool } from 'kysely';
import {
  anyTable,
  bytesOfRow,
  bytesOfRows,
  mayHavePieces,
  PIECES_ID,
  type RoomTable,
  type Row,
} from './room-tables.ts';
import type { Sql, Tables } from './tables.ts';

type Condition = ExpressionOrFactory<Record<string, Row>, string, SqlBool>;

export type RowStep = { table: RoomTable; insert: Row[] } | { table: RoomTable; drop: Condition | null };

const ROWS_PER_INSERT = 50;

export function insert<Table extends RoomTable>(
  table: Table,
  rows: Omit<InsertObject<Tables, Table>, 'room_id'>[],
): RowStep {
  return { table, insert: rows };
}

/** Without a condition, all of the room's rows in the table. */
export function drop<Table extends RoomTable>(
  table: Table,
  where?: ExpressionOrFactory<Tables, Table, SqlBool>,
): RowStep {
  return { table, drop: (where as Condition | undefined) ?? null };
}

export function bytesInserted(steps: RowStep[]): number {
  let bytes = 0;
  for (const step of steps) {
    if ('insert' in step) for (const row of step.insert) bytes += bytesOfRow(step.table, row);
  }
  return bytes;
}

/** Resolves with the bytes that it has freed. */
export async function applySteps(sql: Sql, roomId: string, steps: RowStep[]): Promise<number> {
  let freed = 0;
  for (const step of steps) {
    if ('insert' in step) await insertRows(sql, roomId, step.table, step.insert);
    else freed += await dropRows(sql, roomId, step.table, step.drop);
  }
  return freed;
}

async function insertRows(sql: Sql, roomId: string, table: RoomTable, rows: Row[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const batch = rows.slice(start, start + ROWS_PER_INSERT).map((row) => ({ ...row, room_id: roomId }));
    await anyTable(sql).insertInto(table).values(batch).execute();
  }
}

async function dropRows(
  sql: Sql,
  roomId: string,
  table: RoomTable,
  where: Condition | null,
): Promise<number> {
  const chosen: Condition = (row) =>
    row.and([
      row('room_id', '=', roomId),
      ...(where ? [typeof where === 'function' ? where(row) : where] : []),
    ]);
  const rows = anyTable(sql).selectFrom(table).where(chosen);
  const { bytes, inPieces } = await rows
    .select(bytesOfRows(table).as('bytes'))
    .select((row) => (mayHavePieces(table) ? row.fn.count(PIECES_ID) : row.lit(0)).as('inPieces'))
    .executeTakeFirstOrThrow();
  if (bytes === 0) return 0;
  const theirPieces: Condition = (piece) => piece('value_id', 'in', rows.select(PIECES_ID.as('id')));
  const pieceBytes = inPieces ? await dropRows(sql, roomId, 'pieces', theirPieces) : 0;
  await anyTable(sql).deleteFrom(table).where(chosen).execute();
  return bytes + pieceBytes;
}
