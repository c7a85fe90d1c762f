import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from './needs.ts';

export const CLI_PATH: string = join(PROJECT_ROOT, 'dist', 'cli.js');

export interface ServerProcess {
  url: string;
  port: number;
  data: string;
  child: ChildProcess;
  /** Everything written to standard output and error so far. */
  output(): string;
  /** Ends the process, and removes the data folder unless the caller supplied it. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface ServerOptions {
  data?: string;
  port?: number;
  flags?: string[];
  env?: Record<string, string>;
  cli?: string;
  /** The Node that runs it, if not this one. */
  node?: string;
  /** A command that prepares something, then replaces itself with the arguments that follow it. */
  launcher?: string[];
}

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'colife-test-'));
}

/** Starts the built `colife serve` on loopback. Per-address limits are off unless `flags` set them. */
export async function startServerProcess(options: ServerOptions = {}): Promise<ServerProcess> {
  const data = options.data ?? scratchFolder();
  const flags = ['--port', String(options.port ?? 0), '--data', data, '--address-limit', '0'];
  const [program, ...words] = [
    ...(options.launcher ?? []),
    options.node ?? process.execPath,
    options.cli ?? CLI_PATH,
  ];
  const child = spawn(program, [...words, 'serve', ...flags, ...(options.flags ?? [])], {
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const collect = (text: Buffer): void => {
      output += text;
      const ready = /colife listening on (\S+)\n/.exec(output.slice(0, 65_536));
      if (ready) resolve(ready[1]);
    };
    child.stdout.on('data', collect);
    child.stderr.on('data', collect);
    closed.then(
      ([status]) => reject(new Error(`colife serve ended with status ${status}: ${output}`)),
      reject,
    );
  });
  return {
    url,
    port: Number(new URL(url).port),
    data,
    child,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await closed;
      if (!options.data) rmSync(data, { recursive: true, force: true });
    },
  };
}

export interface CreatedRoom {
  id: string;
  hostKey: string;
  watchId: string;
  viewId: string;
  link: string;
}

/** Creates a room from JSON options or from the bytes of a pattern file. */
export async function createRoom(serverUrl: string, body: object | Uint8Array = {}): Promise<CreatedRoom> {
  const isFile = body instanceof Uint8Array;
  const response = await fetch(`${serverUrl}/api/rooms`, {
    method: 'POST',
    headers: { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? new Uint8Array(body) : JSON.stringify(body),
  });
  if (response.status !== 201) throw new Error(`Creating a room failed: ${await response.text()}`);
  const { id, hostKey, watchId, viewId } = (await response.json()) as CreatedRoom;
  return { id, hostKey, watchId, viewId, link: `${serverUrl}/r/${id}` };
}
