import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { startService } from '@colife/server/service/service.ts';
import { DEFAULT_SETTINGS } from '@colife/server/service/settings.ts';
import Libsql from 'libsql';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_PATH, createRoom } from '../support/colife-process.ts';
import { PlainLife } from '../support/plain-life.ts';
import { GLIDER } from '../support/random-worlds.ts';
import {
  api,
  cellsOf,
  colife,
  GLIDER_RLE,
  inDataFolder,
  join,
  metric,
  post,
  scratch,
  serve,
  summaryOf,
  untilOnline,
} from './harness.ts';

function gliderAt(generation) {
  const life = new PlainLife();
  for (const [x, y] of GLIDER) life.set(x, y, true);
  life.step(generation);
  return life.cells();
}

function fingerprint(folder) {
  const hash = (file) =>
    createHash('sha256')
      .update(readFileSync(joinPath(folder, file)))
      .digest('hex');
  return readdirSync(folder).map((file) => [file, hash(file)]);
}

/** Block after block, each of them still. */
const block = (index) => [0, 1, 2, 3].map((corner) => [index * 4 + (corner % 2), corner >> 1]);

test.each(['SIGTERM', 'SIGINT', 'SIGKILL'])(
  'after %s a running room is running, and everything in it is back',
  async (signal) => {
    const data = scratch();
    const first = await serve({ data });
    const { id, link, hostKey } = await createRoom(first.url, { pattern: GLIDER_RLE });
    const [host, guest] = [await join(link, { hostKey }), await join(link, { token: 'guest' })];
    await host.removeGuest(guest.self.id);
    await host.configure({ name: 'Kept', policy: 'host', listing: 'watch' });
    await host.say('hello');
    await host.saveSnapshot('start');
    await host.propose({ kind: 'speed', delayMs: 10, generationsPerStep: 1 });
    await host.propose({ kind: 'run' });
    const lobby = async (url) => (await api(url, '/api/rooms')).body.rooms[0];
    await expect.poll(async () => (await lobby(first.url)).generation).toBeGreaterThan(0);
    const seen = signal === 'SIGKILL' ? await lobby(first.url) : await summaryOf(first.url, id);
    host.leave();
    await first.stop(signal);
    expect(first.child.exitCode).toBe(signal === 'SIGKILL' ? null : 0);
    const [{ progress }] = inDataFolder(data, 'select progress from rooms');
    expect(JSON.parse(progress).summary.generation).toBeGreaterThanOrEqual(seen.generation);

    const { url } = await serve({ data, port: first.port });
    await expect.poll(() => metric(url, 'running_rooms')).toBe(1);
    const back = await join(link, { hostKey });
    expect(back.state).toMatchObject({ name: 'Kept', policy: 'host', listing: 'watch', running: true });
    expect(back.self.host).toBe(true);
    expect(back.chat.map(({ text }) => text)).toContain('hello');
    expect((await back.snapshots()).map(({ name }) => name)).toEqual(['start']);
    await expect(join(link, { token: 'guest' })).rejects.toMatchObject({ code: 'removed' });
    for (const generation of [0, 1, seen.generation])
      expect(await cellsOf(url, id, generation)).toEqual(gliderAt(generation));
    for (const [file] of fingerprint(data))
      expect(readFileSync(joinPath(data, file)).includes(hostKey)).toBe(false);
  },
);

test('while the store fails, edits are refused with a reason and nobody sees them', async () => {
  const { url, data, output } = await serve();
  const { id, link } = await createRoom(url);
  const room = await join(link);
  await room.draw(block(0));
  const intruder = new Libsql(joinPath(data, 'colife.db'), { timeout: 5000 });
  intruder.exec('begin immediate');

  await expect(room.draw(block(1))).rejects.toMatchObject({ code: 'storage' });
  await expect.poll(() => room.state.trouble).toMatch(/storage is failing/);
  expect(room.population).toBe(4);
  expect(output()).toContain('database is locked');

  intruder.exec('rollback');
  await expect.poll(() => room.state.trouble).toBeNull();
  await room.draw(block(2));
  expect((await cellsOf(url, id)).sort()).toEqual([...block(0), ...block(2)].sort());
});

/** A small disk that only the server sees, which needs no rights where users may have namespaces. */
function onSmallDisk(folder, mebibytes = 8) {
  return [
    'unshare',
    '--map-root-user',
    '--mount',
    'sh',
    '-c',
    `mount -t tmpfs -o size=${mebibytes}m none "$0" && exec "$@"`,
    folder,
  ];
}

test('a full disk refuses edits and new rooms, still shows rooms, and recovers', async ({ skip }) => {
  const data = scratch();
  const [program, ...words] = onSmallDisk(data);
  skip(spawnSync(program, [...words, 'true']).status !== 0, 'needs a private mount namespace');
  const { url, child } = await serve({ data, launcher: onSmallDisk(data) });
  const { id, link } = await createRoom(url);
  const unloaded = await createRoom(url, { pattern: GLIDER_RLE });
  const room = await join(link);
  await room.draw(block(0));
  const ballast = `/proc/${child.pid}/root${data}/ballast`;
  expect(() => writeFileSync(ballast, Buffer.alloc(9 * 2 ** 20))).toThrow('ENOSPC');

  await expect(room.draw(block(1))).rejects.toMatchObject({
    code: 'storage',
    message: expect.stringMatching(/disk is full/),
  });
  await expect(room.propose({ kind: 'clear' })).rejects.toMatchObject({ code: 'storage' });
  expect(await post(url, '/api/rooms', {})).toMatchObject({
    status: 503,
    body: { error: { code: 'storage' } },
  });
  expect(await cellsOf(url, unloaded.id)).toEqual(gliderAt(0));

  rmSync(ballast);
  await room.draw(block(2));
  expect((await cellsOf(url, id, 0)).sort()).toEqual([...block(0), ...block(2)].sort());
  await expect.poll(() => room.state.trouble).toBeNull();
});

test('on a full disk a host deletes a room, and so does the operator, and the server goes on', async ({
  skip,
}) => {
  const data = scratch();
  const [program, ...words] = onSmallDisk(data, 32);
  skip(spawnSync(program, [...words, 'true']).status !== 0, 'needs a private mount namespace');
  const { url, child } = await serve({ data, launcher: onSmallDisk(data, 32) });
  const seen = `/proc/${child.pid}/root${data}`;
  const soup = { size: [2048, 2048], density: 0.5 };
  const [loaded, unloaded] = [await createRoom(url, soup), await createRoom(url, soup)];
  const host = await join(loaded.link, { hostKey: loaded.hostKey, mirror: false });
  const other = await join((await createRoom(url)).link);
  const fill = async () => {
    expect(() => appendFileSync(`${seen}/ballast`, Buffer.alloc(33 * 2 ** 20))).toThrow('ENOSPC');
    await expect.poll(() => other.say('More').catch(({ message }) => message)).toMatch(/disk is full/);
  };

  await fill();
  await host.deleteRoom();
  await other.draw(block(0));
  await expect.poll(() => existsSync(`${seen}/colife.spare`)).toBe(true);

  await fill();
  const inside = ['--target', String(child.pid), '--user', '--mount', '--preserve-credentials'];
  const command = [process.execPath, CLI_PATH, 'rooms', 'delete', unloaded.id, '--data', data];
  const { status, stderr } = spawnSync('nsenter', [...inside, ...command], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([0, '']);
  await other.draw(block(1));
  for (const { id } of [loaded, unloaded])
    await expect.poll(async () => (await api(url, `/api/rooms/${id}`)).status).toBe(404);
});

test('a damaged checkpoint falls back to an earlier one and the journal', async () => {
  const data = scratch();
  // So small a journal gets a checkpoint every few hundred edits.
  const first = await serve({ data, flags: ['--journal-mib', '1', '--rate-scale', '0'] });
  const { id, link } = await createRoom(first.url, { pattern: GLIDER_RLE });
  const room = await join(link);
  const plain = new PlainLife();
  for (const [x, y] of GLIDER) plain.set(x, y, true);
  const { id: snapshotId } = await room.saveSnapshot('start');
  for (let round = 0; round < 8; round++) {
    const cells = Array.from({ length: 100 }, (_, index) => [1000 + index, 1000 + round * 3]);
    await Promise.all(cells.map((cell) => room.draw([cell])));
    await room.propose({ kind: 'step', generations: 1 });
    for (const [x, y] of cells) plain.set(x, y, true);
    plain.step();
  }
  await first.stop();
  const rot = "set data = cast(x'ff' || substr(data, 2) as blob)";
  expect(inDataFolder(data, `update checkpoints ${rot} where sequence > 0 returning sequence`)).not.toEqual(
    [],
  );
  inDataFolder(data, `update snapshots ${rot}`);

  const { url, output } = await serve({ data, port: first.port });
  await untilOnline(room);
  await expect(room.propose({ kind: 'restore', snapshotId })).rejects.toMatchObject({ code: 'damaged' });
  expect(await cellsOf(url, id)).toEqual(plain.cells());
  expect(output()).toContain('damaged');
});

test('a room with no sound checkpoint is refused by name, and harms no other', async () => {
  const { url, data } = await serve();
  const [ruined, sound] = [await createRoom(url), await createRoom(url, { pattern: GLIDER_RLE })];
  inDataFolder(data, `update checkpoints set checksum = 1 where room_id = '${ruined.id}'`);
  expect((await summaryOf(url, ruined.id)).error.code).toBe('damaged');
  expect(await cellsOf(url, sound.id)).toEqual(gliderAt(0));
});

test('newer data, and a file that is no database, are refused and left untouched', async () => {
  const data = scratch();
  await (await serve({ data, demo: true })).stop();
  inDataFolder(data, "update meta set value = '999' where name = 'format'");
  const foreign = scratch();
  writeFileSync(joinPath(foreign, 'colife.db'), 'These are my notes.'.repeat(100));

  for (const [folder, reason] of [
    [data, /newer version/],
    [foreign, /not a database/],
  ]) {
    const before = fingerprint(folder);
    const { status, stderr } = await colife(['serve', '--port', '0', '--data', folder]);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(reason)]]);
    expect(fingerprint(folder)).toEqual(before);
  }
});

test('a second server on the same folder is refused, and the first goes on', async () => {
  const { url, data } = await serve();
  const { id, link } = await createRoom(url);
  // The log's shared index is scratch space, in which any reader leaves a mark.
  const stored = () => fingerprint(data).filter(([file]) => !file.endsWith('-shm'));
  const before = stored();
  const { status, stderr } = await colife(['serve', '--port', '0', '--data', data]);
  expect([status, stderr]).toEqual([
    1,
    `colife: The data folder ${data} is in use by another colife server.\n`,
  ]);
  expect(stored()).toEqual(before);
  await (await join(link)).draw(block(0));
  expect(await cellsOf(url, id)).toHaveLength(4);
});

test('a crashed engine worker costs its rooms a reload, and a crashed store thread costs less', async () => {
  const threads = [];
  const collect = (worker) => threads.push(worker);
  process.on('worker', collect);
  onTestFinished(() => void process.off('worker', collect));
  const settings = { ...DEFAULT_SETTINGS, port: 0, data: scratch(), demo: false };
  const { url, engines, stop } = await startService(settings, pino({ level: 'silent' }));
  onTestFinished(stop);
  const [watched, unwatched] = [await createRoom(url), await createRoom(url, { pattern: GLIDER_RLE })];
  const room = await join(watched.link);
  await room.draw(block(0));
  const visitor = await join(unwatched.link);
  await visitor.propose({ kind: 'run' });
  visitor.leave();

  const lost = new Promise((resolve) => room.on('status', resolve));
  await Promise.all(engines.workers.map((worker) => worker.terminate()));
  expect(await lost).toBe('offline');
  await untilOnline(room);
  await expect.poll(() => metric(url, 'running_rooms')).toBe(1);
  await room.draw(block(1));

  const [storeThread] = threads;
  await storeThread.terminate();
  await expect.poll(() => room.draw(block(2)).then(Boolean, () => false)).toBe(true);
  expect((await cellsOf(url, watched.id, 0)).sort()).toEqual([0, 1, 2].flatMap(block).sort());
  const { generation } = await summaryOf(url, unwatched.id);
  expect(await cellsOf(url, unwatched.id, generation)).toEqual(gliderAt(generation));
});
