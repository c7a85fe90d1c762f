import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type BroadcastIndex, SEGMENT_MS, SEGMENTS_A_ROUND } from '@colife/shared/protocol/broadcast.ts';
import { outside } from '../../support/needs.ts';

/** The viewers share these, as they would behind a balancer. */
const MOST_CONNECTIONS = 300;
/** A large audience's requests for segments are pipelined, or wrk would cost as much as nginx. */
const BATCH = 10;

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
  launcher: string[],
): Promise<(seconds: number) => Promise<Load>> {
  const path = `/api/watch/${watchId}/broadcast`;
  const { recording, segment, nextInMs } = (await (await fetch(server + path)).json()) as BroadcastIndex;
  const origin = Date.now() + nextInMs - (segment + 1) * SEGMENT_MS;
  const segmentsASecond = (viewers * 1000) / SEGMENT_MS;
  const batch = viewers > MOST_CONNECTIONS * BATCH ? BATCH : 1;

  async function wrk(
    script: string,
    seconds: number,
    rate: number,
    ...rest: (string | number)[]
  ): Promise<Load> {
    const connections = Math.min(MOST_CONNECTIONS, Math.ceil(rate));
    const flags = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '5s'];
    const file = fileURLToPath(new URL(script, import.meta.url));
    const [program, ...words] = [
      ...launcher,
      outside.wrk,
      ...flags,
      '-s',
      file,
      cache + path,
      rate,
      ...rest,
    ].map(String);
    const { stdout } = await promisify(execFile)(program, words);
    return { ...JSON.parse(stdout.trim().split('\n').at(-1) ?? ''), due: rate * seconds };
  }

  return async (seconds) => {
    const [segments, indexes] = await Promise.all([
      wrk(
        'segments.lua',
        seconds,
        segmentsASecond * (1 + blocks.length),
        batch,
        recording,
        origin,
        ...blocks,
      ),
      wrk('indexes.lua', seconds, segmentsASecond / SEGMENTS_A_ROUND),
    ]);
    for (const total of ['requests', 'bytes', 'failed', 'due'] as const) segments[total] += indexes[total];
    return segments;
  };
}
