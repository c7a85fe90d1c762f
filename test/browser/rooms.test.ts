import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inDataFolder } from '../service/harness.ts';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { createRoom, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const buttonsOf = async (screen) => {
  const buttons = await screen.page.getByRole('button').all();
  return Promise.all(buttons.map((button) => button.getAttribute('aria-label')));
};

describeNeeding(['chromium'], 'rooms', () => {
  const suite = new BrowserSuite();
  const roomAt = (page) =>
    suite.describe({ id: page.url().split('/').at(-1), hostKey: '', link: page.url() });

  test('the lobby creates empty, random and loaded rooms, and lists them', async () => {
    suite.expectErrors(/status of 4\d\d/);
    const page = await suite.visit('/');
    await page.getByText('No room is listed.').waitFor();
    const create = async (fill) => {
      await page.goto(suite.server.url);
      await page.getByRole('button', { name: 'New room' }).click();
      await fill();
      await page.getByRole('button', { name: 'Create room' }).click();
      await page.getByRole('button', { name: 'Host', exact: true }).waitFor();
      return roomAt(page).summary();
    };

    const empty = await create(async () => {
      await page.getByLabel('Name').fill('<i>Secret</i>');
      await page.getByLabel('Rule').fill('B3/S239');
      await page.getByRole('button', { name: 'Create room' }).click();
      await page.getByRole('alert').waitFor();
      await page.getByLabel('Rule').fill('Seeds');
    });
    expect(empty).toMatchObject({
      name: '<i>Secret</i>',
      rule: 'B2/S',
      population: 0,
      size: [2 ** 32, 2 ** 32],
    });

    const random = await create(async () => {
      await page.getByLabel('Name').fill('Soup');
      await page.getByLabel('In the lobby').selectOption('open');
      await page.getByLabel('Random').check();
      await page.getByLabel('Density').fill('50');
      await page.getByLabel('Custom').check();
      await page.getByLabel('Width').fill('50');
      await page.getByLabel('Height').fill('40');
    });
    expect(random).toMatchObject({ size: [50, 40], population: expect.closeTo(1000, -2.5) });

    await create(async () => {
      await page.getByLabel('In the lobby').selectOption('watch');
      await page.getByLabel('A pattern').check();
      await page.getByLabel('Or paste').fill(`#N Lone ship\nx = 3, y = 3\n${GLIDER}`);
    });
    expect(await roomAt(page).cells()).toEqual(GLIDER_CELLS);

    await page.getByRole('link', { name: 'Lobby' }).click();
    await expect
      .poll(async () => (await page.locator('.room-card h3').allInnerTexts()).sort())
      .toEqual(['Lone ship', 'Soup']);
    await page.getByRole('link', { name: '<i>Secret</i>' }).click();
    await page.getByRole('heading', { name: '<i>Secret</i>' }).waitFor();
  });

  test('a snapshot is saved and restored by vote, and a fork starts at any generation', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link, AT_ORIGIN);
    await screen.press('k');
    await screen.enter('New snapshot', 'Take-off');
    await screen.button('Restore Take-off').waitFor();
    await screen.press('i');
    await screen.enter('Generations', 40);
    await expect.poll(() => screen.figure('Generation')).toBe('40');

    const forker = await suite.open(room.link);
    await forker.press('k');
    await forker.field('Fork at generation').fill('12');
    await forker.button('Fork').click();
    await forker.button('Host').waitFor();
    expect(await roomAt(forker.page).cells()).toEqual(moved(GLIDER_CELLS, 3, 3));

    const voter = await suite.bot(room.link);
    await screen.press('k');
    await screen.button('Restore Take-off').click();
    await expect.poll(() => voter.ballot?.title).toMatch(/Take-off/);
    await voter.vote(true);
    await expect.poll(() => room.cells()).toEqual(GLIDER_CELLS);
    await screen.text(/automatic/).waitFor();
  });

  test('a host sets the terms, removes a guest and deletes the room', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const host = await suite.open(room.link, { hostKey: room.hostKey });
    expect(host.page.url()).toBe(room.link);
    const guest = await suite.open(room.link, { name: 'Guest', ...AT_ORIGIN });
    const bot = await suite.bot(room.link);
    expect(await buttonsOf(guest)).toEqual(expect.arrayContaining(['Run', 'Pencil']));
    expect(await buttonsOf(guest)).not.toContain('Host');

    await host.button('Host').click();
    await host.enter('Room name', 'Gallery');
    await host.page.getByLabel('Who may run and rewind').selectOption('host');
    await host.page.getByLabel('In the lobby').selectOption('watch');
    await host.page.getByRole('switch', { name: 'Keep running' }).click();
    await host.page.getByRole('switch', { name: 'Lock drawing' }).click();
    await expect
      .poll(() => bot.state)
      .toMatchObject({ name: 'Gallery', policy: 'host', listing: 'watch', keepRunning: true, locked: true });
    await guest.text('Only the host and moderators may draw').waitFor();
    expect(await guest.page.title()).toBe('Gallery · colife');
    expect((await buttonsOf(guest)).filter((name) => ['Run', 'Pencil', 'Undo'].includes(name))).toEqual([]);

    await host.button('Remove someone…').click();
    await host.button('Remove Guest').click();
    await host.button('Remove').click();
    await guest.text('You have been removed from this room').waitFor();
    await guest.page.reload();
    await guest.text('You have been removed from this room').waitFor();

    await host.page.reload();
    await host.button('Host').click();
    await host.button('Delete the room…').click();
    await host.button('Delete').click();
    await host.text('This room has been deleted').waitFor();
    suite.expectErrors(/status of 404/);
    await host.page.reload();
    await host.text('There is no such room').waitFor();
  });

  test('a spectator is counted, gets no player link, and sees no control that it cannot use', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const player = await suite.open(room.link, { name: 'Ann' });
    await player.button('Share').click();
    const watcher = await suite.open(await player.field('Spectator link').inputValue(), AT_ORIGIN);
    await player.press('Escape');
    await player.page.getByRole('img', { name: '1 spectator' }).waitFor();
    await expect.poll(() => watcher.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);
    expect(await buttonsOf(watcher)).toEqual([
      ...['The rule in words: B3/S23', 'Search', 'Follow Ann', 'Try it', 'Share', 'Select', 'Pan'],
      ...['People and chat', 'View', 'Info', 'Open and save', 'Chronicle', 'History', 'Snapshots and forks'],
      ...[
        'Keys',
        'More controls',
        'Zoom out',
        'Pixels a cell 16. Scale 1:16',
        'Zoom in',
        'Fit the pattern',
        'Follow the action',
        'Origin',
      ],
    ]);
    for (const key of ['i', 'c']) {
      await watcher.press(key);
      await watcher.page.getByRole('complementary').waitFor();
      expect(await watcher.page.getByRole('textbox').count()).toBe(0);
    }
    await watcher.button('Share').click();
    await watcher.field('Spectator link').waitFor();
    expect(await watcher.field('Player link').count()).toBe(0);
    expect(await watcher.page.content()).not.toContain(room.id);
  });

  test('a long step shows its progress and can be stopped; a slow room says so', async () => {
    const room = await suite.room({ size: [1500, 1500], density: 0.5, rule: 'B2/S' });
    const screen = await suite.open(`${room.link}?mirror=0`, AT_ORIGIN);
    await screen.press('i');
    await screen.enter('Generations', '1e9');
    await screen.page.getByRole('progressbar').waitFor();
    await screen.button('Stop').click();
    await screen.page.getByRole('progressbar').waitFor({ state: 'hidden' });
    expect((await room.summary()).generation).toBeLessThan(1e9);

    await screen.field('Delay in ms').fill('1');
    await screen.enter('Generations per step', 1000);
    await expect.poll(() => screen.figure('Speed')).toBe('1M');
    await screen.press('Enter');
    await screen.text(/^Behind schedule: .* of 1M generations a second$/).waitFor();
    await screen.press('Enter');
    await screen.button('Run').waitFor();
  });

  test('a lost connection is shown, and mends itself', async () => {
    suite.expectErrors(/ERR_CONNECTION|WebSocket|status of 503/);
    const data = scratchFolder();
    let server = await startServerProcess({ data, flags: ['--no-demo'] });
    try {
      const room = await createRoom(server.url, { pattern: GLIDER });
      const screen = await suite.open(room.link, AT_ORIGIN);
      await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);
      await server.stop('SIGKILL');
      await screen.text('The connection is lost.').waitFor();
      await screen.drag([-4, -4]);
      await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);

      server = await startServerProcess({ data, port: server.port });
      await screen.text('The connection is lost.').waitFor({ state: 'hidden' });
      await (await suite.bot(room.link)).draw([[4, 4]]);
      await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual([[-4, -4], ...GLIDER_CELLS, [4, 4]]);
    } finally {
      await server.stop();
      rmSync(data, { recursive: true });
    }
  });

  test('a host can delete a room that cannot be opened', async () => {
    const room = await suite.room();
    inDataFolder(suite.server.data, `update checkpoints set checksum = 1 where room_id = '${room.id}'`);
    const guest = await suite.visit(`/r/${room.id}`);
    await guest.getByText('The room cannot be opened').waitFor();
    expect(await guest.getByRole('button').allTextContents()).toEqual(['Try again']);

    const host = await suite.visit(`/r/${room.id}#host=${room.hostKey}`);
    await host.getByRole('button', { name: 'Delete the room' }).click();
    await host.getByRole('button', { name: 'Delete', exact: true }).click();
    await host.getByText('This room has been deleted').waitFor();
    expect(await room.summary()).toMatchObject({ error: { code: 'not-found' } });
  });

  test('a room that stops by itself says why', async () => {
    const server = await startServerProcess({ flags: ['--no-demo', '--chunks-per-room', '40'] });
    try {
      const screen = await suite.open((await createRoom(server.url, { pattern: '2o!', rule: 'B12/S' })).link);
      await screen.press('+', 'Enter');
      await screen.page
        .locator('.notices .problem')
        .getByText(/chunks/)
        .waitFor();
      await screen.close();
    } finally {
      await server.stop();
    }
  });
});
