// Usage: pnpm bench broadcast [gun | gemini]. An audience behind nginx; docs/performance.md has the method.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { blockKey, blocksUnder } from '@colife/shared/protocol/tile-blocks.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { missing, referencePath } from '../support/needs.ts';
import { startNginx } from '../support/nginx.ts';
import type { CheckerQuestion, Findings, Watching } from './broadcast/checkers.ts';
import { simulatedViewers } from './broadcast/simulated-viewers.ts';
import { Child } from './crowd/child.ts';
import { Players } from './crowd/players.ts';
import { ALL_OF_GEMINI, GUN, SCREEN } from './crowd/scenes.ts';
import { asHost, Venue } from './crowd/venue.ts';
import { growth, percentile, readMetrics } from './metrics.ts';

const SECONDS = Number(process.env.BROADCAST_SECONDS ?? 60);
/** Most of the first round of the head count, in which every viewer reports. */
const WARM_UP_SECONDS = Math.min(20, SECONDS);
const FEW = 100;
/** The cache and its load would be on other machines, so here they yield to the server and its players. */
const LOW_PRIORITY = ['chrt', '--idle', '0'];
const KINDS = ['segment', 'index', 'count', 'tiles', 'keyframe'];

interface Scenario extends Pick<Watching, 'mirrors' | 'undrawn'> {
  pattern: string;
  view: View;
  viewers: number;
  players: number;
  /** Whether the simulated viewers need tiles. */
  tiles: boolean;
}

const SCENARIOS: Record<string, Scenario> = {
  gun: {
    pattern: 'p416-gun.rle',
    view: SCREEN,
    viewers: 50_000,
    players: 50,
    tiles: false,
    mirrors: [true, false],
    undrawn: GUN,
  },
  gemini: {
    pattern: 'gemini.rle.gz',
    view: ALL_OF_GEMINI,
    viewers: 1000,
    players: 0,
    tiles: true,
    mirrors: [true, true],
  },
};

async function measure(scenario: Scenario, viewers: number) {
  const { pattern, view, tiles, mirrors, undrawn } = scenario;
  return Venue.run(
    async (venue) => {
      const launcher = scenario.players > 0 ? LOW_PRIORITY : [];
      const nginx = await startNginx([venue.server], launcher);
      const checkers = new Child<CheckerQuestion, Findings>('../broadcast/checkers.ts');
      try {
        const room = await venue.runningRoom(readFileSync(referencePath('patterns', pattern)));
        const players = scenario.players > 0 ? await Players.join(room, scenario.players, view) : null;
        const place = { server: venue.server.url, cache: nginx.url, watchId: room.watchId };
        const runWrk = await simulatedViewers(
          place,
          viewers,
          tiles ? blocksUnder(view, FULL_SIZE).map(blockKey) : [],
          launcher,
        );
        await checkers.ask({ join: { ...place, view, mirrors, undrawn } });
        await runWrk(WARM_UP_SECONDS);

        const before = await readMetrics(place.server);
        const finished = Promise.all([players?.drawFor(SECONDS), checkers.ask({ watchSeconds: SECONDS })]);
        const load = await runWrk(SECONDS);
        const after = await readMetrics(place.server);
        await finished;
        if (undrawn) await asHost(room, (host) => host.propose({ kind: 'pause' }).then(() => sleep(5000)));
        const findings = await checkers.ask({ judge: true });
        players?.leave();
        const byKind = KINDS.map((kind) =>
          growth(before, after, `colife_broadcast_requests_total{kind="${kind}"}`),
        );
        return {
          load,
          findings,
          byKind,
          // Where the simulated viewers ask for no tiles, those of a real one would only hide a difference.
          requests: byKind.reduce((sum, count, at) => sum + (tiles || KINDS[at] !== 'tiles' ? count : 0), 0),
          cpu: growth(before, after, 'process_cpu_seconds_total') / load.seconds,
          counted: after.get('colife_broadcast_viewers') ?? 0,
          bytesASecond: load.bytes / load.seconds / viewers,
          editMs: players && [0.5, 0.99].map((share) => percentile(players.latenciesMs, share)),
          lostEdits: players ? players.unseen + players.drops : 0,
        };
      } finally {
        await Promise.all([checkers.stop(), nginx.stop()]);
      }
    },
    ['--trust-proxy', '--address-limit', '100'],
  );
}

async function compare(name: string, scenario: Scenario): Promise<void> {
  const runs = [await measure(scenario, FEW), await measure(scenario, scenario.viewers)];
  const [few, many] = runs;
  const row = (label: string, cell: (run: typeof few) => string): void =>
    console.log(`| ${label} | ${runs.map(cell).join(' | ')} |`);
  console.log(
    `| ${name}, ${SECONDS} s | ${FEW} simulated viewers | ${grouped(scenario.viewers)} |\n|---|--:|--:|`,
  );
  row(
    'Requests that nginx answered',
    ({ load }) => `${grouped(load.requests)} of ${grouped(Math.round(load.due))} due`,
  );
  row('Those that failed', ({ load }) => grouped(load.failed));
  row('Requests that reached the server', ({ requests }) => grouped(requests));
  row(`By kind: ${KINDS.join(', ')}`, ({ byKind }) => byKind.join(', '));
  row("The server's CPU", ({ cpu }) => `${(cpu * 100).toFixed(1)}%`);
  row('KB/s a viewer, with headers', ({ bytesASecond }) => (bytesASecond / 1000).toFixed(2));
  row('The head count', ({ counted }) => grouped(counted));
  row('Real viewers: exact pictures', ({ findings }) => `${findings.exact} of ${findings.compared}`);
  row('Real viewers: furthest behind', ({ findings }) => `${(findings.mostBehindMs / 1000).toFixed(1)} s`);
  if (many.editMs)
    row(
      'An edit to another player: median, 99th percentile',
      ({ editMs }) => `${editMs?.map(Math.round).join(', ')} ms`,
    );

  const isNear = (figure: number, base: number): boolean => Math.abs(figure - base) <= 0.2 * base;
  const claims = {
    'wrk made the requests, and none failed': runs.every(
      ({ load }) => load.requests >= 0.98 * load.due && load.failed === 0,
    ),
    'every real viewer is exact': runs.every(
      ({ findings: { exact, compared } }) => exact === compared && exact > 0,
    ),
    'none is dropped or over 5 s behind': runs.every(
      ({ findings }) => findings.mostBehindMs <= 5000 && findings.drops === 0,
    ),
    "the server's requests are within 20%": isNear(many.requests, few.requests),
    ...(many.editMs && {
      "the server's CPU is within 20%": isNear(many.cpu, few.cpu),
      'a viewer costs at most 1 KB/s': many.bytesASecond <= 1000,
      'an edit reaches the other players within 100 ms': many.editMs[1] <= 100 && many.lostEdits === 0,
    }),
  };
  for (const [claim, holds] of Object.entries(claims)) {
    if (holds) continue;
    console.log(`FAILED: ${claim}`);
    process.exitCode = 1;
  }
  console.log();
}

const lacking = missing('../shared', 'nginx', 'wrk');
if (lacking.length > 0) throw new Error(`This benchmark needs ${lacking.join(' and ')}.`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS)) {
  if (!SCENARIOS[name]) throw new Error(`The scenarios are ${Object.keys(SCENARIOS).join(', ')}.`);
  await compare(name, SCENARIOS[name]);
}
