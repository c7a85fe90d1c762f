import { readFileSync } from 'node:fs';
import { cellsOfRle } from '@colife/shared/game/pieces.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { expect, test } from 'vitest';
import { BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { faultsInBothThemes } from '../support/page-faults.ts';

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 750 } };

const button = (page, name) => page.getByRole('button', { name, exact: true });

const scan = async (page) => expect.soft(await faultsInBothThemes(page)).toEqual([]);

/** Counted from the corner of the zone, which the board shows with half a cell around it. Returns a cell's size. */
async function tapCell(page, [x, y]) {
  const board = page.locator('[role=application][data-view*="."]');
  await expect
    .poll(async () => Number((await board.getAttribute('data-view')).split(' ')[2]))
    .toBeLessThan(14);
  const side = Number((await board.getAttribute('data-view')).split(' ')[2]);
  const { width, height } = await board.boundingBox();
  const pitch = Math.min(width, height) / side;
  await board.tap({
    position: { x: width / 2 + (x + 1 - side / 2) * pitch, y: height / 2 + (y + 1 - side / 2) * pitch },
  });
  return pitch;
}

describeNeeding(['chromium'], 'rounds', () => {
  const suite = new BrowserSuite();

  test('four phones enter in three taps, finish a match through a reload and a drop-out, and start a rematch', async () => {
    const room = await suite.room({ game: { ...DEFAULT_GAME, rounds: 2, generations: 30, seconds: 120 } });
    const phones = [];
    for (const width of [390, 320, 360, 412])
      phones.push(
        await suite.visit(`/r/${room.id}`, {
          ...PHONE,
          viewport: { width, height: Math.round(width * 1.8) },
        }),
      );
    const [ann, bob, cy, dee] = phones;
    const watcher = await suite.bot(room.link, { spectate: true });
    await ann.getByText('4 players here').waitFor();
    await scan(ann);
    for (const phone of [ann, bob, cy]) await button(phone, 'Start').tap();
    for (const [at, phone] of phones.entries()) expect(await tapCell(phone, [3 + at, 4])).toBeGreaterThan(20);
    await cy.getByText('5 of 12 cells').waitFor();
    await cy.reload();
    await cy.getByText('5 of 12 cells').waitFor();
    await button(ann, 'Chat').tap();
    await ann.getByLabel('Say something').fill('Good <luck>');
    await button(ann, 'Send').tap();
    await bob.getByText('Good <luck>').waitFor();
    await scan(ann);
    await button(ann, 'Chat').tap();
    for (const phone of phones) await button(phone, 'Ready').tap();
    await ann.getByText('The next round starts').waitFor();
    expect(watcher.round.results.map(({ score }) => score > 0)).toEqual([true, true, true, true]);

    await dee.goto('about:blank');
    const embed = await suite.visit(`/embed/${room.viewId}`);
    await ann.getByText('Round 2 of 2').waitFor();
    for (const phone of [ann, bob, cy]) await button(phone, 'Ready').tap();
    await ann.getByText('Final result').waitFor();
    // The upper and the lower pair have placed alike, and the board is fair.
    await ann.getByRole('heading', { name: 'A draw' }).waitFor();
    await scan(ann);
    await embed.getByText('Final result').waitFor();
    expect(await embed.getByLabel('Scores').locator('li').allTextContents()).toEqual(
      watcher.round.seats.map(({ total }, at) => `Player ${at + 1}${total}`),
    );
    for (const phone of [ann, bob]) await button(phone, 'Rematch').tap();
    await cy.getByText('Round 1 of 2').waitFor();
    expect(await cy.getByLabel('Scores').locator('li').count()).toBe(3);
  });

  test('a teacher sets a challenge for 30 pupils, gets the table, and uses the room again', async () => {
    const teacher = await suite.visit('/');
    await button(teacher, 'Set a challenge for a class').click();
    await teacher.getByLabel('Goal').selectOption('still-life');
    await teacher.getByLabel('The task in your own words').fill('Make something that never changes.');
    await button(teacher, 'Create room').click();
    await button(teacher, 'Show a join code').click();
    const code = await teacher.getByLabel('Join code').textContent();
    const link = teacher.url();

    const pupil = await suite.visit('/join', PHONE);
    await pupil.getByLabel('Join code').fill(code.toLowerCase());
    await button(pupil, 'Join').tap();
    await pupil.getByLabel('Your name').fill('=SUM(1,"2")');
    await pupil.keyboard.press('Enter');
    const answers = [
      ['2o$2o!', 4, 'yes', 'is a block'],
      ['4o!', 4, 'yes', 'becomes a beehive at generation 2'],
      ['3o!', 3, 'no', 'is a blinker'],
      ['o$bo$2bo!', 3, 'no', 'dies at generation 2'],
    ];
    const bots = [];
    for (let at = 0; at < 29; at++) bots.push(await suite.bot(link, { name: `Pupil ${at}` }));
    await teacher.getByText('30 players here').waitFor();
    await button(teacher, 'Start').click();
    for (const cell of cellsOfRle('2$2b2o$2b2o!')) await tapCell(pupil, cell);
    await button(pupil, 'Ready').tap();
    for (const [at, bot] of bots.slice(0, 28).entries())
      await bot.enter(shifted(cellsOfRle(answers[at % 4][0]), bot.round.zone));
    await teacher.getByText('29 of 30 are ready').waitFor();
    await scan(teacher);
    await button(teacher, 'Close the round now').click();
    await pupil.getByText('It is a block.').waitFor();
    await teacher.getByRole('heading', { name: '15 of 30 met the goal' }).waitFor();
    await scan(teacher);
    expect(await teacher.getByRole('row', { name: 'Pupil 3 ' }).textContent()).toBe(
      'Pupil 33dies at generation 2',
    );
    const [download] = await Promise.all([
      teacher.waitForEvent('download'),
      button(teacher, 'Save as CSV').click(),
    ]);
    const [, first, ...lines] = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\r\n');
    expect(first).toBe(`1,"'=SUM(1,""2"")",4,"yes",1,"is a block","(2 2) (3 2) (2 3) (3 3)"`);
    expect(lines.map((line) => line.replaceAll('"', '').split(',').slice(1, 6))).toEqual(
      bots.map((_, at) => {
        const [, cells, met, why] = at < 28 ? answers[at % 4] : ['', 0, 'no', 'has no cells'];
        return [`Pupil ${at}`, `${cells}`, met, met === 'yes' ? '1' : '0', why];
      }),
    );

    await button(teacher, 'Use again in a new room').click();
    await teacher.getByText('0 players here').waitFor();
    const next = await suite.bot(teacher.url());
    expect(teacher.url()).not.toBe(link);
    expect(next.state).toMatchObject({
      brief: 'Make something that never changes.',
      game: bots[0].state.game,
      policy: 'host',
    });
    expect([next.population, next.round, next.chat]).toEqual([0, null, []]);
  });

  test('the keys place a piece as soon as a round opens', async () => {
    const page = await suite.visit('/');
    await button(page, 'Play the computer').press('Enter');
    await button(page, 'Ready').waitFor();
    for (const key of ['ArrowRight', 'ArrowDown', 'Space']) await page.keyboard.press(key);
    await page.getByText('5 of 12 cells').waitFor();
  });

  test('the course works offline and keeps its progress', async () => {
    const page = await suite.visit('/learn', PHONE);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.context().setOffline(true);
    await page.reload();
    await tapCell(page, [3, 3]);
    await button(page, 'Check').tap();
    await page.getByText('It lacks 2 cells.').waitFor();
    for (const y of [2, 4]) await tapCell(page, [3, y]);
    await button(page, 'Check').tap();
    await page.getByText('It is exactly right.').waitFor();
    await page.reload();
    await page.getByText('1 of 10 solved').waitFor();
    await page.getByRole('heading', { name: 'Too crowded' }).waitFor();
  });
});
