// A large value is kept as rows of `pieces`, and its own row holds their id in place of the data. They are
// written ahead, each in a transaction of its own, so that other rooms' writes go between them.
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { sql as raw } from 'kysely';
import { anyTable, mayHavePieces, PIECES_ID, ROOM_TABLE_NAMES } from './room-tables.ts';
import { drop, insert, type RowStep } from './row-steps.ts';
import type { Sql } from './tables.ts';

export const PIECE_BYTES: number = 2 ** 20;

/** The steps without their large values, and one step for each piece of those. */
export function splitOffPieces(whole: RowStep[]): { steps: RowStep[]; pieces: RowStep[] } {
  const pieces: RowStep[] = [];
  const steps = whole.map((step) => {
    if (!('insert' in step && mayHavePieces(step.table))) return step;
    const rows = step.insert.map((row) => {
      const value = row.data as Uint8Array;
      if (value.length <= PIECE_BYTES) return { ...row, pieces: null };
      const id = randomUUID();
      for (let position = 0; position < value.length; position += PIECE_BYTES) {
        const data = value.subarray(position, position + PIECE_BYTES);
        pieces.push(insert('pieces', [{ value_id: id, position, data }]));
      }
      return { ...row, data: Buffer.alloc(0), pieces: id };
    });
    return { ...step, insert: rows };
  });
  return { steps, pieces };
}

/** A piece that is missing or damaged shows in the checksum of the whole. */
export async function joinPieces(sql: Sql, roomId: string, id: string): Promise<Uint8Array> {
  const pieces = sql.selectFrom('pieces').where('room_id', '=', roomId).where('value_id', '=', id);
  const list = await pieces
    .select(['position', raw<number>`length(data)`.as('length')])
    .orderBy('position')
    .execute();
  // Shared, so that the socket thread passes it on without a copy.
  const value = new Uint8Array(new SharedArrayBuffer(list.reduce((sum, { length }) => sum + length, 0)));
  let filled = 0;
  for (const { position, length } of list) {
    const piece = await pieces.select('data').where('position', '=', position).executeTakeFirst();
    if (piece?.data instanceof Uint8Array) value.set(piece.data, filled);
    filled += length;
    // SQLite never yields to the event loop, where the other rooms' writes are waiting.
    await setImmediate();
  }
  return value;
}

/** Drops the pieces that no row names: those of a write that never finished. */
export function dropStrayPieces(sql: Sql, roomId: string): RowStep {
  const named = ROOM_TABLE_NAMES.filter(mayHavePieces).map((table) =>
    anyTable(sql)
      .selectFrom(table)
      .select(PIECES_ID.as('id'))
      .where('room_id', '=', roomId)
      .where(PIECES_ID, 'is not', null)
      .$castTo<{ id: string }>(),
  );
  return drop('pieces', (piece) => piece.and(named.map((ids) => piece('value_id', 'not in', ids))));
}
