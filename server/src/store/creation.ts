// New rooms, and the demo room.
import { createHmac } from 'node:crypto';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { type Expression, type ExpressionBuilder, sql as raw, type SqlBool } from 'kysely';
import { readMeta } from './catalogue.ts';
import { countedRooms, countOf } from './counted-rooms.ts';
import { deleteRoom, hiddenUntil } from './deletion.ts';
import type { Connection } from './operations.ts';
import type { RoomChange, RoomRecord } from './records.ts';
import { applyWork, claimLost, planWrite, progressColumns, settingsColumns } from './room-writes.ts';
import type { Database, Sql, Tables } from './tables.ts';

export interface NewRoom {
  record: RoomRecord;
  changes: RoomChange[];
  /** Where the request came from. The room counts against this address's shares. */
  address?: string;
}

/** A room whose pieces are still not all stored after this long was left by a crash. */
const UNFINISHED_MS = 3_600_000;
const FORMER_DEMOS = 'demo';

function firstWrite(database: Database, { record, changes }: NewRoom): ReturnType<typeof planWrite> {
  const { id: roomId, settings, progress } = record;
  const { work, pieces } = planWrite(database, {
    claim: { roomId, tenure: 0, node: null },
    revision: 0,
    changes: [{ kind: 'settings', settings }, { kind: 'progress', progress }, ...changes],
  });
  return { work: { ...work, columns: { ...work.columns, purge_at: null } }, pieces };
}

/** The room stays hidden until its first write. */
async function insertRoom(
  sql: Sql,
  { now }: Database,
  record: RoomRecord,
  creator: string | null,
): Promise<void> {
  await sql
    .insertInto('rooms')
    .values({
      id: record.id,
      watch_id: record.watchId,
      view_id: record.viewId,
      host_key_hash: record.hostKeyHash,
      created_at: record.createdAt,
      visited_at: record.createdAt,
      creator,
      ...settingsColumns(record.settings),
      ...progressColumns(record.progress),
      ...hiddenUntil(raw<number>`${now} + ${raw.lit(UNFINISHED_MS)}`),
    })
    .execute();
}

/** The store holds no addresses. */
async function creatorOf(database: Database, address: string): Promise<string> {
  const secret = (await readMeta(database, 'secret')) ?? '';
  return createHmac('sha256', secret).update(`creator ${address}`).digest('hex').slice(0, 12);
}

export async function createRoom(connection: Connection, room: NewRoom, roomLimit: number): Promise<void> {
  const creator = room.address ? await creatorOf(connection, room.address) : null;
  const { work, pieces } = firstWrite(connection, room);
  const inTransaction = (job: (sql: Sql) => Promise<void>): Promise<void> =>
    connection.sql.transaction().execute(job);
  const begin = (sql: Sql): Promise<void> => insertRoom(sql, connection, room.record, creator);
  async function finish(sql: Sql, rest: typeof work): Promise<void> {
    const growth = await applyWork(sql, connection, rest);
    if (!growth) throw claimLost();
    await connection.space.check(sql, growth);
    await connection.takeTurn(sql);
    if ((await countOf(countedRooms(sql))) > roomLimit) {
      throw new Refusal('full', `This server is full: it holds at most ${grouped(roomLimit)} rooms.`);
    }
  }

  if (pieces.length === 0) return inTransaction((sql) => begin(sql).then(() => finish(sql, work)));
  await inTransaction(begin);
  try {
    const rest = await connection.writer.storeAhead(work, pieces);
    await inTransaction((sql) => finish(sql, rest));
  } catch (error) {
    await deleteRoom(connection, room.record.id).catch(() => {});
    throw error;
  }
}

/** Does nothing if the store has ever had a demo room. */
export function createDemoRoom(database: Database, room: NewRoom): Promise<void> {
  return database.sql.transaction().execute(async (sql) => {
    const { numInsertedOrUpdatedRows } = await sql
      .insertInto('meta')
      .values({ name: 'demo', value: room.record.id })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    if (!numInsertedOrUpdatedRows) return;
    await insertRoom(sql, database, room.record, null);
    await applyWork(sql, database, firstWrite(database, room).work);
  });
}

/**
 * True, for one caller only, if the room has been visited since it was made or last renewed, but not since `before`,
 * and no node has it. It then counts as made `now`.
 */
export function claimRenewal(
  { sql }: Database,
  roomId: string,
  before: number,
  now: number,
): Promise<boolean> {
  const isDue = (room: ExpressionBuilder<Tables, 'rooms'>): Expression<SqlBool> =>
    room.and([
      room('id', '=', roomId),
      room('owner', 'is', null),
      room('purge_at', 'is', null),
      room('visited_at', '>', room.ref('created_at')),
      room('visited_at', '<', before),
    ]);
  // It is asked every second, and a read takes no lock.
  const found = sql.selectFrom('rooms').select('id').where(isDue).executeTakeFirst();
  const claim = (inner: Sql): Promise<unknown> =>
    inner.updateTable('rooms').set({ created_at: now }).where(isDue).returning('id').executeTakeFirst();
  return found.then((room) => room && sql.transaction().execute(claim)).then(Boolean);
}

/** The old demo becomes an ordinary room, unlisted and paused. All such rooms have one address's share of the store. */
export function replaceDemoRoom(connection: Connection, oldId: string, room: NewRoom): Promise<void> {
  return connection.sql.transaction().execute(async (sql) => {
    const old = await sql
      .selectFrom('rooms')
      .select(['settings', 'progress', 'bytes'])
      .where('id', '=', oldId)
      .executeTakeFirstOrThrow();
    await sql
      .updateTable('rooms')
      .set((row) => ({
        creator: FORMER_DEMOS,
        // Whoever has it loaded must load it again.
        epoch: row('epoch', '+', 1),
        ...settingsColumns({ ...JSON.parse(old.settings), name: 'An earlier demo', listing: 'unlisted' }),
        ...progressColumns({ ...JSON.parse(old.progress), running: false }),
      }))
      .where('id', '=', oldId)
      .execute();
    await sql.updateTable('meta').set({ value: room.record.id }).where('name', '=', 'demo').execute();
    await insertRoom(sql, connection, room.record, null);
    await applyWork(sql, connection, firstWrite(connection, room).work);
    await connection.space.check(sql, { creator: FORMER_DEMOS, from: 0, to: old.bytes });
  });
}
