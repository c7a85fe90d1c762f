import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

describeNeeding(['chromium'], 'keeping order', () => {
  const suite = new BrowserSuite();

  test('a host sees how a ballot ended, finds a renamed vandal in History, and undoes all their tokens', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const host = await suite.open(`${room.link}#host=${room.hostKey}`, { name: 'Host' });
    await host.goTo(AT_ORIGIN.place);
    const first = await suite.bot(room.link, { name: 'Vic' });
    await host.button('Step').dblclick();
    await expect.poll(() => first.ballot).not.toBeNull();
    await first.vote(true);
    await host.text('Step 1 generation: passed, 2 to 0').waitFor();

    await first.draw([[10, 0]]);
    first.leave();
    await expect.poll(() => host.button('Follow Vic').count()).toBe(0);
    const [second, third] = [
      await suite.bot(room.link, { name: 'Vic' }),
      await suite.bot(room.link, { name: 'Rude' }),
    ];
    await second.draw([[12, 0]]);
    await third.draw([[14, 0]]);
    await host.button('History').click();
    await host.button('Find Rude').waitFor();
    await third.rename('Saint');
    const lines = host.page.locator('.history .headline b');
    const vics = [second, first].map(({ self }) => `Vic #${self.id.slice(0, 4)}`);
    await expect.poll(() => lines.allInnerTexts()).toEqual(['Saint (was Rude)', ...vics]);

    await host.button('Find Saint (was Rude)').click();
    await host.button('Remove Saint (was Rude)…').click();
    await host.text('New from there lately: Vic, Vic.').waitFor();
    const cover = host.page.getByLabel('From their network');
    expect(await cover.inputValue()).toBe('nobody');
    await cover.selectOption('recent');
    await host.button('Remove and revert').click();
    await host.text('and 2 others, with 3 edits').waitFor();
    expect(await room.summary()).toMatchObject({ generation: 1, population: 5 });
    await expect(suite.bot(room.link)).rejects.toThrow('Someone on your network was removed');
  });

  test('a presenter is told when a restart has ended the presentation', async () => {
    suite.expectErrors(/ERR_|WebSocket|status of 50/);
    const room = await suite.room();
    const host = await suite.open(`${room.link}#host=${room.hostKey}`, { name: 'Host' });
    await host.press('Shift+E');
    await host.text('Everyone is offered your view').waitFor();
    await suite.restartServer();
    await host.text('Your presentation ended while the connection was lost.').waitFor();
  });
});
