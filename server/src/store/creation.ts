// New rooms, and the demo room made new again.
import { createHmac } from 'node:crypto';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { sql as raw } from 'kysely';
import { readMeta } from './catalogue.ts';
import { countedRooms, countOf } from './counted-rooms.ts';
import { deleteRoom, hiddenUntil } from './deletion.ts';
import type { Connection } from './operations.ts';
import type { RoomChange, RoomProgress, RoomRecord } from './records.ts';
import { parsed } from './room-reads.ts';
import { ROOM_TABLE_NAMES } from './room-tables.ts';
import { applyWork, claimLost, planWrite, progressColumns, settingsColumns } from './room-writes.ts';
import { drop } from './row-steps.ts';
import type { Database, Sql } from './tables.ts';

export interface NewRoom {
  record: RoomRecord;
  changes: RoomChange[];
  /** Where the request came from. The room counts against this address's shares. */
  address?: string;
}

/** A room whose pieces are still not all stored after this long was left by a crash. */
const UNFINISHED_MS = 3_600_000;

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

export interface UsedRoom {
  claim: { roomId: string; tenure: number; node: null };
  revision: number;
  timeline: number;
}

/** The room, if it has been written since it was new, no node has it, and its last visit was before then. */
export async function usedAndLeft(
  { sql }: Database,
  roomId: string,
  before: number,
): Promise<UsedRoom | undefined> {
  const room = await sql
    .selectFrom('rooms')
    .select(['epoch as tenure', 'revision', 'progress'])
    .where('id', '=', roomId)
    .where('revision', '>', 1)
    .where('owner', 'is', null)
    .where('purge_at', 'is', null)
    .where('visited_at', '<', before)
    .executeTakeFirst();
  if (!room) return undefined;
  const timeline = parsed<RoomProgress>(room.progress)?.timeline ?? 0;
  return { claim: { roomId, tenure: room.tenure, node: null }, revision: room.revision, timeline };
}

/** Puts a new, small room in the place of this one, behind the same links, unless it has changed meanwhile. */
export function renewRoom(
  database: Database,
  { claim, revision, timeline }: UsedRoom,
  room: NewRoom,
): Promise<void> {
  const progress = { ...room.record.progress, timeline: timeline + 1 };
  const { work } = firstWrite(database, { ...room, record: { ...room.record, id: claim.roomId, progress } });
  const columns = { ...work.columns, epoch: claim.tenure + 1, pause_asked: 0 };
  const steps = [...ROOM_TABLE_NAMES.map((table) => drop(table)), ...work.steps];
  return database.sql.transaction().execute(async (sql) => {
    await applyWork(sql, database, { ...work, claim, revision, columns, steps });
  });
}
