import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { referencePath } from '../support/needs.ts';

describeNeeding(['chromium', '../shared'], 'Gemini in a browser', () => {
  const suite = new BrowserSuite();

  test('it is dropped, seen whole and cell by cell, run, and drawn beside', async () => {
    const populations = JSON.parse(readFileSync(referencePath('patterns', 'populations.json'), 'utf8'));
    const room = await suite.room();
    const screen = await suite.open(room.link);
    await screen.drop('gemini.rle.gz', readFileSync(referencePath('patterns', 'gemini.rle.gz')));
    // 4,217,807 x 4,220,191 cells at 8,192 a pixel.
    const whole = { width: expect.closeTo(515, -0.7), height: expect.closeTo(516, -0.7) };
    await expect.poll(() => screen.extent()).toMatchObject(whole);
    const { population, bounds } = await room.summary();
    expect(population).toBe(populations['gemini.rle.gz']['0']);

    const reader = await suite.bot(room.link, { spectate: true });
    for (const y of [bounds.y, bounds.y + bounds.height - 1]) {
      let x = 0;
      (await reader.read({ ...bounds, y, height: 1 })).forEachCell((each) => (x = each | 0));
      await reader.view({ x: x - 30, y: y - 20, width: 61, height: 41 });
      await screen.goTo({ x, y, zoom: 8 });
      const around = [...Array(61 * 41).keys()].map((at) => [
        x - 30 + (at % 61),
        y - 20 + Math.floor(at / 61),
      ]);
      const alive = around.filter((cell) => reader.get(...cell));
      expect(alive).toContainEqual([x, y]);
      await expect.poll(() => screen.cells([x - 30, y - 20], [x + 30, y + 20])).toEqual(alive);
    }

    await screen.press('w');
    await screen.scale('2^23:1').waitFor();
    await expect.poll(async () => (await screen.extent())?.count).toBeLessThan(5);
    await screen.press('Enter');
    await expect.poll(async () => Number(await screen.figure('Generation'))).toBeGreaterThan(1);

    await screen.goTo({ x: -50_000, y: 0, zoom: 16 });
    const block = [
      [-50_000, 0],
      [-49_999, 0],
      [-50_000, 1],
      [-49_999, 1],
    ];
    await screen.press('r');
    await screen.drag(block[0], block[3]);
    await expect.poll(() => screen.cells([-50_005, -5], [-49_995, 5])).toEqual(block);
    expect(await room.summary()).toMatchObject({ running: true, bounds: { x: -50_000 } });
  });
});
