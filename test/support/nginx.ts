import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './colife-process.ts';
import { freePort, portOpen } from './free-port.ts';
import { outside, PROJECT_ROOT } from './needs.ts';

export interface Nginx {
  url: string;
  errorLog(): string;
  stop(): Promise<void>;
}

/** nginx with the manual's configuration, in which only the ports and the cache's folder are changed. `directives` are added. */
export async function startNginx(
  nodes: { port: number }[],
  launcher: string[] = [],
  directives = '',
): Promise<Nginx> {
  const manual = readFileSync(join(PROJECT_ROOT, 'docs', 'operating.md'), 'utf8');
  const port = await freePort();
  const site = (/```nginx\n(.*?)```/s.exec(manual)?.[1] ?? '')
    .replace('listen 80;', `listen 127.0.0.1:${port};`)
    .replace('/var/lib/nginx/colife', 'cache')
    .replace(
      /( +server 127.0.0.1:\d+;\n)+/,
      nodes.map((node) => `server 127.0.0.1:${node.port};\n`).join(''),
    );
  const folder = scratchFolder();
  // Started by root, its workers run as nobody.
  chmodSync(folder, 0o755);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const events = 'events { worker_connections 4096; multi_accept on; }';
  const main = `daemon off; pid nginx.pid; worker_rlimit_nofile 8192; ${events}`;
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${main} http { access_log off; ${directives} ${paths.join(' ')}\n${site}}`,
  );
  const [program, ...words] = [...launcher, outside.nginx as string];
  const nginx = spawn(program, [...words, '-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], {
    stdio: 'ignore',
  });
  async function stop(): Promise<void> {
    if (nginx.kill()) await once(nginx, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }
  const errorLog = (): string => readFileSync(join(folder, 'error.log'), 'utf8');
  try {
    await portOpen(port, () => (nginx.exitCode === null ? null : errorLog()));
  } catch (error) {
    await stop();
    throw error;
  }
  return { url: `http://127.0.0.1:${port}`, errorLog, stop };
}
