// One visitor asks for much of the server's memory or time, while a bystander goes on.
import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Bystander } from '../support/bystander.ts';
import { createRoom } from '../support/colife-process.ts';
import { solid, sparse, stallUpload } from '../support/costly-requests.ts';
import { api, connect, GLIDER_RLE, join, metric, post, serve, summaryOf } from './harness.ts';

const MEBIBYTE = 2 ** 20;

async function serveWithBystander(...flags) {
  const { url } = await serve({ flags: ['--address-limit', '100', ...flags] });
  const bystander = await Bystander.arrive(url);
  onTestFinished(() => bystander.leave());
  return { url, bystander, reserved: async () => (await metric(url, 'memory_reserved_bytes')) / MEBIBYTE };
}

test('forks of a large room open only as far as memory allows, and idle ones make way', async () => {
  const { url, bystander, reserved } = await serveWithBystander('--memory-mib', '48', '--address-limit', '0');
  const rooms = [await createRoom(url, { pattern: sparse(14) })];
  while (rooms.length < 5) rooms.push((await post(url, `/api/rooms/${rooms[0].id}/forks`, {})).body);
  const visits = [];
  for (const { id } of rooms) visits.push(await connect(url, { room: id }).catch((fault) => fault));
  const refusal = { code: 'full', message: expect.stringContaining('--memory-mib') };
  expect(visits.map(({ socket, code, message }) => (socket ? 'open' : { code, message }))).toEqual([
    ...Array(3).fill('open'),
    ...Array(2).fill(refusal),
  ]);
  expect(await reserved()).toBeLessThan(48);
  await bystander.carriesOn();

  visits[1].socket.disconnect();
  await expect.poll(async () => (await summaryOf(url, rooms[4].id)).population).toBe(4 ** 7);
  expect(visits[0].socket.connected && visits[2].socket.connected).toBe(true);
});

test("one address's large rooms leave memory for another's, be they opened or loaded into", async () => {
  const { url } = await serve({ flags: ['--address-limit', '100', '--memory-mib', '96', '--trust-proxy'] });
  const from = (address) => ({ 'x-forwarded-for': address });
  const open = async (address) => {
    const { body } = await post(url, '/api/rooms', sparse(14), from(address));
    return connect(url, { room: body.id }).then(
      () => 'open',
      ({ message }) => message,
    );
  };
  const visits = [];
  while (visits.length < 8) visits.push(await open('10.0.0.1'));
  const refusal = expect.stringContaining('rooms made from one address may hold 24 MiB together');
  expect(visits).toEqual(['open', 'open', ...Array(6).fill(refusal)]);

  const { body: small } = await post(url, '/api/rooms', GLIDER_RLE, from('10.0.0.1'));
  const host = await join(`${url}/r/${small.id}`, { hostKey: small.hostKey, mirror: false });
  const { uploadId } = (await post(url, `/api/rooms/${small.id}/uploads`, sparse(14))).body;
  await expect(host.propose({ kind: 'load', uploadId })).rejects.toMatchObject({ message: refusal });
  expect(await open('10.0.0.2')).toBe('open');
});

test('a step that needs too many empty neighbours is refused, and their memory is given back', async () => {
  // With a limit on chunks, no file stays a tree.
  const { url, bystander, reserved } = await serveWithBystander(
    '--memory-mib',
    '32',
    '--chunks-per-room',
    '2000000',
  );
  const { id, link, hostKey } = await createRoom(url, { pattern: sparse(14) });
  const host = await join(link, { hostKey, mirror: false });
  const before = await reserved();
  await expect(host.propose({ kind: 'step', generations: 1 })).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('32 MiB (--memory-mib)'),
  });
  expect(await summaryOf(url, id)).toMatchObject({ generation: 0, population: 4 ** 7 });
  expect(await reserved()).toBeLessThan(before + 2);
  await bystander.carriesOn();

  const tooLarge = { status: 413, body: { error: { message: expect.stringContaining('--memory-mib') } } };
  expect(await post(url, '/api/rooms', solid(14))).toMatchObject(tooLarge);
  expect(await post(url, `/api/rooms/${id}/uploads`, solid(14))).toMatchObject(tooLarge);
  await host.propose({ kind: 'clear' });
  await expect.poll(reserved).toBeLessThan(2);
});

test("an address's uploads that wait in ten rooms push each other out", async () => {
  const { url, bystander, reserved } = await serveWithBystander('--upload-mib', '1');
  const rooms = await Promise.all(Array.from({ length: 10 }, () => createRoom(url)));
  const hosts = await Promise.all(rooms.map(({ link, hostKey }) => join(link, { hostKey, mirror: false })));
  const before = await reserved();
  const uploads = [];
  for (const { id } of rooms) uploads.push((await post(url, `/api/rooms/${id}/uploads`, solid(11))).body);
  // Each is 0.6 MiB, and the share is twice the largest upload.
  await expect.poll(reserved).toBeLessThan(before + 2.2);
  await bystander.carriesOn();
  const load = (index) => hosts[index].propose({ kind: 'load', uploadId: uploads[index].uploadId });
  await expect(load(0)).rejects.toMatchObject({ code: 'not-found' });
  await load(7);
  expect((await summaryOf(url, rooms[7].id)).population).toBe(4 ** 11);
});

test("stalled uploads fill their address's share, and nobody else's", async () => {
  const { url, bystander, reserved } = await serveWithBystander('--upload-mib', '1');
  const stall = () => stallUpload(`${url}/api/rooms`, MEBIBYTE);
  const before = await reserved();
  const held = [stall(), stall()];
  await expect.poll(reserved).toBeGreaterThan(before + 1.99);
  expect([await stall().status, await stall().status]).toEqual([429, 429]);
  await bystander.carriesOn();
  const other = request(`${url}/api/rooms`, { method: 'POST', localAddress: '127.0.0.3', agent: false });
  const [response] = await once(other.end(GLIDER_RLE.padEnd(MEBIBYTE)), 'response');
  expect(response.resume().statusCode).toBe(201);
  expect((await post(url, '/api/rooms', GLIDER_RLE)).status).toBe(201);
  for (const { sent } of held) sent.destroy();
  await expect.poll(reserved).toBeLessThan(2);
});

test('reads of the past hold up no read of the present, and end when their reader hangs up', async () => {
  const { url, bystander, reserved } = await serveWithBystander('--history-mib', '1');
  // Under this rule a soup never settles, and two of its checkpoints are all that the history holds.
  const { id, link, hostKey } = await createRoom(url, { size: [2048, 2048], density: 0.5, rule: 'B2/S' });
  const host = await join(link, { hostKey, mirror: false });
  await host.propose({ kind: 'step', generations: 1000 });
  const [before, sentBefore] = [await reserved(), await metric(url, 'sent_bytes')];
  const hangUp = new AbortController();
  let answered = 0;
  for (let read = 0; read < 15; read++) {
    const past = `${url}/api/rooms/${id}/pattern.rle?generation=${700 + read}`;
    fetch(past, { signal: hangUp.signal }).then(
      () => answered++,
      () => {},
    );
  }
  await expect.poll(reserved).toBeGreaterThan(before + 15);
  const present = await fetch(`${url}/api/rooms/${id}/pattern.rle?x=0&y=0&width=64&height=64`);
  expect([present.status, answered]).toEqual([200, 0]);
  hangUp.abort();
  await expect.poll(reserved).toBeLessThan(before + 2);
  // A single file of the whole soup has over 2 MiB.
  expect((await metric(url, 'sent_bytes')) - sentBefore).toBeLessThan(MEBIBYTE);
  await bystander.carriesOn();
});

test('a long journal is loaded in memory near its own size, which is given back', async () => {
  const edits = 3000;
  const { url, bystander, reserved } = await serveWithBystander('--rate-scale', '0', '--idle-seconds', '0');
  const { id, link } = await createRoom(url);
  const player = await join(link, { mirror: false });
  for (let done = 0; done < edits; done += 100) {
    await Promise.all(Array.from({ length: 100 }, (_, x) => player.draw([[x, done / 100]], true)));
  }
  player.leave();
  await expect.poll(() => metric(url, 'rooms')).toBe(1);
  const unloaded = await reserved();
  const again = await connect(url, { room: id });
  expect((await api(url, `/api/rooms/${id}`)).body.population).toBe(edits);
  const bytesAnEdit = (((await reserved()) - unloaded) * MEBIBYTE) / edits;
  expect(bytesAnEdit).toBeGreaterThan(100);
  expect(bytesAnEdit).toBeLessThan(400);
  await bystander.carriesOn();
  again.socket.disconnect();
  await expect.poll(reserved).toBeLessThan(unloaded + 0.25);
});
