// Connections to PostgreSQL. Nothing is set at start-up or for a session, since a pooler refuses the first
// and may hand the second to somebody else: every statement runs in a transaction that has its own settings.
import { Socket } from 'node:net';
import { Refusal } from '@colife/shared/refusal.ts';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { readDatabaseTls } from './postgres-tls.ts';

const CONNECT_TIMEOUT_MS = 5000;

/** A server's whole answer to a request for TLS, if it has none. */
const NO_TLS = 'N';
/** The error of a server whose pg_hba.conf has no line for the connection. */
const NOT_AUTHORISED = '28000';

function transactionSettings(name: string, timeoutMs: number): string {
  return `set local statement_timeout = ${timeoutMs};
    set local idle_in_transaction_session_timeout = ${2 * timeoutMs};
    set local application_name = ${pg.escapeLiteral(name)};
    select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`;
}

function forKysely(client: pg.PoolClient, settings: string, timeoutMs: number): PostgresPoolClient {
  let inTransaction = false;
  const begin = (text: string): Promise<unknown> => client.query(`${text}; ${settings}`);

  async function send(text: string, parameters: unknown[]): Promise<unknown> {
    if (/^(begin|start transaction)\b/.test(text)) {
      await begin(text).catch(async (error) => {
        await client.query('rollback');
        throw error;
      });
      inTransaction = true;
      return { rows: [] };
    }
    if (inTransaction) {
      inTransaction = text !== 'commit' && text !== 'rollback';
      return client.query(text, parameters);
    }
    // Sent together, so that they cost one round trip and a node cannot freeze between them.
    const sent = [begin('begin'), client.query(text, parameters), client.query('commit')];
    await Promise.allSettled(sent);
    return (await Promise.all(sent))[1];
  }

  /**
   * A query that gets no answer costs its connection. pg's own `query_timeout` would put the connection
   * back in the pool with its transaction open, for the next user to commit.
   */
  async function query(text: string, parameters: unknown[]): Promise<unknown> {
    const timer = setTimeout(() => client.connection.stream.destroy(), timeoutMs);
    try {
      return await send(text, parameters);
    } finally {
      clearTimeout(timer);
    }
  }
  return { query, release: () => client.release() } as PostgresPoolClient;
}

function poolOf(config: pg.PoolConfig): pg.Pool {
  // A lost connection is an 'error' event, fatal if nobody listens. The pool drops the connection, and a
  // query in progress rejects with the same error.
  return new pg.Pool(config).on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

interface Pool {
  connect(): Promise<pg.PoolClient>;
  end(): Promise<unknown>;
}

/** It does without TLS only if the server declines it, and asks again once those connections have ended. */
function poolPreferringTls(config: pg.PoolConfig): Pool {
  let declined = false;
  const stream = (): Socket =>
    new Socket().once('data', (answer) => {
      declined = String(answer) === NO_TLS;
    });
  const [secure, plain] = [poolOf({ ...config, stream }), poolOf({ ...config, ssl: false })];
  return {
    async connect() {
      if (plain.totalCount > 0) return plain.connect();
      try {
        return await secure.connect();
      } catch (error) {
        if (!declined && (error as pg.DatabaseError).code !== NOT_AUTHORISED) throw error;
        return plain.connect();
      }
    },
    end: () => Promise.all([secure.end(), plain.end()]),
  };
}

/** `name` is what `pg_stat_activity` shows. A statement may take `timeoutMs`. */
export function openPool(url: string, name: string, timeoutMs: number): PostgresPool {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Refusal('bad-request', 'The database URL must start with postgres:// or postgresql://.');
  }
  const types = new pg.TypeOverrides();
  // Nothing stored is above 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const { optional, ...connection } = readDatabaseTls(url);
  const pool = (optional ? poolPreferringTls : poolOf)({
    ...connection,
    application_name: name,
    types,
    max: 8,
    keepAlive: true,
    pipeline: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  const settings = transactionSettings(name, timeoutMs);
  return {
    connect: async () => forKysely(await pool.connect(), settings, timeoutMs),
    end: async () => void (await pool.end()),
  };
}
