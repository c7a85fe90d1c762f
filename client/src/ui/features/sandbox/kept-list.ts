// What this browser keeps of private boards, in IndexedDB. These forms are stored, and must stay readable.

import type { Box } from '@colife/shared/cells/torus.ts';
import type { Label } from '@colife/shared/pattern/labels.ts';
import { delMany, get, getMany, keys } from 'idb-keyval';
import type { SavedUniverse } from '../../../board/private/private-universe.ts';
import { randomToken } from '../../../connection/join-room.ts';

const SANDBOX = 'sandbox/';

/** What a sandbox was copied from. */
export interface Origin {
  /** As `encodeState` writes it. */
  state: Uint8Array;
  timeline: number;
  /** Missing if it was all of the universe. */
  box?: Box;
  /** Missing in a sandbox of format 2. */
  labels?: Label[];
}

export interface Kept {
  universe: SavedUniverse;
  /** Null for work that began on /solo. */
  origin: Origin | null;
  /** Different with each save, so that a tab can tell that another has saved meanwhile. */
  stamp: number;
}

/** What a list shows of kept work. It is stored apart, so that listing reads no universe. */
export interface About {
  name: string;
  /** The id in the link of the room that it was copied from. Null for work that began on /solo. */
  roomId: string | null;
  /** Missing in a sandbox of format 2. */
  saved?: { time: number; generation: number; population: number };
}

export interface Listed extends About {
  key: string;
}

export function newSandboxKey(): string {
  return SANDBOX + randomToken();
}

export function aboutKey(key: string): string {
  return `about/${key}`;
}

/** Undefined also where the browser keeps nothing; `KeptWork` says so at the first save. */
export async function loadKept(key: string): Promise<(Kept & { about: About }) | undefined> {
  try {
    const [kept, about] = await Promise.all([get<Kept>(key), get<About>(aboutKey(key))]);
    return kept && { ...kept, about: about ?? aboutFormat2(key) };
  } catch {
    return undefined;
  }
}

/** The latest first. None where the browser keeps nothing. */
export async function listSandboxes(): Promise<Listed[]> {
  try {
    const found = (await keys<string>()).filter((key) => key.startsWith(SANDBOX));
    const abouts = await getMany<About | undefined>(found.map(aboutKey));
    return found
      .map((key, index) => ({ key, ...(abouts[index] ?? aboutFormat2(key)) }))
      .sort((a, b) => (b.saved?.time ?? 0) - (a.saved?.time ?? 0));
  } catch {
    return [];
  }
}

export function deleteKept(key: string): Promise<void> {
  return delMany([key, aboutKey(key)]);
}

/** Opens kept work with no room. The key is in the fragment, which no server sees. */
export function soloLink(key: string, fragment = ''): string {
  const fields = new URLSearchParams(fragment.slice(1));
  fields.set('kept', key);
  return `/solo#${fields}`;
}

/** Format 2 had one sandbox for each room, under the room's id, and the work of /solo. */
function aboutFormat2(key: string): About {
  return key.startsWith(SANDBOX)
    ? { name: 'Sandbox', roomId: key.slice(SANDBOX.length) }
    : { name: 'Solo', roomId: null };
}
