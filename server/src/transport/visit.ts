import type { IncomingMessage } from 'node:http';
import { Refusal } from '@colife/shared/refusal.ts';
import type { RoomKey } from '../store/catalogue.ts';

/** What the gateway finds out about a request before anything else sees it. */
export interface Visit {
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

type Visiting = IncomingMessage & { visit?: Visit };

const ROOM_PATH = /^\/api\/(rooms|watch)\/([^/]+)/;
const BROADCAST_PATH = /^\/api\/watch\/[^/?]+\/broadcast([/?].*)?$/;

function roomInQuery(query: URLSearchParams): RoomKey | null {
  const door = query.has('watch') ? 'watch' : 'room';
  const id = query.get(door);
  return id ? { door, id } : null;
}

function roomInPath(path: string): RoomKey | null {
  // Any node answers this from the store.
  if (/\/thumbnail\.png\/?$/.test(path)) return null;
  const [, door, id] = ROOM_PATH.exec(path) ?? [];
  return id ? { door: door === 'watch' ? 'watch' : 'room', id } : null;
}

export function beginVisit(request: Visiting, address: string, forwarded: boolean): Visit {
  const target = request.url ?? '';
  if (!target.startsWith('/') || !URL.canParse(target, 'http://host')) {
    throw new Refusal('bad-request', 'The request names no path.');
  }
  const [path] = target.split('?', 1);
  const isSocket = path.startsWith('/socket.io/');
  const query = isSocket ? new URL(target, 'http://host').searchParams : null;
  const broadcast =
    request.method === 'GET' || request.method === 'HEAD' ? BROADCAST_PATH.exec(target) : null;
  request.visit = {
    broadcastPath: broadcast && (broadcast[1] ?? ''),
    address,
    forwarded,
    isSocket,
    // engine.io reads the last of a repeated parameter, and takes an empty one for none.
    session: query?.getAll('sid').at(-1) || null,
    room: query ? roomInQuery(query) : roomInPath(path),
  };
  return request.visit;
}

export function visitOf(request: Visiting): Visit {
  if (!request.visit) throw new Error('The request did not come through the gateway.');
  return request.visit;
}
