import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { sortCells } from '../support/plain-life.ts';

async function expectCells(room, screen, cells) {
  await expect.poll(() => room.cells()).toEqual(sortCells(cells));
  // A selection tints the cells under it.
  if ((await screen.button('Deselect').count()) > 0) return;
  await expect.poll(() => screen.cells([-25, -12], [25, 12])).toEqual(sortCells(cells));
}

describeNeeding(['chromium'], 'making', () => {
  const suite = new BrowserSuite();
  const start = async (body = {}, options = {}) => {
    const room = await suite.room(body);
    const screen = await suite.open(room.link, { ...AT_ORIGIN, ...options });
    await expect
      .poll(async () => (await screen.cells([-25, -12], [25, 12])).length)
      .toBe((await room.cells()).length);
    return { room, screen, has: (cells) => expectCells(room, screen, cells) };
  };

  test('the pencil leaves no gaps, shows at once, never flickers, and erases from a live cell', async () => {
    const { screen, has } = await start();
    const stroke = [...pictured('o/.o/..o/...o/....ooooo', -4, -4)];
    await screen.hold([-4, -4], [0, 0], [4, 0]);
    await screen.drawn();
    expect(await screen.cells([-6, -6], [6, 6], await screen.ownColour())).toEqual(stroke);

    await screen.page.evaluate(
      ([x, y]) => {
        const context = document.querySelector('canvas').getContext('2d');
        window.reds = new Set();
        const watch = () => {
          window.reds.add(context.getImageData(x, y, 1, 1).data[0]);
          requestAnimationFrame(watch);
        };
        watch();
      },
      screen.pointOf([-2, -2]),
    );
    await screen.page.mouse.up();
    await has(stroke);
    await screen.drawn();
    expect(await screen.page.evaluate('reds.size')).toBe(2);

    await screen.drag([2, 0], [8, 0]);
    await has(stroke.slice(0, -3));
  });

  test("the tools' buttons, the density field, the offer to zoom in and the list of keys are wired", async () => {
    const { room, screen, has } = await start();
    await screen.button('Rectangle').click();
    await screen.drag([3, 2], [0, 0]);
    await screen.button('Line').click();
    await screen.page.keyboard.down('Shift');
    await screen.drag([-9, 5], [-4, 6]);
    await screen.page.keyboard.up('Shift');
    await screen.button('Eraser').click();
    await screen.drag([1, -3], [1, 1]);
    const line = pictured('oooooo', -9, 5);
    await has([...pictured('o.oo/o..o/oooo'), ...line]);

    await screen.button('Select').click();
    await screen.drag([0, 0], [3, 2]);
    await screen.button('Flip top to bottom').click();
    await has([...pictured('oooo/o..o/o.oo'), ...line]);
    await screen.enter('Density of a random fill, in percent', 100);
    await screen.button('Random fill').click();
    await has([...pictured('oooo/oooo/oooo'), ...line]);

    await screen.press('Escape', 'p');
    await screen.goTo({ x: 0, y: 0, zoom: 1 / 1024 });
    await screen.drag([102_400, 0], [102_400, 0]);
    await screen.button('Zoom in here').click();
    await screen.scale('1:8').waitFor();
    await screen.page.mouse.click(640, 360);
    await expect.poll(async () => (await room.cells()).length).toBe(19);
    const [x, y] = (await room.cells()).find(([x]) => x > 3);
    expect(Math.hypot(x - 102_400, y)).toBeLessThan(2048);
    await screen.press('?');
    await screen.page.getByRole('dialog', { name: 'Keys' }).getByText('Rotate clockwise').waitFor();
  });

  test('cut, copy and paste go through the system clipboard as RLE', async () => {
    const { room, screen, has } = await start(
      { pattern: GLIDER },
      { permissions: ['clipboard-read', 'clipboard-write'] },
    );
    const clipboard = () => screen.page.evaluate(() => navigator.clipboard.readText());
    await screen.press('Control+a', 'Control+c');
    await expect.poll(clipboard).toBe(`x = 3, y = 3, rule = B3/S23\n${GLIDER}\n`);

    await screen.press('Escape');
    await screen.hover([10, 1]);
    await screen.press('Control+v');
    const colour = await screen.ownColour();
    await expect.poll(() => screen.cells([5, -5], [15, 5], colour)).toEqual(moved(GLIDER_CELLS, 9, 0));
    await screen.hover([-10, 1]);
    await screen.press('y');
    const flipped = pictured('ooo/..o/.o.', -11, 0);
    await expect.poll(() => screen.cells([-15, -5], [15, 5], colour)).toEqual(flipped);
    expect(await room.cells()).toEqual(GLIDER_CELLS);
    await screen.drag([-10, 1]);
    await has([...GLIDER_CELLS, ...flipped]);

    await screen.press('s');
    await screen.drag([-12, -1], [-8, 3]);
    await screen.press('Control+x', 'Escape');
    await has(GLIDER_CELLS);
    expect(await clipboard()).toContain('3o$2bo$bo!');
  });

  test('Space steps after a click on a button, and presses a button that Tab has reached', async () => {
    const { room, screen } = await start({ pattern: GLIDER });
    await screen.button('Zoom out').click();
    await screen.press('Space');
    await expect.poll(() => screen.figure('Generation')).toBe('1');
    await screen.scale('1:8').waitFor();

    await screen.scale('1:8').focus();
    await screen.press('Tab', 'Space');
    await screen.scale('1:16').waitFor();
    await screen.press('Enter');
    await screen.scale('1:32').waitFor();
    expect(await room.summary()).toMatchObject({ generation: 1, running: false });
  });

  test('one finger draws, and two pan and pinch', async () => {
    const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
    const room = await suite.room();
    const screen = await suite.open(room.link, { ...AT_ORIGIN, ...phone });
    const session = await screen.page.context().newCDPSession(screen.page);
    const gesture = async (...steps) => {
      for (const [index, fingers] of [...steps, []].entries()) {
        const type = index === 0 ? 'touchStart' : index < steps.length ? 'touchMove' : 'touchEnd';
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
        await screen.drawn();
      }
    };
    await gesture([screen.pointOf([-2, 0])], [screen.pointOf([2, 0])]);
    await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(pictured('ooooo', -2, 0));
    const before = await screen.extent();

    const fingers = (reach, y) => [
      [195 - reach, y],
      [195 + reach, y],
    ];
    await gesture(fingers(100, 300), fingers(100, 330), fingers(100, 360));
    expect(await screen.extent()).toMatchObject({
      width: before.width,
      top: expect.closeTo(before.top + 60, -1),
    });
    await gesture(fingers(100, 450), fingers(75, 450), fingers(50, 450));
    expect(await screen.extent()).toMatchObject({ width: 5 * 8 - 1 });
    expect(await room.cells()).toEqual(pictured('ooooo', -2, 0));
  });

  test('a trackpad scrolls and pinches', async () => {
    const { screen } = await start({ pattern: GLIDER });
    await screen.press('h');
    const before = await screen.extent();
    await screen.hover([0, 0]);
    await screen.page.mouse.wheel(12, 30);
    await expect.poll(() => screen.extent()).toMatchObject({ left: before.left - 12, top: before.top - 30 });
    await screen.page.keyboard.down('Control');
    for (let notch = 0; notch < 6; notch++) await screen.page.mouse.wheel(0, 10);
    await screen.scale('1:8').waitFor();
  });
});
