import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { runGolly } from '../support/golly.ts';

const [ADDED, REMOVED] = ['#3ddc84', '#e5484d'];

function listed({ page }, title) {
  return page.getByRole('region', { name: title }).locator('.item');
}

async function pickPart(screen, name, cell) {
  await screen.press('b');
  await screen.field('Search patterns').fill(name);
  await screen.page.locator('.panel .item').first().getByText(name).click();
  await screen.button('Place').waitFor();
  await screen.press('b');
  await screen.hover(cell);
}

async function downloaded({ page }, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFile(await download.path(), 'utf8');
}

async function choose({ page }, button, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

describeNeeding(['chromium', 'bgolly'], "a builder's bench", () => {
  const suite = new BrowserSuite();

  test('two people build a Simkin gun, a Snark and an eater, make that the start, run it and rewind', async () => {
    const room = await suite.room();
    const place = { x: -10, y: -5, zoom: 6 };
    const [ann, bob] = await Promise.all(
      ['Ann', 'Bob'].map((name) => suite.open(room.link, { name, place })),
    );
    const agreed = async (voter, proposing, result) => {
      await proposing;
      await voter.button('Yes').click();
      await expect.poll(() => room.summary()).toMatchObject(result);
    };
    const placeByFinding = async (screen, verdict) => {
      await screen.press('Shift+J');
      await screen.button(/^Next place/).waitFor();
      await expect.poll(() => screen.field('Outcome').innerText()).toMatch(verdict);
      const { population } = await room.summary();
      await screen.button('Place').click();
      await expect.poll(async () => (await room.summary()).population).toBeGreaterThan(population);
    };

    await pickPart(ann, 'Simkin glider gun', [16, 10]);
    await ann.press('Enter');
    await ann.button('Go to a generation…').click();
    await ann.field('Earlier or later').fill('120');
    await agreed(bob, ann.press('Enter'), { generation: 120 });

    await pickPart(bob, 'Snark', [-14, -30]);
    await placeByFinding(bob, /^It survives\. Gone: \d gliders ↖.* New: \d gliders ↙/);
    await pickPart(ann, 'Eater 1', [-44, 0]);
    await placeByFinding(ann, /^It survives\. Gone: \d gliders ↙.* New: nothing/);
    const circuit = await room.cells();

    await ann.press('Shift+R');
    await bob.text(/^Drops 2 edits/).waitFor();
    await agreed(
      ann,
      bob
        .button('Make this the start')
        .click()
        .then(() => ann.text('Bob proposes').waitFor()),
      { generation: 0 },
    );
    await agreed(bob, ann.button('Run').click(), { running: true });
    await expect.poll(async () => (await room.summary()).generation).toBeGreaterThan(5);
    await agreed(ann, bob.button('Rewind to the start').click(), { generation: 0, running: false });
    expect(await room.cells()).toEqual(circuit);

    const file = await downloaded(ann, () => ann.press('Control+s'));
    const [settled, ...later] = await Promise.all(
      [0, 24, 40, 60, 120].map((more) => runGolly(file, 1200 + more)),
    );
    expect(later.map(({ cells }) => String(cells) === String(settled.cells))).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  test('pieces outlast a reload, reach other tabs and the shelf, and go through a file', async () => {
    const room = await suite.room({ pattern: `#C [[ LABEL 1 0 8 "nose" ]]\n${GLIDER}` });
    const ann = await suite.open(room.link, AT_ORIGIN);
    const bob = await suite.open(room.link, AT_ORIGIN);
    const bot = await suite.bot(room.link);
    const solo = { page: await ann.page.context().newPage() };
    await solo.page.goto(`${suite.server.url}/solo`);
    await solo.page.getByRole('button', { name: 'Patterns' }).click();
    await bob.press('b');

    await ann.page.bringToFront();
    await ann.press('Control+a');
    await ann.button('More').click();
    await ann.button('Keep as a piece…').click();
    await ann.field('Name').fill('Scout');
    await ann.press('Enter');
    await listed(solo, 'My pieces').getByText('Scout').waitFor();
    await ann.paste('#N Bar\n5o!');
    await listed(solo, 'Recently pasted').getByText('Bar').waitFor();
    await ann.page.reload();
    await ann.button('Patterns').click();
    await ann.button('Keep Bar in my pieces').click();
    await listed(ann, 'My pieces').getByText('Bar').waitFor();
    await ann.button('Put Scout on the shelf').click();
    await listed(bob, 'On the room’s shelf').click();
    await bob.button('Place').waitFor();
    await bob.drag([-9, 1]);
    await expect.poll(() => bot.labels).toMatchObject([{ x: 1 }, { text: 'nose', x: -9 }]);

    const file = await downloaded(ann, () => ann.button('Save my pieces').click());
    await choose(bob, bob.button('Load pieces'), 'set.rle', file);
    await expect
      .poll(() => listed(bob, 'My pieces').allInnerTexts())
      .toEqual([expect.stringMatching(/^Bar/), expect.stringMatching(/^Scout/)]);
    expect(await downloaded(bob, () => bob.button('Save my pieces').click())).toBe(file);

    await bob.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await bob.press('Control+a');
    await bob.button('More').waitFor();
    await bob.press('Shift+K');
    await bob.button('In my pieces').click();
    await bob.text('its storage is full or blocked').waitFor();
    expect(await downloaded(bob, () => bob.button('As a file').click())).toMatch(/^#N Piece\n.*nose/s);
    expect(await listed(bob, 'My pieces').count()).toBe(2);
  });

  test('a browser that blocks storage says so, and offers a piece as a file', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const ann = await suite.open(room.link, AT_ORIGIN);
    await ann.page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Blocked', 'SecurityError');
      };
    });
    await ann.page.reload();
    await ann.button('Patterns').click();
    await ann.text('This browser blocks storage').waitFor();
    await ann.button('Patterns').click();
    await ann.press('Control+a');
    await ann.button('More').waitFor();
    await ann.press('Shift+K');
    await ann.button('In my pieces').click();
    await ann.text('its storage is full or blocked').waitFor();
    expect(await downloaded(ann, () => ann.button('As a file').click())).toContain(GLIDER);
  });

  test('the present is compared with a generation, a snapshot and a file, which is pasted in its place', async () => {
    const room = await suite.room({ pattern: '3o!', policy: 'anyone' });
    const [ann, bot] = [await suite.open(room.link, AT_ORIGIN), await suite.bot(room.link)];
    const marked = (added, removed) =>
      expect
        .poll(() => Promise.all([ADDED, REMOVED].map((colour) => ann.cells([-9, -9], [9, 9], colour))))
        .toEqual([added, removed]);
    const [upright, level] = [pictured('o//o', 1, -1), pictured('o.o')];
    await bot.propose({ kind: 'step', generations: 1 });
    await bot.saveSnapshot('Upright');
    await expect.poll(() => ann.figure('Generation')).toBe('1');
    await ann.press('Shift+X');
    await ann.button('Compare').click();
    await marked(upright, level);
    await ann.text('2 added').waitFor();
    await bot.propose({ kind: 'step', generations: 1 });
    await marked([], []);
    await ann.press('k');
    await ann.button('Compare with Upright').click();
    await marked(level, upright);

    const file = `#CXRLE Pos=-7,4\nx = 3, y = 3\n${GLIDER}`;
    await ann.press('d', 'Shift+X');
    await choose(ann, ann.button('A file…'), 'glider.rle', file);
    await marked(pictured('ooo'), moved(GLIDER_CELLS, -7, 4));
    await choose(ann, ann.button('Paste a file in place'), 'glider.rle', file);
    await ann.text('at (-7, 4)').waitFor();
    await ann.hover([-3, -5]);
    await ann.button('Place').click();
    await marked(pictured('ooo'), []);
    await ann.button('Stop').click();
    await marked([], []);
  });
});
