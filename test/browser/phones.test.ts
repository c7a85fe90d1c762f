import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const PHONE = { hasTouch: true, isMobile: true };

/** The buttons, fields and graphs that stick out of their bar or the window, or are too narrow to tap. */
function misfits({ page }) {
  return page.locator('.bar :is(.icon-button, .button, .timeline)').evaluateAll((all) =>
    all
      .filter((element) => {
        if (!element.checkVisibility({ visibilityProperty: true }) || element.closest('.roster'))
          return false;
        const [own, bar] = [element, element.closest('.bar')].map((each) => each.getBoundingClientRect());
        const cramped = own.width < 24 && !element.matches('.timeline');
        return (
          cramped ||
          own.right > Math.min(bar.right, innerWidth) ||
          own.bottom > Math.min(bar.bottom, innerHeight)
        );
      })
      .map((element) => element.ariaLabel ?? element.className),
  );
}

describeNeeding(['chromium'], 'on a phone', () => {
  const suite = new BrowserSuite();

  test('every control fits at 320 px, and sideways the chat and the selection have room', async () => {
    const room = await suite.room({ pattern: GLIDER, size: [20, 20], policy: 'anyone' });
    const bots = await Promise.all([1, 2, 3].map(() => suite.bot(room.link)));
    await bots[0].propose({ kind: 'step', generations: 1e9 });
    await bots[0].propose({ kind: 'speed', delayMs: 30_000, generationsPerStep: 1 });
    const viewport = { width: 320, height: 568 };
    const screen = await suite.open(room.link, { ...PHONE, viewport, hostKey: room.hostKey });
    const boxOf = (selector) => screen.page.locator(selector).boundingBox();
    expect(await screen.figure('Speed')).toBe('0.033');
    expect(await misfits(screen)).toEqual([]);
    expect((await boxOf('.time-bar')).height).toBeLessThan(100);
    const [rule, company] = [await boxOf('.title .rule'), await boxOf('.company')];
    expect(rule.x + rule.width).toBeLessThan(company.x);
    expect((await boxOf('.title h1')).width).toBeGreaterThan(40);

    await screen.paste(GLIDER);
    await screen.button('Look ahead').tap();
    await screen.field('Generations to look ahead').waitFor();
    const [replace, place] = await Promise.all(
      ['Replace all…', 'Place'].map((name) => screen.button(name).boundingBox()),
    );
    expect(place.y - replace.y - replace.height).toBeGreaterThan(24);
    expect((await boxOf('.context-bar')).y).toBeGreaterThan(viewport.height / 2);
    expect(await misfits(screen)).toEqual([]);
    await screen.button('Cancel').tap();

    await bots[0].say(`Put ${GLIDER} at (1, 2)`);
    await screen.press('c');
    await screen.button('(1, 2)').waitFor();
    const [link, chat] = [await boxOf('.chat-link'), await boxOf('.chat')];
    expect(link.y + link.height).toBeLessThanOrEqual(chat.y + chat.height + 1);
    await screen.button('Close').tap();

    for (const [width, height] of [
      [568, 320],
      [667, 331],
      [844, 390],
    ]) {
      await screen.page.setViewportSize({ width, height });
      await screen.drawn();
      expect(await misfits(screen)).toEqual([]);
      await screen.press('Control+a');
      const [bar, view] = [await boxOf('.context-bar'), await boxOf('.open-area')];
      expect(bar.y + bar.height).toBeLessThanOrEqual(view.y);
      expect(await misfits(screen)).toEqual([]);
      await screen.press('v');
      await screen.button('People and chat').tap();
      expect((await boxOf('.chat')).height).toBeGreaterThan(height * 0.4);
      expect(await misfits(screen)).toEqual([]);
      await screen.button('Close').tap();
      await screen.button('Deselect').tap();
    }
  });
});
