import type { Checkpoint, JournalEntry, Moment } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { ChatLine, PopulationGraph, SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { type CheckedData, isIntact } from './checksum.ts';
import { claimLost } from './group-commit.ts';
import type { StoredRoom, StoredSnapshot } from './records.ts';
import { type Claim, isClaimed } from './room-writes.ts';
import type { Database, Sql } from './tables.ts';

const NO_NOTES: PatternNotes = { name: null, author: null, comments: [] };
const NO_GRAPH: PopulationGraph = { points: [], edits: [] };

/** Undefined for damaged JSON: a room can do without a chat line or its graph. */
export function parsed<Value>(json: string | undefined): Value | undefined {
  try {
    return JSON.parse(json ?? '');
  } catch {
    return undefined;
  }
}

async function intactRow<Row extends CheckedData>(
  what: string,
  label: Moment | string,
  query: { executeTakeFirst(): Promise<Row | undefined> },
): Promise<Row> {
  const damaged = new Refusal('damaged', `The stored ${what} is damaged.`);
  const row = await query.executeTakeFirst().catch((error) => {
    // A large blob lies on a chain of pages, and damage can break the chain itself.
    throw error.code === 'SQLITE_CORRUPT' ? damaged : error;
  });
  if (!row) throw new Refusal('not-found', `There is no such ${what}.`);
  if (!isIntact(label, row)) throw damaged;
  return row;
}

export async function readCheckpoint(sql: Sql, roomId: string, moment: Moment): Promise<Checkpoint> {
  const { generation, sequence } = moment;
  const query = sql
    .selectFrom('checkpoints')
    .select(['data', 'checksum'])
    .where('room_id', '=', roomId)
    .where('generation', '=', generation)
    .where('sequence', '=', sequence);
  return { generation, sequence, state: (await intactRow('checkpoint', moment, query)).data };
}

export async function readSnapshot(sql: Sql, roomId: string, id: string): Promise<StoredSnapshot> {
  const query = sql
    .selectFrom('snapshots')
    .select(['data', 'checksum', 'notes'])
    .where('room_id', '=', roomId)
    .where('id', '=', searchable(id));
  const { data, notes } = await intactRow('snapshot', id, query);
  return { state: data, notes: parsed(notes) ?? NO_NOTES };
}

/** PostgreSQL fails on a NUL, and SQLite stops reading at one. No stored id has a space. */
export function searchable(id: string): string {
  return id.replaceAll('\0', ' ');
}

async function readTimeline(
  sql: Sql,
  roomId: string,
): Promise<Pick<StoredRoom, 'checkpoints' | 'damaged' | 'journal' | 'damagedEdits'>> {
  const moments = await sql
    .selectFrom('checkpoints')
    .select(['generation', 'sequence'])
    .where('room_id', '=', roomId)
    .orderBy('generation')
    .orderBy('sequence')
    .execute();
  const checkpoints: Checkpoint[] = [];
  const damaged: Moment[] = [];
  for (const moment of moments) {
    try {
      checkpoints.push(await readCheckpoint(sql, roomId, moment));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      damaged.push(moment);
    }
  }
  const edits = await sql
    .selectFrom('journal')
    .select(['generation', 'sequence', 'data', 'checksum'])
    .where('room_id', '=', roomId)
    .orderBy('sequence')
    .execute();
  const journal: JournalEntry[] = [];
  const damagedEdits: Moment[] = [];
  for (const { generation, sequence, ...stored } of edits) {
    const moment = { generation, sequence };
    if (isIntact(moment, stored)) journal.push({ ...moment, edit: stored.data });
    else damagedEdits.push(moment);
  }
  return { checkpoints, damaged, journal, damagedEdits };
}

async function readSnapshotList(sql: Sql, roomId: string): Promise<StoredRoom['snapshots']> {
  const rows = await sql
    .selectFrom('snapshots')
    .select((row) => ['info', row.fn<number>('length', ['data']).as('bytes')])
    .where('room_id', '=', roomId)
    .orderBy('position')
    .execute();
  return rows.flatMap(({ info, bytes }) => {
    const snapshot = parsed<SnapshotInfo>(info);
    return snapshot ? [{ ...snapshot, bytes }] : [];
  });
}

export function loadRoom(database: Database, claim: Claim): Promise<{ room: StoredRoom; revision: number }> {
  return database.sql.transaction().execute(async (sql) => {
    const row = await sql
      .selectFrom('rooms')
      .selectAll()
      .where(isClaimed(database, claim))
      .executeTakeFirst();
    if (!row) throw claimLost();
    const { id, revision } = row;
    const settings = parsed<StoredRoom['record']['settings']>(row.settings);
    const progress = parsed<StoredRoom['record']['progress']>(row.progress);
    if (!settings || !progress) throw new Refusal('damaged', "The room's stored record is damaged.");

    const documents = await sql.selectFrom('documents').selectAll().where('room_id', '=', id).execute();
    const document = <Value>(name: string): Value | undefined =>
      parsed(documents.find((candidate) => candidate.name === name)?.body);
    const chat = await sql
      .selectFrom('chat')
      .select('line')
      .where('room_id', '=', id)
      .orderBy('id')
      .execute();
    const removed = await sql.selectFrom('removed_guests').selectAll().where('room_id', '=', id).execute();
    const room: StoredRoom = {
      record: {
        id,
        watchId: row.watch_id,
        hostKeyHash: row.host_key_hash,
        createdAt: row.created_at,
        settings,
        progress,
      },
      notes: document('notes') ?? NO_NOTES,
      graph: document('graph') ?? NO_GRAPH,
      ...(await readTimeline(sql, id)),
      snapshots: await readSnapshotList(sql, id),
      chat: chat.flatMap(({ line }) => parsed<ChatLine>(line) ?? []),
      removed: removed.map((guest) => guest.player_id),
    };
    return { room, revision };
  });
}
