import { decode } from 'fast-png';
import { decodeQR } from 'qr/decode.js';
import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

describeNeeding(['chromium'], "a room's links", () => {
  const suite = new BrowserSuite();

  test('Share starts on the weakest link, and its embed holds the view id alone', async () => {
    const room = await suite.room({ pattern: GLIDER, listing: 'watch' });
    const player = await suite.open(room.link, { name: 'Ann' });
    await player.button('Share').click();
    const code = player.button(/^Enlarge the QR code/);
    const { width, height, data } = decode(await code.screenshot());
    const watchLink = `${suite.server.url}/watch/${room.watchId}`;
    expect([decodeQR({ width, height, data }), await code.innerText()]).toEqual([
      watchLink,
      'For spectators',
    ]);
    const html = await player.field('HTML to embed').inputValue();
    expect(html).toContain(`/embed/${room.viewId}"`);

    await player.page.goto(`${watchLink}?broadcast=1`);
    await player.button('Share').click();
    expect(await player.field('HTML to embed').inputValue()).toBe(html);

    await player.page.goto(`${suite.server.url}/embed/${room.viewId}?autoscale=1`);
    await expect.poll(() => player.page.locator('dd').allInnerTexts()).toEqual(['0', '5']);
  });

  test("a fork's maker keeps their team, is offered the host link, and can replace it", async () => {
    const room = await suite.room({ colours: true });
    const maker = await suite.open(room.link, { name: 'Ann' });
    await maker.button('Pick your colour').click();
    await maker.button(/^Grey/).click();
    await maker.button('Snapshots and forks').click();
    await maker.page.addInitScript('navigator.storage.persist = async () => (window.askedToPersist = true)');
    await maker.button('Fork').click();
    await maker.button('Show it').click();
    expect(await maker.page.evaluate('window.askedToPersist')).toBe(true);
    const hostLink = async () => (await maker.field('Host link').inputValue()).split('#host=');
    const [link, oldKey] = await hostLink();
    const thief = await suite.bot(link, { hostKey: oldKey });
    expect([thief.self.host, thief.presence.players[0]]).toMatchObject([true, { name: 'Ann', colour: 7 }]);
    await maker.press('Escape');

    await maker.button('Host').click();
    for (const kind of ['player', 'host']) {
      await maker.button(`Replace the ${kind} link…`).click();
      await maker.button('Replace').click();
      if (kind === 'host') break;
      await maker.field('Player link').waitFor();
      await maker.press('Escape');
    }
    await maker.text('Keep this link').waitFor();
    const [newLink, newKey] = await hostLink();
    await expect.poll(() => thief.self.host).toBe(false);
    expect((await suite.bot(newLink, { hostKey: newKey })).self.host).toBe(true);

    // A bookmark of the first link.
    await maker.page.goto(link);
    await maker.button('Host').click();
    expect(await hostLink()).toEqual([newLink, newKey]);
    expect(await maker.button('Show it').count()).toBe(0);
  });
});
