import * as catalogue from './catalogue.ts';
import * as creation from './creation.ts';
import { deleteRoom, purgeHiddenRooms } from './deletion.ts';
import * as joinCodes from './join-codes.ts';
import * as leases from './leases.ts';
import * as oversight from './oversight.ts';
import * as previews from './previews.ts';
import { bytesToLoad, loadRoom, readCheckpoint, readSnapshot } from './room-reads.ts';
import { RoomWriter } from './room-writer.ts';
import type { Claim, Write } from './room-writes.ts';
import { Space, type SpaceLimits } from './space.ts';
import type { Database } from './tables.ts';

export interface Connection extends Database {
  space: Space;
  writer: RoomWriter;
}

export function connectionTo(database: Database, limits: SpaceLimits = { shares: false }): Connection {
  const space = new Space(database, limits);
  space.keepSpare();
  return { ...database, space, writer: new RoomWriter(database, space) };
}

/** Everything that the store's thread can be asked. Each takes the connection first. */
export const OPERATIONS = {
  ...catalogue,
  ...creation,
  ...joinCodes,
  ...leases,
  ...oversight,
  ...previews,
  deleteRoom,
  bytesToLoad,
  readSnapshot,
  readCheckpoint,
  write: ({ writer }: Connection, write: Write) => writer.write(write),
  async loadRoom(connection: Connection, claim: Claim) {
    await connection.writer.recover(claim);
    const { paused } = await oversight.newsOf(connection, [claim.roomId]);
    if (paused.length > 0) await oversight.pauseRoom(connection, claim.roomId, { heeded: true });
    return loadRoom(connection, claim);
  },
  async keepHouse(connection: Connection) {
    await purgeHiddenRooms(connection);
    connection.space.keepSpare();
  },
};

export type Operation = keyof typeof OPERATIONS;
export type Arguments<Name extends Operation> =
  Parameters<(typeof OPERATIONS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type Outcome<Name extends Operation> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
