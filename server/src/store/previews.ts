import type { Moment } from '@colife/shared/moment.ts';
import type { ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { sql as raw } from 'kysely';
import { parsed } from './room-reads.ts';
import type { Database } from './tables.ts';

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
