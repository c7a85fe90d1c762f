// Real viewers of a broadcast in a process of their own, beside a spectator on a socket who tells the true time.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { isExact, type Sighting, sight } from '../crowd/checking.ts';
import { answerParent } from '../crowd/child.ts';

export interface Watching {
  server: string;
  cache: string;
  watchId: string;
  view: View;
  /** One viewer for each. */
  mirrors: boolean[];
  /** Where nobody draws, to compare with the server's export. Without it, pictures are compared with the socket's. */
  undrawn?: Box;
}

export type CheckerQuestion = { join: Watching } | { watchSeconds: number } | { judge: true };

export interface Findings {
  mostBehindMs: number;
  exact: number;
  compared: number;
  drops: number;
}

const LOOK_MS = 100;
const SIGHTING_MS = 4000;

let watching: Watching;
let viewers: RoomConnection[];
const findings: Findings = { mostBehindMs: 0, exact: 0, compared: 0, drops: 0 };
const reached: { generation: number; at: number; digest?: string }[] = [];
const sightings: Sighting[] = [];

function digestOf({ picture }: RoomConnection): string {
  const bits: string[] = [];
  picture.tiles.forEachCell((x, y) => bits.push(`${x},${y}`));
  return `${bits.length} ${createHash('sha1').update(bits.sort().join()).digest('hex')}`;
}

function note(exact: boolean): void {
  findings.compared++;
  findings.exact += Number(exact);
}

async function join(): Promise<void> {
  const { server, cache, watchId, view, mirrors, undrawn } = watching;
  const spectator = await joinRoom(`${server}/watch/${watchId}`, { mirror: false });
  if (!undrawn) await spectator.view(view);
  spectator.on('frame', ({ generation }) =>
    reached.push({ generation, at: performance.now(), digest: undrawn ? undefined : digestOf(spectator) }),
  );
  viewers = await Promise.all(
    mirrors.map(async (mirror, index) => {
      // So that they get indexes of different ages.
      await sleep(index * 900);
      const viewer = await joinRoom(`${cache}/watch/${watchId}`, { broadcast: true, mirror });
      viewer.on('status', () => findings.drops++);
      await viewer.view(view);
      return viewer;
    }),
  );
}

async function watch(seconds: number): Promise<void> {
  const { undrawn } = watching;
  for (let look = 0, end = performance.now() + seconds * 1000; performance.now() < end; look++) {
    for (const viewer of viewers) {
      const then = reached.find(({ generation }) => generation >= viewer.generation);
      if (then) findings.mostBehindMs = Math.max(findings.mostBehindMs, performance.now() - then.at);
      if (look % 10 === 0 && then?.digest && then.generation === viewer.generation)
        note(then.digest === digestOf(viewer) && !then.digest.startsWith('0 '));
    }
    if (undrawn && look % (SIGHTING_MS / LOOK_MS) === 0)
      sightings.push(sight(viewers[sightings.length % viewers.length], undrawn));
    await sleep(LOOK_MS);
  }
}

/** The room is paused by now, so what the players drew is compared too. */
async function judge(): Promise<void> {
  const { server, watchId, view, undrawn } = watching;
  if (!undrawn) return;
  const api = `${server}/api/watch/${watchId}`;
  const { generation } = (await (await fetch(api)).json()) as { generation: number };
  for (const viewer of viewers)
    note(viewer.generation === generation && (await isExact(api, sight(viewer, view))));
  for (const sighting of sightings) note(await isExact(api, sighting));
}

answerParent(async (question: CheckerQuestion): Promise<Findings> => {
  if ('join' in question) {
    watching = question.join;
    await join();
  } else if ('judge' in question) await judge();
  else await watch(question.watchSeconds);
  return findings;
});
