import { systemClock } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { copiesFrom } from './fetch-copy.ts';
import { type MirrorWorker, mirrorInThisThread, mirrorInWorker } from './mirror-hosts.ts';
import { type JoinOptions, RoomConnection } from './room-connection.ts';
import { parseRoomLink } from './room-link.ts';
import { socketTransports } from './socket-transport.ts';
import { socketsElseBroadcast } from './spectator-transport.ts';
import type { OpenTransport } from './transport.ts';

export interface JoinRoomOptions extends JoinOptions {
  /**
   * `true` watches a spectator's link by its broadcast: with GET alone, and a few seconds behind. `auto` does that
   * only if the room or this address has too many sockets.
   */
  broadcast?: boolean | 'auto';
  /** @internal Starts mirror.worker.ts; without it, a mirror runs in this thread. */
  mirrorWorker?: () => MirrorWorker;
}

/**
 * Joins the room at a player's or spectator's link, or watches it at `/embed/VIEW_ID`. Resolves once the room's generation and population are
 * known; rejects with a `Refusal` if the room cannot be reached or turns the caller away.
 */
export async function joinRoom(link: string, options: JoinRoomOptions = {}): Promise<RoomConnection> {
  const room = new RoomConnection(
    { ...options, token: options.token ?? randomToken() },
    {
      openTransport: await transportsTo(link, options.broadcast),
      openMirror: options.mirrorWorker
        ? mirrorInWorker(options.mirrorWorker)
        : mirrorInThisThread(systemClock),
      fetchCopy: copiesFrom(link),
      clock: systemClock,
      random: Math.random,
    },
  );
  await room.join();
  return room;
}

async function transportsTo(link: string, asked: JoinRoomOptions['broadcast']): Promise<OpenTransport> {
  const { origin, linkKind, id: watchId } = parseRoomLink(link);
  const broadcast = linkKind === 'view' || asked;
  if (!broadcast || (broadcast === 'auto' && linkKind === 'room')) return socketTransports(link, systemClock);
  if (linkKind === 'room')
    throw new Refusal('bad-request', "The broadcast takes a spectator's link: http://HOST/watch/ID.");
  const loadBroadcast = async (): Promise<OpenTransport> => {
    const { broadcastAt, broadcastTransports } = await import('./broadcast/broadcast-transport.ts');
    const sources = {
      fetch: broadcastAt(`${origin}/api/${linkKind}/${watchId}`),
      fetchCopy: copiesFrom(link),
    };
    return broadcastTransports({ ...sources, watchId, clock: systemClock, random: Math.random });
  };
  return broadcast === 'auto'
    ? socketsElseBroadcast(socketTransports(link, systemClock), loadBroadcast)
    : loadBroadcast();
}

/** `crypto.randomUUID` is missing on pages that are served over plain HTTP. */
export function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('-');
}
