import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { COLOURS } from '../support/room-screen.ts';

const [OLD, NEWBORN, TRAIL, ENVELOPE, SPARSE, CROWDED] = [
  '#5b8def',
  '#fff3a3',
  '#3f6fd0',
  '#21396b',
  '#4a66a8',
  '#fff3c4',
];

describeNeeding(['chromium'], 'ways to look', () => {
  const suite = new BrowserSuite();

  test('each shows in the pixels of one viewer alone, and one key hides the controls', async () => {
    const room = await suite.room({ pattern: '$3o17$2o$2o!', policy: 'anyone' });
    const ann = await suite.open(room.link, { name: 'Ann', ...AT_ORIGIN });
    const bob = await suite.open(room.link, { name: 'Bob', ...AT_ORIGIN });
    const [[x, y]] = await room.cells();
    const blinker = (screen) =>
      screen.coloursAt(
        [
          [x, y],
          [x + 1, y],
          [x + 1, y - 1],
        ].map((cell) => screen.pointOf(cell)),
      );
    const lookAndStep = async (legend, ...steps) => {
      await ann.press('Shift+W');
      await ann.text(legend).waitFor();
      await ann.drawn();
      await ann.press(...steps);
    };
    const { ground, cell } = COLOURS;
    await lookAndStep('newborn', ' ');
    await expect.poll(() => blinker(ann)).toEqual([ground, OLD, NEWBORN]);
    await expect.poll(() => blinker(bob)).toEqual([ground, cell, cell]);
    await lookAndStep('just died', ' ');
    await expect.poll(() => blinker(ann)).toEqual([cell, cell, TRAIL]);
    await lookAndStep('Touched since generation 2');
    const bot = await suite.bot(room.link);
    await bot.propose({ kind: 'step', generations: 100 });
    await expect.poll(() => blinker(ann)).toEqual([cell, cell, ENVELOPE]);
    await lookAndStep('Density shows when zoomed out');
    await ann.goTo({ x: 0, y: 0, zoom: 1 / 16 });
    await expect.poll(async () => (await ann.extent(CROWDED))?.count).toBe(1);
    await bot.draw([[-200, -50]]);
    await expect.poll(async () => (await ann.extent(SPARSE))?.count).toBe(1);

    await ann.press('z');
    await ann.button('Dismiss').click();
    expect(await ann.page.locator('.bar:visible').count()).toBe(0);
    await ann.press('Escape');
    await ann.button('Share').waitFor();
  });
});
