// How long a sandbox takes to open: from the click on Try it until its cells are painted.
import { readFileSync } from 'node:fs';
import { launchBrowser } from '../support/browser.ts';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { missing, referencePath } from '../support/needs.ts';
import { RoomScreen } from '../support/room-screen.ts';

const RUNS = 7;
const TARGET_MS = 500;

const absent = missing('chromium', '../shared');
if (absent.length > 0) {
  console.log(`Skipped: needs ${absent.join(' and ')}.`);
  process.exit(0);
}

/** A new visitor each time, so the sandbox's code and its worker are fetched and compiled too. */
async function timeOpening(link: string): Promise<number> {
  const screen = await RoomScreen.open(browser, link, { viewport: { width: 1920, height: 1080 } });
  await screen.page.locator('.chart canvas').waitFor();
  while (!(await screen.extent())) await screen.drawn();
  const before = await screen.extent();
  const ms = await screen.button('Try it').evaluate(async (button: HTMLElement) => {
    const began = performance.now();
    button.click();
    while (!document.querySelector('[data-private]')) await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
  });
  if ((await screen.extent())?.count !== before?.count)
    throw new Error('The sandbox shows other cells than the room.');
  await screen.close();
  return ms;
}

const server = await startServerProcess({ flags: ['--no-demo'] });
const browser = await launchBrowser();
try {
  const { link } = await createRoom(server.url, readFileSync(referencePath('patterns', 'p416-gun.rle')));
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await timeOpening(link));
  const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((at) =>
    Math.round(times.toSorted((a, b) => a - b)[at]),
  );
  console.log(
    `The sandbox of the p416 gun opens in ${median} ms (${least} to ${most}; target ${TARGET_MS} ms)`,
  );
  if (median > TARGET_MS) process.exitCode = 1;
} finally {
  await browser.close();
  await server.stop();
}
