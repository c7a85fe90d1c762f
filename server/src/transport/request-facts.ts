import type { IncomingMessage } from 'node:http';
import { Refusal } from '@colife/shared/refusal.ts';
import type { RoomKey } from '../store/catalogue.ts';
import type { LinkKind } from '../store/records.ts';

/** What the gateway finds out about a request before anything else sees it. */
export interface RequestFacts {
  address: string;
  /** Another node has checked it and passed it on. */
  forwarded: boolean;
  isSocket: boolean;
  /** engine.io's id of the connection that the request goes on with. */
  session: string | null;
  /** The room that must be loaded to answer it. */
  room: RoomKey | null;
  /** For a GET under a broadcast: all that follows, with any query. */
  broadcastPath: string | null;
}

type RequestWithFacts = IncomingMessage & { facts?: RequestFacts };

/** By what follows /api/. */
export const LINK_KIND_AT: Record<string, LinkKind> = { rooms: 'room', watch: 'watch', view: 'view' };

const ROOM_PATH = /^\/api\/(rooms|watch|view)\/([^/]+)/;
const BROADCAST_PATH = /^\/api\/(?:watch|view)\/[^/?]+\/broadcast([/?].*)?$/;

function roomInQuery(query: URLSearchParams): RoomKey | null {
  const linkKind = query.has('watch') ? 'watch' : 'room';
  const id = query.get(linkKind);
  return id ? { linkKind, id } : null;
}

function roomInPath(path: string): RoomKey | null {
  // Any node answers this from the store.
  if (/\/thumbnail\.png\/?$/.test(path)) return null;
  const [, door, id] = ROOM_PATH.exec(path) ?? [];
  return id ? { linkKind: LINK_KIND_AT[door], id } : null;
}

export function findFacts(request: RequestWithFacts, address: string, forwarded: boolean): RequestFacts {
  const target = request.url ?? '';
  if (!target.startsWith('/') || !URL.canParse(target, 'http://host')) {
    throw new Refusal('bad-request', 'The request names no path.');
  }
  const [path] = target.split('?', 1);
  const isSocket = path.startsWith('/socket.io/');
  const query = isSocket ? new URL(target, 'http://host').searchParams : null;
  const broadcast =
    request.method === 'GET' || request.method === 'HEAD' ? BROADCAST_PATH.exec(target) : null;
  request.facts = {
    broadcastPath: broadcast && (broadcast[1] ?? ''),
    address,
    forwarded,
    isSocket,
    // engine.io reads the last of a repeated parameter, and takes an empty one for none.
    session: query?.getAll('sid').at(-1) || null,
    room: query ? roomInQuery(query) : roomInPath(path),
  };
  return request.facts;
}

export function factsOf(request: RequestWithFacts): RequestFacts {
  if (!request.facts) throw new Error('The request did not come through the gateway.');
  return request.facts;
}
