import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import Libsql from 'libsql';
import { PIECE_BYTES } from './pieces.ts';
import type { Database, Tables } from './tables.ts';

const PRAGMAS = [
  'busy_timeout = 2000',
  // Readers, such as a backup, never hold up the writer.
  'journal_mode = wal',
  // In WAL mode anything less can lose the last commits to a power cut.
  'synchronous = full',
  // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
  'fullfsync = on',
  'foreign_keys = on',
  `journal_size_limit = ${8 * 2 ** 20}`,
];

const CACHED_STATEMENTS = 200;
/** A statement keeps a copy of its last parameters, so one that carried a large blob is not reused. */
const LARGE_BLOB = PIECE_BYTES;

function toParameter(value: unknown): unknown {
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.length) : value;
}

function toRow(row: unknown): unknown {
  const columns = row as Record<string, unknown>;
  if (columns.data instanceof ArrayBuffer) columns.data = new Uint8Array(columns.data);
  return columns;
}

/** libsql frees a statement only when it is garbage collected, so statements are prepared once. */
function forKysely(connection: Libsql.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();

  function prepare(text: string): SqliteStatement {
    const statement = connection.prepare<unknown[]>(text);
    const bind = (parameters: readonly unknown[]): unknown[] => {
      if (parameters.some((value) => value instanceof Uint8Array && value.length > LARGE_BLOB)) {
        statements.delete(text);
      }
      return parameters.map(toParameter);
    };
    const all = (parameters: readonly unknown[]): unknown[] => statement.all(bind(parameters)).map(toRow);
    const prepared: SqliteStatement = {
      reader: statement.reader,
      all,
      iterate: (parameters) => all(parameters).values(),
      run: (parameters) => statement.run(bind(parameters)),
    };
    if (statements.size >= CACHED_STATEMENTS) statements.clear();
    statements.set(text, prepared);
    return prepared;
  }

  // libsql does not reset a statement that found the database locked, and no commit succeeds while one is
  // left like that. So the lock is taken at the start, by `exec`, which leaves nothing behind.
  const begin: SqliteStatement = {
    ...prepare('begin'),
    run() {
      connection.exec('begin immediate');
      return { changes: 0, lastInsertRowid: 0 };
    },
  };

  return {
    get inTransaction() {
      return connection.inTransaction;
    },
    prepare: (text) => (text === 'begin' ? begin : (statements.get(text) ?? prepare(text))),
    close: () => connection.close(),
  };
}

/** Every call blocks its thread, fsync included. */
export function openSqlite(file: string): Database {
  const connection = new Libsql(file);
  for (const pragma of PRAGMAS) connection.exec(`pragma ${pragma}`);
  const kysely = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(connection) }) });
  /** On a full disk the data may have to stay in the log, which is as safe. */
  async function emptyLog(): Promise<void> {
    await sql`pragma wal_checkpoint(truncate)`.execute(kysely).catch(() => {});
  }
  return {
    sql: kysely,
    blobType: 'blob',
    now: sql<number>`cast(unixepoch('subsec') * 1000 as integer)`,
    longestRead: Number.POSITIVE_INFINITY,
    async columnsOf(transaction, table) {
      const query = sql<{ name: string }>`select name from pragma_table_info(${table})`;
      return (await query.execute(transaction)).rows.map(({ name }) => name);
    },
    emptyLog,
    // There is one connection, so transactions already take turns and no other node holds a lock.
    takeTurn: async () => {},
    disconnect: async () => {},
    async close() {
      // Leaves all the data in the one file.
      await emptyLog();
      await kysely.destroy();
    },
  };
}
