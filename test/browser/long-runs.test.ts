import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { listCells, pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { hashLifePattern, proposeGoTo, untilFigure } from '../support/long-runs.ts';
import { referencePath } from '../support/needs.ts';

const reference = (name) => readFileSync(referencePath('patterns', name));

describeNeeding(['chromium', '../shared', 'golly patterns'], 'long runs in a browser', () => {
  const suite = new BrowserSuite({ serverFlags: ['--memory-mib', '512'] });

  test('two people take a gun to 10^9, draw there, outlast a crash, and go back', async () => {
    suite.expectErrors(/ERR_CONNECTION|WebSocket|status of 503/);
    const [early, late] = ['populations.json', 'jumps.json'].map(
      (name) => JSON.parse(reference(name))['p416-gun.rle'],
    );
    const room = await suite.room(reference('p416-gun.rle'));
    const place = { x: -5000, y: 0, zoom: 16 };
    const both = await Promise.all(['Ann', 'Bob'].map((name) => suite.open(room.link, { name, place })));
    const [ann, bob] = both;
    await proposeGoTo(ann, bob, 1e9);
    await bob.button('Yes').click();
    await untilFigure(both, 'Population', late[1e9]);

    const block = pictured('oo/oo', -5000, 0);
    await ann.press('r');
    await ann.drag(block[0], block[3]);
    await ann.hover([-4990, 10]);
    await untilFigure(both, 'Population', late[1e9] + 4);
    await suite.server.stop('SIGKILL');
    await bob.text('The connection is lost.').waitFor();
    await suite.restartServer();
    for (const screen of both) await screen.text('The connection is lost.').waitFor({ state: 'hidden' });
    expect(await room.summary()).toMatchObject({ generation: 1e9, population: late[1e9] + 4 });
    await expect.poll(() => bob.cells([-5005, -5], [-4995, 5])).toEqual(block);

    await proposeGoTo(ann, bob, 20_000);
    await bob.button('Yes').click();
    await untilFigure(both, 'Generation', 20_000);
    await untilFigure(both, 'Population', early[20_000]);
  });

  test('a universe of 128 million cells is dropped, seen cell by cell, and stepped in the sandbox', async () => {
    const populations = JSON.parse(reference('jumps.json'))['HashLife/metapixel-p216-gun.mc.gz'];
    const room = await suite.room();
    const screen = await suite.open(room.link);
    await screen.drop('gun.mc.gz', hashLifePattern('metapixel-p216-gun.mc.gz'));
    await untilFigure([screen], 'Population', populations[0]);
    await expect.poll(async () => (await screen.extent())?.width).toBeGreaterThan(300);

    const { bounds } = await room.summary();
    const reader = await suite.bot(room.link, { spectate: true });
    let x = 0;
    const { y } = bounds;
    (await reader.read({ ...bounds, height: 1 })).forEachCell((each) => (x = each | 0));
    const near = listCells(await reader.read({ x: x - 20, y, width: 41, height: 16 }));
    await screen.goTo({ x, y, zoom: 8 });
    await expect.poll(() => screen.cells([x - 20, y], [x + 20, y + 15])).toEqual(near);

    await screen.button('Try it').click();
    await screen.page.locator('[data-private]').waitFor();
    await screen.button('Go to a generation…').click();
    await screen.field('Earlier or later').fill('2^16');
    await screen.press('Enter');
    await untilFigure([screen], 'Population', populations[2 ** 16]);
    expect((await room.summary()).generation).toBe(0);
  });
});
