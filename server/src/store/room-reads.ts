import { packEdits } from '@colife/shared/journal-batch.ts';
import type { Checkpoint, JournalEntry, Moment, RevertedEdit } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { ChatLine, PopulationGraph, SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { sql as raw } from 'kysely';
import { isIntact } from './checksum.ts';
import type { StoredRoom, StoredSnapshot } from './records.ts';
import { readKeys } from './room-keys.ts';
import { PIECES_ID, type RoomTable, type Row } from './room-tables.ts';
import { type Claim, claimLost, isClaimed } from './room-writes.ts';
import { pagesOf, valueOfRow } from './row-reads.ts';
import type { Database, Sql, Tables } from './tables.ts';

const VALUE_COLUMNS = ['data', 'pieces', 'checksum'];
const BATCH_EDITS = 1000;
const BATCH_BYTES = 2 ** 20;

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

/** Null if it is damaged. */
async function intactValue(
  database: Database,
  table: RoomTable,
  roomId: string,
  row: Row,
  label: Moment | string,
): Promise<Uint8Array | null> {
  const data = await valueOfRow(database, table, roomId, row).catch((error) => {
    // A large blob lies on a chain of pages, and damage can break the chain itself.
    if (error.code !== 'SQLITE_CORRUPT') throw error;
  });
  return isIntact(label, data, row.checksum) ? data : null;
}

async function readOne(
  database: Database,
  what: 'checkpoint' | 'snapshot',
  match: Row & { room_id: string },
  label: Moment | string,
  columns: string[] = [],
): Promise<{ state: Uint8Array; row: Row }> {
  for await (const [row] of pagesOf(database, `${what}s`, [...VALUE_COLUMNS, ...columns], match)) {
    const state = await intactValue(database, `${what}s`, match.room_id, row, label);
    if (!state) throw new Refusal('damaged', `The stored ${what} is damaged.`);
    return { state, row };
  }
  throw new Refusal('not-found', `There is no such ${what}.`);
}

export async function readCheckpoint(
  database: Database,
  roomId: string,
  moment: Moment,
): Promise<Checkpoint> {
  const { generation, sequence } = moment;
  const { state } = await readOne(database, 'checkpoint', { room_id: roomId, generation, sequence }, moment);
  return { generation, sequence, state };
}

export async function readSnapshot(database: Database, roomId: string, id: string): Promise<StoredSnapshot> {
  const match = { room_id: roomId, id: searchable(id) };
  const { state, row } = await readOne(database, 'snapshot', match, id, ['notes']);
  return { state, notes: parsed(row.notes as string) ?? NO_NOTES };
}

/** PostgreSQL fails on a NUL, and SQLite stops reading at one. No stored id has a space. */
export function searchable(id: string): string {
  return id.replaceAll('\0', ' ');
}

/** Calls `take` with each value of the timeline that is intact, and resolves with the moments of the others. */
async function readInOrder(
  database: Database,
  table: 'checkpoints' | 'journal',
  roomId: string,
  take: (moment: Moment, value: Uint8Array) => void,
): Promise<Moment[]> {
  const damaged: Moment[] = [];
  for await (const page of pagesOf(database, table, ['generation', ...VALUE_COLUMNS], { room_id: roomId })) {
    for (const row of page) {
      const moment = { generation: row.generation as number, sequence: row.sequence as number };
      const value = await intactValue(database, table, roomId, row, moment);
      if (value) take(moment, value);
      else damaged.push(moment);
    }
  }
  return damaged;
}

async function readTimeline(
  database: Database,
  roomId: string,
): Promise<Pick<StoredRoom, 'checkpoints' | 'damaged' | 'journal' | 'damagedEdits'>> {
  const checkpoints: Checkpoint[] = [];
  const damaged = await readInOrder(database, 'checkpoints', roomId, (moment, state) =>
    checkpoints.push({ ...moment, state }),
  );
  const journal: StoredRoom['journal'] = [];
  const held: JournalEntry[] = [];
  let heldBytes = 0;
  const damagedEdits = await readInOrder(database, 'journal', roomId, (moment, edit) => {
    held.push({ ...moment, edit });
    heldBytes += edit.length;
    if (held.length < BATCH_EDITS && heldBytes < BATCH_BYTES) return;
    journal.push(packEdits(held.splice(0), SharedArrayBuffer));
    heldBytes = 0;
  });
  if (held.length > 0) journal.push(packEdits(held, SharedArrayBuffer));
  return { checkpoints, damaged, journal, damagedEdits };
}

/** A damaged one is left out: it is no part of the universe. */
async function readReverted(database: Database, roomId: string): Promise<RevertedEdit[]> {
  const reverted: RevertedEdit[] = [];
  const columns = ['generation', 'reverted_by', 'reverted_at', ...VALUE_COLUMNS];
  for await (const page of pagesOf(database, 'reverted', columns, { room_id: roomId })) {
    for (const row of page) {
      const { id, generation, reverted_by: by, reverted_at: at } = row as unknown as Tables['reverted'];
      const edit = await intactValue(database, 'reverted', roomId, row, { generation, sequence: id });
      if (edit) reverted.push({ id, generation, by, at, edit: new Uint8Array(edit) });
    }
  }
  return reverted;
}

/** What `loadRoom` would read of checkpoints and edits. */
export async function bytesToLoad({ sql }: Database, roomId: string): Promise<number> {
  const lengths = ['checkpoints', 'journal', 'reverted'].flatMap((name) => {
    const rows = raw`from ${raw.table(name)} where room_id = ${roomId}`;
    return [rows, raw`from pieces where room_id = ${roomId} and value_id in (select ${PIECES_ID} ${rows})`];
  });
  const sums = lengths.map((rows) => raw`(select coalesce(sum(length(data)), 0) ${rows})`);
  const total = raw<number>`${raw.join(sums, raw` + `)}`.as('bytes');
  return (await sql.selectNoFrom(total).executeTakeFirstOrThrow()).bytes;
}

async function readSnapshotList(sql: Sql, roomId: string): Promise<StoredRoom['snapshots']> {
  const length = raw<number>`snapshots.length + (select coalesce(sum(length(data)), 0) from pieces
    where pieces.room_id = snapshots.room_id and value_id = snapshots.value_id)`;
  const snapshots = sql
    .selectFrom('snapshots')
    .select(['room_id', 'info', 'position', raw`length(data)`.as('length'), PIECES_ID.as('value_id')])
    .where('room_id', '=', roomId);
  const rows = await sql
    .selectFrom(snapshots.as('snapshots'))
    .select(['info', length.as('bytes')])
    .orderBy('position')
    .execute();
  return rows.flatMap(({ info, bytes }) => {
    const snapshot = parsed<SnapshotInfo>(info);
    return snapshot ? [{ ...snapshot, bytes }] : [];
  });
}

/**
 * In no transaction, so that a large room holds up no other. Only the holder of the claim writes these
 * rows, and the room's row shows at the end whether anything has changed.
 */
export async function loadRoom(
  database: Database,
  claim: Claim,
): Promise<{ room: StoredRoom; revision: number }> {
  const { sql } = database;
  const claimed = sql.selectFrom('rooms').selectAll().where(isClaimed(database, claim));
  const row = await claimed.executeTakeFirst();
  if (!row) throw claimLost();
  const { id, revision } = row;
  const settings = parsed<StoredRoom['record']['settings']>(row.settings);
  const progress = parsed<StoredRoom['record']['progress']>(row.progress);
  if (!settings || !progress) throw new Refusal('damaged', "The room's stored record is damaged.");

  const bodies = await sql.selectFrom('documents').selectAll().where('room_id', '=', id).execute();
  const { notes, graph, ...documents } = Object.fromEntries(
    bodies.map(({ name, body }) => [name, parsed(body)]),
  );
  const chat = await sql.selectFrom('chat').select('line').where('room_id', '=', id).orderBy('id').execute();
  const removed = await sql.selectFrom('removed_guests').selectAll().where('room_id', '=', id).execute();
  const [keys] = await readKeys(sql, [row]);
  const room: StoredRoom = {
    record: { ...keys, createdAt: row.created_at, settings, progress },
    ...(row.creator && { creator: row.creator }),
    notes: (notes as PatternNotes) ?? NO_NOTES,
    graph: (graph as PopulationGraph) ?? NO_GRAPH,
    documents,
    ...(await readTimeline(database, id)),
    reverted: await readReverted(database, id),
    snapshots: await readSnapshotList(sql, id),
    chat: chat.flatMap(({ line }) => parsed<ChatLine>(line) ?? []),
    removed: removed.map((guest) => guest.player_id),
  };
  if ((await claimed.executeTakeFirst())?.revision !== revision) throw claimLost();
  return { room, revision };
}
