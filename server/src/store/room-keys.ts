// The ids by which a room is reached, as its row and the table `links` hold them.
import type { Selectable } from 'kysely';
import { type KeyKind, presentKeys, type RoomKeys } from './records.ts';
import type { Sql, Tables } from './tables.ts';

export const COLUMN_OF_KEY = {
  host: 'host_key_hash',
  room: 'play_id',
  watch: 'watch_id',
  view: 'view_id',
} as const satisfies Record<KeyKind, keyof Tables['rooms']>;

export const KEY_COLUMNS = ['id', ...Object.values(COLUMN_OF_KEY)] as const;

type KeyRow = Pick<Selectable<Tables['rooms']>, (typeof KEY_COLUMNS)[number]>;

/** In the order of the rows. */
export async function readKeys(sql: Sql, rows: KeyRow[]): Promise<RoomKeys[]> {
  if (rows.length === 0) return [];
  const byId = new Map<string, RoomKeys>();
  for (const { id, play_id, watch_id: watchId, view_id: viewId, host_key_hash: hostKeyHash } of rows)
    byId.set(id, { id, ...(play_id && { playId: play_id }), watchId, viewId, hostKeyHash });
  const links = sql
    .selectFrom('links')
    .selectAll()
    .where('room_id', 'in', [...byId.keys()]);
  for (const { room_id, kind, id } of await links.execute()) {
    const keys = byId.get(room_id) as RoomKeys;
    if (id === presentKeys(keys)[kind]) continue;
    keys.replaced ??= [];
    keys.replaced.push({ kind, id });
  }
  return [...byId.values()];
}
