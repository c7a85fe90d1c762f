import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { faultyNetwork } from '../support/faulty-network.ts';
import { RoomScreen } from '../support/room-screen.ts';

const otherSite = createServer((_, response) => response.end('Another site')).listen(0, '127.0.0.1');
await once(otherSite, 'listening');
const otherOrigin = `http://127.0.0.1:${otherSite.address().port}`;
afterAll(() => void otherSite.close());

describeNeeding(['chromium'], 'devices and networks', () => {
  const suite = new BrowserSuite({ serverFlags: ['--allow-origin', otherOrigin] });

  test('a page without WebAssembly shows the cells, and asks for no resync', async ({ onTestFinished }) => {
    const browser = await launchBrowser(['--js-flags=--jitless']);
    onTestFinished(() => browser.close());
    const room = await suite.room({ pattern: GLIDER });
    const sent = [];
    const prepare = async (page) =>
      page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
    const screen = await RoomScreen.open(browser, room.link, { ...AT_ORIGIN, prepare });
    expect(await screen.page.evaluate(() => typeof WebAssembly)).toBe('undefined');
    await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);
    for (let step = 0; step < 4; step++) await screen.press('Space');
    await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(moved(GLIDER_CELLS, 1, 1));
    expect(sent.filter((message) => /"resync"|"mode":"tiles"/.test(message))).toEqual([
      expect.stringContaining('tiles'),
    ]);
    expect(screen.errors).toEqual([]);
  });

  test('a silent cut is said, and strokes made meanwhile land', async () => {
    const room = await suite.room({ pattern: '2o$2o!' });
    const bot = await suite.bot(room.link);
    await bot.propose({ kind: 'run' });
    const network = await faultyNetwork(suite.server.port);
    const screen = await suite.open(`${network.url}/r/${room.id}`, AT_ORIGIN);
    await expect.poll(() => screen.cells([-5, -5], [5, 5])).toHaveLength(4);
    const notice = screen.text('The connection is lost');

    network.cutSilently();
    await screen.drag([10, 0], [11, 0], [11, 1], [10, 1]);
    // Far short of socket.io's own pings. The exact time is checked on a fake clock.
    await notice.waitFor({ timeout: 15_000 });
    await screen.drag([-10, 0], [-9, 0], [-9, 1], [-10, 1]);
    await notice.waitFor({ state: 'hidden' });
    const blocks = [0, 1].flatMap((y) => [-10, -9, 0, 1, 10, 11].map((x) => [x, y]));
    await expect.poll(() => room.cells()).toEqual(blocks);
    await screen.hover([20, 10]);
    await expect.poll(() => screen.cells([-12, -2], [12, 2])).toEqual(blocks);
  });

  test('a page whose WebSocket upgrade hangs plays by polling', async () => {
    const room = await suite.room();
    const network = Object.assign(await faultyNetwork(suite.server.port), { hangsUpgrades: true });
    const screen = await suite.open(`${network.url}/r/${room.id}`, AT_ORIGIN);
    await screen.drag([0, 0], [2, 0]);
    await expect.poll(() => room.cells()).toHaveLength(3);
    await screen.close();
  });

  test("an allowed site's page creates a room, reads its id and polls", async () => {
    const page = await suite.visit('/');
    await page.goto(otherOrigin);
    const answers = await page.evaluate(async (url) => {
      const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
      const { id } = await (await fetch(`${url}/api/rooms`, post)).json();
      const file = await fetch(`${url}/api/rooms/${id}/pattern.rle`);
      const poll = await fetch(`${url}/socket.io/?EIO=4&transport=polling&room=${id}`);
      return [file.headers.get('content-disposition'), await poll.text()];
    }, suite.server.url);
    expect(answers).toEqual([expect.stringContaining('.rle'), expect.stringContaining('"sid"')]);
  });

  test('an unknown address says so, and leads to the lobby', async () => {
    suite.expectErrors(/status of 404/);
    const page = await suite.visit('/r/');
    await page.getByRole('heading', { name: 'There is no such page' }).waitFor();
    await page.getByRole('link', { name: 'Go to the lobby' }).click();
    await page.getByRole('button', { name: 'New room' }).waitFor();
  });
});
