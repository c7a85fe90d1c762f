// The database, its checksums and its waits for the disk all stay off the socket thread.
import { workerData } from 'node:worker_threads';
import { Refusal } from '@colife/shared/refusal.ts';
import { invoke } from '../threads/remote.ts';
import { serveThread } from '../threads/thread-server.ts';
import { GroupCommit } from './group-commit.ts';
import { causeOf, openDatabase, type StoreLocation } from './open-database.ts';
import { type Connection, OPERATIONS, type Operation } from './operations.ts';

export interface StoreFailure {
  cause: string;
  diskFull: boolean;
}

const DISK_FULL_CODES = ['SQLITE_FULL', '53100'];

let connection: Promise<Connection> | undefined;

async function connect(): Promise<Connection> {
  const database = await openDatabase(workerData as StoreLocation);
  return { ...database, commits: new GroupCommit(database) };
}

const api = {
  async open(): Promise<void> {
    connection = connect();
    await connection;
  },

  async run(name: Operation, parameters: unknown[]): Promise<{ value: unknown } | StoreFailure> {
    const operation = OPERATIONS[name] as (...all: unknown[]) => Promise<unknown>;
    try {
      return { value: await operation(await connection, ...parameters) };
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return { cause: causeOf(error), diskFull: DISK_FULL_CODES.includes((error as { code: string }).code) };
    }
  },

  async close(): Promise<void> {
    await (await connection)?.close();
  },
};

export type StoreApi = typeof api;

serveThread((call) => invoke(api, call));
