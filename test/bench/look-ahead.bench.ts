// From an arrow key until the look ahead of the new place is on the canvas.
import { launchBrowser } from '../support/browser.ts';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { EATER, GOSPER_GUN } from '../support/gun-and-eater.ts';
import { missing } from '../support/needs.ts';
import { RoomScreen } from '../support/room-screen.ts';

const NUDGES = 100;
const TARGET_MS = 50;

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
        if (data.value?.touched) setTimeout(() => dispatchEvent(new Event('forecast')));
      });
    }
  };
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
  if (median > TARGET_MS) process.exitCode = 1;
} finally {
  await browser.close();
  await server.stop();
}
