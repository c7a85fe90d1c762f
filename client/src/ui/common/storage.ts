// What this browser remembers of a person and their rooms.
import { randomToken } from '../../connection/join-room.ts';
import { askToKeepStorage, isOnlyInTab, keysAfter, onWriteByOtherTab, read, write } from './browser-store.ts';

export interface VisitedRoom {
  path: string;
  name: string;
}

/** A room whose host key this browser has. */
export interface HostedRoom {
  id: string;
  /** This and `watchId` are missing where only the key was kept. */
  name?: string;
  watchId?: string;
  visitedAt?: number;
  /** The server knew no such room. The key stays, since a backup may bring the room back. */
  gone?: true;
}

const MOST_VISITED = 12;
const MOODS = ['Amber', 'Bold', 'Brisk', 'Calm', 'Deft', 'Keen', 'Lucky', 'Merry', 'Quiet', 'Swift', 'Wise'];
const OBJECTS = ['Acorn', 'Beacon', 'Beehive', 'Blinker', 'Boat', 'Glider', 'Loaf', 'Pond', 'Pulsar', 'Toad'];

function readJson(key: string): unknown {
  try {
    return JSON.parse(read(key) ?? 'null');
  } catch {
    return null;
  }
}

export function identityToken(): string {
  return read('token') || write('token', randomToken());
}

export function playerName(): string {
  const pick = (words: string[]): string => words[Math.floor(Math.random() * words.length)];
  if (!read('name')) write('newcomer', 'yes');
  return read('name') || write('name', `${pick(MOODS)} ${pick(OBJECTS)}`);
}

/** Whether this browser has made up a name, and its owner has not yet answered the card that asks for one. */
export function isNewcomer(): boolean {
  return Boolean(read('newcomer'));
}

export function rememberWelcome(): void {
  write('newcomer', '');
}

export function rememberName(name: string): void {
  write('name', name);
  rememberWelcome();
}

export function onRenameInOtherTab(listener: () => void, signal: AbortSignal): void {
  onWriteByOtherTab('name', listener, signal);
}

/** So that a person's new cells match those that they drew at an earlier visit. */
export function colourIn(roomId: string): number | undefined {
  const colour = read(`colour.${roomId}`) ?? '';
  return /^[0-7]$/.test(colour) ? Number(colour) : undefined;
}

export function rememberColour(roomId: string, colour: number): void {
  write(`colour.${roomId}`, String(colour));
}

export function hostKeyOf(roomId: string): string | undefined {
  return read(`host-key.${roomId}`) ?? undefined;
}

export function rememberHostKey(roomId: string, hostKey: string): void {
  write(`host-key.${roomId}`, hostKey);
}

/** Also under the room's replaced links, since a bookmark of one would bring the old key back. */
export function replaceHostKey(roomId: string, hostKey: string): void {
  const old = hostKeyOf(roomId);
  const ids = keysAfter('host-key.').filter((id) => hostKeyOf(id) === old);
  for (const id of [roomId, ...ids]) rememberHostKey(id, hostKey);
}

/** Its maker is offered the host link on their first visit. */
export function rememberMade(roomId: string): void {
  write('made', roomId);
}

export function takeMade(roomId: string): boolean {
  const isMade = read('made') === roomId;
  if (isMade) write('made', '');
  return isMade;
}

export function hostKeyEndsWithTab(roomId: string): boolean {
  return isOnlyInTab(`host-key.${roomId}`);
}

/** All of them, the latest first. */
export function hostedRooms(): HostedRoom[] {
  return keysAfter('host-key.')
    .map((id): HostedRoom => ({ ...(readJson(`hosted.${id}`) as object), id }))
    .filter(({ gone }) => !gone)
    .sort((a, b) => (b.visitedAt ?? 0) - (a.visitedAt ?? 0));
}

export function rememberHosted({ id, ...room }: HostedRoom): void {
  if (!hostKeyOf(id)) return;
  write(`hosted.${id}`, JSON.stringify(room));
  askToKeepStorage();
}

/** The latest first. */
export function visitedRooms(): VisitedRoom[] {
  const rooms = readJson('visited');
  return Array.isArray(rooms) ? rooms : [];
}

/** A null name forgets the room. */
export function rememberVisit(path: string, name: string | null): void {
  const others = visitedRooms().filter((room) => room.path !== path);
  write(
    'visited',
    JSON.stringify((name === null ? others : [{ path, name }, ...others]).slice(0, MOST_VISITED)),
  );
}

/** What was doubtful about a new room's file is shown in the room, after the lobby has gone. */
export function leaveWarnings(warnings: string[]): void {
  write('warnings', warnings.join(' '));
}

export function takeWarnings(): string | null {
  const warnings = read('warnings');
  if (warnings) write('warnings', '');
  return warnings;
}
