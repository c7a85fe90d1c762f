import { copyFileSync, readdirSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { GLIDER, moved } from '../support/random-worlds.ts';
import { DATABASE_PASSWORD, query } from '../support/scratch-postgres.ts';
import { newDatabase, startCluster } from './cluster-harness.ts';
import {
  api,
  cellsOf,
  colife,
  connect,
  editPayload,
  GLIDER_RLE,
  join,
  metric,
  post,
  scratch,
  serve,
  summaryOf,
} from './harness.ts';

describeNeeding(['postgresql'], 'a cluster', () => {
  test('is one service: rooms spread, and any node answers for any of them', async () => {
    const cluster = await startCluster(await newDatabase(), 3, { demo: true });
    const urls = cluster.nodes.map(({ url }) => url);
    const rooms = [];
    for (let count = 0; count < 5; count++) {
      rooms.push(await cluster.addRoom({ name: 'Spread', listing: 'open', pattern: GLIDER_RLE }));
      await join(rooms[count].linkAt(0));
    }
    expect(new Set(await Promise.all(rooms.map(({ id }) => cluster.ownerOf(id)))).size).toBe(3);
    for (const url of urls) {
      const lobby = async () =>
        (await api(url, '/api/rooms')).body.rooms.map(({ name, players }) => [name, players]);
      await expect.poll(lobby).toEqual([...Array(5).fill(['Spread', 1]), ['Demo', 0]]);
    }

    const [{ id }] = rooms;
    const { watchId } = await summaryOf(urls[0], id);
    const drawn = [];
    for (const url of urls) {
      for (const transports of [['websocket'], ['polling'], ['polling', 'websocket']]) {
        const { ask, socket } = await connect(
          url,
          { room: id },
          { transports, extraHeaders: { origin: url } },
        );
        await expect.poll(() => socket.io.engine.transport.name).toBe(transports.at(-1));
        drawn.push([drawn.length, 100]);
        expect(await ask('edit', editPayload([drawn.at(-1)]))).toEqual({
          value: { generation: 0, id: drawn.length },
        });
      }
      expect(await cellsOf(url, id)).toEqual([...GLIDER, ...drawn]);
      expect((await join(`${url}/watch/${watchId}`)).population).toBe(5 + drawn.length);
      expect((await post(url, `/api/rooms/${id}/uploads`, '#C\n'.repeat(100_000) + GLIDER_RLE)).status).toBe(
        201,
      );
      expect(
        (await post(url, `/api/rooms/${id}/forks`, {}, { origin: 'https://other.example' })).status,
      ).toBe(403);
      expect((await api(url, '/api/rooms/nowhere')).status).toBe(404);
    }
    for (const { output, data } of cluster.nodes) {
      expect(output()).not.toMatch(new RegExp(`${DATABASE_PASSWORD}|${id}|"level":"error"`));
      expect(readdirSync(data)).toEqual([]);
    }
  });

  test('counts a client by its own address across the hop, and takes no forged one', async () => {
    const flags = ['--address-limit', '1', '--trust-proxy', '127.0.0.1'];
    const cluster = await startCluster(await newDatabase(), 2, { flags });
    const { id, linkAt } = await cluster.addRoom();
    await join(linkAt(0));
    const owner = await cluster.ownerOf(id);
    const [near, far] = [owner, 1 - owner].map((index) => cluster.nodes[index].url);
    const from = (url, extraHeaders) => connect(url, { room: id }, { extraHeaders });

    // Through the other node these are two clients, and not that node twice.
    await from(far, { 'x-forwarded-for': '192.0.2.1' });
    await from(far, { 'x-forwarded-for': '192.0.2.2' });
    await expect(from(near, { 'x-forwarded-for': '192.0.2.1' })).rejects.toMatchObject({ code: 'full' });
    for (const url of [near, far]) {
      const forged = { 'x-colife-client': `${'A'.repeat(43)} 192.0.2.3` };
      await expect(from(url, forged)).rejects.toMatchObject({ code: 'full' });
    }
  });

  test('passes a request on once at most, even if a node advertises the wrong address', async () => {
    const database = await newDatabase();
    const cluster = await startCluster(database, 2);
    const { id, linkAt } = await cluster.addRoom();
    await join(linkAt(0));
    const { url } = cluster.nodes[1 - (await cluster.ownerOf(id))];
    await query(database, 'update nodes set address = $1', [url]);
    expect(await api(url, `/api/rooms/${id}`)).toMatchObject({
      status: 503,
      body: { error: { code: 'unavailable' } },
    });
    expect(await metric(url, 'refusals_total{code="unavailable"}')).toBe(1);
  });

  test('reaches a node whose address is an IPv6 literal', async () => {
    const cluster = await startCluster(await newDatabase(), 2, { flags: ['--host', '::1'] });
    const { id } = await cluster.addRoom({ pattern: GLIDER_RLE });
    for (const { url } of cluster.nodes) {
      expect(url).toContain('[::1]');
      expect(await cellsOf(url, id)).toEqual(GLIDER);
      expect((await connect(url, { room: id })).welcome.self.spectator).toBe(false);
    }
  });

  test('lets go of a room that has gone idle', async () => {
    const cluster = await startCluster(await newDatabase(), 1, {
      flags: ['--idle-seconds', '0.2'],
    });
    const { id, linkAt } = await cluster.addRoom();
    const room = await join(linkAt(0));
    await room.draw([[1, 1]]);
    room.leave();
    await expect.poll(() => cluster.ownerOf(id)).toBe(-1);
    expect((await join(linkAt(0))).population).toBe(1);
  });

  test('takes in a data folder with colife migrate, and gives one back with colife backup', async () => {
    const data = scratch();
    const database = await newDatabase();
    const migrate = () => colife(['migrate', '--data', data, '--database-url', database]);
    const alone = await serve({ data, demo: true, flags: ['--rate-scale', '0'] });
    const { id, link, hostKey } = await createRoom(alone.url, { pattern: GLIDER_RLE });
    const host = await join(link, { hostKey });
    await host.propose({ kind: 'step', generations: 8 });
    const row = Array.from({ length: 450 }, (_, x) => [x, 50]);
    await Promise.all(row.map((cell) => host.draw([cell])));
    await host.say('moving house');
    const { id: snapshotId } = await host.saveSnapshot('packed');
    expect(await migrate()).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
    await alone.stop('SIGKILL');

    expect(await migrate()).toEqual({ status: 0, stdout: 'Copied 2 rooms.\n', stderr: '' });
    expect((await migrate()).stdout).toBe(
      'Copied 0 rooms. Left alone 2 rooms that the database already had.\n',
    );
    const [node] = (await startCluster(database, 1, { demo: true })).nodes;
    const restored = scratch();
    const file = joinPath(scratch(), 'backup.db');
    expect((await colife(['backup', file], { COLIFE_DATABASE_URL: database })).status).toBe(0);
    copyFileSync(file, joinPath(restored, 'colife.db'));

    for (const { url } of [node, await serve({ data: restored, demo: true })]) {
      const { rooms } = (await api(url, '/api/rooms')).body;
      expect(rooms).toMatchObject([{ name: 'Demo', running: true }]);
      expect(await cellsOf(url, id, 4)).toEqual(moved(GLIDER, 1, 1));
      expect(await cellsOf(url, id)).toEqual([...moved(GLIDER, 2, 2), ...row]);
      const back = await join(`${url}/r/${id}`, { hostKey });
      expect([back.self.host, back.chat.some(({ text }) => text === 'moving house')]).toEqual([true, true]);
      await back.propose({ kind: 'restore', snapshotId });
      expect(back.population).toBe(455);
    }
  });
});
