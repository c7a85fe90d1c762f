import { Refusal } from '@colife/shared/refusal.ts';
import { type ExpressionBuilder, type ExpressionWrapper, sql as raw, type SqlBool } from 'kysely';
import { stepsFor } from './change-steps.ts';
import { splitOffPieces } from './pieces.ts';
import type { RoomChange, RoomProgress, StoredSettings } from './records.ts';
import { COLUMN_OF_KEY } from './room-keys.ts';
import { applySteps, bytesInserted, type RowStep } from './row-steps.ts';
import type { Growth } from './space.ts';
import { type Database, type Sql, type Tables, toFlag } from './tables.ts';

/** The right to write one room. It ends when the room changes hands, or the node's lease runs out. */
export interface Claim {
  roomId: string;
  /** Grows whenever the room changes hands. */
  tenure: number;
  /** Null for a server on its own, which has the whole store to itself. */
  node: string | null;
}

/** What the operator is shown of a room. It rides along with the room's writes. */
export interface Usage {
  /** Null if nobody has come since the room was loaded. */
  visitedAt: number | null;
  /** Computing since the last write. */
  cpuMs: number;
  /** Computing in a second, lately. */
  cpuRate: number;
}

export interface Write {
  claim: Claim;
  /** How many writes the owner believes that the room has had. */
  revision: number;
  changes: RoomChange[];
  usage?: Usage;
}

/** One transaction's work on one room. */
export interface Work {
  claim: Claim;
  revision: number;
  /** For the room's own row. */
  columns: object;
  steps: RowStep[];
  /** What it adds to the room's bytes, before what its steps free. */
  bytes: number;
}

type RoomColumns<Name extends keyof Tables['rooms']> = Pick<Tables['rooms'], Name>;

export function claimLost(): Refusal {
  return new Refusal('unavailable', 'The room is being loaded afresh. Try again in a moment.');
}

export function settingsColumns(
  settings: StoredSettings,
): RoomColumns<'settings' | 'listed' | 'keep_running'> {
  return {
    settings: JSON.stringify(settings),
    listed: toFlag(settings.listing !== 'unlisted'),
    keep_running: toFlag(settings.keepRunning),
  };
}

export function progressColumns(progress: RoomProgress): RoomColumns<'progress' | 'running'> {
  return { progress: JSON.stringify(progress), running: toFlag(progress.running) };
}

function usageColumns({ now }: Database, { visitedAt, cpuMs, cpuRate }: Usage): object {
  return {
    ...(visitedAt !== null && { visited_at: Math.round(visitedAt) }),
    cpu_ms: raw`cpu_ms + ${Math.round(cpuMs)}`,
    cpu_rate: Math.round(cpuRate),
    saved_at: now,
  };
}

export function isClaimed(
  { now }: Database,
  { roomId, tenure, node }: Claim,
): (room: ExpressionBuilder<Tables, 'rooms'>) => ExpressionWrapper<Tables, 'rooms', SqlBool> {
  return (room) =>
    room.and([
      room('id', '=', roomId),
      room('epoch', '=', tenure),
      node === null
        ? room('owner', 'is', null)
        : room(
            'owner',
            'in',
            room
              .selectFrom('nodes')
              .select('nodes.id')
              .where('nodes.id', '=', node)
              .where('expires_at', '>', now),
          ),
    ]);
}

/** A write as the work that makes it happen, and the pieces that must be stored ahead of that. */
export function planWrite(database: Database, write: Write): { work: Work; pieces: RowStep[] } {
  const { claim, revision, changes, usage } = write;
  const columns = { revision: revision + 1, ...(usage && usageColumns(database, usage)) };
  for (const change of changes) {
    if (change.kind === 'settings') Object.assign(columns, settingsColumns(change.settings));
    if (change.kind === 'progress') Object.assign(columns, progressColumns(change.progress));
    if (change.kind === 'link') Object.assign(columns, { [COLUMN_OF_KEY[change.linkKind]]: change.id });
  }
  const { steps, pieces } = splitOffPieces(changes.flatMap((change) => stepsFor(claim.roomId, change)));
  return { work: { claim, revision, columns, steps, bytes: bytesInserted(steps) }, pieces };
}

/** Null, with nothing written, when the claim or the revision no longer holds. */
export async function applyWork(sql: Sql, database: Database, work: Work): Promise<Growth | null> {
  const { claim, revision, columns, steps, bytes } = work;
  // This also locks the row, so nobody can claim the room between the check and the commit.
  const room = await sql
    .updateTable('rooms')
    .set((row) => ({ ...columns, bytes: row('bytes', '+', bytes) }))
    .where(isClaimed(database, claim))
    .where('revision', '=', revision)
    .returning(['bytes', 'creator'])
    .executeTakeFirst();
  if (!room) return null;
  const to = room.bytes - (await applySteps(sql, claim.roomId, steps));
  if (to !== room.bytes)
    await sql.updateTable('rooms').set('bytes', to).where('id', '=', claim.roomId).execute();
  return { creator: room.creator, from: room.bytes - bytes, to };
}
