import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, life106, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { sortCells } from '../support/plain-life.ts';

const BLOCK = pictured('oo/oo', 0, 0);
const DIEHARD = pictured('......o./oo....../.o...ooo', 0, 0);
const R_PENTOMINO = 'b2o$2o$bo!';
const GUN = pictured(
  [
    '........................o...........',
    '......................o.o...........',
    '............oo......oo............oo',
    '...........o...o....oo............oo',
    'oo........o.....o...oo..............',
    'oo........o...o.oo....o.o...........',
    '..........o.....o.......o...........',
    '...........o...o....................',
    '............oo......................',
  ].join('/'),
  -18,
  -8,
);

const linesOf = ({ page }) => page.locator('.edit .account');
const ballotOf = ({ page }) => page.getByRole('region', { name: 'Ballot' });

/** Pastes a picture's cells with the middle of their box on a cell. */
async function place(screen, cells, at) {
  await screen.hover(at);
  await screen.paste(life106(cells));
  await screen.button('Place').waitFor();
  await screen.press('Enter');
}

async function goTo(screen, generation) {
  if (!(await screen.field('Go to generation').isVisible())) await screen.press('i');
  await screen.enter('Go to generation', generation);
  await expect.poll(() => screen.figure('Generation')).toBe(generation.toLocaleString('en-US'));
}

describeNeeding(['chromium'], "nobody's work is lost", () => {
  const suite = new BrowserSuite();

  async function annAndBob(settings) {
    const room = await suite.room({ policy: 'anyone', ...settings });
    const [ann, bob] = await Promise.all([
      suite.open(room.link, { ...AT_ORIGIN, name: 'Ann', hostKey: room.hostKey }),
      suite.open(room.link, { ...AT_ORIGIN, name: 'Bob' }),
    ]);
    const has = (cells) => expect.poll(() => room.cells()).toEqual(sortCells(cells));
    const counts = (population) =>
      expect.poll(async () => (await room.summary()).population).toBe(population);
    return { room, ann, bob, has, counts };
  }

  test('Ctrl+A and Delete has a name and a place in the history, and is reverted', async () => {
    const { ann, bob, has } = await annAndBob({ policy: 'host' });
    const drawing = pictured('ooo/.../ooo', 0, 0);
    await ann.drag([0, 0], [2, 0]);
    await ann.drag([0, 2], [2, 2]);
    await ann.press('u');
    await expect.poll(() => bob.figure('Population')).toBe('6');
    await bob.press('Control+a', 'Delete', 'Escape');
    await has([]);
    await expect
      .poll(() => linesOf(ann).allTextContents())
      .toEqual([
        expect.stringMatching(/^Bob +−6 cells .*\d:\d\d.* generation 0 3 × 3 at \(0, 0\)$/),
        expect.stringMatching(/^Ann \+6 +cells/),
      ]);

    await ann.goTo({ x: 5000, y: 0, zoom: 16 });
    await linesOf(ann).first().click();
    const colour = await bob.ownColour();
    await bob.goTo({ x: -5000, y: 0, zoom: 16 });
    await bob.hover([-5000, 0]);
    await expect.poll(async () => Math.abs((await ann.extent(colour))?.left - 450)).toBeLessThan(60);
    await ann.button('Revert 1 edit by Bob').click();
    await has(drawing);
    await ann.page.mouse.move(0, 0);
    await expect.poll(() => ann.extent(colour)).toBeNull();

    await ann.button('List the 2 edits by Ann').click();
    await ann.field('Choose 1 edit by Ann').first().check();
    await ann.press('e');
    expect(await ann.page.locator('canvas.universe').getAttribute('data-tool')).toBe('eraser');
    await ann.button('Revert 1 edit').click();
    await has(drawing.slice(0, 3));
    await ann.button('Reinstate 1 edit by Ann').click();
    await has(drawing);
  });

  test('undo takes only your own edits: crossing, in a running room, and after a restart', async () => {
    const { room, ann, bob, has, counts } = await annAndBob();
    await ann.drag([-3, 0], [3, 0]);
    await bob.drag([0, -3], [0, 3]);
    await counts(13);
    await ann.press('Control+z');
    await has(pictured('o/o/o/o/o/o/o', 0, -3));
    await bob.press('Control+z');
    await has([]);

    await ann.drag([-20, 0], [-19, 0], [-19, 1], [-20, 1]);
    await ann.button('Run').click();
    await place(ann, GLIDER_CELLS, [5, 5]);
    await counts(9);
    await bob.drag([-10, -10], [-8, -10]);
    await counts(12);
    await ann.press('Control+z');
    await counts(7);
    suite.expectErrors(/WebSocket|ERR_CONNECTION|ERR_EMPTY|Failed to load/);
    await suite.restartServer();
    await ann.page.reload();
    await ann.button('Undo').click();
    await counts(3);
    await ann.press('Control+z');
    await ann.text('You have nothing to undo.').waitFor();
    await ann.press('Control+y', 'Control+y');
    await counts(12);
    expect((await room.summary()).running).toBe(true);
  });

  test('a diehard that has died out outlives a rewind, a clear and a restore', async () => {
    const { room, ann, bob, has, counts } = await annAndBob();
    await goTo(ann, 10);
    await place(bob, DIEHARD, [4, 1]);
    await has(DIEHARD);
    await goTo(ann, 140);
    await counts(0);
    await goTo(ann, 0);
    await bob.text('The snapshot "Before rewinding to 0" keeps 1 edit by Bob.').waitFor();
    await goTo(ann, 10);
    await has(DIEHARD);

    await goTo(ann, 150);
    await ann.press('d');
    await ann.button('Clear the universe').click();
    await bob.page.locator('.toast', { hasText: 'Before clearing' }).getByText('Show').click();
    await bob.page
      .getByRole('listitem')
      .filter({ hasText: /Before clearing.*0 cells.*With its past from generation 0 and 1 edit/ })
      .waitFor();
    await bob.button('Restore Before clearing').click();
    await expect.poll(async () => (await room.summary()).generation).toBe(150);
    await goTo(ann, 10);
    await has(DIEHARD);
  });

  test('the graph leads back to a future, and a snapshot keeps it once somebody draws', async () => {
    const { room, ann, bob, counts } = await annAndBob({ pattern: R_PENTOMINO });
    await goTo(ann, 1103);
    await goTo(ann, 100);
    const graph = bob.page.getByRole('slider');
    await expect.poll(() => graph.getAttribute('aria-valuenow')).toBe('100');
    await expect.poll(() => graph.getAttribute('aria-valuemax')).toBe('1103');
    const { width } = await graph.boundingBox();
    await graph.hover({ position: { x: width / 2, y: 10 } });
    const tip = await bob.text(/^Forward to 5\d\d$/).innerText();
    await graph.click({ position: { x: width / 2, y: 10 } });
    await expect.poll(() => ann.figure('Generation')).toBe(tip.slice(-3));

    await bob.goTo({ x: 900, y: 0, zoom: 16 });
    await bob.drag([900, 0], [902, 0]);
    await expect.poll(() => graph.getAttribute('aria-valuemax')).toBe(tip.slice(-3));
    await ann.press('k');
    await ann.page.locator('.snapshots .thumbnail path').waitFor();
    const [download] = await Promise.all([
      ann.page.waitForEvent('download'),
      ann.button(/^Download Before changing/).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('Gen=1103');
    await ann.button(/^Restore Before changing/).click();
    await counts(116);
    await bob.text('The snapshot "Before restoring a snapshot" keeps 1 edit by Bob.').waitFor();
    await goTo(ann, 0);
    expect((await room.summary()).population).toBe(5);
  });

  test("a gun that a vandal erased fires on, and a builder's later work stays", async () => {
    const { room, ann, bob, counts } = await annAndBob({ pattern: life106(GUN) });
    const vandal = await suite.bot(room.link, { name: 'Vandal' });
    await ann.button('Run').click();
    await expect.poll(() => vandal.generation).toBeGreaterThan(3);
    await vandal.edit({ clearBox: { x: -20, y: -10, width: 40, height: 14 } });
    // More than a page of them.
    await Promise.all(Array.from({ length: 250 }, (_, at) => vandal.draw([[at * 3, 500]])));
    vandal.leave();
    await bob.drag([-20, 10], [-19, 10], [-19, 11], [-20, 11]);

    await ann.press('s');
    await ann.drag([-5, -5], [0, 0]);
    await ann.press('u');
    await ann.button('Older').click();
    await expect.poll(() => linesOf(ann).last().textContent()).toMatch(/^Vandal +−\d\d cells/);
    await ann.button('In selection').click();
    await expect.poll(() => linesOf(ann).count()).toBe(1);
    await ann.button('In selection').click();
    await ann.page.getByRole('combobox').selectOption({ label: 'Vandal' });
    await ann.button('Revert all by Vandal').click();
    await ann.button('Reinstate 200 edits by Vandal').waitFor();
    await ann.button('Pause').click();
    await ann.button('Run').waitFor();

    // The gun has period 30, and each period adds a glider.
    const periods = Math.ceil((await room.summary()).generation / 30);
    await goTo(ann, 30 * periods);
    const work = [...GUN, ...moved(BLOCK, -20, 10)];
    expect(await room.cells()).toEqual(expect.arrayContaining(work));
    await counts(work.length + 5 * periods);
  });

  test('among 31 players, one vote does not clear the work of others', async () => {
    const { room, ann, bob, has } = await annAndBob({ policy: 'vote', pattern: GLIDER });
    const bots = await Promise.all(Array.from({ length: 29 }, () => suite.bot(room.link)));
    await ann.drag([5, 0], [7, 0]);
    await expect.poll(() => bots[0].population).toBe(8);
    await bob.press('d');
    await bob.button('Clear the universe').click();
    await ballotOf(ann).getByText('Drops 1 edit by Ann').waitFor();
    await ballotOf(ann).getByText('1 yes, 0 no, of 31').getByText('Needs 11 yes').waitFor();
    await bob.text('Your proposal did not pass.').waitFor();
    await has([...GLIDER_CELLS, ...pictured('ooo', 5, 0)]);
  });
});
