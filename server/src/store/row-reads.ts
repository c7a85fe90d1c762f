// Reads any number of a room's rows, and values of any size, in queries whose answers stay small.
import { setImmediate } from 'node:timers/promises';
import { sql as raw } from 'kysely';
import { joinPieces } from './pieces.ts';
import { anyTable, keyOf, PIECES_ID, type RoomTable, type Row, shapeOf } from './room-tables.ts';
import type { Database } from './tables.ts';

const PAGE_ROWS = 1000;
/** Longer data is left out of a page, and read on its own. */
const SHORT_BYTES = 4096;

/** A database, or a transaction of it. */
export type Source = Pick<Database, 'sql' | 'longestRead'>;

function selection(column: string): ReturnType<typeof PIECES_ID.as>[] {
  if (column === 'pieces') return [PIECES_ID.as(column)];
  if (column !== 'data') return [raw.ref<string>(column).as(column)];
  return [
    raw<string>`length(data)`.as('length'),
    raw<string>`case when length(data) <= ${raw.lit(SHORT_BYTES)} then data end`.as(column),
  ];
}

/** The rows whose columns equal those of `match`, in the order of their keys. `data` comes with its `length`. */
export async function* pagesOf(
  { sql }: Source,
  table: RoomTable,
  columns: string[],
  match: Row & { room_id: string },
): AsyncGenerator<Row[]> {
  const { key } = shapeOf(table);
  const first = anyTable(sql)
    .selectFrom(table)
    .select([...new Set([...key, ...columns])].flatMap(selection))
    .where((row) => row.and(match))
    .orderBy(keyOf(table))
    .limit(PAGE_ROWS);
  for (let query = first; ; await setImmediate()) {
    const rows: Row[] = await query.execute();
    if (rows.length > 0) yield rows;
    if (rows.length < PAGE_ROWS) return;
    const last = key.map((column) => rows[PAGE_ROWS - 1][column]);
    query = first.where(raw<boolean>`(${keyOf(table)}) > (${raw.join(last)})`);
  }
}

/** The `data` column of a page's row. Format 1 kept values whole, so it may have to be read in slices. */
export async function dataOf(source: Source, table: RoomTable, roomId: string, row: Row): Promise<unknown> {
  if (row.data !== null) return row.data;
  const { sql, longestRead } = source;
  const key = { room_id: roomId, ...Object.fromEntries(shapeOf(table).key.map((name) => [name, row[name]])) };
  const query = anyTable(sql)
    .selectFrom(table)
    .where((stored) => stored.and(key));
  const length = row.length as number;
  await setImmediate();
  if (length <= longestRead) return (await query.select('data').executeTakeFirst())?.data;
  const data = new Uint8Array(length);
  for (let start = 0; start < length; start += longestRead) {
    const slice = raw<Uint8Array>`substr(data, ${start + 1}, ${longestRead})`.as('slice');
    data.set((await query.select(slice).executeTakeFirst())?.slice ?? [], start);
  }
  return data;
}

/** The value of a page's row, from its `data` or its `pieces`. */
export function valueOfRow(source: Source, table: RoomTable, roomId: string, row: Row): Promise<unknown> {
  return row.pieces
    ? joinPieces(source.sql, roomId, row.pieces as string)
    : dataOf(source, table, roomId, row);
}
