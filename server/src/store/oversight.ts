// What an operator asks of the rooms. It may come from another process, so a server looks here for news.
import { roomLabel } from '../log.ts';
import { stepsFor } from './change-steps.ts';
import type { RoomProgress, StoredSettings } from './records.ts';
import { parsed } from './room-reads.ts';
import { progressColumns, settingsColumns } from './room-writes.ts';
import { applySteps, bytesInserted } from './row-steps.ts';
import { type Database, toFlag } from './tables.ts';

export interface RoomReport {
  /** As in the present player link. */
  id: string;
  watchId: string;
  viewId: string;
  /** Null if the room's record is damaged. */
  name: string | null;
  demo: boolean;
  running: boolean;
  keepRunning: boolean;
  bytes: number;
  /** The share of a core that it takes at present. */
  cpu: number;
  /** All the computing that it has had. */
  cpuSeconds: number;
  createdAt: number;
  visitedAt: number;
  /** The same for rooms that were made from one address. */
  creator: string | null;
  /** What the logs call it. */
  inLogs: string;
}

/** A room that computes writes more often than this. */
const RECENT_MS = 10_000;
const IDS_AT_ONCE = 500;

/** Largest first. */
export async function reportRooms({ sql, now }: Database): Promise<RoomReport[]> {
  const rows = await sql
    .selectFrom('rooms')
    .selectAll()
    .select((room) => [
      room(now, '-', room.ref('saved_at')).as('silentMs'),
      room.selectFrom('meta').select('name').whereRef('value', '=', 'rooms.id').as('role'),
    ])
    .where('purge_at', 'is', null)
    .orderBy('bytes', 'desc')
    .orderBy('created_at')
    .execute();
  return rows.map((row) => ({
    id: row.play_id ?? row.id,
    watchId: row.watch_id,
    viewId: row.view_id,
    name: parsed<StoredSettings>(row.settings)?.name ?? null,
    demo: row.role === 'demo',
    running: row.running > row.pause_asked,
    keepRunning: row.keep_running > row.pause_asked,
    bytes: row.bytes,
    cpu: row.silentMs < RECENT_MS ? row.cpu_rate / 1000 : 0,
    cpuSeconds: row.cpu_ms / 1000,
    createdAt: row.created_at,
    visitedAt: row.visited_at,
    creator: row.creator,
    inLogs: roomLabel(row.id),
  }));
}

/**
 * Stores the room as paused, and not to keep running. An owner that has it loaded would overwrite that,
 * so the request stands until an owner has `heeded` it.
 */
export function pauseRoom({ sql }: Database, roomId: string, { heeded = false } = {}): Promise<void> {
  return sql.transaction().execute(async (transaction) => {
    const room = transaction.updateTable('rooms').where('id', '=', roomId).where('purge_at', 'is', null);
    const row = await room
      .set('pause_asked', toFlag(!heeded))
      .returning(['settings', 'progress'])
      .executeTakeFirst();
    const settings = parsed<StoredSettings>(row?.settings);
    const progress = parsed<RoomProgress>(row?.progress);
    await room
      .set({
        ...(settings ? settingsColumns({ ...settings, keepRunning: false }) : { keep_running: 0 }),
        ...(progress ? progressColumns({ ...progress, running: false }) : { running: 0 }),
      })
      .execute();
  });
}

/** Resolves with what the room's player link ends in. */
export function replaceHostKey({ sql }: Database, roomId: string, hash: string): Promise<string> {
  return sql.transaction().execute(async (transaction) => {
    const room = transaction.updateTable('rooms').where('id', '=', roomId);
    // This changes nothing, but locks the row before it is read.
    const { play_id, host_key_hash: replaced } = await room
      .set((row) => ({ bytes: row.ref('bytes') }))
      .returning(['play_id', 'host_key_hash'])
      .executeTakeFirstOrThrow();
    const steps = stepsFor(roomId, { kind: 'link', linkKind: 'host', id: hash, replaced });
    const growth = bytesInserted(steps) - (await applySteps(transaction, roomId, steps));
    await room.set((row) => ({ host_key_hash: hash, bytes: row('bytes', '+', growth) })).execute();
    return play_id ?? roomId;
  });
}

/** Which of these rooms have been deleted, which are to be paused, and by room the hash of its host key. */
export async function newsOf(
  { sql }: Database,
  roomIds: string[],
): Promise<{ deleted: string[]; paused: string[]; hostKeys: Map<string, string> }> {
  const deleted = new Set(roomIds);
  const paused: string[] = [];
  const hostKeys = new Map<string, string>();
  for (let start = 0; start < roomIds.length; start += IDS_AT_ONCE) {
    const rooms = await sql
      .selectFrom('rooms')
      .select(['id', 'pause_asked', 'host_key_hash'])
      .where('id', 'in', roomIds.slice(start, start + IDS_AT_ONCE))
      .where('purge_at', 'is', null)
      .execute();
    for (const { id, pause_asked, host_key_hash } of rooms) {
      hostKeys.set(id, host_key_hash);
      deleted.delete(id);
      if (pause_asked) paused.push(id);
    }
  }
  return { deleted: [...deleted], paused, hostKeys };
}

export async function heedPause({ sql }: Database, roomId: string): Promise<void> {
  await sql
    .transaction()
    .execute((transaction) =>
      transaction.updateTable('rooms').set('pause_asked', 0).where('id', '=', roomId).execute(),
    );
}
