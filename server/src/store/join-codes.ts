// Short codes that stand for a room's player link for a while.
import type { Database } from './tables.ts';

/** It replaces the room's earlier code. False if another room has this one. */
export async function setJoinCode(
  { sql }: Database,
  roomId: string,
  { code, link, until }: { code: string; link: string; until: number },
): Promise<boolean> {
  const holder = await sql.selectFrom('rooms').select('id').where('join_code', '=', code).executeTakeFirst();
  if (holder) return false;
  const values = { join_code: code, join_link: link, join_until: until };
  await sql.updateTable('rooms').set(values).where('id', '=', roomId).execute();
  return true;
}

/** `link` is what the player link ends in. A code ends with the link that it was made for. */
export async function findJoinCode(
  { sql }: Database,
  code: string,
  now: number,
): Promise<{ link: string; hostKeyHash: string } | undefined> {
  const room = await sql
    .selectFrom('rooms')
    .select(['id', 'play_id', 'join_link', 'host_key_hash'])
    .where('join_code', '=', code)
    .where('join_until', '>', now)
    .where('purge_at', 'is', null)
    .executeTakeFirst();
  if (!room) return undefined;
  const link = room.play_id ?? room.id;
  return link === room.join_link ? { link, hostKeyHash: room.host_key_hash } : undefined;
}
