import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './colife-process.ts';
import { freePort, portOpen } from './free-port.ts';
import { outside } from './needs.ts';

/** Varnish with its built-in rules, until the test ends. Resolves with its address. */
export async function startVarnish(backend: { port: number }): Promise<string> {
  const [port, folder] = [await freePort(), scratchFolder()];
  // Started by root, it compiles its rules as another user.
  chmodSync(folder, 0o755);
  const addresses = ['-a', `127.0.0.1:${port}`, '-b', `127.0.0.1:${backend.port}`, '-T', 'none'];
  const varnish = spawn(outside.varnish as string, ['-F', '-n', join(folder, 'work'), ...addresses]);
  let log = '';
  varnish.stderr.on('data', (text) => (log += text));
  onTestFinished(async () => {
    if (varnish.kill()) await once(varnish, 'exit');
    rmSync(folder, { recursive: true, force: true });
  });
  await portOpen(port, () => (varnish.exitCode === null ? null : log));
  return `http://127.0.0.1:${port}`;
}

/**
 * A proxy that tells browsers to keep every public answer for four hours, as Cloudflare does, until the test ends.
 * `intercept` returns true for a request that it has answered itself. Resolves with the proxy's address.
 */
export async function startMaxAgeProxy(
  backend: { port: number },
  intercept: (request: IncomingMessage, response: ServerResponse) => boolean = () => false,
): Promise<string> {
  const proxy = createServer((incoming, response) => {
    if (intercept(incoming, response)) return;
    const { method, url: path, headers } = incoming;
    const outgoing = request({ host: '127.0.0.1', port: backend.port, method, path, headers }, (answer) => {
      const isPublic = answer.headers['cache-control']?.startsWith('public');
      const raised = isPublic && { 'cache-control': 'public, max-age=14400' };
      answer.pipe(response.writeHead(answer.statusCode as number, { ...answer.headers, ...raised }));
    });
    incoming.pipe(outgoing.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}
