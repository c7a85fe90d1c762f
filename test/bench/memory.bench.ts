// Usage: pnpm bench memory [PART ...]. The parts are journal, edits and greed. It reads /proc, so it needs Linux.
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoom } from '@colife/client/index.ts';
import { Bystander } from '../support/bystander.ts';
import {
  createRoom,
  type ServerProcess,
  scratchFolder,
  startServerProcess,
} from '../support/colife-process.ts';
import { habits, Visitor } from './memory/greedy-visitors.ts';
import { storeLongJournal } from './memory/long-journal.ts';
import { percentile, readMetrics } from './metrics.ts';

const MEBIBYTE = 2 ** 20;
const EDITS = 300_000;
const JOURNAL_MB = 300;
const GREED_SECONDS = 120;
const MEMORY_MIB = 1024;
const STORE_MIB = 1024;
const TICKS_A_SECOND = 20;

/** The resident size now, or its peak as the system has kept it. */
function residentBytes({ child }: ServerProcess, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
  return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]);
}

function report(name: string, figure: string, isMet = true): void {
  console.log(`| ${name} | ${figure}${isMet ? '' : ' (MISSED)'} |`);
  if (!isMet) process.exitCode = 1;
}

const mb = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
const mib = (bytes: number): string => `${Math.round(bytes / MEBIBYTE)} MiB`;

const stored = scratchFolder();
let longJournal: ReturnType<typeof storeLongJournal> | undefined;

async function withServer(
  flags: string[],
  work: (server: ServerProcess, room: { id: string; bytes: number }) => Promise<void>,
): Promise<void> {
  longJournal ??= storeLongJournal(stored, EDITS);
  const room = await longJournal;
  const data = scratchFolder();
  cpSync(stored, data, { recursive: true });
  const server = await startServerProcess({ data, flags });
  try {
    await work(server, room);
    const errors = server
      .output()
      .split('\n')
      .filter((line) => line.includes('"level":"error"'));
    if (errors.length > 0) report('Errors logged', `${errors.length}, first ${errors[0]}`, false);
  } finally {
    await server.stop('SIGKILL');
    rmSync(data, { recursive: true });
  }
}

function journal(): Promise<void> {
  return withServer(['--no-demo', '--idle-seconds', '2'], async (server, { id, bytes }) => {
    const summary = async (room: string): Promise<{ population: number }> =>
      (await fetch(`${server.url}/api/rooms/${room}`)).json();
    await summary((await createRoom(server.url)).id);
    await sleep(8000);
    report('After an empty room has come and gone', mb(residentBytes(server, 'VmRSS')));
    const started = performance.now();
    const { population } = await summary(id);
    report(
      `Loading ${mb(bytes)} of edits and checkpoints`,
      `${Math.round(performance.now() - started)} ms`,
      population === 12 * EDITS,
    );
    const peak = residentBytes(server, 'VmHWM');
    report('Peak while loading', mb(peak), peak < JOURNAL_MB * 1e6);
    while ((await readMetrics(server.url)).get('colife_rooms') !== 0) await sleep(500);
    await sleep(6000);
    report('Six seconds after unloading', mb(residentBytes(server, 'VmRSS')));
  });
}

async function edits(): Promise<void> {
  const server = await startServerProcess({ flags: ['--no-demo'] });
  const room = await joinRoom(
    (await createRoom(server.url, { size: [1024, 1024], density: 0.5, rule: 'B2/S' })).link,
    { mirror: false },
  );
  const measure = async (name: string): Promise<void> => {
    const times: number[] = [];
    for (let edit = 0; edit < 200; edit++) {
      await sleep(10 + (edit % 13));
      const started = performance.now();
      await room.draw([[edit, 0]], true);
      times.push(performance.now() - started);
    }
    report(
      `An edit ${name}: median, 95th percentile`,
      [0.5, 0.95].map((share) => `${percentile(times, share).toFixed(1)} ms`).join(', '),
    );
  };
  try {
    await measure('in a paused room');
    room.propose({ kind: 'step', generations: 1e9 }).catch(() => {});
    await sleep(2000);
    await measure('during a long step');
  } finally {
    room.leave();
    await server.stop('SIGKILL');
  }
}

function greed(): Promise<void> {
  const limits = ['--memory-mib', String(MEMORY_MIB), '--store-mib', String(STORE_MIB), '--history-mib', '1'];
  // With a limit on chunks no file stays a tree, so that the largest ones really fill the memory.
  limits.push('--chunks-per-room', '2000000');
  return withServer([...limits, '--address-limit', '100', '--trust-proxy'], async (server, { id }) => {
    const bystander = await Bystander.arrive(server.url);
    await bystander.carriesOn();
    const [from, started, signal] = [
      bystander.generation,
      performance.now(),
      AbortSignal.timeout(GREED_SECONDS * 1000),
    ];
    const visitors = Object.entries(habits(id)).map(([name, habit], index) => {
      const visitor = new Visitor(server.url, `192.0.2.${index + 1}`, signal);
      void (async () => {
        while (!signal.aborted) {
          await habit(visitor).catch(() => visitor.count('cut off'));
          await visitor.leave();
          await visitor.rest(1000);
        }
      })();
      return { name, visitor };
    });
    let [storeBytes, reserved] = [0, 0];
    while (await sleep(500, true, { signal }).catch(() => false)) {
      const sizes = readdirSync(server.data).map(
        (file) => statSync(join(server.data, file), { throwIfNoEntry: false })?.size ?? 0,
      );
      storeBytes = Math.max(
        storeBytes,
        sizes.reduce((sum, size) => sum + size),
      );
      reserved = Math.max(reserved, (await readMetrics(server.url)).get('colife_memory_reserved_bytes') ?? 0);
    }
    const ticks = (bystander.generation - from) / (((performance.now() - started) / 1000) * TICKS_A_SECOND);
    const peak = residentBytes(server, 'VmHWM');
    await bystander.leave();
    for (const { name, visitor } of visitors)
      report(`One ${name}`, [...visitor.outcomes].map((pair) => pair.join(' ')).join(', '));
    report('Most reserved', mib(reserved));
    report('Peak resident size', mib(peak), peak < 1.5 * MEMORY_MIB * MEBIBYTE);
    report('Largest data folder', mib(storeBytes), storeBytes < STORE_MIB * MEBIBYTE);
    report("The bystander's ticks", `${Math.round(ticks * 100)}%`, ticks >= 0.9);
    report(
      "The bystander's edits, and the slowest",
      `${bystander.edits}, ${Math.round(bystander.slowestEditMs)} ms`,
    );
    report(
      "The bystander's new rooms, and the slowest",
      `${bystander.rooms}, ${Math.round(bystander.slowestRoomMs)} ms`,
    );
    report(
      "The bystander's refusals",
      bystander.failures.join('; ') || 'none',
      bystander.failures.length === 0,
    );
  });
}

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries({ journal, edits, greed })) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n| ${name} | |\n|---|---|`);
  await part();
  report("The machine's load", loadavg()[0].toFixed(1));
}
rmSync(stored, { recursive: true });
// Visitors may still be waiting for a server that has gone.
process.exit();
