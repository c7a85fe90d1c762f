// Usage: pnpm bench soak [SCENARIO ...]. Long runs and memory; docs/performance.md has the method.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { createRoom, type ServerProcess, startServerProcess } from '../support/colife-process.ts';
import { referencePath } from '../support/needs.ts';
import { type Cell, PlainLife, sortCells } from '../support/plain-life.ts';
import { readMetrics, residentMegabytes } from './metrics.ts';

/** The heaps take about half of this to reach their size. */
const GENERATIONS = 20_000_000;
const EDIT_EVERY = 50_000;

/** From the age `settles` on, it repeats every 4 generations, moved by `drift` along both axes. */
class Shape {
  private readonly ages: Cell[][] = [];

  constructor(
    rows: string[],
    private readonly settles: number,
    private readonly drift: number,
  ) {
    const life = new PlainLife();
    for (const [y, row] of rows.entries())
      for (const [x, cell] of [...row].entries()) life.set(x, y, cell === 'O');
    for (; this.ages.length < settles + 4; life.step()) this.ages.push(life.cells());
  }

  cellsAt(age: number, [left, top]: Cell): Cell[] {
    const cycles = Math.max(0, Math.floor((age - this.settles) / 4));
    const moved = cycles * this.drift;
    return (this.ages[age - cycles * 4] ?? []).map(([x, y]) => [left + x + moved, top + y + moved]);
  }
}

const GLIDER = new Shape(['.O.', '..O', 'OOO'], 0, 1);
/** It leaves blinkers and still lifes after 173 generations. */
const PI_HEPTOMINO = new Shape(['OOO', 'O.O', 'O.O'], 176, 0);

/** An object so far from all others that its future can be worked out alone, cell by cell. */
interface Island {
  shape: Shape;
  at: Cell;
  born: number;
}

function cellsAt(islands: Island[], generation: number): Cell[] {
  return sortCells(islands.flatMap(({ shape, at, born }) => shape.cellsAt(generation - born, at)));
}

async function exported(api: string): Promise<Cell[]> {
  const cells: Cell[] = [];
  expanded(parsePattern(await (await fetch(`${api}/pattern.rle`)).text()).cells).forEachCell((x, y) =>
    cells.push([x | 0, y | 0]),
  );
  return sortCells(cells);
}

async function megabytes(server: ServerProcess): Promise<number> {
  return residentMegabytes(await readMetrics(server.url));
}

function reaches(room: RoomConnection, generation: number): Promise<void> {
  return new Promise((resolve) => {
    const stop = room.on('frame', () => {
      if (room.generation < generation) return;
      stop();
      resolve();
    });
  });
}

/** Gliders keep the universe from ever repeating, so every generation is really computed. */
async function longRun(server: ServerProcess): Promise<void> {
  const { id, link } = await createRoom(server.url);
  const room = await joinRoom(link, { mirror: false });
  await room.view({ x: -1024, y: -1024, width: 1024, height: 1024 });
  const islands: Island[] = [];
  const add = async (shape: Shape, at: Cell): Promise<void> => {
    islands.push({ shape, at, born: (await room.draw(shape.cellsAt(0, at), true)).generation });
  };
  for (let glider = 0; glider < 32; glider++) await add(GLIDER, [100 + glider * 70, 100]);
  await room.propose({ kind: 'speed', delayMs: 0, generationsPerStep: 1000 });
  await room.propose({ kind: 'run' });
  const started = performance.now();
  const memory: number[] = [];
  for (let edit = 1; edit * EDIT_EVERY <= GENERATIONS; edit++) {
    await reaches(room, edit * EDIT_EVERY);
    await add(PI_HEPTOMINO, [-100 - (edit % 15) * 100, -100 - Math.floor(edit / 15) * 100]);
    if ((edit * EDIT_EVERY) % 1_000_000 === 0) memory.push(await megabytes(server));
  }
  await room.propose({ kind: 'step', generations: 12_345 });
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  console.log(
    `${room.generation.toLocaleString('en-US')} generations and ${islands.length} edits in ${seconds} s.`,
  );
  console.log(`The server's MB after each million: ${memory.join(', ')}.`);
  for (const generations of [1, 1000, 1_000_000]) {
    const target = room.generation - generations;
    const asked = performance.now();
    await room.propose({ kind: 'rewind', generations });
    const ms = (performance.now() - asked).toFixed(0);
    const cells = await exported(`${server.url}/api/rooms/${id}`);
    const exact = room.generation === target && cells.join(' ') === cellsAt(islands, target).join(' ');
    console.log(`Back ${generations.toLocaleString('en-US')}: ${ms} ms, ${exact ? 'exact' : 'WRONG'}.`);
    if (!exact) process.exitCode = 1;
  }
  room.leave();
}

async function allUnloaded(server: ServerProcess): Promise<number> {
  while ((await readMetrics(server.url)).get('colife_rooms') !== 0) await sleep(250);
  // Time for idle workers to end, and for the garbage to be collected.
  await sleep(8000);
  return megabytes(server);
}

async function churn(server: ServerProcess): Promise<void> {
  const links: string[] = [];
  while (links.length < 200) links.push((await createRoom(server.url, { density: 0.37 })).link);
  await allUnloaded(server);
  const [loaded, unloaded]: number[][] = [[], []];
  while (loaded.length < 5) {
    const rooms: RoomConnection[] = [];
    for (const link of links) {
      const room = await joinRoom(link, { mirror: false });
      await room.view({ x: 0, y: 0, width: 256, height: 256 });
      await room.propose({ kind: 'step', generations: 100 });
      rooms.push(room);
    }
    loaded.push(await megabytes(server));
    for (const room of rooms) room.leave();
    unloaded.push(await allUnloaded(server));
  }
  console.log(
    `200 rooms, five times. MB when loaded: ${loaded.join(', ')}. Unloaded: ${unloaded.join(', ')}.`,
  );
}

async function gemini(server: ServerProcess): Promise<void> {
  await fetch(`${server.url}/api/rooms/${(await createRoom(server.url)).id}`);
  const before = await allUnloaded(server);
  const { link } = await createRoom(server.url, readFileSync(referencePath('patterns', 'gemini.rle.gz')));
  const room = await joinRoom(link);
  await room.propose({ kind: 'step', generations: 200 });
  const loaded = await megabytes(server);
  room.leave();
  console.log(`Gemini. MB before: ${before}. Loaded: ${loaded}. Unloaded: ${await allUnloaded(server)}.`);
}

const SCENARIOS: Record<string, (server: ServerProcess) => Promise<void>> = { long: longRun, churn, gemini };

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS)) {
  if (!SCENARIOS[name]) throw new Error(`The scenarios are ${Object.keys(SCENARIOS).join(', ')}.`);
  const server = await startServerProcess({
    flags: ['--log-level', 'warn', '--idle-seconds', '1'],
  });
  await SCENARIOS[name](server).finally(() => server.stop());
}
