// The page at 1920x1080: the time to draw a frame, the first load, and Gemini beside another room.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { joinRoom } from '../../client/src/connection/join-room.ts';
import { LOOKS } from '../../client/src/view/settings.ts';
import { scaleLabel } from '../../client/src/view/zoom.ts';
import type { Box } from '../../shared/src/cells/torus.ts';
import { launchBrowser } from '../support/browser.ts';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { firstLoadBytes } from '../support/first-load.ts';
import { missing, referencePath } from '../support/needs.ts';
import { COLOURS, type Place, RoomScreen } from '../support/room-screen.ts';

const VIEWPORT = { width: 1920, height: 1080 };
const FRAMES = 90;
const BUDGET_MS = 1000 / 60;
const SCHEDULE = { delayMs: 50, watchedMs: 10_000 };

const absent = missing('chromium', '../shared');
if (absent.length > 0) {
  console.log(`Skipped: needs ${absent.join(' and ')}.`);
  process.exit(0);
}

function patternFile(name: string): Buffer {
  return readFileSync(referencePath('patterns', name));
}

/** Times each animation frame of the page. Reading a pixel back makes the canvas really paint. */
function timeFrames(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const request = requestAnimationFrame;
    const times: number[] = [];
    Object.assign(window, { frameTimes: times, untimedFrame: () => new Promise((done) => request(done)) });
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        const start = performance.now();
        draw(time);
        document.querySelector('canvas')?.getContext('2d')?.getImageData(0, 0, 1, 1);
        times.push(performance.now() - start);
      });
  });
}

/** Scrolls to and fro by a pixel, so that every frame is drawn afresh. Returns the times, sorted. */
async function drawTimes({ page }: RoomScreen): Promise<number[]> {
  const times = await page.evaluate(async (count) => {
    const { frameTimes, untimedFrame } = window as unknown as {
      frameTimes: number[];
      untimedFrame(): Promise<void>;
    };
    for (let frame = -10; frame < count; frame++) {
      if (frame === 0) frameTimes.length = 0;
      document
        .querySelector('canvas')
        ?.dispatchEvent(new WheelEvent('wheel', { deltaX: frame % 2 ? 1 : -1 }));
      await untimedFrame();
    }
    return frameTimes;
  }, FRAMES);
  return times.sort((a, b) => a - b);
}

async function until(holds: () => Promise<boolean>): Promise<void> {
  const deadline = performance.now() + 60_000;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error('The page did not show what was expected.');
    await sleep(25);
  }
}

/** A live cell in the box's middle row, or as near below it as there is one. */
async function liveCell(link: string): Promise<Omit<Place, 'zoom'>> {
  const reader = await joinRoom(link, { spectate: true, mirror: false });
  const bounds = reader.picture.bounds as Box;
  const cells: { x: number; y: number }[] = [];
  for (let y = bounds.y + (bounds.height >> 1); cells.length === 0; y += 32) {
    (await reader.read({ ...bounds, y, height: 32 })).forEachCell((x, row) =>
      cells.push({ x: x | 0, y: row | 0 }),
    );
  }
  reader.leave();
  return cells[cells.length >> 1];
}

async function measureFrames(file: string): Promise<void> {
  const { link } = await createRoom(server.url, patternFile(file));
  const cell = await liveCell(link);
  const screen = await RoomScreen.open(browser, link, { viewport: VIEWPORT, prepare: timeFrames });
  for (const zoom of [null, 1, 2, 8]) {
    if (zoom) await screen.goTo({ ...cell, zoom });
    // The old picture stays, scaled, until the new one has come.
    await sleep(1000);
    await until(async () => (await screen.extent()) !== null);
    const times = await drawTimes(screen);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
    const scale = await screen.page.locator('.scale').getAttribute('aria-label');
    const lit = (await screen.extent())?.count.toLocaleString('en-US');
    const view = `${zoom ? 'part' : 'all'}, ${scale?.replace(/.*Scale /, '')}`;
    console.log(`| ${file} | ${view} | ${lit} | ${median.toFixed(1)} | ${slow.toFixed(1)} |`);
    if (median > BUDGET_MS) process.exitCode = 1;
  }
  await screen.close();
}

/** The room runs, so that most frames have a new picture to take in. */
async function measureLooks(file: string, zooms: number[]): Promise<void> {
  const { link } = await createRoom(server.url, patternFile(file));
  const cell = await liveCell(link);
  const player = await joinRoom(link, { mirror: false });
  await player.propose({ kind: 'speed', delayMs: 33, generationsPerStep: 1 });
  await player.propose({ kind: 'run' });
  const screen = await RoomScreen.open(browser, link, {
    viewport: VIEWPORT,
    prepare: timeFrames,
    name: 'Ann',
  });
  for (const zoom of zooms) {
    await screen.goTo({ ...cell, zoom });
    const figures = [];
    for (const look of Object.keys(LOOKS)) {
      await sleep(1000);
      if (look === 'density' && zoom < 1) await screen.text('Sparse').waitFor();
      const times = await drawTimes(screen);
      const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
      figures.push(`${median.toFixed(1)}, ${slow.toFixed(1)}`);
      if (median > BUDGET_MS) process.exitCode = 1;
      await screen.press('Shift+W');
    }
    console.log(`| ${file} | ${scaleLabel(zoom)} | ${figures.join(' | ')} |`);
  }
  player.leave();
  await screen.close();
}

async function measureGemini(): Promise<void> {
  const neighbour = await joinRoom((await createRoom(server.url, patternFile('p416-gun.rle'))).link, {
    mirror: false,
  });
  await neighbour.propose({ kind: 'speed', delayMs: SCHEDULE.delayMs, generationsPerStep: 1 });
  await neighbour.propose({ kind: 'run' });
  const screen = await RoomScreen.open(browser, (await createRoom(server.url)).link, { viewport: VIEWPORT });
  await screen.page.evaluate(() => addEventListener('drop', () => performance.mark('drop')));

  const [startedAt, firstGeneration] = [performance.now(), neighbour.generation];
  await screen.drop('gemini.rle.gz', patternFile('gemini.rle.gz'));
  await screen.scale('2^13:1').waitFor();
  await until(async () => ((await screen.extent())?.width ?? 0) > 500);
  const seenMs = await screen.page.evaluate(() => performance.measure('seen', 'drop').duration);
  await screen.press('w', 'Enter');
  await until(async () => Number(await screen.figure('Generation')) > 1);
  await screen.goTo({ x: -50_000, y: 0, zoom: 16 });
  await screen.press('r');
  await screen.hold([-50_000, 0], [-49_999, 1]);
  const releasedAt = performance.now();
  await screen.page.mouse.up();
  await until(async () => (await screen.coloursAt([screen.pointOf([-50_000, 0])]))[0] === COLOURS.cell);
  const landedMs = performance.now() - releasedAt;
  await screen.press('f');
  await sleep(Math.max(0, startedAt + SCHEDULE.watchedMs - performance.now()));
  const kept =
    ((neighbour.generation - firstGeneration) * SCHEDULE.delayMs) / (performance.now() - startedAt);
  neighbour.leave();

  console.log(`Gemini, from the drop until all of it shows: ${(seenMs / 1000).toFixed(1)} s (target 5 s)`);
  console.log(`A stroke while it runs, from release until it has landed: ${landedMs.toFixed(0)} ms`);
  console.log(`Ticks that a second room kept meanwhile: ${(kept * 100).toFixed(0)}% (target 90%)`);
  if (seenMs > 5000 || kept < 0.9) process.exitCode = 1;
}

async function measureViews(): Promise<void> {
  console.log('| pattern | view | lit pixels | median ms | 95th percentile ms |\n|---|---|--:|--:|--:|');
  for (const file of ['p416-gun.rle', 'soup-2048.rle.gz', 'gemini.rle.gz']) await measureFrames(file);
}

async function measureAllLooks(): Promise<void> {
  console.log(`\n| running | scale | ${Object.values(LOOKS).join(' | ')} |\n|---|---|--:|--:|--:|--:|--:|`);
  await measureLooks('p416-gun.rle', [1 / 2, 8]);
  await measureLooks('soup-2048.rle.gz', [1, 1 / 2, 8]);
}

async function measureFirstLoad(): Promise<void> {
  const bytes = await firstLoadBytes(browser, (await createRoom(server.url, { pattern: '3o!' })).link);
  console.log(`\nFirst load of a room: ${(bytes / 1000).toFixed(0)} KB gzipped (target 150 KB)`);
}

const asked = process.argv.slice(2);
const server = await startServerProcess({ flags: ['--no-demo'] });
const browser = await launchBrowser();
const parts = { frames: measureViews, looks: measureAllLooks, load: measureFirstLoad, gemini: measureGemini };
try {
  for (const [name, measure] of Object.entries(parts))
    if (asked.length === 0 || asked.includes(name)) await measure();
} finally {
  await browser.close();
  await server.stop();
}
