import { printable } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { openDataFolder } from './data-folder.ts';
import { migrate } from './migrations.ts';
import { openPostgres, type PostgresLocation, refuseNarrowEncoding } from './postgres.ts';
import type { Database } from './tables.ts';

/** A folder for SQLite, or a PostgreSQL database. */
export type StoreLocation = { folder: string } | PostgresLocation;

/** The driver's words alone: the rest of its error can quote rows, and so room ids. */
export function causeOf(error: unknown): string {
  const { message, code } = error as { message?: string; code?: string };
  return printable(message || code || String(error));
}

/** Runs the work, and turns a failure of the database or the file system into one line. */
export async function explaining<Value>(subject: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('storage', `${subject}: ${causeOf(error)}.`);
  }
}

/** Opens the database and brings it to the newest format. */
export function openDatabase(location: StoreLocation): Promise<Database> {
  const isFolder = 'folder' in location;
  const subject = isFolder ? `the data folder ${location.folder}` : 'the PostgreSQL database';
  return explaining(`Cannot open ${subject}`, async () => {
    const database = isFolder ? openDataFolder(location.folder) : openPostgres(location);
    try {
      if (!isFolder) await refuseNarrowEncoding(database);
      await migrate(database);
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  });
}
