import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { listCells } from '../support/cell-lists.ts';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { startNginx } from '../support/nginx.ts';
import { GLIDER } from '../support/random-worlds.ts';
import { RoomScreen } from '../support/room-screen.ts';
import { newDatabase, startCluster } from './cluster-harness.ts';
import { cellsOf, GLIDER_RLE, join, serve } from './harness.ts';

describeNeeding(['postgresql', 'nginx', 'chromium'], 'nginx in front of two nodes', () => {
  test('two pages share a room, one without WebSockets, and they and its broadcast outlive its owner', async () => {
    const flags = ['--trust-proxy', '127.0.0.1', '--address-limit', '100'];
    const cluster = await startCluster(await newDatabase(), 2, { flags });
    const { url, stop } = await startNginx(cluster.nodes);
    onTestFinished(stop);
    // Larger than nginx accepts by default.
    const { id, link, watchId } = await createRoom(
      url,
      Buffer.from(`${GLIDER_RLE}\n${' '.repeat(2_000_000)}`),
    );
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const place = { x: 0, y: 0, zoom: 16 };
    // As behind a firewall that lets no upgrade through.
    const withoutWebSockets = (page) =>
      page.addInitScript(`globalThis.WebSocket = class extends WebSocket {
        constructor(url) { super(url.replace('socket.io', 'blocked')); }
      }`);
    const [first, second] = [
      await RoomScreen.open(browser, link, { place }),
      await RoomScreen.open(browser, link, { place, prepare: withoutWebSockets }),
    ];
    const expected = [...GLIDER];
    async function drawAndSee(drawer, watcher, cell) {
      await drawer.drag(cell);
      // Its cursor would hide the cell on the other page.
      await drawer.hover([20, -10]);
      expected.push(cell);
      await expect.poll(() => watcher.cells([-2, -2], [10, 10])).toEqual(expected);
    }
    await expect.poll(() => first.cells([-2, -2], [10, 10])).toEqual(expected);
    await drawAndSee(first, second, [5, 5]);
    await drawAndSee(second, first, [5, 6]);
    expect(first.errors).toEqual([]);
    expect(second.errors).toEqual([expect.stringContaining('WebSocket')]);
    expect((await fetch(`${url}/metrics`)).status).toBe(404);

    const viewer = await join(`${url}/watch/${watchId}`, { broadcast: true });
    await viewer.view({ x: -2, y: -2, width: 12, height: 12 });
    const owner = await cluster.ownerOf(id);
    await cluster.nodes[owner].stop();
    const heir = await join(link);
    expected.push([5, 7]);
    await heir.draw([[5, 7]]);
    for (const screen of [first, second])
      await expect.poll(() => screen.cells([-2, -2], [10, 10])).toEqual(expected);
    await drawAndSee(second, first, [5, 8]);
    expect(await cellsOf(url, id)).toEqual(expected);
    await expect.poll(() => listCells(viewer.picture.tiles), { timeout: 20_000 }).toEqual(expected);
  });
});

describeNeeding(['nginx'], "the manual's nginx", () => {
  test('hides the metrics, passes the scheme on, and logs no link when the server is down', async () => {
    const server = await serve({ flags: ['--trust-proxy', '127.0.0.1'] });
    const { url, errorLog, stop } = await startNginx([server]);
    onTestFinished(stop);
    const { id, link } = await createRoom(url);
    for (const path of ['/metrics', '/metrics/', '/metrics?a', '//metrics', '/METRICS', '/%6detrics'])
      expect(await (await fetch(url + path)).text(), path).not.toContain('colife_rooms');
    expect((await fetch(`${server.url}/metrics/`)).status).toBe(404);

    const imageWith = async (headers) =>
      /"og:image" content="([^"]+)\/api/.exec(await (await fetch(link, { headers })).text())[1];
    expect(await imageWith({ 'x-forwarded-host': 'other.example' })).toBe(url);
    expect(await imageWith({ 'x-forwarded-proto': 'https' })).toBe(url.replace('http', 'https'));

    await server.stop();
    expect((await fetch(link)).status).toBe(502);
    expect(errorLog()).not.toContain(id);
  });
});
