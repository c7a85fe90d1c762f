// Long runs as people meet them in a browser. Usage: pnpm bench jumps [gun | galaxy]
import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoom } from '../../client/src/connection/join-room.ts';
import { launchBrowser } from '../support/browser.ts';
import { createRoom, scratchFolder, startServerProcess } from '../support/colife-process.ts';
import { hashLifePattern, proposeGoTo, untilFigure } from '../support/long-runs.ts';
import { missing, referencePath } from '../support/needs.ts';
import { RoomScreen } from '../support/room-screen.ts';
import { readMetrics, residentMegabytes } from './metrics.ts';

const MEMORY_MIB = 512;
const FLAGS = ['--no-demo', '--memory-mib', String(MEMORY_MIB)];
/** The generations in which a metapixel takes one of its own. */
const METAGENERATION = 35_328;
const [WARM_MS, MEASURED_MS] = [10_000, 10_000];
const GLIDER = 'bo$2bo$3o!';

const absent = missing('chromium', '../shared', 'golly patterns');
if (absent.length > 0) {
  console.log(`Skipped: needs ${absent.join(' and ')}.`);
  process.exit(0);
}

async function timed(what: string, targetMs: number | null, work: () => Promise<unknown>): Promise<void> {
  const began = performance.now();
  await work();
  const ms = Math.round(performance.now() - began);
  console.log(`${what}: ${ms} ms${targetMs ? ` (target ${targetMs})` : ''}`);
  if (ms > (targetMs ?? ms)) process.exitCode = 1;
}

async function gun(): Promise<void> {
  const { link, id } = await createRoom(server.url, readFileSync(referencePath('patterns', 'p416-gun.rle')));
  const place = { x: -5000, y: 0, zoom: 16 };
  const both = await Promise.all([1, 2].map(() => RoomScreen.open(browser, link, { place })));
  const [ann, bob] = both;
  const vote = async (generation: number, population: number, targetMs: number | null): Promise<void> => {
    await proposeGoTo(ann, bob, generation);
    await timed(`From the deciding vote to generation ${generation} on both screens`, targetMs, async () => {
      await bob.button('Yes').click();
      await untilFigure(both, 'Population', population);
    });
  };
  await vote(1e9, 160_603_466, 3000);
  await ann.press('r');
  await ann.hold([-5000, 0], [-4999, 1]);
  await timed('A block drawn there, on both screens', null, async () => {
    await ann.page.mouse.up();
    await untilFigure(both, 'Population', 160_603_470);
  });
  await timed('From SIGKILL until both are back, with the edit', 5000, async () => {
    await server.stop('SIGKILL');
    const starting = startServerProcess({ flags: FLAGS, data, port: server.port });
    const notices = both.map((screen) => screen.text('The connection is lost.'));
    await Promise.all(notices.map((notice) => notice.waitFor()));
    server = await starting;
    await Promise.all(notices.map((notice) => notice.waitFor({ state: 'hidden' })));
    await untilFigure(both, 'Population', 160_603_470);
  });
  await timed('A download of generation 500,000,000 as macrocell', null, async () => {
    const answer = await fetch(`${server.url}/api/rooms/${id}/pattern.mc?generation=500000000`);
    if (!(await answer.text()).includes('#G 500000000')) throw new Error('The download failed.');
  });
  await vote(20_000, 29_861, null);
  await Promise.all(both.map((screen) => screen.close()));
}

async function galaxy(): Promise<void> {
  const [room, other] = await Promise.all([
    createRoom(server.url, hashLifePattern('metapixel-galaxy.mc.gz')),
    createRoom(server.url, { pattern: GLIDER }),
  ]);
  const [host, neighbour] = await Promise.all([joinRoom(room.link), joinRoom(other.link)]);
  const screen = await RoomScreen.open(browser, `${server.url}/watch/${room.watchId}`);
  await neighbour.propose({ kind: 'run' });
  await host.propose({ kind: 'speed', delayMs: 0, generationsPerStep: METAGENERATION });
  await host.propose({ kind: 'run' });
  const most = { reservedMib: 0, residentMb: 0 };
  const watchMemory = async (ms: number): Promise<void> => {
    for (const end = performance.now() + ms; performance.now() < end; await sleep(500)) {
      const metrics = await readMetrics(server.url);
      most.reservedMib = Math.max(
        most.reservedMib,
        (metrics.get('colife_memory_reserved_bytes') ?? 0) / 2 ** 20,
      );
      most.residentMb = Math.max(most.residentMb, residentMegabytes(metrics));
    }
  };
  const shown = async (): Promise<number> => {
    const figure = screen.page.locator('.time-bar dt:text-is("Generation") + dd');
    return Number((await figure.getAttribute('title'))?.replaceAll(',', ''));
  };
  const measure = async (what: string, ms: number): Promise<number> => {
    const [began, from, otherFrom] = [performance.now(), await shown(), neighbour.generation];
    await watchMemory(ms);
    const [to, seconds] = [await shown(), (performance.now() - began) / 1000];
    const [rate, otherRate] = [
      (to - from) / METAGENERATION / seconds,
      (neighbour.generation - otherFrom) / seconds,
    ];
    console.log(
      `${what}: ${rate.toFixed(1)} metagenerations a second; the other room ${otherRate.toFixed(1)} of 20 ticks`,
    );
    if (otherRate < 18) process.exitCode = 1;
    return rate;
  };
  await measure('The galaxy from cold', WARM_MS);
  const warm = await measure('Warm, seen whole', MEASURED_MS);
  const { x, y } = host.picture.bounds ?? { x: 0, y: 0 };
  await timed('Zooming to single cells meanwhile', null, async () => {
    await screen.goTo({ x: x + 2150, y: y + 2150, zoom: 4 });
    // Until its tiles come, the view shows the coarse ones, which fill it.
    const { width, height } = screen.page.viewportSize() ?? { width: 0, height: 0 };
    for (let count = 0; count === 0 || count > (width * height) / 8; )
      count = (await screen.extent())?.count ?? 0;
  });
  const close = await measure('Warm, at single cells', MEASURED_MS);
  console.log(
    `At most ${Math.round(most.reservedMib)} of ${MEMORY_MIB} MiB reserved, and ${most.residentMb} MB resident`,
  );
  if (Math.min(warm, close) < 3 || most.reservedMib > MEMORY_MIB) process.exitCode = 1;
  for (const each of [host, neighbour]) each.leave();
}

const data = scratchFolder();
let server = await startServerProcess({ flags: FLAGS, data });
const browser = await launchBrowser();
try {
  for (const [name, scenario] of Object.entries({ gun, galaxy }))
    if ((process.argv[2] ?? name) === name) await scenario();
} finally {
  await browser.close();
  await server.stop();
  rmSync(data, { recursive: true });
}
