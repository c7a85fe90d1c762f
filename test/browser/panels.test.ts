import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { createRoom, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const votesShown = async (screen) =>
  (await screen.page.locator('.ballot [aria-pressed="true"]').allInnerTexts()).map(
    (text) => text.match(/\w+/)[0],
  );

describeNeeding(['chromium'], 'panels and forms', () => {
  const suite = new BrowserSuite();

  test('panels show what holds, keep drafts, and offer only what is allowed', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link);
    const host = await suite.bot(room.link, { hostKey: room.hostKey });
    await screen.press('c');
    await screen.field('Message').fill('Half a thou');
    await screen.button('Snapshots and forks').click();
    await screen.text('No snapshots yet.').waitFor();
    const first = await host.saveSnapshot('First');
    await screen.button('Restore First').waitFor();
    await host.saveSnapshot('Second');
    await host.deleteSnapshot(first.id);
    await expect
      .poll(() => screen.page.locator('.snapshots li').allInnerTexts())
      .toEqual([expect.stringMatching(/^Second/)]);

    await host.configure({ locked: true });
    await screen.button('Restore Second').waitFor({ state: 'hidden' });
    await screen.button('Open and save').click();
    await screen.text('Format').waitFor();
    expect(await screen.page.getByRole('button', { name: /Clear|Load/ }).count()).toBe(0);

    await screen.button('Info').click();
    await screen.field('Delay in ms').waitFor();
    expect(await screen.field('Rule').count()).toBe(0);
    await host.configure({ locked: false });
    await screen.enter('Rule', '');
    await screen.text('The rule must not be blank.').waitFor();
    expect(await screen.field('Rule').inputValue()).toBe('B3/S23');
    await screen.enter('Delay in ms', 30_000);
    await expect.poll(() => host.ballot).not.toBeNull();
    await host.vote(false);
    await expect.poll(() => screen.field('Delay in ms').inputValue()).toBe('50');

    await screen.button('People and chat').click();
    expect(await screen.field('Message').inputValue()).toBe('Half a thou');
    await screen.field('Message').press('Enter');
    await expect.poll(() => host.chat.at(-1).text).toBe('Half a thou');
    expect(await screen.field('Message').inputValue()).toBe('');
  });

  test('Go to generation and the graph land exactly in a running room', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link);
    const voter = await suite.bot(room.link);
    const agree = async () => {
      await expect.poll(() => voter.ballot).not.toBeNull();
      const asked = voter.generation;
      if (voter.running) await expect.poll(() => voter.generation).toBeGreaterThan(asked + 2);
      await voter.vote(true);
    };
    await screen.press('i', 'Enter');
    await agree();
    await screen.button('Pause').waitFor();
    await screen.enter('Go to generation', '1,103');
    await agree();
    await expect.poll(() => room.summary()).toMatchObject({ generation: 1103, running: false });

    await screen.button('Run').click();
    await agree();
    await screen.button('Pause').waitFor();
    await screen.page.getByRole('slider').click();
    await expect.poll(() => voter.ballot?.proposal.kind).toBe('goto');
    const { generation } = voter.ballot.proposal;
    await screen.button('Pause').click();
    await screen.text('asks to pause').waitFor();
    await voter.vote(true);
    await expect.poll(() => room.summary()).toMatchObject({ generation, running: false });
  });

  test('a vote outlasts a reload but not its ballot; a name outlasts a restart; a refused choice goes', async () => {
    suite.expectErrors(/ERR_CONNECTION|WebSocket|status of 503/);
    const data = scratchFolder();
    let server = await startServerProcess({ data, flags: ['--no-demo'] });
    try {
      const room = await createRoom(server.url, { pattern: GLIDER });
      const screen = await suite.open(room.link, { name: 'Old name', hostKey: room.hostKey });
      const otherTab = await screen.page.context().newPage();
      await otherTab.goto(room.link);
      await otherTab.getByRole('button', { name: 'Old name (you)' }).waitFor();
      const bots = await Promise.all([1, 2, 3].map(() => suite.bot(room.link)));
      const propose = () => bots[0].propose({ kind: 'step', generations: 1 }).catch(() => {});

      propose();
      await screen.button('No').click();
      await expect.poll(() => bots[0].ballot?.no).toBe(1);
      await screen.page.reload();
      await screen.text('1 yes, 1 no, of 4').waitFor();
      expect(await votesShown(screen)).toEqual(['No']);

      await otherTab.keyboard.press('c');
      await otherTab.getByLabel('Your name').fill('New name');
      await otherTab.getByLabel('Your name').press('Enter');
      await screen.button('New name (you)').waitFor();
      await otherTab.close();
      await screen.button('Host').click();
      await screen.field('Room name').waitFor();
      await server.stop('SIGKILL');
      await screen.text('The connection is lost.').waitFor();
      await screen.page.getByLabel('In the lobby').selectOption('watch');
      await screen.enter('Room name', 'Elsewhere');
      await expect.poll(() => screen.page.getByLabel('In the lobby').inputValue()).toBe('unlisted');
      await expect.poll(() => screen.field('Room name').inputValue()).toBe(bots[0].state.name);

      server = await startServerProcess({ data, port: server.port });
      await screen.text('The connection is lost.').waitFor({ state: 'hidden' });
      await expect.poll(() => bots.map(({ status }) => status)).toEqual(Array(3).fill('online'));
      propose();
      await screen.text('1 yes, 0 no, of 4').waitFor();
      expect(await votesShown(screen)).toEqual([]);
      expect(bots[0].presence.players.find(({ host }) => host).name).toBe('New name');
    } finally {
      await server.stop();
      rmSync(data, { recursive: true });
    }
  });

  test('the New room form survives a click outside, and says that a folder is no pattern', async () => {
    const page = await suite.visit('/');
    await page.getByRole('button', { name: 'New room' }).click();
    await page.getByLabel('Name').fill('Draft');
    await page.mouse.click(5, 5);
    const drag = await page.context().newCDPSession(page);
    const data = { items: [], files: [tmpdir()], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await drag.send('Input.dispatchDragEvent', { type, x: 5, y: 5, data });
    await page.getByRole('button', { name: 'Remove' }).waitFor();
    expect(await page.getByLabel('Name').inputValue()).toBe('Draft');
    await page.getByRole('button', { name: 'Create room' }).click();
    await expect
      .poll(() => page.getByRole('alert').allInnerTexts())
      .toEqual([expect.stringContaining('is a folder')]);
  });
});
