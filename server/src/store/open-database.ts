import { printable } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { openBesideServer, openDataFolder } from './data-folder.ts';
import { FORMAT_VERSION, migrate, readFormat } from './migrations.ts';
import type { PostgresLocation } from './postgres.ts';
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

export async function using<Value>(
  database: Database,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** Its driver is slow to load, and most servers never need it. */
const postgres = (): Promise<typeof import('./postgres.ts')> => import('./postgres.ts');

function nameOf(location: StoreLocation): string {
  return 'folder' in location ? `the data folder ${location.folder}` : 'the PostgreSQL database';
}

/** Lends the database whether or not servers are using it. So it cannot be migrated here. */
export function besideServers<Value>(
  location: StoreLocation,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  return explaining(`Cannot use ${nameOf(location)}`, async () =>
    using(
      'folder' in location ? openBesideServer(location.folder) : (await postgres()).openPostgres(location),
      async (database) => {
        const format = await readFormat(database.sql, database);
        if (format === 0) throw new Refusal('not-found', `There is no colife data in ${nameOf(location)}.`);
        if (format < FORMAT_VERSION) {
          throw new Refusal(
            'storage',
            'The data is from an older version of colife. Start `colife serve` of this version on it first.',
          );
        }
        return work(database);
      },
    ),
  );
}

/** Opens the database and brings it to this format. */
export function openDatabase(location: StoreLocation, format: number = FORMAT_VERSION): Promise<Database> {
  const isFolder = 'folder' in location;
  return explaining(`Cannot open ${nameOf(location)}`, async () => {
    const database = isFolder ? openDataFolder(location.folder) : (await postgres()).openPostgres(location);
    try {
      if (!isFolder) await (await postgres()).refuseNarrowEncoding(database);
      await migrate(database, format);
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  });
}
