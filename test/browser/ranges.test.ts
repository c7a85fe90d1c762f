import { Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const BUG = 'x = 10, y = 10, rule = Bosco\n4b3o$2b6o$9o$5o3b2o$5o4bo$5o4bo$5o3b2o$9o$2b6o$4b3o!';
const NEAR = { place: { x: -4, y: 5, zoom: 16 } };

describeNeeding(['chromium'], 'Larger than Life in the page', () => {
  const suite = new BrowserSuite();

  test('a mirror, a viewer of tiles and the broadcast show a bug where the library has it', async () => {
    const room = await suite.room({ pattern: BUG, policy: 'anyone' });
    const links = [
      `${room.link}?mirror=1`,
      `${room.link}?mirror=0`,
      `${suite.server.url}/watch/${room.watchId}?broadcast=1`,
    ];
    const screens = await Promise.all(links.map((link) => suite.open(link, NEAR)));
    await (await suite.bot(room.link)).propose({ kind: 'step', generations: 13 });
    const life = Life.from(parsePattern(BUG));
    life.step(13);
    const cells = [];
    life.visit((x, y) => cells.push(`${x},${y}`));
    for (const screen of screens) {
      const shown = async () => (await screen.cells([-14, -2], [11, 12])).map(String).sort();
      await expect.poll(shown, { timeout: 20_000 }).toEqual(cells.sort());
    }
  });
});
