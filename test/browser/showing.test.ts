import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { decodeQR } from 'qr/decode.js';
import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { readGif } from '../support/pictures.ts';
import { COLOURS } from '../support/room-screen.ts';

async function savedGif(page) {
  await page.getByRole('button', { name: 'Make GIF' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: /^Save/ }).click();
  return readGif(readFileSync(await (await download).path()));
}

describeNeeding(['chromium'], 'showing a room to others', () => {
  const suite = new BrowserSuite();
  const near = [
    [-8, -8],
    [8, 8],
  ];

  test('the lobby has pictures and a search, and makes a room from a start', async () => {
    await suite.room({ name: 'Éclair', listing: 'open', pattern: GLIDER });
    await suite.room({ name: 'Other', listing: 'open', rule: 'HighLife' });
    const page = await suite.visit('/');
    const names = () => page.locator('.room-card h3').allInnerTexts();
    await page.getByLabel('Find a room').fill('highl');
    await expect.poll(names).toEqual(['Other']);
    await page.getByLabel('Find a room').fill('ECL');
    await expect.poll(names).toEqual(['Éclair']);
    await page.locator('.room-card').scrollIntoViewIfNeeded();
    await expect.poll(() => page.locator('.room-card img').evaluate((image) => image.naturalWidth)).toBe(600);

    await page.getByRole('button', { name: 'Acorn' }).click();
    await page.getByRole('button', { name: 'Create room' }).click();
    await page.waitForURL(/\/r\//);
    const summary = await (await fetch(page.url().replace('/r/', '/api/rooms/'))).json();
    expect(summary).toMatchObject({ name: 'Acorn', population: 7 });
  });

  test('a QR code holds a link that pins a generation, which opens in the past and gives a GIF', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const bot = await suite.bot(room.link);
    await bot.propose({ kind: 'step', generations: 8 });
    const screen = await suite.open(room.link, { name: 'Ann', ...AT_ORIGIN });
    await screen.button('Share').click();
    await screen.page.getByRole('switch', { name: 'Open at generation 8' }).click();
    await expect.poll(() => screen.field('Spectator link').inputValue()).toContain('&cells=');
    await screen.page.getByRole('radio', { name: 'Spectators' }).click();
    const { width, height, data } = decode(await screen.button(/^Enlarge the QR code/).screenshot());
    const link = decodeQR({ width, height, data });
    expect(link).toMatch(`${suite.server.url}/watch/${bot.watchId}#generation=8&timeline=1&cells=`);

    await bot.propose({ kind: 'step', generations: 4 });
    await screen.page.goto(`${link}&x=0&y=0&zoom=16`);
    await screen.text('Only you see this').waitFor();
    await expect.poll(() => screen.cells(...near)).toEqual(moved(GLIDER_CELLS, 2, 2));
    await screen.press('d');
    await screen.button('Animated GIF…').click();
    await screen.field('To generation').fill('9999');
    await screen.button('Make GIF').click();
    await screen.text(/the limit is 2,000/).waitFor();
    // A request that is never answered stands for a long one.
    await screen.page.route('**/pattern.gif?*', () => {}, { times: 1 });
    await screen.enter('To generation', 12);
    await screen.page.getByRole('progressbar', { name: 'Making the GIF' }).waitFor();
    await screen.button('Cancel').click();
    await screen.field('To generation').fill('16');
    const { frames } = await savedGif(screen.page);
    expect(frames).toHaveLength(9);
    for (const [x, y] of GLIDER_CELLS) expect(frames[8].squares(5, 5)[y + 2][x + 2]).toBe(COLOURS.cell);

    await bot.propose({ kind: 'clear' });
    await screen.page.reload();
    await screen.text(/generation 8 of a universe that has since been replaced/).waitFor();
  });

  test('a pinned link opens where its cells were, and says when they have been rewritten', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const bot = await suite.bot(room.link, { hostKey: room.hostKey });
    const block = [-4, -3].flatMap((x) => [0, 1].map((y) => [x, y]));
    await bot.draw(block);
    await bot.propose({ kind: 'step', generations: 8 });
    const screen = await suite.open(room.link, { name: 'Ann' });
    await screen.button('Share').click();
    await screen.page.getByRole('switch', { name: 'Open at generation 8' }).click();
    await expect.poll(() => screen.field('Spectator link').inputValue()).toContain('&cells=');
    const link = await screen.field('Spectator link').inputValue();
    const changed = screen.text(/Generation 8 has changed since this link was made/);

    await bot.propose({ kind: 'step', generations: 4000 });
    await screen.page.goto(link);
    await screen.text('Only you see this').waitFor();
    // The present spans a thousand cells, so there the nine of generation 8 would be a few pixels.
    await expect.poll(async () => (await screen.extent())?.width).toBeGreaterThan(50);
    expect([await screen.figure('Population'), await changed.count()]).toEqual(['9', 0]);
    await screen.button('Link to this generation').click();
    await expect.poll(() => screen.field('Spectator link').inputValue()).toBe(link);
    await screen.press('Escape');

    const [{ id }] = await bot.history();
    await bot.propose({ kind: 'revert', edits: [id] });
    await screen.text(/The past has been rewritten/).waitFor();
    await expect.poll(() => screen.figure('Population')).toBe('5');
    await screen.page.reload();
    await changed.waitFor();
    await bot.propose({ kind: 'rewind', to: 4 });
    await screen.text('Time has gone back to before generation 8.').waitFor();
  });

  test('a private universe makes its GIF without the server', async () => {
    const screen = await suite.open(`${suite.server.url}/solo`, { name: 'Ann', ...AT_ORIGIN });
    await screen.drop('blinker.rle', '3o!');
    await expect.poll(() => screen.figure('Population')).toBe('3');
    await screen.press('d');
    await screen.button('Animated GIF…').click();
    await screen.field('To generation').fill('1');
    await screen.page.route('**/api/**', (route) => route.abort());
    const middleRows = (await savedGif(screen.page)).frames.map((frame) => frame.squares(3, 3)[1]);
    const { cell, ground } = COLOURS;
    expect(middleRows).toEqual([
      [cell, cell, cell],
      [ground, cell, ground],
    ]);
    await screen.field('To generation').fill('4');
    expect(await screen.page.getByRole('link', { name: /^Save/ }).count()).toBe(0);
    expect((await savedGif(screen.page)).frames).toHaveLength(5);
  });

  test('requests and presentations reach those who are in a sandbox', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const host = await suite.open(room.link, { name: 'Teacher', hostKey: room.hostKey, ...AT_ORIGIN });
    const pupil = await suite.open(room.link, { name: 'Pat', place: { x: 5000, y: 0, zoom: 16 } });
    await pupil.button('Try it').click();
    await pupil.text('Only you see this').waitFor();
    await pupil.drag([5000, 0], [5002, 0]);
    await expect.poll(() => pupil.figure('Population')).toBe('8');
    await host.press('Shift+E');
    await pupil.text('Teacher is showing something').waitFor();

    await host.button('Try it').click();
    await host.text('Only you see this').waitFor();
    await host.text('Everyone is offered your view').waitFor();
    const spectator = await suite.bot(`${suite.server.url}/watch/${room.watchId}`);
    await spectator.askToPlay('Sam');
    await host.text('Sam asks to play').waitFor();

    await pupil.button('Follow').click();
    await pupil.text('Following Teacher, until you move').waitFor();
    await expect.poll(() => pupil.extent()).toEqual(await host.extent());
    await pupil.button('Reopen it').click();
    await expect.poll(() => pupil.figure('Population')).toBe('8');
  });

  test('an embed keeps its middle when resized, and at a fixed zoom finds the pattern after a load', async () => {
    const room = await suite.room({ pattern: '#CXRLE Pos=40,30\nx = 2, y = 2\n2o$2o!', policy: 'anyone' });
    const embed = (query) => suite.open(`${suite.server.url}/embed/${room.watchId}?${query}&grid=0`);
    const middleOf = async (screen) => {
      const box = await screen.extent();
      return box && [box.left + box.width / 2, box.top + box.height / 2];
    };
    const isNear = (x, y) => [expect.closeTo(x, -2), expect.closeTo(y, -2)];
    const [placed, zoomed] = await Promise.all([embed('x=40&y=30&zoom=8'), embed('zoom=8')]);
    for (const screen of [placed, zoomed]) {
      await screen.page.setViewportSize({ width: 400, height: 300 });
      await expect.poll(() => middleOf(screen)).toEqual(isNear(200, 150));
    }
    const player = await suite.open(room.link);
    await player.drop('far.rle', '#CXRLE Pos=9000,-700\nx = 3, y = 1\n3o!');
    await expect.poll(() => zoomed.figure('Population'), { timeout: 20_000 }).toBe('3');
    await expect.poll(() => middleOf(zoomed)).toEqual(isNear(200, 150));
  });

  test('a dialog keeps the focus when its button goes, and shows its complaint on a phone', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const bot = await suite.bot(room.link, { hostKey: room.hostKey });
    await bot.protect({ box: { x: 0, y: 0, width: 4, height: 4 }, playerIds: [] });
    const host = await suite.open(room.link, { hostKey: room.hostKey });
    await host.press('c');
    await host.button('Areas…').click();
    await host.button(/^Unprotect/).press('Enter');
    await host.button(/^Unprotect/).waitFor({ state: 'detached' });
    await host.press('Enter', 'Escape');
    await host.page.getByRole('dialog').waitFor({ state: 'detached' });
    const { self } = await suite.bot(room.link, { name: 'Vic' });
    await bot.removeGuest(self.id);
    await host.button('Roles…').click();
    await host.button('Let back: Vic').press('Enter');
    await host.button('Let back: Vic').waitFor({ state: 'detached' });
    await host.press('Enter', 'Escape');
    await host.page.getByRole('dialog').waitFor({ state: 'detached' });
    expect([await host.button('Run').count(), (await room.summary()).running]).toEqual([1, false]);

    const page = await suite.visit('/', { viewport: { width: 360, height: 560 } });
    await page.getByRole('button', { name: 'New room' }).click();
    await page.getByRole('radio', { name: 'A pattern' }).click();
    await page.getByRole('button', { name: 'Create room' }).click();
    const complaint = await page.getByRole('alert').boundingBox();
    const dialog = await page.getByRole('dialog').boundingBox();
    expect(complaint.y + complaint.height).toBeLessThanOrEqual(dialog.y + dialog.height);
  });

  test('a spectator follows the host until they move, then asks to play and is let in', async () => {
    const room = await suite.room({ pattern: GLIDER, listing: 'watch' });
    const host = await suite.open(room.link, { name: 'Teacher', hostKey: room.hostKey, ...AT_ORIGIN });
    const away = { place: { x: 5000, y: 0, zoom: 4 } };
    const pupil = await suite.open(`${suite.server.url}/watch/${(await room.summary()).watchId}`, {
      name: 'Pat',
      ...away,
    });
    const gliderOf = async (screen) => JSON.stringify(await screen.extent());
    const seeAlike = () =>
      expect.poll(async () => (await gliderOf(pupil)) === (await gliderOf(host))).toBe(true);
    expect(await pupil.extent()).toBeNull();
    await pupil.text('The players vote on when it runs').waitFor();
    await host.button('Share').click();
    await host.button('Bring everyone here').click();
    await pupil.text('Following Teacher, until you move').waitFor();
    expect(await pupil.text('The players vote on when it runs').count()).toBe(0);
    await seeAlike();

    await pupil.press('ArrowLeft');
    await pupil.text('Teacher is showing something').waitFor();
    await host.goTo({ x: 10, y: 5, zoom: 16 });
    await pupil.button('Follow').click();
    await seeAlike();
    await host.button('Stop').click();
    await pupil.text(/Following Teacher/).waitFor({ state: 'hidden' });

    await pupil.button('Ask to play').click();
    await pupil.field('Your name').waitFor();
    await pupil.page.keyboard.type('Patricia\n');
    await host.text(/^Patricia asks to play/).waitFor();
    expect(await pupil.page.content()).not.toContain(room.id);
    await host.button('Invite').click();
    await pupil.button('Join').click();
    await host.button('Follow Patricia').waitFor();
  });
});
