import { type Kysely, type RawBuilder, sql } from 'kysely';
import type { Sql, Tables } from './tables.ts';

export type RoomTable = Exclude<keyof Tables, 'meta' | 'nodes' | 'rooms'>;

interface Shape<Column extends string> {
  /** The primary key, after `room_id`. */
  key: Column[];
  /** The columns whose length varies. */
  sized: Column[];
}

/**
 * The tables of a room's rows. A line here has a table counted against the store's limit, copied and
 * deleted. If it has `data`, and so `pieces`, its large values are kept in pieces too.
 */
export const ROOM_TABLES: { [Table in RoomTable]: Shape<keyof Tables[Table] & string> } = {
  documents: { key: ['name'], sized: ['body'] },
  journal: { key: ['sequence'], sized: ['data'] },
  reverted: { key: ['id'], sized: ['data'] },
  checkpoints: { key: ['generation', 'sequence'], sized: ['data'] },
  snapshots: { key: ['id'], sized: ['data', 'info', 'notes'] },
  chat: { key: ['id'], sized: ['line'] },
  removed_guests: { key: ['player_id'], sized: [] },
  links: { key: ['id'], sized: [] },
  pieces: { key: ['value_id', 'position'], sized: ['data'] },
};

export const ROOM_TABLE_NAMES = Object.keys(ROOM_TABLES) as RoomTable[];

/** What a row's keys, numbers and index entry take, at most, in either database. */
const ROW_BYTES = 160;

export type Row = Record<string, unknown>;

/** For statements that are the same for every table. */
export function anyTable(database: Sql): Kysely<Record<string, Row>> {
  return database as unknown as Kysely<Record<string, Row>>;
}

export function shapeOf(table: RoomTable): Shape<string> {
  return ROOM_TABLES[table];
}

export function keyOf(table: RoomTable): RawBuilder<unknown> {
  return sql.join(shapeOf(table).key.map((column) => sql.ref(column)));
}

export function mayHavePieces(table: RoomTable): boolean {
  return table !== 'pieces' && shapeOf(table).sized.includes('data');
}

/** A row's `pieces`. SQLite would walk through all of `data` to reach the column, so it is asked only if empty. */
export const PIECES_ID: RawBuilder<string | null> = sql`case when length(data) = 0 then pieces end`;

export function bytesOfRow(table: RoomTable, row: Row): number {
  const lengths = shapeOf(table).sized.map((column) => Buffer.byteLength((row[column] ?? '') as string));
  return lengths.reduce((sum, length) => sum + length, ROW_BYTES);
}

/** The sum of `bytesOfRow` over the rows of a query. */
export function bytesOfRows(table: RoomTable): RawBuilder<number> {
  const lengths = shapeOf(table).sized.map((column) => sql`coalesce(octet_length(${sql.ref(column)}), 0)`);
  return sql`coalesce(sum(${sql.join([sql.lit(ROW_BYTES), ...lengths], sql` + `)}), 0)`;
}

/** What a room's rows take, as an expression on its row in `rooms`. */
export const BYTES_OF_ROOM: RawBuilder<number> = sql`(${sql.join(
  ROOM_TABLE_NAMES.map(
    (table) => sql`(select ${bytesOfRows(table)} from ${sql.table(table)} where room_id = rooms.id)`,
  ),
  sql` + `,
)})`;
