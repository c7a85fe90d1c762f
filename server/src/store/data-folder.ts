import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Refusal } from '@colife/shared/refusal.ts';
import Libsql from 'libsql';
import { Disk } from './disk.ts';
import { knownFormat } from './migrations.ts';
import { openSqlite } from './sqlite.ts';
import type { Database } from './tables.ts';

/** SQLite creates the index of its log even to read. */
const BYTES_TO_OPEN = 2 ** 18;

export function databaseFile(folder: string): string {
  return join(folder, 'colife.db');
}

export function existingDatabaseFile(folder: string): string {
  const file = databaseFile(folder);
  if (!existsSync(file)) throw new Refusal('not-found', `There is no colife data in ${folder}.`);
  return file;
}

/** Lends a connection on which the file is attached, read-only, as `stored`. */
export function peek<Value>(file: string, mode: string, read: (connection: Libsql.Database) => Value): Value {
  const connection = new Libsql(':memory:');
  connection.exec('pragma busy_timeout = 2000');
  connection.prepare('attach ? as stored').run(`${pathToFileURL(file)}?${mode}`);
  try {
    return read(connection);
  } finally {
    // Unlike libsql's close, this lets go of the file at once.
    connection.exec('detach stored');
    connection.close();
  }
}

function refuseUnknownFormat(file: string): void {
  // Even a read-only connection creates the log's files, unless it is told that nothing can change.
  peek(file, existsSync(`${file}-wal`) ? 'mode=ro' : 'immutable=1', (connection) => {
    if (connection.prepare("select 1 from stored.sqlite_schema where name = 'meta'").all().length === 0)
      return;
    const [row] = connection.prepare("select value from stored.meta where name = 'format'").all();
    knownFormat((row as { value: string } | undefined)?.value);
  });
}

/**
 * An open transaction on an empty database is a lock that the system holds for the process, so it ends
 * with the process however that ends. The data has no such lock, so that a backup can read it.
 */
function lock(folder: string): () => void {
  const connection = new Libsql(join(folder, 'colife.lock'));
  try {
    connection.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    connection.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Refusal('busy', `The data folder ${folder} is in use by another colife server.`);
  }
  return () => {
    connection.exec('rollback');
    connection.close();
  };
}

/** Opens the folder's database whether or not a server has it. */
export function openBesideServer(folder: string): Database {
  const file = existingDatabaseFile(folder);
  const disk = new Disk(folder, file);
  if (disk.measure().free < BYTES_TO_OPEN) disk.releaseSpare();
  return { ...openSqlite(file), disk };
}

/** Creates the folder if need be, and keeps other servers out of it until the database is closed. */
export function openDataFolder(folder: string): Database {
  const file = databaseFile(folder);
  // Room ids are secrets.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (existsSync(file)) refuseUnknownFormat(file);
  const unlock = lock(folder);
  try {
    if (!existsSync(file)) writeFileSync(file, '', { mode: 0o600 });
    const database = openBesideServer(folder);
    return { ...database, close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
