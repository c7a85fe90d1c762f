// Questions and changes that concern the rooms as a set.

import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { countedRooms, countOf } from './counted-rooms.ts';
import type { Connection } from './operations.ts';
import type { LinkKind, RoomProgress, RoomRecord, StoredSettings } from './records.ts';
import { presentKeys } from './records.ts';
import { COLUMN_OF_KEY, KEY_COLUMNS, readKeys } from './room-keys.ts';
import { parsed, searchable } from './room-reads.ts';
import { ADDRESS_SHARE } from './space.ts';
import type { Database, Sql, Tables } from './tables.ts';

/** A room as a link names it, be that a present link or a replaced one. */
export interface RoomKey {
  linkKind: LinkKind;
  id: string;
}

/** What is known of a room without loading it. Its text must pass the mask of its keys before it is shown. */
export type RoomPreview = Omit<RoomRecord, 'createdAt'>;

const PREVIEW_COLUMNS = [...KEY_COLUMNS, 'settings', 'progress'] as const;
type PreviewRow = Pick<Tables['rooms'], (typeof PREVIEW_COLUMNS)[number]>;

export async function readMeta({ sql }: Database, name: Tables['meta']['name']): Promise<string | undefined> {
  return (await sql.selectFrom('meta').select('value').where('name', '=', name).executeTakeFirst())?.value;
}

/** Takes one of the places for rooms that keep running, so that two hosts cannot both get the last. */
export function reserveKeepRunning(connection: Connection, roomId: string, places: number): Promise<boolean> {
  return connection.sql.transaction().execute(async (sql) => {
    const room = sql.updateTable('rooms').where('id', '=', roomId);
    // The row is locked before the turn is taken, as in every write, or the two could deadlock.
    const { creator } = (await room.set('keep_running', 0).returning('creator').executeTakeFirst()) ?? {};
    await connection.takeTurn(sql);
    const kept = countedRooms(sql).where('keep_running', '=', 1);
    if ((await countOf(kept)) >= places) return false;
    const share = Math.ceil(places * ADDRESS_SHARE);
    if (connection.space.shares && creator && (await countOf(kept.where('creator', '=', creator))) >= share) {
      throw new Refusal(
        'full',
        `Of the rooms made from one address, ${grouped(share)} may keep running unwatched (a quarter of --keep-running-limit).`,
      );
    }
    await room.set('keep_running', 1).execute();
    return true;
  });
}

export async function findRoom(
  { sql }: Database,
  key: RoomKey,
): Promise<{ id: string; tenure: number; owner: string | null; hostKeyHash: string } | undefined> {
  const id = searchable(key.id);
  const rooms = sql
    .selectFrom('rooms')
    .select(['id', 'epoch as tenure', 'owner', 'host_key_hash as hostKeyHash'])
    .where('purge_at', 'is', null);
  const linked = sql
    .selectFrom('links')
    .select('room_id')
    .where('id', '=', id)
    .where('kind', '=', key.linkKind);
  return (
    (await rooms
      .where(key.linkKind === 'room' ? 'id' : COLUMN_OF_KEY[key.linkKind], '=', id)
      .executeTakeFirst()) ?? rooms.where('id', 'in', linked).executeTakeFirst()
  );
}

/** Rooms that should be running, and that no node has. The demo runs only for visitors. */
export async function unownedRunningRooms({ sql }: Database): Promise<string[]> {
  const query = countedRooms(sql).select('id').where('owner', 'is', null).where('running', '=', 1);
  return (await query.execute()).map(({ id }) => id);
}

/** Rooms whose last stored visit was before then. Another node's may have a visitor, and are left to it. */
export async function unvisitedRooms({ sql }: Database, before: number, node: string): Promise<string[]> {
  const query = countedRooms(sql)
    .select('id')
    .where('visited_at', '<', before)
    .where((room) => room('owner', 'is', null).or('owner', '=', node));
  return (await query.execute()).map(({ id }) => id);
}

/** Up to `count` listed rooms: those of `firstIds` in that order, then the running, then the newest. */
export async function listRooms(
  { sql }: Database,
  firstIds: string[],
  count: number,
): Promise<RoomPreview[]> {
  const listed = sql.selectFrom('rooms').select(PREVIEW_COLUMNS).where('listed', '=', 1);
  const rows = await listed.orderBy('running', 'desc').orderBy('created_at', 'desc').limit(count).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  const absent = firstIds.slice(0, count).filter((id) => !byId.has(id));
  if (rows.length === count && absent.length > 0) {
    for (const row of await listed.where('id', 'in', absent).execute()) byId.set(row.id, row);
  }
  const inOrder = [...new Set([...firstIds, ...byId.keys()])].flatMap((id) => byId.get(id) ?? []);
  return (await previewsOf(sql, inOrder)).slice(0, count);
}

/** Undefined for a link that has been replaced, as for one that never was. */
export async function readPreview(database: Database, key: RoomKey): Promise<RoomPreview | undefined> {
  const found = await findRoom(database, key);
  if (!found) return undefined;
  const query = database.sql.selectFrom('rooms').select(PREVIEW_COLUMNS).where('id', '=', found.id);
  const [room] = await previewsOf(database.sql, await query.execute());
  return room && key.id === presentKeys(room)[key.linkKind] ? room : undefined;
}

/** Rooms whose record is damaged are left out. */
async function previewsOf(sql: Sql, rows: PreviewRow[]): Promise<RoomPreview[]> {
  return (await readKeys(sql, rows)).flatMap((keys, at) => {
    const settings = parsed<StoredSettings>(rows[at].settings);
    const progress = parsed<RoomProgress>(rows[at].progress);
    return settings && progress ? { ...keys, settings, progress } : [];
  });
}
