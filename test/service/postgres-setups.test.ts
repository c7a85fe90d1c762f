// PostgreSQL as operators have it: behind a pooler, with TLS, or in an old encoding.
import { mkdirSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { rootCertificates } from 'node:tls';
import { openDatabase } from '@colife/server/store/open-database.ts';
import { backUpPostgres } from '@colife/server/store/transfer.ts';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { behindPgBouncer } from '../support/scratch-pgbouncer.ts';
import { query } from '../support/scratch-postgres.ts';
import { suitePostgres } from './cluster-harness.ts';
import { cellsOf, colife, inDataFolder, join, scratch, serve } from './harness.ts';
import { addRoom, openInThisThread } from './store-samples.ts';

async function open(url, options = {}) {
  const database = await openDatabase({ url, node: 'test', ...options });
  onTestFinished(() => database.close());
  return database;
}

const SETTINGS = `select current_setting('statement_timeout') as statement,
  current_setting('idle_in_transaction_session_timeout') as idle, current_setting('synchronous_commit') as commit`;

describeNeeding(['postgresql', 'pgbouncer', 'openssl'], 'PostgreSQL', () => {
  const postgres = suitePostgres({ tls: true });
  const POOLERS = [
    ['with its defaults', []],
    ['in transaction mode', ['pool_mode = transaction', 'default_pool_size = 2']],
  ];

  test.each(POOLERS)('behind PgBouncer %s keeps rooms over a restart, and backs up', async (_, settings) => {
    const flags = ['--database-url', await behindPgBouncer(await postgres().createDatabase(), settings)];
    const first = await serve({ flags });
    const rooms = await Promise.all(Array.from({ length: 6 }, () => createRoom(first.url)));
    await Promise.all(rooms.map(async ({ link }, index) => (await join(link)).draw([[index, 0]])));
    await first.stop();
    expect(first.output()).not.toContain('"level":"error"');

    const { url } = await serve({ flags });
    for (const [index, { id }] of rooms.entries()) expect(await cellsOf(url, id)).toEqual([[index, 0]]);
    const folder = scratch();
    expect(await colife(['backup', joinPath(folder, 'colife.db'), ...flags])).toMatchObject({ status: 0 });
    expect(inDataFolder(folder, 'select 1 from journal')).toHaveLength(6);
  });

  test.each(POOLERS)(
    'behind PgBouncer %s holds its timeouts, and leaves none behind',
    async (_, settings) => {
      const direct = await postgres().createDatabase();
      await query(direct, `alter database ${new URL(direct).pathname.slice(1)} set synchronous_commit = off`);
      const url = await behindPgBouncer(direct, settings);
      const { sql: database } = await open(url);
      const read = async (on) => (await sql.raw(SETTINGS).execute(on)).rows;
      const ours = [{ statement: '15s', idle: '30s', commit: 'on' }];
      expect([await read(database), await database.transaction().execute(read)]).toEqual([ours, ours]);
      expect(await query(url, SETTINGS)).toEqual([{ statement: '0', idle: '0', commit: 'off' }]);

      const { sql: hasty } = await open(url, { timeoutMs: 1000 });
      await expect(sql`select pg_sleep(600)`.execute(hasty)).rejects.toThrow();
      const sleepers = "select 1 from pg_stat_activity where wait_event = 'PgSleep'";
      await expect.poll(() => query(direct, sleepers)).toEqual([]);
      await expect(sql`select 1 / 0`.execute(hasty)).rejects.toThrow('division by zero');
      expect((await read(hasty))[0].statement).toBe('1s');
    },
  );

  test('in transaction mode, evicting a node frees its locks', async () => {
    const url = await behindPgBouncer(await postgres().createDatabase(), ['pool_mode = transaction']);
    const [frozen, heir] = [await open(url, { node: 'frozen' }), await open(url)];
    const transaction = frozen.sql.transaction().execute(async (locking) => {
      await frozen.takeTurn(locking);
      await heir.disconnect('frozen');
      await heir.sql.transaction().execute((waiting) => heir.takeTurn(waiting));
    });
    await expect(transaction).rejects.toThrow(/connection/i);
    expect((await sql`select 1 as one`.execute(frozen.sql)).rows).toEqual([{ one: 1 }]);
  });

  test('in LATIN1 is refused at start by name, and is left empty', async () => {
    const url = await postgres().createDatabase('LATIN1');
    const { status, stderr } = await colife(['serve', '--port', '0', '--database-url', url]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^colife: .*encoding LATIN1.*UTF8.*\n$/)]);
    expect(await query(url, "select 1 from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test('in SQL_ASCII holds an emoji', async () => {
    const store = await openInThisThread({ url: await postgres().createDatabase('SQL_ASCII'), node: 'test' });
    const { storage } = await addRoom(store, { name: '😀' });
    expect((await storage.load()).record.settings.name).toBe('😀');
  });

  test.each([
    ['127.0.0.1', '', true],
    ['127.0.0.1', 'sslmode=disable', false],
    ['127.0.0.1', 'sslmode=requir', 'is none of'],
    ['127.0.0.1', 'ssl=true', 'self-signed'],
    ['127.0.0.1', 'sslrootcert=system', 'self-signed'],
    ['127.0.0.1', 'sslmode=require', true],
    ['127.0.0.1', 'sslmode=no-verify', true],
    ['127.0.0.1', 'sslmode=verify-ca', 'self-signed'],
    ['127.0.0.1', 'sslmode=verify-ca&sslrootcert=ROOT', true],
    ['127.0.0.1', 'sslmode=verify-full', 'self-signed'],
    ['127.1', 'sslmode=verify-full&sslrootcert=ROOT', 'does not match'],
    ['localhost', 'sslmode=verify-full&sslrootcert=ROOT', true],
  ])('with a private certificate, at %s?%s: %s', async (host, parameters, outcome) => {
    const plain = (await postgres().createDatabase()).replace('127.0.0.1', host);
    const opening = open(`${plain}?${parameters.replace('ROOT', postgres().certificate)}`);
    if (typeof outcome === 'string') return expect(opening).rejects.toThrow(outcome);
    const encrypted = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    expect((await encrypted.execute((await opening).sql)).rows).toEqual([{ ssl: outcome }]);
  });

  test.each(['', '?sslmode=require'])(
    "at %j checks the certificate against psql's root files",
    async (mode) => {
      const url = (await postgres().createDatabase()) + mode;
      const home = scratch();
      const stranger = joinPath(home, '.postgresql', 'root.crt');
      mkdirSync(joinPath(home, '.postgresql'));
      writeFileSync(stranger, rootCertificates[0]);
      onTestFinished(() => void vi.unstubAllEnvs());

      vi.stubEnv('PGSSLROOTCERT', stranger);
      await expect(open(url)).rejects.toThrow('self-signed');
      vi.stubEnv('PGSSLROOTCERT', undefined).stubEnv('HOME', home);
      await expect(open(url)).rejects.toThrow('self-signed');
      vi.stubEnv('PGSSLROOTCERT', postgres().certificate);
      const encrypted = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
      expect((await encrypted.execute((await open(url)).sql)).rows).toEqual([{ ssl: true }]);
    },
  );

  test('does without TLS where none is offered, unless the URL or PGSSLMODE asks for it', async () => {
    const url = await behindPgBouncer(await postgres().createDatabase(), []);
    await open(url);
    await expect(open(`${url}?sslmode=require`)).rejects.toThrow('does not support SSL');
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('PGSSLMODE', 'require');
    await expect(open(url)).rejects.toThrow('does not support SSL');
  });

  test('a backup has let go of its file, as Windows needs for renaming it', async ({ skip }) => {
    skip(process.platform !== 'linux', 'needs /proc');
    const url = await postgres().createDatabase();
    await addRoom(await openInThisThread({ url, node: 'test' }));
    const folder = scratch();
    await backUpPostgres(url, joinPath(folder, 'backup.db'));
    const held = readdirSync('/proc/self/fd').flatMap((descriptor) => {
      try {
        return readlinkSync(`/proc/self/fd/${descriptor}`);
      } catch {
        // The descriptor of the listing itself has gone.
        return [];
      }
    });
    expect(held.filter((path) => path.startsWith(folder))).toEqual([]);
    expect(readdirSync(folder)).toEqual(['backup.db']);
  });
});
