import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { COLOURS } from '../support/room-screen.ts';

const SOON = { timeout: 30_000 };
const LIDKA = '#N Lidka\n#C A <b>long</b> life.\nx = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!';

describeNeeding(['chromium'], 'watching a long run', () => {
  const suite = new BrowserSuite();

  test('Lidka fills the page, the embed and the thumbnail, and whoever comes back is told its story', async () => {
    const { url } = suite.server;
    const room = await suite.room({ pattern: LIDKA, listing: 'watch' });
    const host = await suite.bot(room.link, { hostKey: room.hostKey, mirror: false });
    const watch = `${url}/watch/${room.watchId}`;
    const screen = await suite.open(watch);
    const embed = await suite.open(`${url}/embed/${room.viewId}`, { viewport: { width: 640, height: 360 } });
    await screen.text('A <b>long</b> life.').waitFor();
    await embed.text('A <b>long</b> life.').waitFor();
    expect(await embed.page.getByRole('link', { name: 'Lidka' }).getAttribute('href')).toBe('/');

    const thumbnailCells = async () => {
      const { data } = decode(
        await (await fetch(`${url}/api/view/${room.viewId}/thumbnail.png`)).arrayBuffer(),
      );
      return data.reduce((lit, shade) => lit + Math.sign(shade), 0);
    };
    const expectFilled = async (view, height) => {
      // Specks at the corners would be as far apart, but few.
      const isFilled = (lit) => lit !== null && lit.height > 0.35 * height && lit.count > 700;
      await expect.poll(async () => isFilled(await view.extent(COLOURS.cell)), SOON).toBe(true);
    };
    await host.propose({ kind: 'goto', generation: 5000 });
    await embed.text('5,000').waitFor(SOON);
    await Promise.all([expectFilled(screen, 720), expectFilled(embed, 360)]);
    await screen.page.goto('about:blank');

    await host.propose({ kind: 'goto', generation: 1e9 });
    await embed.text('Settled at generation 29,055').waitFor(SOON);
    await expect
      .poll(async () => (await host.chronicle()).some(({ kind }) => kind === 'settled'), SOON)
      .toBe(true);
    await screen.page.goto(watch);
    await screen.page
      .locator('.arrival')
      .getByText('Settled at generation 29,055 into 135 blinkers')
      .waitFor(SOON);
    await Promise.all([expectFilled(screen, 720), expectFilled(embed, 360)]);
    await expect.poll(thumbnailCells, SOON).toBeGreaterThan(2000);
    const lobby = async () => (await (await fetch(`${url}/api/rooms`)).json()).rooms;
    await expect
      .poll(lobby, SOON)
      .toMatchObject([{ state: 'Settled at generation 29,055', brief: 'A <b>long</b> life.' }]);
    expect(await (await fetch(watch)).text()).toContain(
      'content="A &lt;b&gt;long&lt;/b&gt; life. 1,623 live cells',
    );

    const { entries } = await (await fetch(`${url}/api/view/${room.viewId}/chronicle`)).json();
    expect(entries).toEqual(await host.chronicle());
    expect((await room.summary()).settled).toEqual({ since: 29_055, population: 1625 });

    await screen.button('Read on').click();
    await screen.button('Look at generation 29,055').first().click();
    await screen.page.locator('[data-private=past]').waitFor(SOON);
  });

  test('a soup channel runs by itself, a player follows it with one press, and a soup opens again from its seed', async () => {
    const room = await suite.room({ start: 'soups' });
    const host = await suite.bot(room.link, { hostKey: room.hostKey, mirror: false });
    expect(host.state).toMatchObject({ running: true, whenSettled: 'reseed' });
    await host.propose({ kind: 'speed', delayMs: 100, generationsPerStep: 2000 });
    const screen = await suite.open(room.link, { hostKey: room.hostKey });
    const follow = screen.button('Follow the action');
    expect(await follow.getAttribute('aria-pressed')).toBe('true');
    await screen.button('Chronicle').click();
    await screen.text('Census of 1 soup').waitFor({ timeout: 60_000 });
    const [{ seed }] = (await host.soups()).longest;
    const [solo] = await Promise.all([
      screen.page.context().waitForEvent('page'),
      screen.button(`Open soup ${seed}`).first().click(),
    ]);
    await solo.getByRole('heading', { name: `Soup ${seed}` }).waitFor(SOON);
    await solo.close();

    await screen.button('Host').click();
    await screen.page.getByLabel('When it settles').selectOption('stay');
    await screen.page.getByRole('textbox', { name: 'Brief' }).fill('One\nTwo');
    // What was typed outlasts the panel.
    for (const other of ['View', 'Host']) await screen.button(other).click();
    await screen.button('Set the brief').click();
    await expect.poll(() => host.state).toMatchObject({ whenSettled: 'stay', brief: 'One\nTwo' });
    await screen.button('Zoom in').click();
    expect(await follow.getAttribute('aria-pressed')).toBe('false');
    await follow.click();
    expect(await follow.getAttribute('aria-pressed')).toBe('true');
  });
});
