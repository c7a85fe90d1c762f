import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type BroadcastIndex, SEGMENT_MS, SEGMENTS_A_ROUND } from '@colife/shared/protocol/broadcast.ts';
import { outside } from '../../support/needs.ts';

/** The viewers share these, as they would behind a balancer. */
const MOST_CONNECTIONS = 1000;

/** The cache and its load would be on other machines, so here they yield to the server and its players. */
export const LOW_PRIORITY = ['nice', '-n', '5'];

export interface Load {
  requests: number;
  /** Of the answers, with their headers. */
  bytes: number;
  seconds: number;
  failed: number;
  /** The requests that so many viewers make in that time. */
  due: number;
}

/** Asks the server itself for the broadcast's timetable, and returns how to run wrk against the cache. */
export async function simulatedViewers(
  { server, cache, watchId }: { server: string; cache: string; watchId: string },
  viewers: number,
  blocks: string[],
): Promise<(seconds: number) => Promise<Load>> {
  const path = `/api/watch/${watchId}/broadcast`;
  const { recording, segment, nextInMs } = (await (await fetch(server + path)).json()) as BroadcastIndex;
  const origin = Date.now() + nextInMs - (segment + 1) * SEGMENT_MS;
  const script = fileURLToPath(new URL('viewers.lua', import.meta.url));
  return async (seconds) => {
    const connections = Math.min(viewers, MOST_CONNECTIONS);
    const flags = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '5s'];
    const words = [outside.wrk, ...flags, '-s', script, cache + path, viewers, recording, origin, ...blocks];
    const { stdout } = await promisify(execFile)(
      LOW_PRIORITY[0],
      [...LOW_PRIORITY.slice(1), ...words].map(String),
    );
    const load = JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
    const aSegment = 1 + blocks.length + 1 / SEGMENTS_A_ROUND;
    return { ...load, due: (viewers * aSegment * load.seconds * 1000) / SEGMENT_MS };
  };
}
