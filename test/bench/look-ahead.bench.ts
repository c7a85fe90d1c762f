// From an arrow key until the look ahead of the new place is on the canvas, and from Find a place until it answers.
import { expanded } from '../../shared/src/cells/tree/cell-tree.ts';
import { parsePattern } from '../../shared/src/pattern/parse-pattern.ts';
import { launchBrowser } from '../support/browser.ts';
import { listCells } from '../support/cell-lists.ts';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { EATER, eaterAt, GOSPER_GUN } from '../support/gun-and-eater.ts';
import { missing } from '../support/needs.ts';
import { PlainLife } from '../support/plain-life.ts';
import { RoomScreen } from '../support/room-screen.ts';

const NUDGES = 100;
const TARGET_MS = 50;
const SEARCH_TARGET_MS = 1000;

if (missing('chromium').length > 0) {
  console.log('Skipped: needs chromium.');
  process.exit(0);
}

/** Runs in the page. A nudge has been followed once a frame is drawn after the worker's answer. */
async function timeNudges(count: number): Promise<number[]> {
  const times: number[] = [];
  const canvas = document.querySelector('canvas.universe') as HTMLCanvasElement;
  for (let nudge = 0; nudge < count; nudge++) {
    await new Promise((done) => setTimeout(done, 40 + (nudge % 17)));
    const answered = new Promise((done) => addEventListener('forecast', done, { once: true }));
    const start = performance.now();
    dispatchEvent(new KeyboardEvent('keydown', { key: nudge % 20 < 10 ? 'ArrowLeft' : 'ArrowRight' }));
    await answered;
    await new Promise((done) => requestAnimationFrame(done));
    canvas.getContext('2d')?.getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

/** Runs in the page. It tells of each forecast after the page has dealt with it. */
function watchWorkers(): void {
  window.Worker = class extends Worker {
    constructor(...parts: ConstructorParameters<typeof Worker>) {
      super(...parts);
      this.addEventListener('message', ({ data }) => {
        if (data.message.r?.touched) setTimeout(() => dispatchEvent(new Event('forecast')));
      });
    }
  };
}

/** Runs in the page. */
async function timeSearch(): Promise<number> {
  const start = performance.now();
  dispatchEvent(new KeyboardEvent('keydown', { key: 'J', shiftKey: true }));
  while (!document.querySelector('.piece-verdict')?.textContent?.includes('(1 of'))
    await new Promise((done) => requestAnimationFrame(done));
  return performance.now() - start;
}

/** With the eater there, the gun stays whole and the pattern has period 30. */
function eats(x: number, y: number): boolean {
  const life = new PlainLife();
  const start = [...listCells(expanded(parsePattern(GOSPER_GUN).cells)), ...eaterAt(x, y)];
  for (const cell of start) life.set(...cell, true);
  life.step(300);
  const settled = String(life.cells());
  life.step(30);
  return String(life.cells()) === settled && start.every((cell) => life.get(...cell));
}

const server = await startServerProcess({ flags: ['--no-demo'] });
const browser = await launchBrowser();
try {
  const { link } = await createRoom(server.url, { pattern: GOSPER_GUN });
  const screen = await RoomScreen.open(browser, link, {
    name: 'Builder',
    place: { x: 24, y: 20, zoom: 10 },
    prepare: (page) => page.addInitScript(watchWorkers),
  });
  await screen.paste(EATER);
  await screen.button('Look ahead').click();
  await screen.enter('Generations to look ahead', 200);
  await screen.hover([42, 22]);
  await screen.text(/^\d+ cells$/).waitFor();
  const times = await screen.page.evaluate(timeNudges, NUDGES);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(NUDGES * share)]);
  console.log(
    `A look ahead of 200 generations beside a Gosper gun, ${NUDGES} nudges: median ${median.toFixed(0)} ms, ` +
      `95th percentile ${slow.toFixed(0)} ms (target ${TARGET_MS} ms)`,
  );
  const searchMs = await screen.page.evaluate(timeSearch);
  const next = screen.button(/^Next place/);
  const offered = Number((await next.innerText()).match(/of (\d+)/)?.[1]);
  let working = 0;
  for (let at = 1; at <= offered; at++) {
    await screen.button(new RegExp(`^Next place .${at} of`)).waitFor();
    const [x, y] = (await screen.text(/^at \(/).innerText()).match(/-?\d+/g)?.map(Number) ?? [];
    if (eats(x, y)) working++;
    await screen.press('Shift+J');
  }
  console.log(
    `Find a place for an eater on its stream: ${searchMs.toFixed(0)} ms (target ${SEARCH_TARGET_MS} ms), ` +
      `and ${working} of the ${offered} places work`,
  );
  if (median > TARGET_MS || searchMs > SEARCH_TARGET_MS || working < offered) process.exitCode = 1;
} finally {
  await browser.close();
  await server.stop();
}
