// Usage: pnpm bench revert. docs/performance.md has the method.
import { readFileSync } from 'node:fs';
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import { Life, parsePattern } from '@colife/shared/index.ts';
import { createRoom, startServerProcess } from '../support/colife-process.ts';
import { referencePath } from '../support/needs.ts';
import type { Cell } from '../support/plain-life.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { percentile } from './metrics.ts';

const GUN = readFileSync(referencePath('patterns', 'p416-gun.rle'));
const UNDOS = 9;
const PEOPLE = 20;
const EDITS = 10_000;
const GENERATIONS_A_ROUND = 20;

const blockAt = (x: number, y: number): Cell[] =>
  [0, 1].flatMap((dy) => [0, 1].map((dx): Cell => [x + dx, y + dy]));

function until(room: RoomConnection, holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = room.on('frame', () => {
      if (!holds()) return;
      stop();
      resolve();
    });
  });
}

async function timed(job: () => unknown): Promise<number> {
  const started = performance.now();
  await job();
  return performance.now() - started;
}

async function undoInRunningGun(url: string): Promise<void> {
  const { link } = await createRoom(url, { pattern: GUN.toString(), policy: 'anyone' });
  const everyone = await Promise.all([true, true, false].map((mirror) => joinRoom(link, { mirror })));
  const [author] = everyone;
  const [x, y] = [-5000, -5000];
  await Promise.all(everyone.map((room) => room.view({ x: x - 100, y: y - 100, width: 200, height: 200 })));
  await author.propose({ kind: 'speed', delayMs: 33, generationsPerStep: 10 });
  await author.propose({ kind: 'run' });
  const times: number[] = [];
  while (times.length < UNDOS) {
    const { generation } = await author.draw(blockAt(x, y));
    await until(author, () => author.generation >= generation + 1000);
    const seen = everyone.map((room) => until(room, () => !room.get(x, y)));
    times.push(await timed(() => Promise.all([author.propose({ kind: 'undo' }), ...seen])));
  }
  const [median, slowest] = [0.5, 1].map((share) => Math.round(percentile(times, share)));
  console.log(
    `Undo 1,000 generations later, until all three see it: median ${median} ms, slowest ${slowest} ms`,
  );
  await author.propose({ kind: 'pause' });
  for (const room of everyone) room.leave();
}

async function revertOneOfMany(url: string): Promise<void> {
  const { link, hostKey } = await createRoom(url, { pattern: GUN.toString(), policy: 'anyone' });
  const people = await Promise.all(
    Array.from({ length: PEOPLE }, (_, index) => joinRoom(link, index === 0 ? { hostKey } : {})),
  );
  const random = seededRandom(1);
  const rounds = Array.from({ length: EDITS / PEOPLE }, () =>
    people.map(() => blockAt(-9000 + 4 * Math.floor(random() * 500), -9000 + 4 * Math.floor(random() * 500))),
  );
  const [host, vandal] = people;
  for (const blocks of rounds) {
    await Promise.all(blocks.map((cells, index) => people[index].draw(cells)));
    await host.propose({ kind: 'step', generations: GENERATIONS_A_ROUND });
  }
  const ratios: number[] = [];
  for (const kind of ['revert', 'reinstate', 'revert'] as const) {
    const life = Life.from(parsePattern(GUN));
    const replayMs = await timed(() => {
      for (const blocks of rounds) {
        for (const cells of kind === 'revert' ? blocks.toSpliced(1, 1) : blocks) {
          for (const [x, y] of cells) life.set(x, y);
          life.step(0);
        }
        life.step(GENERATIONS_A_ROUND);
      }
    });
    const revertMs = await timed(() => host.propose({ kind, playerId: vandal.self.id }));
    if (host.population !== life.population) throw new Error(`The ${kind} and the replay disagree.`);
    life.dispose();
    console.log(`${kind}: ${Math.round(revertMs)} ms; a replay by Life: ${Math.round(replayMs)} ms`);
    ratios.push(revertMs / replayMs);
  }
  console.log(
    `One of ${PEOPLE} people in 10,000 edits: ${percentile(ratios, 0.5).toFixed(2)} replays (median)`,
  );
  for (const room of people) room.leave();
}

const server = await startServerProcess({ flags: ['--no-demo', '--rate-scale', '0'] });
try {
  await undoInRunningGun(server.url);
  await revertOneOfMany(server.url);
} finally {
  await server.stop();
}
