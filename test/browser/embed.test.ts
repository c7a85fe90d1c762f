import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { newVisit } from '../support/browser.ts';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { startNginx } from '../support/nginx.ts';

const SOON = { timeout: 20_000 };

/** A site of another origin, with one page. */
async function serveForum(html) {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

describeNeeding(['chromium', 'nginx'], 'the broadcast in a browser', () => {
  const suite = new BrowserSuite({ serverFlags: ['--sockets-per-room', '2', '--trust-proxy'] });

  test("Share's HTML shows a player's pixels in a page of another origin, through nginx", async () => {
    const { url, stop } = await startNginx([suite.server]);
    onTestFinished(stop);
    const room = await suite.room({ pattern: 'b2o$2o$bo!', policy: 'anyone', colours: true });
    const player = await suite.open(`${url}/r/${room.id}`, { name: 'Ann', place: { x: 2, y: 1, zoom: 8 } });
    await player.button('Share').click();
    await player.text('Open at my position and zoom').click();
    const html = await player.field('HTML to embed').inputValue();
    await player.press('Escape');

    const frames = `${html.replace('"640"', '"1280"').replace('"360"', '"720"')}
      <iframe name="light" src="${url}/embed/${room.watchId}?theme=light&counters=0&title=0"></iframe>
      <iframe name="room" src="${url}/watch/${room.watchId}"></iframe>`;
    const { page, errors } = await newVisit(suite.browser, { viewport: { width: 1400, height: 1000 } });
    onTestFinished(() => page.context().close());
    const requests = [];
    page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
    await page.goto(await serveForum(frames));
    const embed = page.frameLocator('iframe').first();
    await embed.locator('canvas').waitFor();

    const bot = await suite.bot(room.link, { colour: 3 });
    await bot.draw(moved(GLIDER_CELLS, -30, -20));
    await bot.propose({ kind: 'step', generations: 41 });
    await expect
      .poll(() => embed.locator('dd').allInnerTexts(), SOON)
      .toEqual(['41', String(bot.population)]);
    await player.page.mouse.move(0, 0);
    await player.button('Share').hover();
    const pixels = () => embed.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    await expect.poll(async () => (await pixels()) === (await player.picture()), SOON).toBe(true);
    expect(await player.extent('#009e73')).not.toBeNull();

    const light = page.frame('light');
    const corner = (canvas) => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data].slice(0, 3);
    expect(Math.min(...(await light.locator('canvas').evaluate(corner)))).toBeGreaterThan(180);
    expect(await light.locator('dd, a, button').count()).toBe(0);
    expect(errors).toEqual([expect.stringContaining('frame-ancestors')]);
    expect(requests.filter((request) => !request.startsWith('GET') || /socket\.io/.test(request))).toEqual(
      [],
    );
    expect([html, await light.content(), ...requests].join()).not.toContain(room.id);

    await bot.leave();
    const host = await suite.bot(room.link, { hostKey: room.hostKey });
    await host.replaceLink('view');
    await embed.getByText('This room is no longer shown here').waitFor(SOON);
  });

  test('a spectator of a crowded room gets the broadcast, with its chat', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const [ann] = [await suite.bot(room.link, { name: 'Ann' }), await suite.bot(room.link)];
    const screen = await suite.open(`${suite.server.url}/watch/${room.watchId}`, {
      ...AT_ORIGIN,
      name: 'Eve',
    });
    await screen.page.getByText('A few seconds behind', { exact: true }).waitFor();
    await screen.press('c');
    await ann.say('Watch this');
    await ann.propose({ kind: 'step', generations: 4 });
    await screen.text('Watch this').waitFor(SOON);
    await expect.poll(() => screen.cells([-2, -2], [6, 6]), SOON).toEqual(moved(GLIDER_CELLS, 1, 1));
    expect(await screen.button('History').count()).toBe(0);
  });
});
