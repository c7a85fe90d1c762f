// Connections to PostgreSQL. Nothing is set at start-up or for a session, since a pooler refuses the first
// and may hand the second to somebody else: every statement runs in a transaction that has its own settings.
import { Refusal } from '@colife/shared/refusal.ts';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';

const CONNECT_TIMEOUT_MS = 5000;

/**
 * pg checks the certificate and the host name under every `sslmode`, unless it is told to read the mode
 * as PostgreSQL does. Told so, it would not know `no-verify`, or `verify-ca` with the system's roots.
 */
function withSslModeOfPostgres(url: string): string {
  const parameters = new URLSearchParams(url.split('?')[1]);
  const modes = ['prefer', 'require', ...(parameters.has('sslrootcert') ? ['verify-ca'] : [])];
  const differs = modes.includes(parameters.get('sslmode') ?? '') && !parameters.has('uselibpqcompat');
  return differs ? `${url}&uselibpqcompat=true` : url;
}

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

/** `name` is what `pg_stat_activity` shows. A statement may take `timeoutMs`. */
export function openPool(url: string, name: string, timeoutMs: number): PostgresPool {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Refusal('bad-request', 'The database URL must start with postgres:// or postgresql://.');
  }
  const types = new pg.TypeOverrides();
  // Nothing stored is above 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: withSslModeOfPostgres(url),
    application_name: name,
    types,
    max: 8,
    keepAlive: true,
    pipeline: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  // A lost connection is an 'error' event, fatal if nobody listens. The pool drops the connection, and a
  // query in progress rejects with the same error.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const settings = transactionSettings(name, timeoutMs);
  return { connect: async () => forKysely(await pool.connect(), settings, timeoutMs), end: () => pool.end() };
}
