import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { referencePath } from '../support/needs.ts';

const gun = () => readFileSync(referencePath('patterns', 'p416-gun.rle'));
const ballotOf = (screen) => screen.page.getByRole('region', { name: 'Ballot' });
const row = (from, to, y) => Array.from({ length: to - from + 1 }, (_, at) => [from + at, y]);

async function answer(screen, title, button) {
  await ballotOf(screen).getByText(title).waitFor();
  await screen.button(button).click();
  await ballotOf(screen).waitFor({ state: 'hidden' });
}

describeNeeding(['chromium', '../shared'], 'two pages and the p416 gun', () => {
  const suite = new BrowserSuite();

  test('they vote on time and see each other draw', async () => {
    const room = await suite.room(gun());
    const place = { x: -300, y: 1500, zoom: 16 };
    const [ann, bob] = await Promise.all(
      ['Ann', 'Bob'].map((name) => suite.open(room.link, { name, place })),
    );
    const bothShow = async (generation, population) => {
      for (const screen of [ann, bob]) {
        await expect.poll(() => screen.figure('Generation')).toBe(generation.toLocaleString('en-US'));
        await expect.poll(() => screen.figure('Population')).toBe(population.toLocaleString('en-US'));
      }
      expect(await room.summary()).toMatchObject({ generation, population, running: false });
    };

    await ann.press('i');
    await ann.enter('Generations', 416);
    await ballotOf(bob).getByText('Ann proposes').waitFor();
    const card = await ballotOf(bob).boundingBox();
    expect(card.y + card.height).toBeLessThan(720 / 4);
    await answer(bob, 'Step 416 generations', 'Yes');
    await bothShow(416, 26_676);

    await ann.enter('Go to generation', 100);
    await answer(bob, /Go to generation 100/, 'Yes');
    await bothShow(100, 26_641);

    await ann.press('d');
    await ann.button('Clear the universe').click();
    await answer(bob, /Clear/, 'No');
    await ann.text('Your proposal did not pass.').waitFor();
    await bothShow(100, 26_641);

    await bob.button('Run').click();
    await answer(ann, 'Run', 'Yes');
    await expect.poll(async () => (await room.summary()).generation).toBeGreaterThan(105);
    await bob.button('Pause').click();
    await answer(ann, 'Pause', 'Yes');
    await expect.poll(async () => (await room.summary()).running).toBe(false);
    const { generation, population } = await room.summary();
    await bothShow(generation, population);

    await ann.drag([-310, 1495], [-301, 1495]);
    await bob.drag([-310, 1503], [-306, 1503]);
    await Promise.all([ann, bob].map((screen) => screen.hover([-325, 1510])));
    for (const screen of [ann, bob]) {
      await expect
        .poll(() => screen.cells([-315, 1490], [-295, 1505]))
        .toEqual([...row(-310, -301, 1495), ...row(-310, -306, 1503)]);
    }
    await bothShow(generation, population + 15);
  });

  test('a mirror page and a tile page show the same pixels', async () => {
    const room = await suite.room(gun());
    const bot = await suite.bot(room.link);
    const watch = `${suite.server.url}/watch/${bot.watchId}`;
    const screens = await Promise.all([1, 0].map((mirror) => suite.open(`${watch}?mirror=${mirror}`)));
    const [mirror, tiles] = screens;
    for (const screen of screens) await screen.press('i');

    const seen = new Set();
    const agree = async (place) => {
      for (const screen of screens) {
        await screen.goTo(place);
        await expect.poll(() => screen.figure('Generation')).toBe(bot.generation.toLocaleString('en-US'));
      }
      await expect.poll(async () => (await mirror.picture()) === (await tiles.picture())).toBe(true);
      expect((await mirror.extent()).count).toBeGreaterThan(100);
      expect([await mirror.figure('Computed'), await tiles.figure('Computed')]).toEqual([
        'In this browser',
        'On the server',
      ]);
      seen.add(await mirror.picture());
    };
    const { x, y, width, height } = bot.picture.bounds;
    const middle = { x: x + (width >> 1), y: y + (height >> 1) };

    await bot.propose({ kind: 'run' });
    await expect.poll(() => bot.generation).toBeGreaterThan(10);
    await bot.draw(row(middle.x, middle.x + 40, middle.y));
    await bot.propose({ kind: 'pause' });
    await agree({ ...middle, zoom: 0.5 });
    await bot.propose({ kind: 'step', generations: 150 });
    await agree({ ...middle, zoom: 2 });
    await bot.propose({ kind: 'rewind', generations: 70 });
    await agree({ ...middle, zoom: 2 });
    expect(seen.size).toBe(3);
    expect(mirror.page.workers()).toHaveLength(1);
    expect(tiles.page.workers()).toHaveLength(0);
  });
});

describeNeeding(['chromium'], 'company', () => {
  const suite = new BrowserSuite();
  const pair = (room) =>
    Promise.all(['Ann', 'Bob'].map((name) => suite.open(room.link, { name, ...AT_ORIGIN })));

  test('cursors, strokes in progress and selections show in their owner’s colour', async () => {
    const room = await suite.room();
    const [ann, bob] = await pair(room);
    const colour = await ann.ownColour();
    expect(await bob.ownColour()).not.toBe(colour);

    await ann.hover([-10, -5]);
    await expect.poll(() => bob.extent(colour)).not.toBeNull();
    const label = await bob.extent(colour);
    expect(
      Math.hypot(label.left - bob.pointOf([-10, -5])[0], label.top - bob.pointOf([-10, -5])[1]),
    ).toBeLessThan(4);
    expect(label.width).toBeGreaterThan(35);

    await ann.hold([-5, 0], [5, 0]);
    await expect.poll(() => bob.cells([-8, -2], [4, 0], colour)).toEqual(row(-5, 4, 0));
    expect(await room.cells()).toEqual([]);
    await ann.page.mouse.up();
    await expect.poll(() => bob.cells([-8, -2], [4, 0])).toEqual(row(-5, 4, 0));

    await ann.press('s');
    await ann.drag([-4, 4], [3, 7]);
    await ann.button('Share').hover();
    await expect.poll(() => bob.extent(colour)).toMatchObject({ width: 8 * 16 + 2, height: 4 * 16 + 2 });
  });

  test('clicking a person follows their view until you move', async () => {
    const room = await suite.room();
    await (await suite.bot(room.link)).draw(moved(GLIDER_CELLS, 9000, -7000));
    const [ann, bob] = await pair(room);
    await bob.button('Follow Ann').click();
    await ann.goTo({ x: 9000, y: -7000, zoom: 8 });
    await expect.poll(() => bob.figure('Population')).toBe('5');
    await expect
      .poll(async () => {
        const [theirs, mine] = [await ann.extent(), await bob.extent()];
        return (
          theirs &&
          mine?.count === theirs.count &&
          Math.hypot(mine.left - theirs.left, mine.top - theirs.top) < 8
        );
      })
      .toBe(true);
    await bob.text('Following Ann').waitFor();
    await bob.press('ArrowLeft');
    await bob.text('Following Ann').waitFor({ state: 'hidden' });
  });

  test('chat stays text, fires no keys, and records votes; a repeat can be objected to', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const [ann, bob] = await pair(room);
    await ann.press('c');
    await ann.enter('Your name', 'Annie');
    const text = '<img src=x> f [ ] + step';
    await ann.field('Message').pressSequentially(text);
    await ann.press('Enter', 'Escape');
    await bob.page.locator('.unread').waitFor();
    await bob.press('c');
    await bob.page.getByRole('log').getByText(`Annie${text}`).waitFor();
    await ann.scale('1:16').waitFor();
    expect(await ballotOf(bob).count()).toBe(0);

    await ann.press('Space');
    await ballotOf(bob).waitFor();
    await bob.press('Shift+Y');
    await bob.page
      .getByRole('log')
      .getByText(/Annie.*Step 1 generation.*passed/)
      .waitFor();
    await bob.text(/Annie may repeat/).waitFor();
    await expect.poll(() => ann.figure('Generation')).toBe('1');
    await ann.press('Space');
    await expect.poll(() => bob.figure('Generation')).toBe('2');
    await bob.button('Ask for a vote').click();
    await bob.button('Ask for a vote').waitFor({ state: 'hidden' });
    await ann.press('Space');
    await answer(bob, 'Step 1 generation', 'No');
    expect((await room.summary()).generation).toBe(2);

    await ann.page.reload();
    await ann.button('Annie (you)').waitFor();
  });

  test('a hidden tab gets no frames, and the present when it shows again', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const screen = await suite.open(`${room.link}?mirror=0`, AT_ORIGIN);
    const bot = await suite.bot(room.link);
    const setHidden = (hidden) =>
      screen.page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, hidden);
    await screen.press('c');
    await setHidden(true);
    // Commands keep their order, so once this is heard the server knows that the tab is hidden.
    await screen.enter('Message', 'away');
    await expect.poll(() => bot.chat.at(-1)?.text).toBe('away');
    await bot.propose({ kind: 'step', generations: 8 });
    await bot.say('stepped');
    await screen.page
      .getByRole('log')
      .getByText(/stepped$/)
      .waitFor();
    await screen.drawn();
    expect(await screen.cells([-2, -2], [8, 8])).toEqual(GLIDER_CELLS);
    await setHidden(false);
    await expect.poll(() => screen.cells([-2, -2], [8, 8])).toEqual(moved(GLIDER_CELLS, 2, 2));
  });
});
