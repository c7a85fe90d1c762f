import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS } from '../support/browser-suite.ts';
import { describeNeeding } from '../support/describe-needing.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const linksIn = (page, name) => page.getByRole('region', { name, exact: true }).getByRole('link');

describeNeeding(['chromium'], 'a host', () => {
  const suite = new BrowserSuite();
  const listed = async () => (await (await fetch(`${suite.server.url}/api/rooms`)).json()).rooms;

  test('finds every room whose key was kept, and enters a watch-only one as its host', async () => {
    suite.expectErrors(/status of 404/);
    const hidden = await suite.room({ name: 'Hidden', listing: 'unlisted' });
    const gallery = await suite.room({ name: 'Gallery', listing: 'watch' });
    // As the first release leaves it after visits to twelve other rooms.
    const others = Array.from({ length: 12 }, (_, at) => ({ path: `/r/other${at}`, name: `Other ${at}` }));
    const localStorage = [
      { name: 'colife.visited', value: JSON.stringify(others) },
      ...[hidden, gallery, { id: 'deleted', hostKey: 'key' }].map(({ id, hostKey }) => ({
        name: `colife.host-key.${id}`,
        value: hostKey,
      })),
    ];
    const storageState = { cookies: [], origins: [{ origin: suite.server.url, localStorage }] };
    const page = await suite.visit('/', { storageState });
    await expect
      .poll(async () => (await linksIn(page, 'Your rooms').allInnerTexts()).sort())
      .toEqual(['Gallery', 'Hidden']);
    expect(await page.locator('h2').allInnerTexts()).toEqual([
      ...['Play', 'Learn', 'Build', 'Watch'],
      'Your rooms',
      'Start a room with',
      'Rooms',
      'Where you have been',
    ]);
    await page.locator('.room-card', { hasText: 'Gallery' }).click();
    await button(page, 'Host').waitFor();

    await page.goto(suite.server.url + (await listed()).find(({ name }) => name === 'Gallery').link);
    await button(page, 'Enter as host').click();
    await button(page, 'Host').waitFor();
  });

  test('stays the host, and the same person, after a reload with storage blocked', async () => {
    const page = await suite.visit('/');
    await page.addInitScript(`for (const name of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } })`);
    await page.reload();
    await button(page, 'New room').click();
    await button(page, 'Create room').click();
    await button(page, 'Show it').click();
    const hostLink = await page.getByLabel('Host link', { exact: true }).inputValue();
    const [link, hostKey] = hostLink.split('#host=');
    expect(page.url()).toBe(link);
    const bot = await suite.bot(link, { hostKey });
    expect(bot.self.host).toBe(true);
    const [before] = bot.presence.players;

    await page.goto(`${link}#x=1&y=1`);
    await page.reload();
    await button(page, 'Host').click();
    expect(await page.getByLabel('Host link', { exact: true }).inputValue()).toBe(hostLink);
    await expect.poll(() => bot.presence.players.filter(({ id }) => id !== bot.self.id)).toEqual([before]);
  });

  test('is made by a link in the tab that shows the room, and told of a damaged one', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const screen = await suite.open(room.link, AT_ORIGIN);
    const refused = async () => {
      await screen.text('This host link does not work.').waitFor();
      expect(screen.page.url()).toBe(room.link);
      await screen.page.locator('.toast.problem').getByRole('button').click();
    };
    for (const damaged of [room.hostKey.slice(0, -3), '', `${room.hostKey}).`]) {
      await screen.page.goto(`${room.link}#host=${damaged}`);
      await refused();
    }
    expect(await screen.button('Host').count()).toBe(0);

    await screen.page.goto(`${room.link}#host=${room.hostKey}`);
    await screen.button('Host').waitFor();
    expect(screen.page.url()).toBe(room.link);
    await expect.poll(() => screen.cells([-5, -5], [5, 5])).toEqual(GLIDER_CELLS);
    await screen.drag([-4, -4]);
    await expect.poll(async () => (await room.summary()).population).toBe(6);

    // A damaged link does not cost the key that is kept.
    await screen.page.goto('about:blank');
    await screen.page.goto(`${room.link}#host=wrong`);
    await refused();
    await screen.button('Host').waitFor();
  });

  test('chooses the name and listing of a fork, and Share says what the listing gives away', async () => {
    const room = await suite.room({ name: 'Square', listing: 'open', pattern: GLIDER });
    const screen = await suite.open(room.link);
    const fork = async (name) => {
      await screen.field('Name of the fork').fill(name);
      await screen.button('Fork').click();
      await screen.page.getByRole('heading', { name }).waitFor();
    };
    await screen.button('Share').click();
    await screen.text('a spectator can find the player link in the lobby').waitFor();
    await screen.press('Escape');
    await screen.button('Snapshots and forks').click();
    await fork('Study');
    await screen.button('Share').click();
    await screen.text('It cannot be turned into the player link.').waitFor();
    await screen.press('Escape');
    await screen.button('Snapshots and forks').click();
    await screen.page.getByLabel('In the lobby').selectOption('watch');
    await fork('Exhibit');
    const routes = Object.fromEntries((await listed()).map(({ name, link }) => [name, link.split('/')[1]]));
    expect([routes.Square, routes.Study, routes.Exhibit]).toEqual(['r', undefined, 'watch']);
  });
});
