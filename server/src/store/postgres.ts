import { Refusal } from '@colife/shared/refusal.ts';
import { Kysely, PostgresDialect, sql } from 'kysely';
import { openPool } from './postgres-pool.ts';
import type { Database, Tables } from './tables.ts';

const QUERY_TIMEOUT_MS = 15_000;
/** "colife" in ASCII: the key of the one advisory lock. */
const TURN_LOCK = 0x636f6c696665;

export interface PostgresLocation {
  url: string;
  /** This process's name there. */
  node: string;
  timeoutMs?: number;
}

function applicationName(node: string): string {
  return `colife ${node}`;
}

export async function refuseNarrowEncoding(database: Database): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(database.sql);
  const [{ server_encoding: encoding }] = rows;
  // SQL_ASCII keeps whatever bytes it is given.
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw new Refusal(
    'storage',
    `The PostgreSQL database has the encoding ${encoding}, which cannot hold every name and chat line. Use one created with ENCODING 'UTF8'.`,
  );
}

export function openPostgres({ url, node, timeoutMs = QUERY_TIMEOUT_MS }: PostgresLocation): Database {
  const pool = openPool(url, applicationName(node), timeoutMs);
  const kysely = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    sql: kysely,
    blobType: 'bytea',
    now: sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    // pg reads a value as one string of hex digits, and a string ends at 512 MiB.
    longestRead: 32 * 2 ** 20,
    async columnsOf(transaction, table) {
      const query = sql<{ name: string }>`select column_name as name from information_schema.columns
        where table_schema = current_schema() and table_name = ${table}`;
      return (await query.execute(transaction)).rows.map(({ name }) => name);
    },
    emptyLog: async () => {},
    async takeTurn(transaction) {
      await sql`select pg_advisory_xact_lock(${TURN_LOCK})`.execute(transaction);
    },
    async disconnect(other) {
      await sql`select pg_terminate_backend(pid) from pg_stat_activity
        where application_name = ${applicationName(other)} and usename = current_user
          and pid <> pg_backend_pid()`.execute(kysely);
    },
    close: () => kysely.destroy(),
  };
}
