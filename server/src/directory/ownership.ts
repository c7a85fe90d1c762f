import { Refusal } from '@colife/shared/refusal.ts';
import type { Claim } from '../store/room-writes.ts';

export class OwnedElsewhere extends Refusal {
  constructor() {
    super('unavailable', 'The room is moving to another server. Try again in a moment.');
  }
}

/** How a server gets the right to load a room, and gives it up. */
export interface Ownership {
  /** Rejects with `OwnedElsewhere` if this server may not have the room. */
  claim(room: { id: string; tenure: number }): Promise<Claim>;
  release(claim: Claim): Promise<void>;
}

/**
 * A server on its own has every room, by its lock on the data folder. It writes nothing to claim one, so
 * rooms can still be watched while the disk is full.
 */
export const SOLE_OWNERSHIP: Ownership = {
  claim: async ({ id, tenure }) => ({ roomId: id, tenure, node: null }),
  release: async () => {},
};
