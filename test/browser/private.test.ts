import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { lifeLike, PlainLife, sortCells } from '../support/plain-life.ts';

const AREA = [
  [-14, -10],
  [16, 14],
];

function evolved(cells, generations) {
  const life = new PlainLife(2 ** 32, 2 ** 32, lifeLike('B3/S23'));
  for (const [x, y] of cells) life.set(x, y, true);
  life.step(generations);
  return life.cells();
}

function sees(screen, cells) {
  return expect.poll(() => screen.cells(...AREA)).toEqual(sortCells(cells));
}

function region(screen, name) {
  return screen.page.getByRole('region', { name, exact: true });
}

/** Drags along the graph, from its right end to a share of its width. */
async function dragGraph({ page }, share) {
  const { x, y, width, height } = await page.getByRole('slider').boundingBox();
  await page.mouse.move(x + width - 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * share, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

describeNeeding(['chromium'], 'private universes', () => {
  const suite = new BrowserSuite();

  test('two gliders collide in the sandbox, and the room sees nothing until they are brought back', async () => {
    const stray = pictured('oo/oo', -10, 8);
    const room = await suite.room({ pattern: GLIDER });
    const bot = await suite.bot(room.link, { name: 'Bea' });
    await bot.draw(stray);
    const [ann, bob] = await Promise.all(
      ['Ann', 'Bob'].map((name) => suite.open(room.link, { name, ...AT_ORIGIN })),
    );
    await ann.button('Try it').click();
    await region(ann, 'Sandbox').waitFor();
    await sees(ann, [...GLIDER_CELLS, ...stray]);

    await ann.press('Space');
    await sees(ann, [...evolved(GLIDER_CELLS, 1), ...stray]);
    await ann.drag([5, -5]);
    await ann.button('Reset').click();
    await sees(ann, [...GLIDER_CELLS, ...stray]);

    // The second glider: its phase by stepping it in hand, and its lane by a nudge.
    await ann.paste(GLIDER);
    await region(ann, 'Floating pattern').waitFor();
    await ann.button('Next phase').click();
    await expect.poll(() => ann.field('Phase').innerText()).toBe('1');
    await ann.hover([9, 8]);
    await ann.press('x', 'y', 'ArrowRight', 'Enter', 'e');
    await ann.drag([-10, 8], [-9, 8], [-9, 9], [-10, 9]);
    const start = [...GLIDER_CELLS, ...pictured('.o/oo/o.o', 9, 7)];
    await sees(ann, start);
    await ann.press('i');
    await ann.enter('Go to generation', 30);
    await ann.press('Escape');
    await sees(ann, evolved(start, 30));
    expect(evolved(start, 30).length).not.toBe(10);

    await ann.page.reload();
    await region(ann, 'Sandbox').waitFor();
    await sees(ann, evolved(start, 30));
    await bot.say('Are you there?');
    const ballot = bot.propose({ kind: 'step', generations: 5 });
    await ann.button('No').click();
    await bob.press('Shift+N');
    expect(await ballot).toEqual({ passed: false });
    await ann.press('c');
    await ann.text('Are you there?').waitFor();
    await ann.press('Escape', 'Escape');

    await ann.button('Bring back').click();
    await region(ann, 'Floating pattern').waitFor();
    await ann.hover([-5, -5]);
    await sees(bob, [...GLIDER_CELLS, ...stray]);
    expect(await room.summary()).toMatchObject({ generation: 0, population: 9 });
    expect(await ann.text('The room has moved on').count()).toBe(0);
    await ann.button('Place').click();
    await expect.poll(() => room.cells()).toEqual(sortCells(start));
    await sees(bob, start);
    expect(await bot.history()).toMatchObject([
      { author: { name: 'Ann' }, added: 5, removed: 4 },
      { added: 4 },
    ]);
  });

  test('a selection is tried and shared, and bringing it back warns that the room has moved on', async () => {
    const room = await suite.room({ pattern: '2o6b2o$2o6b2o!', policy: 'anyone', colours: true });
    const [ann, bot] = [await suite.open(room.link, AT_ORIGIN), await suite.bot(room.link)];
    await ann.press('s');
    await ann.drag([-1, -1], [3, 3]);
    await ann.press('Shift+T');
    await region(ann, 'Sandbox').waitFor();
    await ann.drag([0, 5], [2, 5]);
    const mine = [...pictured('oo/oo'), ...pictured('ooo', 0, 5)];
    await ann.button(/: 3 cells$/).waitFor();

    await ann.button('Share').click();
    await ann.button('Post in the chat').click();
    await expect.poll(() => bot.chat.at(-1)?.text).toMatch(/\/r\//);
    const shared = suite.describe({ id: bot.chat.at(-1).text.split('/').at(-1) });
    expect(await shared.cells()).toEqual(mine);
    const { picture } = await suite.bot(`${suite.server.url}/r/${shared.id}`);
    expect(picture.scores.filter(Boolean)).toEqual([3]);
    expect(await (await fetch(`${suite.server.url}/api/rooms`)).text()).not.toContain(shared.id);

    await bot.propose({ kind: 'step', generations: 3 });
    await ann.button('Step').click();
    await ann.button('Bring back').click();
    const warning = ann.text('The room has moved on, from generation 0 to 3.');
    await warning.waitFor();
    await ann.button('Take the result').click();
    await ann.text('Your result').waitFor();
    await ann.press('Enter');
    await expect
      .poll(() => room.cells())
      .toEqual(sortCells([...evolved(mine, 1), ...pictured('oo/oo', 8, 0)]));
    expect(await warning.count()).toBe(0);
  });

  test('a spectator looks at the past of a running room and tries it, and a player goes there', async () => {
    // A glider that comes round again, so that it is in view at every generation.
    const room = await suite.room({ pattern: GLIDER, size: [12, 12], policy: 'anyone' });
    const bot = await suite.bot(room.link);
    const first = await room.cells();
    const at = (generation) => {
      const life = new PlainLife(12, 12, lifeLike('B3/S23'));
      for (const [x, y] of first) life.set(x, y, true);
      life.step(generation);
      return life.cells();
    };
    await bot.propose({ kind: 'step', generations: 400 });
    await bot.propose({ kind: 'run' });
    const place = { x: 6, y: 6, zoom: 16 };
    const eve = await suite.open(`${suite.server.url}/watch/${bot.watchId}`, { place });
    const lookedAt = async (screen) => {
      await dragGraph(screen, 0.3);
      await screen.page.mouse.move(0, 0);
      const generation = Number(await screen.page.getByRole('slider').getAttribute('aria-valuenow'));
      await region(screen, 'The past').getByText(`Generation ${generation}`, { exact: true }).waitFor();
      expect(generation).toBeLessThan(400);
      await expect.poll(() => screen.cells([0, 0], [11, 11])).toEqual(at(generation));
      return generation;
    };
    const generation = await lookedAt(eve);
    expect(await room.summary()).toMatchObject({ running: true });
    expect([bot.generation >= 400, await eve.button('Go here').count()]).toEqual([true, 0]);
    await eve.button('Try it').click();
    await region(eve, 'Sandbox').waitFor();
    await eve.press('Space');
    await expect.poll(() => eve.cells([0, 0], [11, 11])).toEqual(at(generation + 1));
    await eve.button('Back to the room').click();
    await expect
      .poll(async () => Number((await eve.figure('Generation')).replace(',', '')))
      .toBeGreaterThan(400);
    await eve.close();

    const ann = await suite.open(room.link, { place });
    const wanted = await lookedAt(ann);
    await ann.button('Go here').click();
    await expect.poll(() => room.summary()).toMatchObject({ generation: wanted, running: false });
  });

  test('/solo keeps its work, works with the network off, and becomes a link and a room', async () => {
    suite.expectErrors(/ERR_INTERNET_DISCONNECTED|ERR_FAILED|ERR_CONNECTION_REFUSED/);
    const solo = await suite.open(`${suite.server.url}/solo`, AT_ORIGIN);
    const { page } = solo;
    await solo.drag([0, 0], [2, 0]);
    await sees(solo, pictured('ooo'));
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    await page.context().setOffline(true);
    await suite.restartServer(async () => {
      await page.reload();
      await sees(solo, pictured('ooo'));
      await solo.drop('glider.rle', GLIDER);
      await expect.poll(() => solo.figure('Population')).toBe('5');
      await solo.goTo(AT_ORIGIN.place);
      await solo.press('Space', 'Space', 'Space', 'Space');
      await sees(solo, moved(GLIDER_CELLS, 1, 1));
      const [download] = await Promise.all([page.waitForEvent('download'), solo.press('Control+s')]);
      expect(await readFile(await download.path(), 'utf8')).toMatch(/Pos=1,1 Gen=4.*bo\$2bo\$3o!/s);
      // Only /solo is kept, so a room is never shown a stale page.
      const other = await page.context().newPage();
      await expect(other.goto(`${suite.server.url}/r/any`)).rejects.toThrow(/ERR_/);
      await other.close();
    });
    await page.context().setOffline(false);

    await solo.press('Shift+P');
    await solo.field('Text').fill('Nose');
    await solo.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await solo.button('Link').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    await solo.press('Escape');
    const friend = await suite.open(link);
    await friend.goTo(AT_ORIGIN.place);
    await friend.press('Shift+V');
    await sees(friend, moved(GLIDER_CELLS, 1, 1));
    await friend.button('View').click();
    await friend.button(/^Nose/).waitFor();

    await solo.button('Make it a room').dblclick();
    await page.waitForURL(/\/r\//);
    const room = suite.describe({ id: page.url().split('/').at(-1) });
    expect(await room.cells()).toEqual(moved(GLIDER_CELLS, 1, 1));
    await solo.button('Host').waitFor();
  });

  test('without WebAssembly, both say so', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const prepare = (page) => page.addInitScript('delete globalThis.WebAssembly');
    const ann = await suite.open(`${room.link}?mirror=0`, { prepare });
    await ann.button('Try it').click();
    await ann.text('takes WebAssembly').waitFor();
    await ann.page.goto(`${suite.server.url}/solo`);
    await ann.text('takes WebAssembly').waitFor();
  });
});
