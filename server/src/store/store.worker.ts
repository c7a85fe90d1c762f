// The database, its checksums and its waits for the disk all stay off the socket thread.
import { Refusal } from '@colife/shared/refusal.ts';
import { invoke } from '@colife/shared/remote.ts';
import { serveThread } from '../threads/thread-server.ts';
import { isDiskFull } from './disk.ts';
import { causeOf, openDatabase, type StoreLocation } from './open-database.ts';
import { type Connection, connectionTo, OPERATIONS, type Operation } from './operations.ts';
import type { SpaceLimits } from './space.ts';

export interface StoreFailure {
  cause: string;
  diskFull: boolean;
}

let connection: Promise<Connection> | undefined;

const api = {
  async open(location: StoreLocation, limits?: SpaceLimits): Promise<void> {
    connection = openDatabase(location).then((database) => connectionTo(database, limits));
    await connection;
  },

  async run(name: Operation, parameters: unknown[]): Promise<{ value: unknown } | StoreFailure> {
    const operation = OPERATIONS[name] as (...all: unknown[]) => Promise<unknown>;
    try {
      return { value: await operation(await connection, ...parameters) };
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return { cause: causeOf(error), diskFull: isDiskFull(error) };
    }
  },

  async close(): Promise<void> {
    await (await connection)?.close();
  },
};

export type StoreApi = typeof api;

serveThread((call) => invoke(api, call));
