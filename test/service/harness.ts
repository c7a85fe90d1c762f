// Servers and clients that end with the test that started them.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { joinRoom } from '@colife/client/index.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import Libsql from 'libsql';
import { io } from 'socket.io-client';
import { expect, onTestFinished } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { CLI_PATH, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { freePort } from '../support/free-port.ts';
import { editOf } from '../support/random-worlds.ts';

export const GLIDER_RLE = 'x = 3, y = 3\nbo$2bo$3o!';

export function scratch() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Of one that is checked in beside this file. */
export function copyOfDataFolder(name) {
  const data = scratch();
  cpSync(new URL(`./${name}/colife.db`, import.meta.url), joinPath(data, 'colife.db'));
  return data;
}

/** Without a demo room, unless the test asks for one. */
export async function serve({ demo = false, flags = [], port = 0, ...options } = {}) {
  const server = await startServerProcess({
    ...options,
    port: port || (await freePort()),
    flags: [...(demo ? [] : ['--no-demo']), ...flags],
  });
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

export function colife(words, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, timeout: 60_000 };
    execFile(process.execPath, [CLI_PATH, ...words], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export async function join(link, options = {}) {
  const room = await joinRoom(link, options);
  onTestFinished(() => room.leave());
  return room;
}

export async function untilOnline(...rooms) {
  await expect.poll(() => rooms.map(({ status }) => status)).toEqual(rooms.map(() => 'online'));
}

export async function untilOffline(...rooms) {
  await expect.poll(() => rooms.map(({ status }) => status)).toEqual(rooms.map(() => 'offline'));
}

/** A bare socket in the room, which obeys none of the client's manners. Rejects with the server's fault. */
export function connect(url, query, { auth, ...options } = {}) {
  const socket = io(url, {
    query,
    auth: { protocol: PROTOCOL_VERSION, token: randomUUID(), ...auth },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
    ...options,
  });
  onTestFinished(() => void socket.disconnect());
  const events = [];
  socket.onAny((name, payload) => events.push([name, payload]));
  const ended = new Promise((resolve) => socket.on('disconnect', resolve));
  const ask = (name, payload) => socket.emitWithAck(name, payload);
  const last = (wanted) => events.findLast(([name]) => name === wanted)?.[1];
  return new Promise((resolve, reject) => {
    socket.on('welcome', (welcome) => resolve({ socket, welcome, events, ended, ask, last }));
    socket.on('connect_error', (error) => reject(error.data ?? error));
  });
}

export function editPayload(cells) {
  return { change: encodeEdit(editOf([], cells)) };
}

export async function api(url, path, init = {}) {
  const response = await fetch(url + path, init);
  return { status: response.status, headers: response.headers, body: await response.json() };
}

export function post(url, path, body, headers = {}) {
  const isJson = typeof body === 'object' && !(body instanceof Uint8Array);
  return api(url, path, {
    method: 'POST',
    headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
  });
}

export async function summaryOf(url, id) {
  return (await api(url, `/api/rooms/${id}`)).body;
}

export async function cellsOf(url, id, generation?: number) {
  const response = await fetch(`${url}/api/rooms/${id}/pattern.rle?generation=${generation ?? ''}`);
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return listCells(parsePattern(text).cells);
}

export async function metric(url, name) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`colife_${name} `))?.split(' ')[1] ?? 0);
}

/** Runs SQL on a data folder behind the server's back. */
export function inDataFolder(folder, text) {
  const connection = new Libsql(':memory:', { timeout: 5000 });
  connection.prepare('attach ? as stored').run(joinPath(folder, 'colife.db'));
  try {
    return connection.prepare(text).all();
  } finally {
    connection.exec('detach stored');
  }
}
