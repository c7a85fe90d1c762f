// Joining a room as this browser's person, and as its host where a link or a kept key allows.
import { type JoinRoomOptions, joinRoom } from '../../connection/join-room.ts';
import type { RoomConnection } from '../../connection/room-connection.ts';
import type { Notify } from '../../tools/notify.ts';
import type { Address } from '../board/room-view-model.ts';
import { keepInTab, read, renewHistoryEntry } from '../common/browser-store.ts';
import {
  colourIn,
  hostKeyOf,
  identityToken,
  playerName,
  rememberColour,
  rememberHosted,
  rememberHostKey,
  rememberVisit,
} from '../common/storage.ts';

/** Some messengers escape the sign. */
const HOST_PART = /^host(?:=|%3D|$)/i;
const POSSIBLE_KEY = /^\w{1,200}$/;
const OFFERED = 'offered-key';
const DAMAGED =
  'This host link does not work. Check that it is complete, or copy it again from the Host panel.';

/**
 * Moves a host link's key out of the address bar, from where it would be shared. It stays with the tab until
 * the server has judged it, so that a reload can try again.
 */
export function takeKeyFromAddressBar(): boolean {
  const parts = location.hash.slice(1).split('&');
  const offered = parts.find((part) => HOST_PART.test(part));
  const rest = parts.filter((part) => !HOST_PART.test(part)).join('&');
  renewHistoryEntry(location.pathname + location.search + (rest && `#${rest}`));
  if (offered) keepInTab(OFFERED, offered.replace(HOST_PART, ''));
  return offered !== undefined;
}

/** If the host has replaced the link, puts the new one in the address bar and in what this browser remembers. */
export function moveToLink({ route, id }: Address): void {
  const [, , oldId] = location.pathname.split('/');
  if (oldId === id) return;
  const hostKey = hostKeyOf(oldId);
  if (hostKey) rememberHostKey(id, hostKey);
  const colour = colourIn(oldId);
  if (colour !== undefined) rememberColour(id, colour);
  // The old key stays, for a bookmark of the old link.
  rememberHosted({ id: oldId, gone: true });
  rememberVisit(`/${route}/${oldId}`, null);
  renewHistoryEntry(`/${route}/${id}${location.search}${location.hash}`);
}

/** A key that the server may not have judged yet. */
export function likelyHostKey(roomId: string): string | undefined {
  return read(OFFERED) ?? hostKeyOf(roomId);
}

/** `?mirror=0` and `?mirror=1` overrule the server's choice. */
export function mirrorOptions(): JoinRoomOptions {
  const mirror = new URLSearchParams(location.search).get('mirror');
  return {
    mirror: mirror === null ? undefined : mirror !== '0',
    mirrorWorker: () =>
      new Worker(new URL('../../connection/mirror.worker.ts', import.meta.url), { type: 'module' }),
  };
}

export function join({ route, id }: Address, hostKey = hostKeyOf(id)): Promise<RoomConnection> {
  const asksForBroadcast = route === 'watch' && new URLSearchParams(location.search).get('broadcast') === '1';
  return joinRoom(`${location.origin}/${route}/${id}`, {
    token: identityToken(),
    name: playerName(),
    colour: colourIn(id),
    hostKey,
    broadcast: asksForBroadcast || 'auto',
    ...mirrorOptions(),
  });
}

/** A host's connection, if a link has offered the right key. A wrong one is reported, and replaces nothing. */
export async function joinByOfferedKey(address: Address, notify: Notify): Promise<RoomConnection | null> {
  const key = read(OFFERED);
  if (key === null) return null;
  const connection = POSSIBLE_KEY.test(key) ? await join(address, key) : null;
  keepInTab(OFFERED, null);
  if (connection?.self.host) {
    rememberHostKey(address.id, key);
    return connection;
  }
  connection?.leave();
  notify({ text: DAMAGED, tone: 'problem' });
  return null;
}
