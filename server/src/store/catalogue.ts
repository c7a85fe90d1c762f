// Questions and changes that concern the rooms as a set.
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { RoomChange, RoomProgress, RoomRecord } from './records.ts';
import { parsed, searchable } from './room-reads.ts';
import { applyWrite, progressColumns, settingsColumns } from './room-writes.ts';
import type { Database, Sql, Tables } from './tables.ts';

/** A room as a link names it: by its id at the door `room`, by its watch id at the door `watch`. */
export interface RoomKey {
  door: 'room' | 'watch';
  id: string;
}

export interface NewRoom {
  record: RoomRecord;
  changes: RoomChange[];
}

export type ListedRoom = Pick<RoomRecord, 'id' | 'watchId' | 'settings' | 'progress'>;

export async function readMeta({ sql }: Database, name: Tables['meta']['name']): Promise<string | undefined> {
  return (await sql.selectFrom('meta').select('value').where('name', '=', name).executeTakeFirst())?.value;
}

async function insertRoom(sql: Sql, database: Database, { record, changes }: NewRoom): Promise<void> {
  await sql
    .insertInto('rooms')
    .values({
      id: record.id,
      watch_id: record.watchId,
      host_key_hash: record.hostKeyHash,
      created_at: record.createdAt,
      ...settingsColumns(record.settings),
      ...progressColumns(record.progress),
    })
    .execute();
  await applyWrite(sql, database, {
    claim: { roomId: record.id, tenure: 0, node: null },
    revision: 0,
    changes,
  });
}

/** Leaves out the demo room, which counts against no limit. */
async function countRooms(sql: Sql, keptRunningBeside?: string): Promise<number> {
  let query = sql
    .selectFrom('rooms')
    .select((rooms) => rooms.fn.countAll<number>().as('count'))
    .where('id', 'not in', sql.selectFrom('meta').select('value').where('name', '=', 'demo'));
  if (keptRunningBeside) query = query.where('keep_running', '=', 1).where('id', '!=', keptRunningBeside);
  return (await query.executeTakeFirstOrThrow()).count;
}

export function createRoom(database: Database, room: NewRoom, roomLimit: number): Promise<void> {
  return database.sql.transaction().execute(async (sql) => {
    // The turn comes last, so that a large room does not make the others wait while it is sent.
    await insertRoom(sql, database, room);
    await database.takeTurn(sql);
    if ((await countRooms(sql)) > roomLimit) {
      throw new Refusal('full', `This server is full: it holds at most ${grouped(roomLimit)} rooms.`);
    }
  });
}

/** Does nothing if the store has ever had a demo room. */
export function createDemoRoom(database: Database, room: NewRoom): Promise<void> {
  return database.sql.transaction().execute(async (sql) => {
    const { numInsertedOrUpdatedRows } = await sql
      .insertInto('meta')
      .values({ name: 'demo', value: room.record.id })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    if (numInsertedOrUpdatedRows) await insertRoom(sql, database, room);
  });
}

/** Takes one of the places for rooms that keep running, so that two hosts cannot both get the last. */
export function reserveKeepRunning(database: Database, roomId: string, places: number): Promise<boolean> {
  return database.sql.transaction().execute(async (sql) => {
    await database.takeTurn(sql);
    if ((await countRooms(sql, roomId)) >= places) return false;
    await sql.updateTable('rooms').set('keep_running', 1).where('id', '=', roomId).execute();
    return true;
  });
}

export function findRoom(
  { sql }: Database,
  key: RoomKey,
): Promise<{ id: string; tenure: number; owner: string | null } | undefined> {
  return sql
    .selectFrom('rooms')
    .select(['id', 'epoch as tenure', 'owner'])
    .where(key.door === 'room' ? 'id' : 'watch_id', '=', searchable(key.id))
    .executeTakeFirst();
}

/** Rooms that should be running, and that no node has. */
export async function unownedRunningRooms({ sql }: Database): Promise<string[]> {
  const query = sql.selectFrom('rooms').select('id').where('owner', 'is', null).where('running', '=', 1);
  return (await query.execute()).map(({ id }) => id);
}

/** Up to `count` listed rooms: those of `firstIds` in that order, then the running, then the newest. */
export async function listRooms({ sql }: Database, firstIds: string[], count: number): Promise<ListedRoom[]> {
  const listed = sql
    .selectFrom('rooms')
    .select(['id', 'watch_id', 'settings', 'progress'])
    .where('listed', '=', 1);
  const rows = await listed.orderBy('running', 'desc').orderBy('created_at', 'desc').limit(count).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  const absent = firstIds.slice(0, count).filter((id) => !byId.has(id));
  if (rows.length === count && absent.length > 0) {
    for (const row of await listed.where('id', 'in', absent).execute()) byId.set(row.id, row);
  }
  const rooms = [...new Set([...firstIds, ...byId.keys()])].flatMap((id) => {
    const row = byId.get(id);
    const settings = row && parsed<RoomSettings>(row.settings);
    const progress = row && parsed<RoomProgress>(row.progress);
    return row && settings && progress ? [{ id, watchId: row.watch_id, settings, progress }] : [];
  });
  return rooms.slice(0, count);
}
