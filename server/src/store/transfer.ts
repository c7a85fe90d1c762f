// Whole stores copied from one place to another: backups, and the move from SQLite to PostgreSQL.
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, extname } from 'node:path';
import { Refusal } from '@colife/shared/refusal.ts';
import { startThread } from '../threads/thread.ts';
import type { BackupApi } from './backup.worker.ts';
import { type CopyReport, copyRooms } from './copy-rooms.ts';
import { databaseFile, existingDatabaseFile, peek } from './data-folder.ts';
import { readFormat } from './migrations.ts';
import { explaining, openDatabase, using } from './open-database.ts';
import { openPostgres } from './postgres.ts';

/** Nobody is kept waiting by a copy, and its line may be slow. */
const COPY_TIMEOUT_MS = 600_000;

/** Builds the backup beside its place, so that the file appears whole or not at all. */
async function writeBackup(file: string, build: (folder: string) => Promise<void>): Promise<void> {
  if (existsSync(file) && statSync(file).size > 0) {
    throw new Refusal('bad-request', `${file} already exists. A backup never overwrites a file.`);
  }
  if (!existsSync(dirname(file))) throw new Refusal('not-found', `There is no folder ${dirname(file)}.`);
  await explaining(`Cannot back up to ${file}`, async () => {
    const folder = mkdtempSync(`${file}.partial-`);
    try {
      await build(folder);
      chmodSync(databaseFile(folder), 0o600);
      const descriptor = openSync(databaseFile(folder), 'r+');
      fsyncSync(descriptor);
      closeSync(descriptor);
      renameSync(databaseFile(folder), file);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** The data as of one commit. A server may go on writing meanwhile. */
export async function backUpFolder(folder: string, file: string): Promise<void> {
  const source = existingDatabaseFile(folder);
  await writeBackup(file, async (scratch) => {
    peek(source, 'mode=ro', (connection) =>
      connection.prepare('vacuum stored into ?').run(databaseFile(scratch)),
    );
  });
}

/** Every room as of one moment, into a new data folder of the same format. */
export function copyFromPostgres(url: string, folder: string): Promise<void> {
  return using(openPostgres({ url, node: 'backup', timeoutMs: COPY_TIMEOUT_MS }), (source) =>
    source.sql
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute(async (from) => {
        const format = await readFormat(from, source);
        if (format === 0) throw new Refusal('not-found', 'There is no colife data in that database.');
        await using(await openDatabase({ folder }, format), (target) =>
          target.sql.transaction().execute((to) => copyRooms({ ...source, sql: from }, to)),
        );
      }),
  );
}

/** The same kind of file as from a folder. */
export function backUpPostgres(url: string, file: string): Promise<void> {
  return writeBackup(file, (scratch) => {
    const module = new URL(`./backup.worker${extname(import.meta.url)}`, import.meta.url);
    const thread = startThread<BackupApi>(module);
    return thread.api.copyFromPostgres(url, scratch).finally(() => thread.close());
  });
}

/** All the rooms or none. The folder is locked meanwhile, so that no server adds what would be left behind. */
export async function migrateFolder(folder: string, url: string): Promise<CopyReport> {
  existingDatabaseFile(folder);
  return using(await openDatabase({ folder }), async (source) =>
    using(await openDatabase({ url, node: 'migrate', timeoutMs: COPY_TIMEOUT_MS }), (target) =>
      explaining('Nothing was copied', () => target.sql.transaction().execute((to) => copyRooms(source, to))),
    ),
  );
}
