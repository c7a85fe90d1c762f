// A node holds one lease, by the database's clock, for all the rooms that name it as their owner.
// Deleting the node's row frees them.
import type { Claim } from './room-writes.ts';
import { type Database, toFlag } from './tables.ts';

/** How many people are in each loaded room, by room id. */
export type Crowds = Record<string, [players: number, spectators: number]>;

export interface NodeStatus {
  id: string;
  address: string;
  /** Since it last renewed its lease. */
  silentMs: number;
  /** Zero or less once the lease has run out. */
  remainingMs: number;
  leaving: boolean;
  rooms: number;
}

export interface Renewal {
  node: string;
  leaseMs: number;
  leaving: boolean;
  crowds: Crowds;
}

export async function dropLease({ sql }: Database, node: string): Promise<void> {
  await sql.deleteFrom('nodes').where('id', '=', node).execute();
}

/** Starts with no rooms, whatever the node had before. */
export async function startLease(
  database: Database,
  node: string,
  address: string,
  leaseMs: number,
): Promise<void> {
  await dropLease(database, node);
  await database.sql
    .insertInto('nodes')
    .values((row) => ({
      id: node,
      address,
      renewed_at: database.now,
      expires_at: row(database.now, '+', leaseMs),
      leaving: 0,
      crowds: '{}',
    }))
    .execute();
}

/** False once the lease has run out: it cannot be revived, since its rooms may have moved. */
export async function renewLease({ sql, now }: Database, renewal: Renewal): Promise<boolean> {
  const { numUpdatedRows } = await sql
    .updateTable('nodes')
    .set((row) => ({
      renewed_at: now,
      expires_at: row(now, '+', renewal.leaseMs),
      leaving: toFlag(renewal.leaving),
      crowds: JSON.stringify(renewal.crowds),
    }))
    .where('id', '=', renewal.node)
    .where('expires_at', '>', now)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Frees the rooms of a node whose lease has run out. */
export async function evictNode(database: Database, node: string): Promise<void> {
  const { sql, now } = database;
  const lapsed = sql.selectFrom('nodes').select('id').where('id', '=', node).where('expires_at', '<=', now);
  if (!(await lapsed.executeTakeFirst())) return;
  // A node frozen inside a transaction would keep its rooms' rows locked.
  await database.disconnect(node);
  await sql.deleteFrom('nodes').where('id', '=', node).where('expires_at', '<=', now).execute();
}

export async function listNodes({ sql, now }: Database): Promise<NodeStatus[]> {
  const rows = await sql
    .selectFrom('nodes')
    .select((node) => [
      'id',
      'address',
      'leaving',
      node(now, '-', node.ref('renewed_at')).as('silentMs'),
      node('expires_at', '-', now).as('remainingMs'),
      node
        .selectFrom('rooms')
        .select((rooms) => rooms.fn.countAll<number>().as('count'))
        .whereRef('owner', '=', 'nodes.id')
        .as('rooms'),
    ])
    .execute();
  return rows.map((row) => ({ ...row, leaving: row.leaving === 1, rooms: row.rooms ?? 0 }));
}

export async function crowdsElsewhere({ sql, now }: Database, node: string): Promise<Crowds> {
  const others = sql
    .selectFrom('nodes')
    .select('crowds')
    .where('id', '!=', node)
    .where('expires_at', '>', now);
  return Object.assign({}, ...(await others.execute()).map(({ crowds }) => JSON.parse(crowds)));
}

export async function roomsOwnedBy({ sql }: Database, node: string): Promise<string[]> {
  return (await sql.selectFrom('rooms').select('id').where('owner', '=', node).execute()).map(({ id }) => id);
}

/** Gives the room to the node, unless it has an owner. */
export async function assignRoom({ sql }: Database, roomId: string, node: string): Promise<void> {
  await sql
    .updateTable('rooms')
    .set((room) => ({
      owner: room.selectFrom('nodes').select('nodes.id').where('nodes.id', '=', node),
      epoch: room('epoch', '+', 1),
    }))
    .where('id', '=', roomId)
    .where('owner', 'is', null)
    .where('purge_at', 'is', null)
    .execute();
}

/** A new tenure for a room that is free or already this node's. Undefined if another node has it. */
export async function claimRoom({ sql }: Database, roomId: string, node: string): Promise<Claim | undefined> {
  const row = await sql
    .updateTable('rooms')
    .set((room) => ({ owner: node, epoch: room('epoch', '+', 1) }))
    .where('id', '=', roomId)
    .where('purge_at', 'is', null)
    .where((room) => room('owner', 'is', null).or('owner', '=', node))
    .where((room) => room.exists(room.selectFrom('nodes').select('nodes.id').where('nodes.id', '=', node)))
    .returning('epoch as tenure')
    .executeTakeFirst();
  return row && { roomId, tenure: row.tenure, node };
}

export async function releaseRoom({ sql }: Database, { roomId, tenure }: Claim): Promise<void> {
  await sql
    .updateTable('rooms')
    .set({ owner: null, epoch: tenure + 1 })
    .where('id', '=', roomId)
    .where('epoch', '=', tenure)
    .execute();
}
