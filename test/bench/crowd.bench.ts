// Usage: pnpm bench crowd [SCENARIO ...]. What viewers cost the server; docs/performance.md has the method.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoom } from '@colife/client/index.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { randomCells, translate } from '@colife/shared/pattern/transform.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import { missing, referencePath } from '../support/needs.ts';
import { seededRandom } from '../support/seeded-random.ts';
import type { BareAnswer, BareQuestion } from './crowd/bare-server.ts';
import { isExact, type Sighting, sight } from './crowd/checking.ts';
import { Child } from './crowd/child.ts';
import type { Seat } from './crowd/light-client.ts';
import type { LoadQuestion, LoadReport } from './crowd/load-generator.ts';
import { Players } from './crowd/players.ts';
import type { ViewerAnswer, ViewerQuestion } from './crowd/real-viewers.ts';
import { ALL_OF_GEMINI, GUN, SCREEN } from './crowd/scenes.ts';
import { asHost, type Measurement, TICKS_A_SECOND, Venue } from './crowd/venue.ts';
import { percentile, readMetrics, residentMegabytes } from './metrics.ts';

const PLAYERS = 50;
const WARM_UP_SECONDS = 3;
const CROWD_SECONDS = Number(process.env.CROWD_SECONDS ?? 60);
const SMALL_PATTERN = Buffer.from('x = 0, y = 0\nb2o$2o$bo!');

const rows: string[] = [];
const notes: string[] = [];

function pattern(name: string): Uint8Array {
  return readFileSync(referencePath('patterns', name));
}

function seats(count: number, roomId: string, mode: FeedMode, view: (index: number) => View): Seat[] {
  return Array.from({ length: count }, (_, index) => ({ roomId, mode, view: view(index), spectate: true }));
}

function percent(share: number): string {
  return `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;
}

function addRow(name: string, figures: Measurement): void {
  const { cpuShare, microsecondsADelivery, bytesAViewerSecond, framesAViewerSecond, tickShare } = figures;
  const cells = [
    name,
    percent(cpuShare),
    microsecondsADelivery.toFixed(1),
    (bytesAViewerSecond / 1000).toFixed(2),
    framesAViewerSecond.toFixed(1),
    percent(tickShare),
    figures.tickLag,
    figures.megabytes,
    figures.dropped,
  ];
  rows.push(`| ${cells.join(' | ')} |`);
  console.error(rows.at(-1));
}

function check(holds: boolean, claim: string): void {
  if (holds) return;
  notes.push(`FAILED: ${claim}`);
  process.exitCode = 1;
}

async function watchFor(venue: Venue, seconds: number): Promise<Measurement> {
  await sleep(WARM_UP_SECONDS * 1000);
  return venue.measure(() => sleep(seconds * 1000));
}

async function loneSpectator(): Promise<void> {
  for (const mode of ['auto', 'tiles'] as const) {
    await Venue.run(async (venue) => {
      const { id } = await venue.runningRoom(pattern('p416-gun.rle'));
      await venue.seat(seats(1, id, mode, () => SCREEN));
      addRow(`p416 gun, 1 spectator on ${mode === 'auto' ? 'a mirror' : 'tiles'}`, await watchFor(venue, 10));
    });
  }
}

/** CPU microseconds a delivery, for a buffer and for the same bytes as text. */
async function baseline(
  sockets: number,
  { bytesAViewerSecond, framesAViewerSecond }: Measurement,
): Promise<number[]> {
  const server = new Child<BareQuestion, BareAnswer>('./bare-server.ts');
  const load = new Child<LoadQuestion, LoadReport>('./load-generator.ts');
  try {
    const url = `http://127.0.0.1:${await server.ask({ listen: true })}`;
    await load.ask({ join: { url, seats: new Array(sockets).fill(null) } });
    const pace = {
      bytes: Math.round(bytesAViewerSecond / framesAViewerSecond),
      aSecond: framesAViewerSecond,
    };
    const costs: number[] = [];
    for (const text of [false, true]) {
      await server.ask({ broadcast: { ...pace, text, seconds: WARM_UP_SECONDS } });
      costs.push(await server.ask({ broadcast: { ...pace, text, seconds: CROWD_SECONDS / 2 } }));
    }
    return costs;
  } finally {
    await Promise.all([server.stop(), load.stop()]);
  }
}

async function crowd(spectators: number): Promise<void> {
  const name = `${spectators.toLocaleString('en-US')} spectators and ${PLAYERS} players`;
  const figures = await Venue.run(async (venue) => {
    const room = await venue.runningRoom(pattern('p416-gun.rle'));
    await venue.seat(
      seats(spectators, room.id, 'auto', (index) => ({ ...SCREEN, x: SCREEN.x + (index % 97) })),
    );
    const modes = [true, undefined, false];
    const checkers = await Promise.all(
      modes.map((mirror) => joinRoom(room.link, { spectate: true, mirror })),
    );
    await Promise.all(checkers.map((checker) => checker.view(SCREEN)));
    const players = await Players.join(room, PLAYERS, SCREEN);
    await sleep(WARM_UP_SECONDS * 1000);

    // While players edit, a generation's number does not fix their corner, but it does fix the gun.
    const sightings: Sighting[] = [];
    const looking = setInterval(
      () => sightings.push(sight(checkers[sightings.length % modes.length], GUN)),
      4000,
    );
    const measured = await venue.measure(() => players.drawFor(CROWD_SECONDS));
    clearInterval(looking);
    await asHost(room, (host) => host.propose({ kind: 'pause' }));
    await sleep(2000);
    sightings.push(...checkers.map((checker) => sight(checker, SCREEN)));
    let exact = 0;
    for (const sighting of sightings) exact += Number(await isExact(room.api, sighting));

    const [median, slowest] = [0.5, 0.99].map((share) => percentile(players.latenciesMs, share).toFixed(0));
    notes.push(
      `${name}: ${players.edits} edits reached other players in ${median} ms (median) and ${slowest} ms (99th ` +
        `percentile); ${exact} of ${sightings.length} pictures equal the server's.`,
    );
    check(exact === sightings.length && players.unseen === 0, `${name}: every client is exact`);
    check(measured.dropped + players.drops === 0, `${name}: nobody is dropped`);
    players.leave();
    for (const checker of checkers) checker.leave();
    return measured;
  });
  addRow(`p416 gun, ${name}`, figures);
  const [binary, text] = await baseline(spectators + PLAYERS, figures);
  const ratios = [binary, text].map((cost) => (figures.microsecondsADelivery / cost).toFixed(2));
  notes.push(
    `${name}: a bare broadcast costs ${binary.toFixed(1)} µs a delivery as a buffer and ${text.toFixed(1)} µs as ` +
      `text; colife costs ${ratios[0]} and ${ratios[1]} times that.`,
  );
}

async function colouredSoup(): Promise<void> {
  for (const mode of ['auto', 'tiles'] as const) {
    await Venue.run(async (venue) => {
      const room = await venue.runningRoom(SMALL_PATTERN);
      await asHost(room, async (host) => {
        await host.configure({ colours: true });
        for (const colour of [0, 1, 2, 3]) {
          await host.pickColour(colour);
          await host.edit({
            set: translate(randomCells(128, 512, 0.37, seededRandom(colour)), 128 * colour, 0),
          });
        }
      });
      await venue.seat(seats(1, room.id, mode, () => SCREEN));
      const name = `Soup of 512 x 512 in 4 colours, 1 spectator on ${mode === 'auto' ? 'a mirror' : 'tiles'}`;
      addRow(name, await watchFor(venue, 10));
    });
  }
}

async function manyRooms(): Promise<void> {
  await Venue.run(async (venue) => {
    const rooms: { id: string; api: string }[] = [];
    while (rooms.length < 200) rooms.push(await venue.runningRoom(SMALL_PATTERN));
    await venue.seat(rooms.map(({ id }) => ({ roomId: id, mode: 'auto', view: SCREEN, spectate: true })));
    const read = async ({ api }: { api: string }): Promise<number[]> => {
      const { generation } = (await (await fetch(api)).json()) as { generation: number };
      return [generation, performance.now()];
    };
    const before = await Promise.all(rooms.map(read));
    addRow('200 small rooms, 1 spectator each', await watchFor(venue, 20));
    const shares = (await Promise.all(rooms.map(read))).map(
      ([generation, time], index) =>
        (generation - before[index][0]) / (((time - before[index][1]) / 1000) * TICKS_A_SECOND),
    );
    notes.push(`200 small rooms: the slowest did ${percent(Math.min(...shares))} of its ticks.`);
  });
}

async function gemini(): Promise<void> {
  const views = {
    'all of it': () => ALL_OF_GEMINI,
    'each its own close-up': (index: number) => ({ ...SCREEN, x: index * 13, y: index * 29 }),
  };
  for (const [name, view] of Object.entries(views)) {
    await Venue.run(async (venue) => {
      const { id } = await venue.runningRoom(pattern('gemini.rle.gz'));
      await venue.seat(seats(100, id, 'auto', view));
      addRow(`Gemini, 100 spectators on tiles, ${name}`, await watchFor(venue, 15));
    });
  }
}

async function stalled(): Promise<void> {
  const real = new Child<ViewerQuestion, ViewerAnswer>('./real-viewers.ts');
  await Venue.run(async (venue) => {
    const room = await venue.runningRoom(pattern('p416-gun.rle'));
    const question = { link: room.link, api: room.api, view: SCREEN };
    await venue.seat(seats(50, room.id, 'tiles', () => SCREEN));
    await real.ask(question);
    await sleep(10_000);
    for (const child of [venue.load, real]) child.setFrozen(true);
    const megabytes: number[] = [];
    for (let tens = 0; tens <= 6; tens++) {
      megabytes.push(residentMegabytes(await readMetrics(venue.server.url)));
      if (tens < 6) await sleep(10_000);
    }
    await asHost(room, (host) => host.propose({ kind: 'pause' }));
    real.setFrozen(false);
    await sleep(WARM_UP_SECONDS * 1000);
    const exact = await real.ask(question);
    notes.push(
      `52 viewers that stop reading: the server's MB every 10 s are ${megabytes.join(', ')}. ` +
        `The two real ones are ${exact ? 'exact' : 'WRONG'} ${WARM_UP_SECONDS} s after they resume.`,
    );
    check(exact, 'a stalled viewer is right when it resumes');
  }).finally(() => real.stop());
}

const SCENARIOS: Record<string, () => Promise<void>> = {
  one: loneSpectator,
  colours: colouredSoup,
  300: () => crowd(300),
  3000: () => crowd(3000),
  rooms: manyRooms,
  gemini,
  stalled,
};

const asked =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ['one', 'colours', '300', '3000', 'rooms', 'gemini', 'stalled'];
if (missing('../shared').length > 0) throw new Error('This benchmark needs the patterns in ../shared.');
for (const name of asked) {
  if (!SCENARIOS[name]) throw new Error(`The scenarios are ${Object.keys(SCENARIOS).join(', ')}.`);
  await SCENARIOS[name]();
}
console.log(
  '| scenario | CPU | µs a delivery | KB/s a viewer | frames/s a viewer | ticks done | tick lag, 99% | MB | dropped |',
);
console.log('|---|--:|--:|--:|--:|--:|--:|--:|--:|');
console.log([...rows, '', ...notes].join('\n'));
