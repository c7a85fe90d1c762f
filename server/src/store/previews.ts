import type { Moment } from '@colife/shared/moment.ts';
import type { ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { sql as raw } from 'kysely';
import { findRoom, type RoomKey } from './catalogue.ts';
import type { RoomProgress, StoredSettings } from './records.ts';
import { parsed } from './room-reads.ts';
import type { Database } from './tables.ts';

/** What the world may see of a room without loading it. */
export interface RoomPreview {
  id: string;
  watchId: string;
  settings: StoredSettings;
  progress: RoomProgress;
}

/** Undefined for a link that has been replaced, as for one that never was. */
export async function readPreview(database: Database, key: RoomKey): Promise<RoomPreview | undefined> {
  const found = await findRoom(database, key);
  const row =
    found &&
    (await database.sql
      .selectFrom('rooms')
      .select(['id', 'play_id', 'watch_id', 'settings', 'progress'])
      .where('id', '=', found.id)
      .executeTakeFirst());
  if (!row || key.id !== (key.linkKind === 'room' ? (row.play_id ?? row.id) : row.watch_id)) return undefined;
  const [settings, progress] = [parsed<StoredSettings>(row.settings), parsed<RoomProgress>(row.progress)];
  return settings && progress && { id: row.id, watchId: row.watch_id, settings, progress };
}

/** Undefined until the room has been saved by a release that keeps one. */
export async function readThumbnailTiles(
  { sql }: Database,
  roomId: string,
): Promise<ThumbnailTiles | undefined> {
  const document = sql
    .selectFrom('documents')
    .select('body')
    .where('room_id', '=', roomId)
    .where('name', '=', 'thumbnail');
  return parsed((await document.executeTakeFirst())?.body);
}

export function latestCheckpoint(
  { sql }: Database,
  roomId: string,
): Promise<(Moment & { bytes: number }) | undefined> {
  const bytes = raw<number>`case when length(checkpoints.data) > 0 then length(checkpoints.data) else (select
    coalesce(sum(length(pieces.data)), 0) from pieces where pieces.room_id = ${roomId} and value_id = checkpoints.pieces) end`;
  return sql
    .selectFrom('checkpoints')
    .select(['generation', 'sequence', bytes.as('bytes')])
    .where('room_id', '=', roomId)
    .orderBy('generation', 'desc')
    .orderBy('sequence', 'desc')
    .limit(1)
    .executeTakeFirst();
}
