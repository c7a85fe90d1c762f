import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  AT_ORIGIN,
  BrowserSuite,
  cellsOfLife106,
  GLIDER,
  GLIDER_CELLS,
  life106,
  moved,
} from '../support/browser-suite.ts';
import { scratchFolder } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { COLOURS } from '../support/room-screen.ts';

/** A name that is not "localhost", so that Chromium treats the page as it would on a LAN. */
const LAN_HOST = 'colife.test';

describeNeeding(['chromium'], 'patterns in and out', () => {
  const folder = scratchFolder();
  beforeAll(() => writeFileSync(join(folder, 'short-row.rle'), 'x = 5, y = 1\n5o!\n'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const suite = new BrowserSuite({
    serverFlags: ['--patterns', folder],
    browserFlags: [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`, '--no-proxy-server'],
  });

  test('the panel is searched, and a classic or a file of the folder is stamped', async () => {
    const room = await suite.room();
    const screen = await suite.open(room.link, AT_ORIGIN);
    await screen.button('Patterns').click();
    const items = screen.page.locator('.panel .item');
    await expect.poll(() => items.locator('svg.thumbnail').count()).toBeGreaterThanOrEqual(40);
    await screen.field('Search patterns').fill('glider');
    await expect.poll(() => items.first().innerText()).toMatch(/^Glider/);
    await screen.field('Search patterns').fill('still block');
    await items.filter({ hasText: /^Block/ }).click();
    await screen.button('Place').waitFor();
    await screen.page.keyboard.down('Shift');
    await screen.drag([-9, 1]);
    await screen.page.keyboard.up('Shift');
    await screen.drag([-5, 1]);
    const blocks = [0, 1].flatMap((y) => [-10, -9, -6, -5].map((x) => [x, y]));
    await expect.poll(() => screen.cells([-12, -5], [5, 5])).toEqual(blocks);

    await screen.field('Search patterns').fill('short-row');
    await expect.poll(() => items.count()).toBe(1);
    await items.locator('svg.thumbnail').waitFor();
    await items.click();
    await screen.button('Place').waitFor();
    await screen.drag([0, 4]);
    await expect.poll(() => room.cells()).toEqual([...blocks, ...[-2, -1, 0, 1, 2].map((x) => [x, 4])]);
    await screen.field('Search patterns').fill('zebra');
    await screen.text('No pattern matches “zebra”.').waitFor();
  });

  test('a loaded file is shown to who loaded it, and moves nobody else', async () => {
    const room = await suite.room({ policy: 'anyone' });
    const [ann, bob] = await Promise.all([
      suite.open(room.link, AT_ORIGIN),
      suite.open(room.link, AT_ORIGIN),
    ]);
    const far = moved(GLIDER_CELLS, 70_000, 500);
    await ann.press('d');
    const chooser = ann.page.waitForEvent('filechooser');
    await ann.button('Load a file').click();
    await (await chooser).setFiles({
      name: 'far.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from(life106(far)),
    });
    await expect.poll(async () => (await ann.patches(COLOURS.cell, 1)).length).toBe(5);
    expect(await room.cells()).toEqual(far);
    await expect.poll(() => bob.figure('Population')).toBe('5');
    expect(await bob.extent()).toBeNull();

    await ann.drop('glider.rle', GLIDER);
    await expect.poll(() => bob.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);

    await ann.drop('post.txt', `[code]${GLIDER}[/code] or\n[code]#N Row\nx = 3, y = 1\n3o![/code]`);
    await ann.button(/^Row/).click();
    await expect.poll(() => bob.figure('Population')).toBe('3');
  });

  test('an upload shows its progress, and a refused file its reason', async () => {
    suite.expectErrors(/status of 4\d\d/);
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link, AT_ORIGIN);
    const held = new Promise((resolve) => screen.page.route(/\/uploads\b/, resolve, { times: 1 }));
    await screen.drop('wires.rle', 'x = 3, y = 1, rule = JvN29\n3C!');
    await screen.text(/wires\.rle/).waitFor();
    await screen.page.getByRole('progressbar').waitFor();
    await (await held).continue();
    await screen.page.locator('.toast.problem').getByText(/JvN29/).waitFor();
    expect(await screen.page.getByRole('progressbar').count()).toBe(0);
    expect(await room.cells()).toEqual(GLIDER_CELLS);
  });

  test('a paste that is no pattern, is for another rule, or is too large for an edit says so', async () => {
    const room = await suite.room();
    const screen = await suite.open(room.link, AT_ORIGIN);
    await screen.paste('Dear diary, nothing happened.');
    await screen.page
      .locator('.toast.problem')
      .getByText(/pattern/)
      .waitFor();

    await screen.paste(`x = 3, y = 3, rule = B36/S23\n${GLIDER}`);
    await screen.text('This pattern is for B36/S23, and the room runs B3/S23.').waitFor();
    await screen.button('Load it instead').click();
    await expect.poll(() => room.summary()).toMatchObject({ rule: 'B36/S23', population: 5 });
    expect(await screen.button('Place').count()).toBe(0);

    await screen.paste(`${'600o$'.repeat(600)}!`);
    await screen.text(/too large to paste/).waitFor();
    await screen.button('Load it instead').click();
    await expect.poll(() => screen.figure('Population')).toBe('360,000');
  });

  test('the universe or the selection is saved in every format', async () => {
    const room = await suite.room({ name: 'Ships', pattern: life106([...GLIDER_CELLS, [20, 9]]) });
    const screen = await suite.open(room.link, AT_ORIGIN);
    const saved = async (act) => {
      const [download] = await Promise.all([screen.page.waitForEvent('download'), act()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    };
    const savedAs = async (label) => {
      await screen.page.getByLabel('Format').selectOption({ label });
      return (await saved(() => screen.button('Save').click())).bytes;
    };
    const { name, bytes } = await saved(() => screen.press('Control+s'));
    expect(name).toBe('Ships.rle');
    expect(String(bytes)).toContain('x = 21, y = 10, rule = B3/S23\nbo$2bo$3o7$20bo!');

    await screen.press('d');
    expect(cellsOfLife106(String(await savedAs('Life 1.06')))).toEqual([...GLIDER_CELLS, [20, 9]]);
    expect(String(await savedAs('Macrocell'))).toMatch(/^\[M2\]/);
    const wide = decode(await savedAs('PNG picture'));
    expect(wide.width).toBeGreaterThan(wide.height);

    await screen.press('s');
    await screen.drag([-1, -1], [3, 3]);
    expect(String(await savedAs('Plaintext'))).toMatch(/\n\.O\.\n\.\.O\nOOO\n$/);
  });

  test('over plain http, a person can join, copy and paste', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link.replace('127.0.0.1', LAN_HOST), AT_ORIGIN);
    expect(await screen.page.evaluate('[isSecureContext, typeof navigator.clipboard]')).toEqual([
      false,
      'undefined',
    ]);
    await screen.press('Control+a', 'Control+c');
    await screen.text('Copied the selection as RLE.').waitFor();
    await screen.hover([10, 1]);
    await screen.press('Control+v');
    await screen.button('Place').waitFor();
    await screen.press('Enter');
    await expect
      .poll(async () => (await room.summary()).bounds)
      .toEqual({ x: 0, y: 0, width: 12, height: 3 });

    await screen.button('Share').click();
    await screen.button('Copy the player link').click();
    await screen.text('Copied').waitFor();
    await screen.press('Escape');
    await screen.button('Open and save').click();
    await screen.button('Paste').click();
    await screen.press('Control+v');
    expect(await screen.page.locator('textarea').inputValue()).toBe(room.link.replace('127.0.0.1', LAN_HOST));
  });
});
