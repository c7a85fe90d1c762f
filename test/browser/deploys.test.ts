import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { createRoom, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { PROJECT_ROOT } from '../support/needs.ts';
import { startMaxAgeProxy } from '../support/proxies.ts';

const SOON = { timeout: 30_000 };

/** A server on a copy of the build. `deploy` gives every file of its page a new name, as a new release does. */
async function serveCopy() {
  const root = scratchFolder();
  cpSync(join(PROJECT_ROOT, 'dist'), join(root, 'dist'), { recursive: true });
  cpSync(join(PROJECT_ROOT, 'package.json'), join(root, 'package.json'));
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(root, 'node_modules'));
  const server = await startServerProcess({ cli: join(root, 'dist', 'cli.js'), flags: ['--no-demo'] });
  onTestFinished(async () => {
    await server.stop();
    rmSync(root, { recursive: true });
  });
  function deploy() {
    const assets = join(root, 'dist', 'page', 'assets');
    const names = readdirSync(assets).filter((name) => /\.(js|css)$/.test(name));
    const anyName = new RegExp(names.join('|'), 'g');
    for (const file of [...names, '../index.html'].map((name) => join(assets, name)))
      writeFileSync(file, readFileSync(file, 'utf8').replace(anyName, 'new-$&'));
    for (const name of names) renameSync(join(assets, name), join(assets, `new-${name}`));
  }
  return { server, deploy };
}

describeNeeding(['chromium'], 'caches and deploys', () => {
  const suite = new BrowserSuite();

  test('after a deploy, an open room offers a reload, and loses nothing by it', async () => {
    suite.expectErrors(/status of 404|Refused to apply style/);
    const { server, deploy } = await serveCopy();
    const { link } = await createRoom(server.url, { pattern: GLIDER });
    const screen = await suite.open(link, { ...AT_ORIGIN, name: 'Ann' });
    await screen.drag([5, 5]);
    await screen.press('c');
    const chat = screen.page.getByRole('textbox', { name: 'Message' });
    await chat.fill('Half a thought');
    deploy();

    await screen.button('Try it').click();
    await screen.text('That needs a reload of the page.').waitFor();
    await Promise.all([screen.page.waitForEvent('load'), screen.button('Reload').click()]);
    await screen.button('Try it').waitFor();
    await screen.goTo(AT_ORIGIN.place);
    await screen.hover([-10, -10]);
    await expect.poll(() => screen.cells([-2, -2], [6, 6])).toEqual([...GLIDER_CELLS, [5, 5]]);
    await screen.press('c');
    expect(await chat.inputValue()).toBe('Half a thought');
    await screen.button('Try it').click();
    await screen.button('Bring back').waitFor();
  });

  test('a sandboxed embed mends itself through a deploy and a failing proxy, and stays live', async () => {
    suite.expectErrors(/status of (404|502)|CORS policy|ERR_FAILED|needs a reload|favicon/);
    const { server, deploy } = await serveCopy();
    const { link, watchId } = await createRoom(server.url, { pattern: GLIDER, policy: 'anyone' });
    const fail = (response) => response.writeHead(502, { 'access-control-allow-origin': '*' }).end();
    // In turn: its first script fails, then its own page, and then the build changes before its last script.
    const mishaps = [
      [/assets\/index-.*js/, fail],
      [/^\/embed/, fail],
      [/assets\/broadcast-transport/, () => void deploy()],
    ];
    const forum = `<iframe sandbox="allow-scripts" src="/embed/${watchId}" width="640" height="360"></iframe>`;
    const url = await startMaxAgeProxy(server, ({ url }, response) => {
      if (url === '/forum') return !!response.setHeader('content-type', 'text/html').end(forum);
      return !!mishaps[0]?.[0].test(url) && !!mishaps.shift()[1](response);
    });
    const page = await suite.visit('/healthz');
    await page.goto(`${url}/forum`);
    const counters = () =>
      page
        .frameLocator('iframe')
        .locator('dd')
        .allInnerTexts()
        .catch(() => []);
    await expect.poll(counters, SOON).toEqual(['0', '5']);
    expect(mishaps).toEqual([]);
    await (await suite.bot(link)).propose({ kind: 'step', generations: 4 });
    await expect.poll(counters, SOON).toEqual(['4', '5']);
  });

  test('behind a proxy that raises max-age, a viewer who comes back is exact and sees a fresh pin', async () => {
    suite.expectErrors(/status of 404|ERR_EMPTY_RESPONSE/);
    const { link, watchId } = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const watchLink = `${await startMaxAgeProxy(suite.server)}/watch/${watchId}?broadcast=1`;
    const screen = await suite.open(watchLink, { ...AT_ORIGIN, name: 'Eve' });
    await screen.page.goto('about:blank');
    // The index that the browser has seen now names a recording that is gone.
    await suite.restartServer();
    const player = await suite.bot(link);
    await player.propose({ kind: 'step', generations: 4 });
    await screen.page.goto(watchLink);
    await expect.poll(() => screen.figure('Generation'), { timeout: 5000 }).toBe('4');
    await screen.goTo(AT_ORIGIN.place);
    await expect.poll(() => screen.cells([-2, -2], [8, 8])).toEqual(moved(GLIDER_CELLS, 1, 1));

    await player.propose({ kind: 'step', generations: 8 });
    await screen.page.evaluate(`location.hash = 'generation=8&timeline=${player.state.timeline}'`);
    await screen.page.getByRole('region', { name: 'The past' }).getByText('Generation 8').waitFor();
  });
});
