import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { lifeLike, PlainLife, sortCells } from '../support/plain-life.ts';

const GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const roleOf = ({ page }, name) => page.getByRole('combobox', { name: `Role of ${name}` });

describeNeeding(['chromium'], 'people in the page', () => {
  const suite = new BrowserSuite();

  test('a vandal who erased a running gun is removed after leaving, and no work is lost', async () => {
    const room = await suite.room({ pattern: GUN, policy: 'anyone', listing: 'unlisted' });
    const gun = await room.cells();
    const host = await suite.open(room.link, { name: 'Ada', hostKey: room.hostKey });
    const builder = await suite.open(room.link, { name: 'Bea', ...AT_ORIGIN });
    const vandal = await suite.open(room.link, { name: 'Ada' });
    const witness = await suite.bot(room.link, { spectate: true });
    await host.button('Follow Ada 2').waitFor();
    await host.button('Run').click();
    await expect.poll(() => witness.generation).toBeGreaterThan(5);

    await vandal.press('Control+a', 'Delete', 'c');
    await vandal.enter('Message', 'Oops');
    await expect.poll(async () => (await witness.history()).length).toBe(1);
    await builder.drag([-12, -8], [-10, -8]);
    await builder.press('c');
    await builder.text('Oops').waitFor();
    await vandal.page.goto('about:blank');

    await host.press('c');
    await host.button('Roles…').click();
    const removeAbsent = host.page
      .getByRole('region', { name: 'Away' })
      .getByRole('button', { name: 'Remove Ada 2' });
    await removeAbsent.waitFor();
    await removeAbsent.click();
    await host.button('Remove and revert').waitFor();
    await host.button('Remove and revert').click();
    await host.text('Removed Ada 2, with 1 edit and 1 chat line.').waitFor();
    await builder.text('Oops').waitFor({ state: 'detached' });
    expect((await room.summary()).running).toBe(true);
    await host.button('Pause').click();
    await host.button('Run').waitFor();

    const [drawn] = await witness.history();
    const life = new PlainLife(2 ** 32, 2 ** 32, lifeLike('B3/S23'));
    for (const [x, y] of gun) life.set(x, y, true);
    life.step(drawn.generation);
    for (const x of [-12, -11, -10]) life.set(x, -8, true);
    life.step((await room.summary()).generation - drawn.generation);
    expect([drawn.author.name, await room.cells()]).toEqual(['Bea', sortCells(life.cells())]);
  });

  test('a replaced link shuts out a fresh browser, and those who are there follow it', async () => {
    const room = await suite.room({ pattern: GUN, listing: 'unlisted' });
    const host = await suite.open(room.link, { name: 'Ada', hostKey: room.hostKey });
    const builder = await suite.open(room.link, { name: 'Bea' });
    const vandal = await suite.bot(room.link, { name: 'Vic', token: 'vic' });
    await vandal.draw([[-5, -5]]);
    await host.button('History').click();
    await host.page.getByLabel('Edits by').selectOption({ label: 'Vic' });
    await host.button('Remove Vic…').click();
    await host.button('Remove').click();
    await expect.poll(() => vandal.closedBy?.code).toBe('removed');
    await host.button('Host').click();
    await host.button('Replace the player link…').click();
    await host.button('Replace').click();
    const link = await host.field('Player link').inputValue();
    expect(link).not.toBe(room.link);
    await expect.poll(() => [host.page.url(), builder.page.url()]).toEqual([link, link]);
    const freshBrowser = await suite.visit(`/r/${room.id}`);
    await freshBrowser.getByText('Its host may also have replaced the link').waitFor();

    // Downloads, the host's key and the way back all follow the new link.
    await Promise.all([builder.page.waitForEvent('download'), builder.press('Control+s')]);
    await host.page.reload();
    await host.button('People and chat').click();
    await host.button('Roles…').click();
    await host.button('Let back: Vic').click();
    await roleOf(host, 'Vic').waitFor();
    expect((await suite.bot(room.link, { token: 'vic' })).self.id).toBe(vandal.self.id);
  });

  test("a guest's Ctrl+A and Delete meets the budget, a proposal a veto, and a stroke a protected area", async () => {
    const room = await suite.room({ pattern: GUN });
    const gun = await room.cells();
    const host = await suite.open(room.link, { name: 'Ada', hostKey: room.hostKey, ...AT_ORIGIN });
    await host.button('Host').click();
    await host.page.getByLabel('Newcomers are').selectOption('guest');
    await host.page.getByLabel('a guest may change').selectOption('20');
    const guest = await suite.open(room.link, { name: 'Gus', ...AT_ORIGIN });
    await guest.text('Guest: 20 of 20 cells').waitFor();
    await guest.press('Control+a', 'Delete');
    await guest.text('That would change 36 cells. A guest may change at most 20 at once.').waitFor();
    expect(await room.cells()).toEqual(gun);
    await guest.press('Escape');
    await guest.button('Pencil').click();
    await guest.drag([-20, -5], [-1, -5]);
    await guest.text(/Guest: 1?\d of 20 cells/).waitFor();
    await guest.page.reload();
    await guest.text(/Guest: 1?\d of 20 cells/).waitFor();

    await guest.button('Run').click();
    await host.button('Veto').waitFor();
    await host.button('Veto').click();
    await guest.text('Your proposal did not pass.').waitFor();

    await host.press('Control+a', 'c');
    await host.button('Areas…').click();
    await host.button('Protect the selection').waitFor();
    await host.button('Protect the selection').click();
    await host.page.getByRole('dialog').waitFor({ state: 'detached' });
    await guest.drag([0, 4]);
    await guest.text('That area is protected: only hosts and moderators may edit there.').waitFor();
    await host.button('Roles…').click();
    await roleOf(host, 'Gus').selectOption('muted');
    await guest.text('You are muted here').waitFor();
    expect(await guest.button('Pencil').count()).toBe(0);
  });

  test('a spectator on a phone is invited, opens on a plot, and is made a moderator', async () => {
    const room = await suite.room();
    const host = await suite.open(room.link, { hostKey: room.hostKey, place: { x: 1000, y: 1000, zoom: 4 } });
    const other = await suite.bot(room.link, { name: 'Gus' });
    const pupil = await suite.open(`${suite.server.url}/watch/${other.watchId}`, { name: 'Pip', ...PHONE });
    await host.press('c');
    await host.button('Areas…').click();
    await host.page.getByRole('switch', { name: 'A plot for each' }).click();
    await host.button('Unprotect: Gus').waitFor();
    await host.press('Escape');
    await host.button('Roles…').click();
    await host.button('Invite to play: Pip').click();
    await pupil.button('Join').click();
    await pupil.button('Pencil').waitFor();
    await roleOf(host, 'Pip').waitFor();
    await pupil.page.reload();
    await pupil.button('Pencil').waitFor();
    await pupil.drawn();
    await pupil.page.touchscreen.tap(160, 320);
    // The second plot is 48 cells wide, and begins 4 to the right of the first.
    const inSecondPlot = ([x, y]) => x >= 1052 && x < 1100 && y >= 1000 && y < 1048;
    await expect.poll(async () => (await room.cells()).filter(inSecondPlot).length).toBe(1);

    await roleOf(host, 'Pip').selectOption('moderator');
    await pupil.button('Menu').click();
    await pupil.button('People and chat').click();
    await pupil.button('Roles…').click();
    await roleOf(pupil, 'Gus').waitFor();
    await roleOf(pupil, 'Gus').selectOption('guest');
    await expect.poll(() => other.self.role).toBe('guest');
  });

  test('plots come back where they were, and whoever gets none is told', async () => {
    const room = await suite.room({ size: [12, 12] });
    const host = await suite.open(room.link, { hostKey: room.hostKey });
    const first = await suite.bot(room.link, { name: 'Gus' });
    const pupil = await suite.open(room.link, { name: 'Pip', ...PHONE });
    await host.press('c');
    await host.button('Areas…').click();
    const plots = host.page.getByRole('switch', { name: 'A plot for each' });
    await plots.click();
    await pupil.text('No plot was left for you.').waitFor();
    await host.text('No plot was left for 1 player.').waitFor();
    const [plot] = first.areas.list;
    await plots.click();
    await host.text('in a grid that is as it was before').waitFor();
    await plots.click();
    await host.button('Unprotect: Gus').waitFor();
    await expect.poll(() => first.areas.list).toEqual([plot]);
  });
});
