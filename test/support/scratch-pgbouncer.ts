import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './colife-process.ts';
import { freePort } from './free-port.ts';
import { outside } from './needs.ts';
import { unprivileged, untilLogged } from './scratch-postgres.ts';

/** Puts PgBouncer before the database until the test ends, and gives the URL that leads through it. */
export async function behindPgBouncer(databaseUrl: string, settings: string[] = []): Promise<string> {
  const url = new URL(databaseUrl);
  const folder = scratchFolder();
  const port = await freePort();
  const lines = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_file = users.txt',
    ...settings,
  ];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'pgbouncer.ini'), lines.join('\n'));
  writeFileSync(join(folder, 'users.txt'), `"${url.username}" "${url.password}"\n`);
  const child = spawn(outside.pgbouncer ?? 'pgbouncer', ['pgbouncer.ini'], {
    ...unprivileged(),
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true });
  });
  await untilLogged(child, 'process up');
  url.port = String(port);
  return url.href;
}
