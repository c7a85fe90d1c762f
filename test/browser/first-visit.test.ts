import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const PHONE = { hasTouch: true, isMobile: true };
const UPRIGHT = { ...PHONE, viewport: { width: 360, height: 740 } };

/** How many controls show, and the share of the screen that no bar or card covers. */
function crowding({ page }) {
  return page.evaluate(() => {
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((each) =>
        each.checkVisibility({ visibilityProperty: true }),
      );
    const bars = shown('.bar').map((bar) => bar.getBoundingClientRect());
    let free = 0;
    for (let y = 0; y < innerHeight; y++)
      for (let x = 0; x < innerWidth; x++)
        free += Number(!bars.some((bar) => x >= bar.left && x < bar.right && y >= bar.top && y < bar.bottom));
    return {
      controls: shown('a, button, input, select, textarea, [role=slider]').length,
      board: free / innerWidth / innerHeight,
    };
  });
}

describeNeeding(['chromium'], 'a first visit', () => {
  const suite = new BrowserSuite({ demo: true });

  test.each([
    ['desktop', { viewport: { width: 1440, height: 900 } }, 26],
    ['phone', UPRIGHT, 14],
  ])('to the demo has few controls on a %s, and More is remembered', async (name, device, most) => {
    const { rooms } = await (await fetch(`${suite.server.url}/api/rooms`)).json();
    const screen = await suite.open(suite.server.url + rooms[0].link, { ...device, newcomer: true });
    await screen.page.locator('[role=slider]').waitFor({ state: 'attached' });
    // The room's brief comes first, and then the welcome.
    for (const close of ['Put this away', 'Put the card away']) {
      await screen.button(close).waitFor();
      const { controls, board } = await crowding(screen);
      expect(controls).toBeLessThanOrEqual(most);
      expect(board).toBeGreaterThanOrEqual(0.65);
      await screen.button(close).click();
    }
    await screen.button(name === 'phone' ? 'Menu' : 'View').click();
    await screen.button('Origin').waitFor();
    await screen.button('More controls').click();
    await screen.page.reload();
    await screen.button('Rectangle').waitFor();
  });

  test('a ballot, a notice and the sandbox leave most of a phone to the board', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const [screen, bot] = [await suite.open(room.link, UPRIGHT), await suite.bot(room.link)];
    await screen.press('Shift+T');
    await screen.button('Bring back').waitFor();
    await screen.press('Backspace');
    bot.propose({ kind: 'step', generations: 120 }).catch(() => {});
    await screen.button('Yes').waitFor();
    for (const viewport of [UPRIGHT.viewport, { width: 740, height: 360 }]) {
      await screen.page.setViewportSize(viewport);
      await screen.press('Backspace');
      await screen.text('This is the earliest generation.').waitFor();
      expect((await crowding(screen)).board).toBeGreaterThan(0.5);
    }
  });

  test('a name can be typed right after Get started, and the board then takes the keys back', async () => {
    const room = await suite.room({ policy: 'anyone' });
    const screen = await suite.open(room.link, { newcomer: true });
    await screen.button('Get started').click();
    const name = screen.field('What should the others call you?');
    await name.waitFor();
    await screen.page.keyboard.type('Ann');
    expect(await name.inputValue()).toBe('Ann');
    await screen.page.mouse.click(600, 300);
    await screen.press('Space');
    await expect.poll(room.summary).toMatchObject({ generation: 1 });
  });

  test('Tab enters a panel that a key has opened', async () => {
    const screen = await suite.open((await suite.room()).link, { newcomer: true });
    await screen.press('b');
    const search = screen.field('Search patterns');
    await search.waitFor();
    await screen.press('Tab');
    await screen.page.keyboard.type('glider');
    expect(await search.inputValue()).toBe('glider');
  });

  test('on a phone, the menu gives way to what its search has found', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link, { ...UPRIGHT, newcomer: true });
    await screen.button('Menu').tap();
    await screen.button('Search').tap();
    await screen.page.getByRole('combobox').fill('try it');
    await screen.page.getByRole('option', { name: 'Try it' }).tap();
    await screen.button('Bring back').waitFor();
    expect(await screen.page.getByRole('complementary').count()).toBe(0);
  });

  test('by keys alone, the search places a pattern, steps, changes the rule and shares', async () => {
    const room = await suite.room();
    const screen = await suite.open(room.link, { newcomer: true });
    const ask = async (words, label) => {
      await screen.press('Control+k');
      await screen.page.getByRole('combobox').pressSequentially(words);
      await screen.page.getByRole('option', { name: label, selected: true }).waitFor();
      await screen.press('Enter');
    };
    await ask('r-pentomino', 'R-pentomino');
    await screen.button('Place').waitFor();
    await screen.press('Enter');
    await expect.poll(room.summary).toMatchObject({ population: 5 });
    await ask('next generation', 'Step');
    await expect.poll(room.summary).toMatchObject({ generation: 1, population: 6, running: false });
    await ask('highlife', 'HighLife');
    await expect.poll(room.summary).toMatchObject({ rule: 'B36/S23' });
    await ask('invite', 'Share');
    await screen.field('Player link').waitFor();
  });
});
