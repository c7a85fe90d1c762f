import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fillStorage } from '../support/browser-storage.ts';
import { AT_ORIGIN, BrowserSuite, GLIDER, GLIDER_CELLS, moved } from '../support/browser-suite.ts';
import { pictured } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { sortCells } from '../support/plain-life.ts';

const GOSPER_GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';
const BLOCK = pictured('oo/oo');

function sees(screen, ...cells) {
  return expect.poll(() => screen.cells([-8, -8], [12, 12])).toEqual(sortCells(cells.flat()));
}

/** What the browser's list holds of the work on /solo. */
function savedSolo(page) {
  return page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('keyval-store'));
    return answer(database.transaction('keyval').objectStore('keyval').get('about/solo'));
  });
}

async function tryIt(screen) {
  await screen.button('Try it').click();
  await screen.button('Back to the room').waitFor();
}

describeNeeding(['chromium'], 'work in the browser', () => {
  const suite = new BrowserSuite();

  test('every sandbox is kept, is brought back without harm, and outlives its room', async () => {
    const room = await suite.room({ pattern: '2o$2o!' });
    const ann = await suite.open(room.link, AT_ORIGIN);
    const host = await suite.bot(room.link, { hostKey: room.hostKey });
    const [first, second] = [
      pictured('ooo', 4, 8),
      [
        [-4, -4],
        [5, 5],
      ],
    ];
    await ann.paste(GLIDER);
    await ann.field('Paste mode').selectOption('copy');
    await ann.press('Escape');
    await tryIt(ann);
    await ann.drag([4, 8], [6, 8]);
    await sees(ann, BLOCK, first);
    await ann.button('Back to the room').click();

    // The block lies between the second sandbox's changes. One of them is still a draft.
    await tryIt(ann);
    await ann.drag(second[0]);
    await ann.press('Space');
    await sees(ann, BLOCK);
    await ann.drag([9, 9]);
    await ann.button('Bring back').click();
    await ann.text('What you drew from generation 1 on is left out.').waitFor();
    await ann.press('Escape');
    await ann.button('Reopen it').last().click();
    await sees(ann, BLOCK, [[9, 9]]);
    await ann.button('Reset').click();
    await sees(ann, BLOCK, [second[0]]);
    await ann.press('Shift+D');
    await ann.drag(second[1]);
    await ann.press('Shift+P');
    await ann.field('Text').fill('Spark');
    await ann.press('Enter');
    await ann.button('Bring back').click();
    await ann.button('Place').click();
    await expect.poll(() => room.cells()).toEqual(sortCells([...BLOCK, ...second]));
    await expect.poll(() => host.labels).toMatchObject([{ text: 'Spark' }]);

    await ann.press('d');
    await ann.button('Your sandboxes…').click();
    const listed = ann.page.getByRole('link', { name: /\(sandbox\)/ });
    await expect
      .poll(() => listed.allInnerTexts())
      .toEqual([6, 5, 7].map((cells) => expect.stringContaining(`${cells} cells`)));
    await listed.last().click();
    await ann.button('Back to the room').waitFor();
    await host.deleteRoom();
    await ann.text('Your sandbox goes on').waitFor();
    await ann.drag([-6, 8]);
    await sees(ann, BLOCK, first, [[-6, 8]]);
    await ann.button('Back to the room').click();
    await listed.getByText('8 cells').click();
    await ann.button('Make it a room').waitFor();
    await expect.poll(() => ann.figure('Population')).toBe('8');
  });

  test('a draft, and strokes made offline, outlast a reload', async () => {
    suite.expectErrors(/WebSocket|ERR_CONNECTION/);
    const room = await suite.room();
    const ann = await suite.open(room.link, AT_ORIGIN);
    const reopen = async (notice) => {
      await ann.page.goto(room.link);
      await ann.text(notice).waitFor();
      await ann.goTo(AT_ORIGIN.place);
      await ann.button('Land').click();
    };
    await ann.press('Shift+D');
    await ann.drag([0, 0], [2, 0]);
    await reopen('Your draft is back.');
    await expect.poll(() => room.cells()).toEqual(pictured('ooo'));

    await ann.button('End the draft').click();
    await suite.restartServer(async () => {
      await ann.text('Reconnecting').waitFor();
      await ann.drag([0, 4], [2, 4]);
      await ann.page.goto('about:blank');
    });
    await reopen('Your last strokes had not landed');
    await expect.poll(() => room.cells()).toEqual(pictured('ooo////ooo'));
  });

  test('a tab that has gone offline still selects, copies and shows the chat', async () => {
    suite.expectErrors(/WebSocket|ERR_INTERNET_DISCONNECTED/);
    const room = await suite.room({ pattern: GLIDER });
    const ann = await suite.open(room.link, {
      ...AT_ORIGIN,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const fetched = ['context-bar', 'chat-panel', 'write-rle'].map((name) =>
      ann.page.waitForEvent('requestfinished', (request) => request.url().includes(name)),
    );
    await ann.hover([5, 5]);
    await Promise.all(fetched);
    await ann.page.waitForLoadState('networkidle');
    await ann.page.context().setOffline(true);
    await ann.press('s');
    await ann.drag([-1, -1], [3, 3]);
    await ann.button('Copy').click();
    await expect.poll(() => ann.page.evaluate(() => navigator.clipboard.readText())).toContain(GLIDER);
    await ann.press('c');
    await ann.field('Message').waitFor();
  });

  test('on /solo a file has its own grid and rule, and an undone load outlasts a reload', async () => {
    const solo = await suite.open(`${suite.server.url}/solo`, AT_ORIGIN);
    const population = (count) => expect.poll(() => solo.figure('Population')).toBe(count);
    await solo.drop('small.rle', 'x = 2, y = 2, rule = B36/S23:T72,48\n2o$2o!');
    await population('4');
    await solo.drop('gun.rle', GOSPER_GUN);
    await population('36');
    await solo.press('i');
    await solo.enter('Generations', 1000);
    await population('213');
    await solo.press('Control+z');
    await population('4');
    await expect.poll(() => savedSolo(solo.page)).toMatchObject({ saved: { population: 4 } });
    await solo.page.reload();
    await population('4');
    await solo.press('Control+y');
    await population('213');
  });

  test('on /solo, drawing after a rewind loses nothing that was drawn later', async () => {
    const solo = await suite.open(`${suite.server.url}/solo`, AT_ORIGIN);
    await solo.drag([0, 0], [1, 0], [1, 1], [0, 1]);
    await solo.press('Space');
    await expect.poll(() => solo.figure('Generation')).toBe('1');
    await solo.drag([4, 8], [6, 8]);
    await sees(solo, BLOCK, pictured('ooo', 4, 8));
    await solo.press('Shift+R');
    await solo.text('What you drew later is kept').waitFor();
    await solo.drag([-5, -5]);
    await solo.page.goto(suite.server.url);
    await solo.page.getByRole('link', { name: /Solo, before rewinding.*generation 1 · 7 cells/ }).click();
    await expect.poll(() => solo.figure('Population')).toBe('7');
  });

  test('two tabs of /solo both keep their work, and the size can be changed', async () => {
    const solo = await suite.open(`${suite.server.url}/solo`, AT_ORIGIN);
    const other = await solo.page.context().newPage();
    await other.goto(`${suite.server.url}/solo#rle=2o$2o!`);
    const population = other.locator('dt:text-is("Population") + dd');
    const keptPopulation = () => other.reload().then(() => population.innerText());
    await population.getByText('4').waitFor();
    await expect.poll(keptPopulation).toBe('4');
    await solo.page.bringToFront();
    await solo.drag([0, 0], [2, 0]);
    await solo.text('Both are kept').waitFor();
    await solo.page.reload();
    await sees(solo, pictured('ooo'));
    expect(await keptPopulation()).toBe('4');

    await solo.press('i');
    await solo.button('Change the size…').click();
    await solo.page.getByRole('dialog').getByText('Torus', { exact: true }).click();
    await solo.button('Change the size').click();
    await solo.text('100 × 60').waitFor();
    expect(await solo.figure('Population')).toBe('3');
  });

  test('the sandbox and solo work that format 2 saved open whole', async () => {
    const room = await suite.room({ pattern: '2o$2o!' });
    const ann = await suite.open(room.link, AT_ORIGIN);
    const sample = readFileSync(new URL('format-2-storage.json', import.meta.url), 'utf8');
    await fillStorage(ann.page, sample.replace('sandbox/ROOM', `sandbox/${room.id}`));
    await tryIt(ann);
    await ann.button('Open my last sandbox instead').click();
    // The pin of its label covers a cell.
    await sees(ann, BLOCK.slice(1), pictured('o/o/o', 1, 4));
    await ann.button('Bring back').click();
    await ann.button('Place').click();
    await expect.poll(() => room.cells()).toEqual([...BLOCK, ...pictured('ooo', 0, 5)]);

    await ann.page.goto(`${suite.server.url}/solo#x=0&y=0&zoom=16`);
    await sees(ann, moved(GLIDER_CELLS, 1, 1));
    await ann.press('Control+z');
    await sees(ann, pictured('ooo', -4, -4));
  });
});
