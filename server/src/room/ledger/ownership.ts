// Whose work a timeline or a snapshot holds. Nothing that one person does may push out what is another's.

import type { Player } from '@colife/shared/protocol/model.ts';

/** Whoever asks for a change, and so answers for the space that it takes. */
export type Cause = Pick<Player, 'id' | 'name' | 'host'>;

/** The owner of what any host made, of a room's first pattern, and of what was stored without an owner. */
export const HOSTS = 'hosts';

/** The cause of what a room does by itself. It owns no work, so it can push out none. */
export const THE_ROOM: Cause = { id: 'room', name: 'The room', host: false };

export interface Claim {
  /** True if the snapshot's name is hidden, because a vandal chose it. */
  isUnnamed?: boolean;
  /** The owner whose share the snapshot counts against. */
  by: string;
  /** The owners of the work that would be lost with it. Empty if it holds only a copy or a run. */
  keeps: string[];
}

/** Where the start of the timeline came from. */
export interface Origin {
  /** Who owns the start. Empty if the room started the timeline by itself. */
  owners: string[];
  /** The timeline is this snapshot's, up to the edit of that id. */
  copyOf?: { snapshotId: string; lastEditId: number };
}

/** The document `ownership`. It is stored in the same commit as what it describes. */
export interface Ownership {
  origin: Origin;
  snapshots: Record<string, Claim>;
}

export function ownerOf(player: Cause | null): string {
  return !player || player.host ? HOSTS : player.id;
}

export function areAllOwn(owners: string[], cause: Cause): boolean {
  return owners.every((owner) => owner === cause.id || owner === ownerOf(cause));
}

export function union(...lists: string[][]): string[] {
  return [...new Set(lists.flat())];
}
