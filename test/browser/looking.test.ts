import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, life106, moved } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { COLOURS } from '../support/room-screen.ts';

const BLOCK = '2o$2o!';
const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
const openAreaOf = (screen) => screen.page.locator('.open-area').boundingBox();

async function offCentre(screen) {
  const [cells, openArea] = [await screen.extent(), await openAreaOf(screen)];
  if (!cells) return Number.POSITIVE_INFINITY;
  const [x, y] = middleOf(cells);
  return Math.hypot(x - openArea.x - openArea.width / 2, y - openArea.y - openArea.height / 2);
}

describeNeeding(['chromium'], 'looking', () => {
  const suite = new BrowserSuite();

  test('zoom goes from 32 pixels a cell to 2^30 cells a pixel, and no frame loses a lone cell', async () => {
    const room = await suite.room({ pattern: life106([[5, 7]]) });
    const screen = await suite.open(`${room.link}?mirror=0`, { place: { x: 5, y: 7, zoom: 32 } });
    await screen.press('l', ']');
    await expect.poll(() => screen.extent()).toMatchObject({ width: 32, height: 32, count: 32 * 32 });

    await screen.page.evaluate(() => {
      const context = document.querySelector('canvas').getContext('2d');
      const watch = () => {
        const { data } = context.getImageData(630, 350, 20, 20);
        window.blanks = (window.blanks ?? 0) + (data.includes(0xf1) ? 0 : 1);
        requestAnimationFrame(watch);
      };
      watch();
    });
    for (let level = -4; level <= 31; level++) {
      await screen.press('[');
      await screen.drawn();
    }
    await screen.scale('2^30:1').waitFor();
    expect(await screen.extent()).toMatchObject({ count: 1 });
    expect(await screen.extent(COLOURS.seam)).toMatchObject({ width: 6, height: 6, count: 20 });
    expect(await screen.page.evaluate('blanks')).toBe(0);

    await screen.press('w');
    await expect.poll(() => screen.extent(COLOURS.seam)).toMatchObject({ width: 514, height: 514 });
    await expect.poll(() => screen.extent()).toMatchObject({ count: 1 });
  });

  test('the wheel zooms at the pointer, and the right button drags without a menu', async () => {
    const room = await suite.room({ pattern: life106([[12, -6]]) });
    const screen = await suite.open(room.link, { place: { x: 0, y: 0, zoom: 8 } });
    await screen.press('h', 'l');
    const [x, y] = screen.pointOf([12, -6]);
    await screen.page.mouse.move(x, y);
    await screen.page.mouse.wheel(0, -120);
    await expect.poll(() => screen.extent()).toMatchObject({ left: x - 8, top: y - 8, width: 16 });

    await screen.press('p');
    await screen.page.evaluate(() =>
      addEventListener('contextmenu', (event) => (window.menu = !event.defaultPrevented)),
    );
    await screen.page.mouse.down({ button: 'right' });
    await screen.page.mouse.move(x - 200, y + 90);
    await screen.page.mouse.up({ button: 'right' });
    await expect.poll(() => screen.extent()).toMatchObject({ left: x - 208, top: y + 82 });
    expect(await screen.page.evaluate('menu')).toBe(false);
    expect(await room.cells()).toEqual([[12, -6]]);
  });

  test.each([1.25, 1.5, 2])('cells are crisp and equal at a pixel ratio of %d', async (deviceScaleFactor) => {
    const room = await suite.room({ pattern: 'obobobobo!' });
    const screen = await suite.open(room.link, { deviceScaleFactor, place: { x: 4, y: 0, zoom: 5 } });
    const side = Math.round(5 * deviceScaleFactor);
    await expect
      .poll(async () => (await screen.patches(COLOURS.cell, 1)).map(({ width, count }) => [width, count]))
      .toEqual(Array(5).fill([side, side * side]));
    expect(await screen.page.locator('canvas.universe').getAttribute('width')).toBe(
      `${1280 * deviceScaleFactor}`,
    );
    expect((await screen.extent(COLOURS.ground)).count).toBe(
      1280 * 720 * deviceScaleFactor ** 2 - 5 * side * side,
    );
  });

  test('the grid can be turned off', async () => {
    const screen = await suite.open((await suite.room({ pattern: BLOCK })).link, AT_ORIGIN);
    await expect.poll(() => screen.extent()).toMatchObject({ count: 4 * 15 * 15 });
    await screen.press('v');
    await screen.page.getByRole('switch', { name: 'Grid' }).click();
    await expect.poll(() => screen.extent()).toMatchObject({ count: 4 * 16 * 16 });
  });

  test('a small torus shows its seam and is drawn across it', async () => {
    const room = await suite.room({ size: [20, 12] });
    const screen = await suite.open(room.link, { place: { x: 10, y: 6, zoom: 16 } });
    expect(await screen.extent(COLOURS.seam)).toMatchObject({ width: 20 * 16 + 2, height: 12 * 16 + 2 });
    await screen.drag([18, 3], [21, 3]);
    const wrapped = [0, 1, 18, 19].map((x) => [x, 3]);
    await expect.poll(() => screen.cells([0, 0], [19, 11])).toEqual(wrapped);
    expect(await room.cells()).toEqual(wrapped);
  });

  test('two gliders flying apart give two marks, the camera stays, and a click flies there', async () => {
    const turned = GLIDER_CELLS.map(([x, y]) => [-5 - x, -5 - y]);
    const room = await suite.room({ pattern: life106([...GLIDER_CELLS, ...turned]), policy: 'anyone' });
    const screen = await suite.open(room.link, AT_ORIGIN);
    expect(await screen.patches(COLOURS.mark, 10)).toEqual([]);
    await (await suite.bot(room.link)).propose({ kind: 'step', generations: 4000 });
    await expect.poll(() => screen.patches(COLOURS.mark, 10)).toHaveLength(2);
    expect(await screen.extent()).toBeNull();

    const [above, below] = (await screen.patches(COLOURS.mark, 10)).map(middleOf);
    expect(Math.hypot(above[0] - (640 - 353), above[1] - 7)).toBeLessThan(10);
    expect(Math.hypot(below[0] - (640 + 353), below[1] - 713)).toBeLessThan(10);
    await screen.page.mouse.click(below[0], below[1]);
    await expect.poll(() => offCentre(screen)).toBeLessThan(48);
    await expect.poll(() => screen.patches(COLOURS.mark, 10)).toHaveLength(1);
    await screen.press('g');
    expect(Math.abs(Number(await screen.field('X').inputValue()) - 1001)).toBeLessThan(4);
    expect((await room.summary()).population).toBe(10);
  });

  test('a mark points the short way round', async () => {
    const room = await suite.room({ pattern: life106([[-(2 ** 31) + 500, 0]]) });
    const screen = await suite.open(room.link, { place: { x: 2 ** 31 - 500, y: 0, zoom: 16 } });
    await expect.poll(async () => (await screen.extent(COLOURS.mark))?.left).toBeGreaterThan(1260);
    await screen.press('n');
    await expect.poll(() => offCentre(screen)).toBeLessThan(2);
  });

  test('an empty room opens at the origin, and Origin returns there while running', async () => {
    const room = await suite.room();
    const screen = await suite.open(room.link);
    const { x, y } = await openAreaOf(screen);
    const atTopLeft = { left: x + 1, top: y + 1, width: 31, height: 31 };
    await screen.page.mouse.move(x + 8, y + 8);
    await screen.page.mouse.down();
    for (const [dx, dy] of [
      [24, 8],
      [24, 24],
      [8, 24],
    ])
      await screen.page.mouse.move(x + dx, y + dy);
    await screen.page.mouse.up();
    await expect
      .poll(() => room.cells())
      .toEqual([
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ]);
    await screen.press('h', 'Enter', 'ArrowRight', 'ArrowRight', 'ArrowDown');
    await expect.poll(() => screen.extent()).toBeNull();
    await screen.button('Origin').click();
    await expect.poll(() => screen.extent()).toMatchObject(atTopLeft);
  });

  test('the areal is fitted once or kept fitted, and by live cells it follows a ship across the seam', async () => {
    const edge = 2 ** 31 - 100;
    const room = await suite.room({ pattern: life106(moved(GLIDER_CELLS, edge, edge)), policy: 'anyone' });
    const screen = await suite.open(room.link);
    const bot = await suite.bot(room.link);
    await expect.poll(() => offCentre(screen)).toBeLessThan(2);
    await screen.press('i');
    await bot.propose({ kind: 'step', generations: 200 });
    await expect.poll(() => screen.figure('Area reached')).toBe(`53 × 53 at (${edge}, ${edge})`);
    await screen.press('a');
    await screen.scale('1:10').waitFor();
    await bot.propose({ kind: 'step', generations: 140 });
    await expect.poll(() => screen.extent()).toBeNull();

    await screen.press('t');
    await screen.scale('1:6').waitFor();
    await expect.poll(() => screen.extent()).toMatchObject({ width: 17, height: 17 });

    await screen.press('Shift+A');
    await bot.propose({ kind: 'speed', delayMs: 20, generationsPerStep: 1 });
    await expect.poll(() => offCentre(screen)).toBeLessThan(2);
    await bot.propose({ kind: 'run' });
    while (bot.generation < 440) expect(await screen.extent()).not.toBeNull();
    await bot.propose({ kind: 'pause' });
    expect((await room.summary()).bounds.x).toBeLessThan(0);
    await expect.poll(() => offCentre(screen)).toBeLessThan(2);
  });

  test('autoscale leaves room ahead of a ship that leaps a screen at every step', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const screen = await suite.open(`${room.link}?mirror=0`);
    const bot = await suite.bot(room.link);
    await screen.press('Shift+A', 't');
    await bot.propose({ kind: 'speed', delayMs: 100, generationsPerStep: 400 });
    await bot.propose({ kind: 'run' });
    await screen.button(/Scale \d+:1$/).waitFor();
    await expect.poll(() => screen.extent()).not.toBeNull();
    await bot.propose({ kind: 'pause' });
    await expect.poll(async () => (await screen.extent())?.width).toBeGreaterThan(40);
  });

  test('the info panel has the figures, the verdict, and the fields for speed and rule', async () => {
    const room = await suite.room({
      pattern: `#N Lone <b>ship</b>\nx = 3, y = 3\n${GLIDER}`,
      size: [20, 20],
    });
    const screen = await suite.open(room.link, { place: { x: 10, y: 10, zoom: 16 } });
    await screen.press('i');
    await screen.hover([3, 4]);
    const labels = ['Rule', 'Size', 'Scale', 'Pointer', 'Time run', 'Outcome'];
    await expect
      .poll(() => Promise.all(labels.map((label) => screen.figure(label))))
      .toEqual([
        "Conway's Life, B3/S23",
        '20 × 20',
        '16 pixels a cell',
        '(3, 4)',
        '0:00:00',
        'No repeat found',
      ]);
    await screen.text('Lone <b>ship</b>').waitFor();

    await screen.field('Delay in ms').fill('40');
    await screen.enter('Generations per step', 'many');
    await screen.text('Generations per step must be a whole number from 1.').waitFor();
    await screen.enter('Generations per step', 8);
    await expect.poll(() => screen.figure('Generations a second')).toBe('0 of 200');
    await screen.press('Enter');
    await expect.poll(() => screen.figure('Outcome')).toBe('Period 80 since generation 0');
    await screen.page.getByRole('status').getByText('Period 80 since generation 0').waitFor();
    await expect.poll(() => screen.figure('Generations a second')).toMatch(/^[1-9]\d* of 200$/);
    await expect.poll(() => screen.figure('Time run')).not.toBe('0:00:00');
    await screen.press('+');
    await expect.poll(() => screen.figure('Speed')).toBe('250');

    await screen.enter('Rule', 'B0/S8/C3');
    await screen.page.getByRole('alert').getByText(/B0/).waitFor();
    await screen.enter('Rule', 'highlife');
    await expect.poll(async () => (await room.summary()).rule).toBe('B36/S23');
  });

  test('the timeline graphs the population, marks edits, and proposes a rewind', async () => {
    const room = await suite.room({ pattern: 'b2o$2o$bo!' });
    const bot = await suite.bot(room.link);
    await bot.propose({ kind: 'step', generations: 250 });
    await bot.draw(moved(GLIDER_CELLS, 900, 900));
    await bot.propose({ kind: 'step', generations: 750 });
    bot.leave();
    const screen = await suite.open(room.link);
    const chart = screen.page.locator('.chart canvas');
    const inkedShares = (y) =>
      chart.evaluate((canvas, share) => {
        const { data } = canvas
          .getContext('2d')
          .getImageData(0, (canvas.height - 1) * share, canvas.width, 1);
        return [...Array(canvas.width).keys()]
          .filter((x) => data[4 * x + 3] > 0)
          .map((x) => x / canvas.width);
      }, y);
    // The chronicle's dot for the load lies at the left edge.
    await expect.poll(async () => (await inkedShares(1)).find((share) => share > 0.05)).toBeCloseTo(0.25, 2);
    expect((await inkedShares(0.7)).length).toBeGreaterThan(200);

    const { x, y, width } = await chart.boundingBox();
    await screen.page.mouse.move(x + width / 4 + 2, y + 10);
    await screen.text('Rewind to 250, where someone edited').waitFor();
    await screen.page.mouse.click(x + width / 4 + 2, y + 10);
    await expect.poll(() => screen.figure('Generation')).toBe('250');
    await screen.press('Tab');
    await screen.page.getByRole('slider').focus();
    await screen.press('Home', 'PageUp', 'Shift+ArrowRight', 'Enter');
    await expect.poll(async () => (await room.summary()).generation).toBe(101);
  });

  test('the go-to box moves the camera, and a shared link carries the place', async () => {
    const room = await suite.room({ pattern: life106([[0, 0], ...moved(GLIDER_CELLS, -1_000_000, 4096)]) });
    const screen = await suite.open(room.link, { place: { x: 0, y: 0, zoom: 8 } });
    await screen.press('g');
    await screen.field('X').fill('-1,000,000');
    await screen.enter('Y', '2^12');
    await expect.poll(() => screen.extent()).toMatchObject({ left: 637, top: 357, width: 23 });

    await screen.button('Share').click();
    await screen.page.getByRole('switch', { name: 'Open at my position and zoom' }).click();
    const link = await screen.field('Player link').inputValue();
    expect(link).toBe(`${room.link}#x=-1000000&y=4096&zoom=8`);
    const friend = await suite.open(link);
    await expect.poll(() => friend.extent()).toEqual(await screen.extent());
  });
});
