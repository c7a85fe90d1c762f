import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, chownSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { scratchFolder } from './colife-process.ts';
import { freePort } from './free-port.ts';
import { outside } from './needs.ts';

export interface ScratchPostgres {
  port: number;
  /** The file of its self-signed certificate, if it has one. */
  certificate: string;
  /** The URL of a new, empty database, for a user with no special rights. */
  createDatabase(encoding?: string): Promise<string>;
  start(): Promise<void>;
  /** SIGINT is PostgreSQL's fast shutdown. SIGQUIT is a crash, which it recovers from at the next start. */
  stop(signal?: 'SIGINT' | 'SIGQUIT'): Promise<void>;
  remove(): Promise<void>;
}

export const DATABASE_PASSWORD = 'scratch-password';

export async function query(url: string, text: string, values?: unknown[]): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

function adminUrl(port: number): string {
  return `postgres://admin@127.0.0.1:${port}/postgres`;
}

export async function createDatabase(port: number, encoding = 'UTF8'): Promise<string> {
  const name = `colife_${randomUUID().slice(0, 8)}`;
  await query(
    adminUrl(port),
    `create database ${name} owner colife encoding '${encoding}' template template0`,
  );
  return `postgres://colife:${DATABASE_PASSWORD}@127.0.0.1:${port}/${name}`;
}

/** PostgreSQL refuses to run as root. */
export function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ['-u', '-g'].map((which) => Number(execFileSync('id', [which, 'nobody'])));
  return { uid, gid };
}

/** Resolves once the program has logged these words on its standard error. */
export function untilLogged(child: ChildProcess, words: string): Promise<void> {
  let log = '';
  return new Promise((resolve, reject) => {
    child.stderr?.on('data', (text) => {
      log = (log + text).slice(-4000);
      if (log.includes(words)) resolve();
    });
    child.on('exit', () => reject(new Error(`${child.spawnfile} ended: ${log}`)));
  });
}

/** A PostgreSQL server of the test's own, on loopback. With `tls`, its certificate names `localhost` alone. */
export async function startPostgres({ tls = false } = {}): Promise<ScratchPostgres> {
  const programs = dirname(realpathSync(outside.postgresql ?? 'initdb'));
  const folder = scratchFolder();
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  const setUp = ['-D', folder, '-U', 'admin', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  await promisify(execFile)(join(programs, 'initdb'), setUp, options);
  if (tls) {
    const request =
      'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt';
    await promisify(execFile)(outside.openssl ?? 'openssl', request.split(' '), options);
    appendFileSync(join(folder, 'postgresql.conf'), 'ssl = on\n');
  }

  const port = await freePort();
  let server: ChildProcess | undefined;

  function start(): Promise<void> {
    const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off', `port=${port}`];
    const flags = ['-D', folder, ...settings.flatMap((setting) => ['-c', setting])];
    const child = spawn(join(programs, 'postgres'), flags, {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    server = child;
    return untilLogged(child, 'ready to accept connections');
  }

  async function stop(signal: NodeJS.Signals = 'SIGINT'): Promise<void> {
    if (server?.kill(signal)) await once(server, 'exit');
    server = undefined;
  }

  await start();
  await query(adminUrl(port), `create user colife password '${DATABASE_PASSWORD}'`);
  return {
    port,
    certificate: join(folder, 'server.crt'),
    start,
    stop,
    createDatabase: (encoding) => createDatabase(port, encoding),
    async remove() {
      await stop('SIGQUIT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
