import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { createBusyRoom } from '../support/busy-room.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { firstLoadBytes } from '../support/first-load.ts';
import { faultsInBothThemes, faultsOf } from '../support/page-faults.ts';

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

describeNeeding(['chromium'], 'the page as a whole', () => {
  const suite = new BrowserSuite();

  test.each([
    ['desktop', DESKTOP, 'dark', faultsInBothThemes],
    ['phone', PHONE, 'light', faultsOf],
  ])('an axe scan of the %s finds nothing', async (_name, device, colorScheme, scanner) => {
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
        expect.soft(await scanner(screen.page)).toEqual([]);
      };
      await screen.button('Get started').click();
      await scan(screen.text('At each step'));
      // The name field has the keys until it is left.
      await screen.press('Escape');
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
      for (const key of ['?', 'Shift+S', 'Control+k']) {
        await screen.press(key);
        await scan(screen.page.getByRole('dialog'));
        await screen.button('Close').last().click();
      }
      await screen.button('More controls').click();
      await screen.button('Chronicle').click();
      await scan(screen.page.getByRole('complementary', { name: 'Chronicle' }));
      await screen.button('Chronicle').click();
      await screen.press('Shift+B', 'Shift+W', 'Shift+P');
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
