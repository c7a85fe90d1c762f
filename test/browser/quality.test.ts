import axe from 'axe-core';
import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { createBusyRoom } from '../support/busy-room.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { firstLoadBytes } from '../support/first-load.ts';

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Whatever axe calls serious or critical, and any bar that sticks out of the window. */
async function faultsOf(page, options = {}) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  return page.evaluate(async (options) => {
    await Promise.all(document.getAnimations().map(({ finished }) => finished.catch(() => {})));
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false, ...options });
    const outside = [...document.querySelectorAll('.bar, dialog, .room-card')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > innerWidth;
    });
    return [
      ...violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...outside.map(({ className }) => `outside the window: ${className}`),
    ];
  }, options);
}

describeNeeding(['chromium'], 'the page as a whole', () => {
  const suite = new BrowserSuite();

  test.each([
    ['desktop', DESKTOP, ['dark', 'light']],
    ['phone', PHONE, ['light']],
  ])('an axe scan of the %s finds nothing serious', async (_name, device, [colorScheme, otherScheme]) => {
    const room = await createBusyRoom(suite.server.url);
    try {
      const screen = await suite.open(room.link, {
        ...device,
        colorScheme,
        hostKey: room.hostKey,
        newcomer: true,
      });
      const scan = async (landmark) => {
        await landmark.waitFor();
        expect(await faultsOf(screen.page)).toEqual([]);
        if (!otherScheme) return;
        // A theme changes only colours.
        await screen.page.emulateMedia({ colorScheme: otherScheme });
        expect(await faultsOf(screen.page, { runOnly: ['color-contrast', 'link-in-text-block'] })).toEqual(
          [],
        );
        await screen.page.emulateMedia({ colorScheme });
      };
      await room.startBallot();
      await screen.press('Control+a');
      await scan(screen.button('Yes'));
      const landmarks = {
        i: 'Time run',
        v: 'Autoscale',
        b: 'Beehive',
        c: 'Copying the pulsar',
        d: 'Format',
        u: 'Edits by',
        k: 'New snapshot',
      };
      for (const [key, text] of Object.entries({ ...landmarks, 'Shift+H': 'Lock drawing' })) {
        await screen.press(key);
        await scan(screen.page.locator('.panel').getByText(text).first());
      }
      for (const key of ['?', 'Shift+S']) {
        await screen.press(key);
        await scan(screen.page.getByRole('dialog'));
        await screen.button('Close').last().click();
      }
      await screen.press('Shift+H', 'Shift+B', 'Shift+W', 'Shift+P');
      await scan(screen.field('Text'));
      await screen.press('Escape');
      await screen.paste(GLIDER);
      await screen.button('Look ahead').click();
      await scan(screen.field('Generations to look ahead'));
      await screen.press('Shift+Q');
      await scan(screen.text('Census'));
      await screen.press('Escape', 'Escape');
      await screen.page.getByRole('slider').press('Home');
      await screen.page.getByRole('slider').press('Space');
      await scan(screen.button('Return to the present'));
      await screen.press('Shift+T');
      await scan(screen.button('Bring back'));
      await screen.page.goto(`${suite.server.url}/solo`);
      await screen.button('Make it a room').waitFor();
      await screen.drop('wall.rle', 'x = 2, y = 1, rule = LifeHistory\nAF!');
      await scan(screen.button('State 6: Wall'));
      await screen.press('i');
      await screen.button('Pick from a gallery').click();
      await scan(screen.text('Pick a rule'));
      await screen.page.goto(suite.server.url);
      await scan(screen.text('Glider works'));
      await screen.button('New room').click();
      await scan(screen.page.getByRole('dialog'));
    } finally {
      room.leave();
    }
  });

  test('the first load of a room, graph and mirror included, is at most 150 KB gzipped', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const bytes = await firstLoadBytes(suite.browser, room.link);
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThanOrEqual(150_000);
  });
});
