import { Cells } from '@colife/shared/cells/cells.ts';
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { faultyNetwork } from '../support/faulty-network.ts';
import { GLIDER, moved } from '../support/random-worlds.ts';
import { cellsOf, GLIDER_RLE, join, serve, untilOffline, untilOnline } from './harness.ts';

test('an edit whose answer a silent cut swallowed lands once, though the room has moved on', async () => {
  const { url, port } = await serve();
  const { id, link } = await createRoom(url, { policy: 'anyone' });
  const network = await faultyNetwork(port);
  const [direct, cut] = [await join(link), await join(`${network.url}/r/${id}`)];
  const statuses = [];
  direct.on('status', (status) => statuses.push(status));
  network.cutSilently('from the server');
  const landing = cut.edit({ set: Cells.fromCells(GLIDER) });
  await expect.poll(() => direct.population).toBe(5);
  await direct.propose({ kind: 'step', generations: 40 });
  await untilOffline(cut);
  expect(await landing).toMatchObject({ generation: 0 });
  await untilOnline(cut);
  expect(await cellsOf(url, id)).toEqual(moved(GLIDER, 10, 10));
  // It has sat in a room where nothing happens for as long.
  expect(statuses).toEqual([]);
});

test("a mirror's picture stays as it was when it is kept", async () => {
  const { url } = await serve();
  const { link } = await createRoom(url, { pattern: GLIDER_RLE });
  const [mirror, tiles] = [await join(link, { mirror: true }), await join(link, { mirror: false })];
  await Promise.all([mirror, tiles].map((room) => room.view({ x: -900, y: -900, width: 32, height: 32 })));
  const [kept, { bounds, areal, markers }] = [mirror.picture, tiles.picture];
  tiles.leave();
  await mirror.propose({ kind: 'step', generations: 400 });
  expect([mirror.mirroring, markers.length]).toEqual([true, 1]);
  expect(kept).toMatchObject({ generation: 0, bounds, areal, markers });
});
