import type { Moment } from '@colife/shared/moment.ts';
import * as catalogue from './catalogue.ts';
import type { GroupCommit } from './group-commit.ts';
import * as leases from './leases.ts';
import { loadRoom, readCheckpoint, readSnapshot } from './room-reads.ts';
import type { Write } from './room-writes.ts';
import type { Database } from './tables.ts';

export interface Connection extends Database {
  commits: GroupCommit;
}

/** Everything that the store's thread can be asked. Each takes the connection first. */
export const OPERATIONS = {
  ...catalogue,
  ...leases,
  write: ({ commits }: Connection, write: Write) => commits.write(write),
  loadRoom,
  readSnapshot: ({ sql }: Database, roomId: string, id: string) => readSnapshot(sql, roomId, id),
  readCheckpoint: ({ sql }: Database, roomId: string, moment: Moment) => readCheckpoint(sql, roomId, moment),
};

export type Operation = keyof typeof OPERATIONS;
export type Arguments<Name extends Operation> =
  Parameters<(typeof OPERATIONS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type Outcome<Name extends Operation> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
