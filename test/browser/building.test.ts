import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { EATER, eaterAt, GOSPER_GUN } from '../support/gun-and-eater.ts';
import { lifeLike, PlainLife, sortCells } from '../support/plain-life.ts';

const [FORECAST, BIRTH, DEATH] = ['#f6b73c', '#3ddc84', '#e5484d'];
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

function evolved(cells, generations) {
  const life = new PlainLife(2 ** 32, 2 ** 32, lifeLike('B3/S23'));
  for (const [x, y] of cells) life.set(x, y, true);
  life.step(generations);
  return life.cells();
}

describeNeeding(['chromium'], 'help for builders and newcomers', () => {
  const suite = new BrowserSuite();

  test("an eater is put in a gun's stream with the look ahead, while another sees it in hand", async () => {
    const room = await suite.room({ pattern: GOSPER_GUN, policy: 'anyone' });
    const gun = await room.cells();
    const place = { x: 24, y: 20, zoom: 10 };
    const area = [
      [-2, -2],
      [60, 50],
    ];
    const inArea = (cells) => cells.filter(([x, y]) => x >= -2 && y >= -2 && x <= 60 && y <= 50);
    const [ann, bob] = await Promise.all(
      ['Ann', 'Bob'].map((name) => suite.open(room.link, { name, place })),
    );
    await ann.press('q');
    await ann.text('Gun, period 30').waitFor();

    await ann.paste(EATER);
    await ann.button('Look ahead').click();
    await ann.enter('Generations to look ahead', 180);
    await ann.hover([42, 22]);
    // It is nudged until the ghost shows gun and eater as they are, and no more than the gliders between them.
    let [x, isClean] = [41, false];
    while (!isClean && x > 30) {
      if (--x < 40) await ann.press('ArrowLeft');
      const start = [...gun, ...eaterAt(x, 20)];
      await ann.text(`at (${x}, 20)`).waitFor();
      await expect.poll(() => ann.cells(...area, FORECAST)).toEqual(inArea(evolved(start, 180)));
      const ghost = (await ann.cells(...area, FORECAST)).map(String);
      isClean = ghost.length < 60 && start.every((cell) => ghost.includes(String(cell)));
    }
    expect(x).toBeLessThan(40);
    const colour = await ann.ownColour();
    await expect.poll(() => bob.cells([x, 20], [x + 3, 23], colour)).toEqual(eaterAt(x, 20));
    expect(await room.cells()).toEqual(gun);

    await ann.button('Place').click();
    await expect.poll(() => room.cells()).toEqual(sortCells([...gun, ...eaterAt(x, 20)]));
    await ann.button('Go to a generation…').click();
    await ann.field('Earlier or later').fill('3,000');
    await ann.press('Enter');
    await expect.poll(async () => (await room.summary()).generation).toBe(3000);
    expect(await room.cells()).toEqual(evolved([...gun, ...eaterAt(x, 20)], 180));
  });

  test('labels, places and patterns are passed on, and labels outlast a restart', async () => {
    suite.expectErrors(/WebSocket|ERR_CONNECTION/);
    const room = await suite.room({ pattern: '2o3b2o$2o3b2o!' });
    const ann = await suite.open(room.link, { name: 'Ann', ...AT_ORIGIN });
    const bot = await suite.bot(room.link, { name: 'Bea' });
    await ann.press('s');
    await ann.drag([-1, -1], [7, 2]);
    await ann.button('More').click();
    await ann.button('Add a label…').click();
    await ann.field('Text').fill('Two <b>blocks</b>');
    await ann.press('Enter');
    await expect.poll(() => bot.labels).toMatchObject([{ text: 'Two <b>blocks</b>', x: -1, width: 9 }]);
    await ann.page.getByRole('dialog').waitFor({ state: 'hidden' });
    await ann.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await ann.press('Shift+C');
    await ann.text('Copied it for a forum').waitFor();
    expect(await ann.page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^\[code\]\n#C .*LABEL -1 -1 8 "Two <b>blocks<\/b>" \]\]\nx = 7.*\n2o3b2o\$2o3b2o!\n\[\/code\]\n$/,
    );
    await ann.press('Shift+Q');
    await expect
      .poll(() => ann.page.locator('.census li').allInnerTexts())
      .toEqual([expect.stringMatching(/^Block\s+xs4_33\s+2$/)]);
    await ann.press('Escape', 'Escape');
    await ann.button('More').waitFor({ state: 'hidden' });
    await ann.press('c');

    await bot.say(`Put ${GLIDER} at (500, -40)`);
    await ann.button('(500, -40)').click();
    await ann.text('1 × 1').waitFor();
    await ann.button(/^Pick up/).click();
    await ann.text('From the chat').waitFor();
    await ann.goTo({ x: 500, y: -40, zoom: 16 });
    await ann.drag([491, -39]);
    await expect.poll(async () => (await room.cells()).slice(0, 5)).toEqual(moved(GLIDER_CELLS, 490, -40));

    await suite.restartServer();
    await ann.page.reload();
    await ann.button('View').click();
    await ann.button(/^Two <b>blocks/).click();
    await expect.poll(async () => (await ann.extent())?.width).toBeGreaterThan(100);
  });

  test('a newcomer draws past the card, gives a name, and is shown births and deaths', async () => {
    const room = await suite.room({ pattern: 'bo$3o$bo!', policy: 'host' });
    const host = await suite.bot(room.link, { name: 'Teacher', colour: 0, hostKey: room.hostKey });
    const pupil = await suite.open(room.link, { ...AT_ORIGIN, newcomer: true });
    await pupil.button('Get started').click();
    await pupil.text('An empty cell with exactly 3 live neighbours is born.').waitFor();
    await pupil.text('Only the host, Teacher, can run it.').waitFor();
    const { x, y } = await pupil.text('At each step').boundingBox();
    await pupil.page.mouse.click(x + 30, y + 20);
    await expect.poll(() => host.population).toBe(6);

    await pupil.button('Show births and deaths').click();
    await expect.poll(() => pupil.cells([-2, -2], [4, 4], BIRTH)).toEqual(pictured('o.o//o.o'));
    expect(await pupil.cells([-2, -2], [4, 4], DEATH)).toEqual([[1, 1]]);
    await pupil.field('What should the others call you?').fill('Pip');
    await pupil.button('Done').click();
    await expect.poll(() => host.presence.players.map(({ name }) => name)).toEqual(['Teacher', 'Pip']);
    // The host may hear of the name before the pupil's browser has stored it and closed the card.
    await pupil.button('Done').waitFor({ state: 'detached' });
    await pupil.page.reload();
    await pupil.button('More controls').click();
    await pupil.button('Pip (you)').waitFor();
    expect(await pupil.page.getByRole('region', { name: /^(Welcome|How it works)$/ }).count()).toBe(0);

    host.point({ cursor: { x: -12, y: 6 } });
    const tagWidth = async () => (await pupil.extent('#56b4e9'))?.width ?? 0;
    await expect.poll(tagWidth).toBeGreaterThan(40);
    await expect.poll(tagWidth, { timeout: 10_000 }).toBeLessThan(16);
  });

  test('on a phone a wide pattern opens close, on some of its cells', async () => {
    const room = await suite.room({ pattern: '2o3000b2o$2o3000b2o!' });
    const phone = await suite.open(room.link, { ...PHONE, name: 'Ann' });
    await expect.poll(() => phone.extent()).toMatchObject({ width: 10, height: 10 });
  });
});
