// The broadcast over HTTP. It goes round express, whose headers would outweigh a segment.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { addressAt, type BroadcastAddress } from '@colife/shared/protocol/broadcast.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Directory } from '../directory/directory.ts';
import { notInBroadcast } from '../feed/broadcast/recording.ts';
import type { BroadcastKind } from '../feed/broadcast/subject.ts';
import { linkReplaced } from '../room/people/links.ts';
import type { AddressLimits } from './address-limits.ts';
import { answerWithFault } from './http-errors.ts';
import type { Metrics } from './metrics.ts';
import { factsOf } from './request-facts.ts';

const JSON_TYPE = 'application/json';
const BYTES_TYPE = 'application/octet-stream';
/** These never change, but a deleted room must soon be gone, also from one cache behind another. */
const FIXED = { type: BYTES_TYPE, caching: 'public, max-age=20', gzip: true };
const LOOK_UP = { type: JSON_TYPE, caching: 'public, max-age=5, stale-while-revalidate=5', gzip: true };
/** The second part keeps a crowd from following the one request that renews it. */
const BRIEF = 'public, max-age=1, stale-while-revalidate=1';

const FORMS: Record<BroadcastAddress['kind'], typeof FIXED> = {
  index: { type: JSON_TYPE, caching: BRIEF, gzip: false },
  segment: FIXED,
  keyframe: FIXED,
  tiles: FIXED,
  count: { ...FIXED, caching: 'public, max-age=30', gzip: false },
  graph: LOOK_UP,
  snapshots: LOOK_UP,
  chronicle: LOOK_UP,
  soups: LOOK_UP,
};

/** Towards its address's rate, an answer counts once more for each of these. */
const BYTES_A_POINT = 32_768;
/** For a client that does not read its answer. */
const STALL_MS = 20_000;

const compress = promisify(gzip);
const compressed = new WeakMap<Uint8Array, Promise<Uint8Array>>();

function compressOnce(bytes: Uint8Array): Promise<Uint8Array> {
  const body = compressed.get(bytes) ?? compress(bytes);
  compressed.set(bytes, body);
  return body;
}

export interface BroadcastServices {
  directory: Directory;
  limits: AddressLimits;
  metrics: Metrics;
}

/**
 * Only what is delivered counts against an address. A cache asks for each thing once, so whatever is sent through
 * one, it keeps its allowance.
 */
export async function serveBroadcast(
  { directory, limits, metrics }: BroadcastServices,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const facts = factsOf(request);
  const key = facts.room as { linkKind: BroadcastKind; id: string };
  response.setHeader('access-control-allow-origin', '*');
  try {
    const address = addressAt(facts.broadcastPath ?? '');
    if (!address) throw notInBroadcast();
    metrics.broadcastRequests.inc({ kind: address.kind });
    const answer = await directory.use(key, async (room) => {
      const isPresent = (): boolean => room.links[key.linkKind] === key.id;
      const bytes = isPresent() && (await room.broadcaster.answer(address, facts.address, key.linkKind));
      // The link may be replaced while a request waits for a later segment.
      if (!bytes || !isPresent()) throw linkReplaced();
      return bytes;
    });
    const form = FORMS[address.kind];
    const body = form.gzip ? await compressOnce(answer) : answer;
    await limits.broadcast.spend(facts.address, 1 + Math.floor(body.length / BYTES_A_POINT));
    metrics.bytesSent += body.length;
    response.setTimeout(STALL_MS, () => response.destroy());
    response.writeHead(200, {
      'content-type': form.type,
      'content-length': body.length,
      'cache-control': form.caching,
      ...(form.gzip && { 'content-encoding': 'gzip' }),
    });
    response.end(body);
  } catch (error) {
    // That refusal is about who asked, or when, and no answer for anyone else.
    const isPersonal = error instanceof Refusal && error.code === 'too-fast';
    answerWithFault(response, metrics.refused(error), error, isPersonal ? undefined : BRIEF);
  }
}
