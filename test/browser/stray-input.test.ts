import { expect, test } from 'vitest';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, life106, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { COLOURS } from '../support/room-screen.ts';

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const CHANGES =
  /^\d{2}(?:\d+-)?(\d*)\["(edit|propose|vote|configure|chat|remove-guest|delete-room|\w+-snapshot)"/;
const ANSWER = /^4(?:3|6\d+-)(\d+)\[/;

/** Lists the commands and requests by which a page changes something, and keeps those still unanswered in `open`. */
function listChanges(page, open = new Set()) {
  const changes = [];
  page.on('websocket', (socket) => {
    socket.on('framesent', ({ payload }) => {
      const [, id, command] = CHANGES.exec(String(payload)) ?? [];
      if (command) changes.push(command);
      if (id) open.add(id);
    });
    socket.on('framereceived', ({ payload }) => open.delete(ANSWER.exec(String(payload))?.[1]));
  });
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (request.method() !== 'POST' || !pathname.startsWith('/api/')) return;
    changes.push(pathname.split('/').at(-1));
    open.add(request);
  });
  page.on('requestfinished', (request) => open.delete(request));
  return changes;
}

async function middleOf(control) {
  // This waits until nothing covers it.
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

describeNeeding(['chromium'], 'input lands only where it was meant', () => {
  const suite = new BrowserSuite();

  async function open(room, options = {}) {
    let changes = [];
    const unanswered = new Set();
    const prepare = async (page) => {
      changes = listChanges(page, unanswered);
      // The page's timers wait for the test, so that a slow machine cannot part two presses.
      await page.addInitScript(() => {
        const { setTimeout } = window;
        const whenFree = (run) => (window.held ? window.held.push(run) : run());
        window.setTimeout = (run, ms, ...rest) =>
          setTimeout(ms >= 500 ? () => whenFree(run) : run, ms, ...rest);
      });
    };
    const screen = await suite.open(room.link, { ...AT_ORIGIN, prepare, ...options });
    const { page } = screen;
    const press = (point) => (options.hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
    /** Presses after `first`, once the page shows the server's answer to it. */
    const pressAfter = async (first, point) => {
      await page.evaluate('window.held = []');
      await first();
      await screen.drawn();
      await expect.poll(() => [...unanswered], { interval: 5 }).toEqual([]);
      await screen.drawn();
      await press(point);
      await screen.drawn();
      await page.evaluate('for (const run of held) run(); held = null');
    };
    const twice = async (target, ...expected) => {
      const point = Array.isArray(target)
        ? target
        : await middleOf(typeof target === 'string' ? screen.button(target) : target);
      await pressAfter(() => press(point), point);
      await expect.poll(() => changes, { message: String(target), timeout: 10_000 }).toEqual(expected);
      changes.length = 0;
    };
    return { screen, changes, pressAfter, twice };
  }

  test('a double click on any button changes the room once, or twice where presses add up', async () => {
    const room = await suite.room({ pattern: GLIDER, policy: 'anyone' });
    const { screen, changes, twice } = await open(room, { hostKey: room.hostKey });
    const { page } = screen;
    for (const name of ['Faster', 'Slower', 'Step', 'Step back']) await twice(name, 'propose', 'propose');
    await twice('Run', 'propose');
    await expect.poll(() => screen.figure('Generation')).toMatch(/\d\d/);
    await twice('Pause', 'propose');
    await twice(page.getByRole('slider'), 'propose');
    await twice('Rewind to the start', 'propose');
    await expect.poll(() => screen.figure('Generation')).toBe('0');

    await screen.press('Control+a');
    for (const name of ['Rotate clockwise', 'Rotate anticlockwise']) await twice(name, 'edit', 'edit');
    await twice('Undo', 'propose', 'propose');
    await twice('Redo', 'propose', 'propose');
    expect(await room.cells()).toEqual(GLIDER_CELLS);
    for (const name of ['Flip left to right', 'Flip top to bottom', 'Cut', 'Random fill', 'Delete']) {
      await twice(name, 'edit');
    }
    await twice('Deselect');
    await screen.paste(GLIDER);
    await twice('Place', 'edit');
    await screen.paste(GLIDER);
    await screen.button('Place').waitFor();
    await twice(screen.pointOf([-9, -9]), 'edit');
    expect((await room.summary()).population).toBe(10);
    await twice('Step', 'propose', 'propose');
    await expect.poll(() => screen.figure('Generation')).toBe('2');
    await screen.press('u');
    await twice(screen.button(/^Revert \d+ edit/).first(), 'propose');
    await screen.press('u');
    await screen.paste(`x = 3, y = 3, rule = B36/S23\n${GLIDER}`);
    await twice('Load it instead', 'uploads', 'propose');

    await screen.press('i');
    await screen.field('Go to generation').fill('40');
    for (const name of ['Go', 'Forward', 'Back', 'Set the speed', 'Set the rule'])
      await twice(name, 'propose');
    await screen.press('Escape', 'k');
    await twice('Save', 'save-snapshot');
    await twice('Restore Generation 40', 'propose');
    await twice('Delete Generation 40');
    await twice('Delete', 'delete-snapshot');
    const guest = await suite.bot(room.link, { name: 'Guest' });
    await guest.propose({ kind: 'rule', rule: 'B2/S' });
    const longStep = guest.propose({ kind: 'step', generations: 1e9 });
    await twice('Stop', 'propose');
    expect(await longStep).toMatchObject({ stopped: true });
    await screen.press('d');
    await twice('Clear the universe', 'propose');
    await screen.press('Shift+H');
    await twice('Rename', 'configure');
    for (const name of ['Lock drawing', 'Keep running'])
      await twice(page.getByRole('switch', { name }), 'configure');
    await screen.button('People and chat').click();
    await screen.field('Message').fill('Hello');
    await twice('Send', 'chat');
    await twice('Remove Guest');
    await twice('Remove', 'remove-guest');
    await twice('Share');
    await page.getByRole('dialog').waitFor();
    await twice([200, 400]);
    await screen.button('Host').click();
    await twice('Delete the room…');
    await screen.button('Delete').dblclick();
    await screen.text('This room has been deleted').waitFor();
    expect(changes).toEqual(['delete-room']);
  });

  test('a second press on Create room or Fork, while the new room opens, makes no other', async () => {
    const page = await suite.visit('/');
    const changes = listChanges(page);
    const pressWhileOpening = async (name) => {
      const button = page.getByRole('button', { name, exact: true });
      const point = await middleOf(button);
      // The page itself presses again, as soon as it has been told to leave.
      await button.evaluate((element) => {
        const press = () => {
          element.click();
          console.info('Pressed again');
        };
        addEventListener('beforeunload', () => setTimeout(press), { once: true });
      });
      const pressed = page.waitForEvent('console', (message) => message.text() === 'Pressed again');
      await page.route('**/r/*', (route) => pressed.then(() => route.continue()), { times: 1 });
      const from = page.url();
      await page.mouse.dblclick(...point);
      await page.waitForURL((url) => url.href !== from);
    };
    await page.getByRole('button', { name: 'New room' }).dblclick();
    await pressWhileOpening('Create room');
    await page.getByRole('button', { name: /^More/ }).click();
    await page.getByRole('button', { name: 'Snapshots and forks' }).click();
    await pressWhileOpening('Fork');
    expect(changes).toEqual(['rooms', 'forks']);
  });

  test('a click meant for a ballot neither draws nor votes on the next', async () => {
    const room = await suite.room({ pattern: GLIDER });
    const { screen, changes, pressAfter, twice } = await open(room);
    const [ann, bob] = [await suite.bot(room.link), await suite.bot(room.link)];
    const ballot = screen.page.getByRole('region', { name: 'Ballot' });
    const propose = (generations) => ann.propose({ kind: 'step', generations }).catch(() => {});
    // With a panel open, the card lies over the universe.
    await screen.press('v');
    for (const next of [null, 12]) {
      const outcome = propose(next ? 8 : 4);
      await pressAfter(
        async () => {
          await bob.vote(true);
          await outcome;
          if (next) void propose(next);
          await (next ? ballot.getByText('Step 12').waitFor() : ballot.waitFor({ state: 'hidden' }));
        },
        await middleOf(screen.button('Yes')),
      );
      expect(changes).toEqual([]);
    }
    await twice('Yes', 'vote');
    await twice('Ask for a vote', 'vote');
    void propose(16);
    await twice('No', 'vote');
    await expect.poll(() => room.cells()).toEqual(moved(GLIDER_CELLS, 6, 6));
  });

  test('on a phone, a double tap places once, and replacing the universe asks first', async () => {
    const room = await suite.room({ pattern: life106([[0, -9]]) });
    const { screen, twice } = await open(room, PHONE);
    await screen.paste('3o!');
    await twice('Place', 'edit');
    expect((await room.summary()).population).toBe(4);
    await screen.paste(GLIDER);
    await twice('Replace all…');
    await twice('Replace', 'uploads', 'propose');
    await expect.poll(() => room.cells()).toEqual(GLIDER_CELLS);
  });

  test('cells behind a panel get a mark, and a double click on it draws nothing', async () => {
    const block = pictured('oo/oo', 25, -5);
    const room = await suite.room({ pattern: life106(block) });
    const { screen, twice } = await open(room);
    await expect.poll(() => screen.extent()).not.toBeNull();
    expect(await screen.extent(COLOURS.mark)).toBeNull();
    await screen.press('i');
    await expect.poll(() => screen.extent(COLOURS.mark)).not.toBeNull();
    const { left, top } = await screen.extent(COLOURS.mark);
    await twice([left, top + 6]);
    await expect.poll(async () => (await screen.extent()).left).toBeLessThan(500);
    expect(await room.cells()).toEqual(block);
  });
});
