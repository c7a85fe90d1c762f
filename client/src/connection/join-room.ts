import { systemClock } from '@colife/shared/clock.ts';
import { copiesFrom } from './fetch-copy.ts';
import { type MirrorWorker, mirrorInThisThread, mirrorInWorker } from './mirror-hosts.ts';
import { type JoinOptions, RoomConnection } from './room-connection.ts';
import { socketLinks } from './socket-link.ts';

export interface JoinRoomOptions extends JoinOptions {
  /** @internal Starts mirror.worker.ts; without it, a mirror runs in this thread. */
  mirrorWorker?: () => MirrorWorker;
}

/**
 * Joins the room at a player's or spectator's link. Resolves once the room's generation and population are
 * known; rejects with a `Refusal` if the room cannot be reached or turns the caller away.
 */
export async function joinRoom(link: string, options: JoinRoomOptions = {}): Promise<RoomConnection> {
  const room = new RoomConnection(
    { ...options, token: options.token ?? randomToken() },
    {
      openLink: socketLinks(link, systemClock),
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

/** `crypto.randomUUID` is missing on pages that are served over plain HTTP. */
export function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('-');
}
