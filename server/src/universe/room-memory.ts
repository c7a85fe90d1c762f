import { bytesToOpen } from '@colife/shared/algorithms/open-universe.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';
import { sizeOfState } from '../memory/state-size.ts';

/** A room's queues, chat, graph and the like. */
export const BYTES_OF_ANY_ROOM: number = 128 * 1024;

/** What the main thread keeps of each edit of the journal. */
export const INDEX_BYTES_AN_EDIT = 128;

/** About what a room reserves that starts from a state: its universe, the state, and room to store another. */
export function bytesToHost(state: Uint8Array): number {
  const { chunks, format } = sizeOfState(state);
  return BYTES_OF_ANY_ROOM + bytesToOpen(chunks, format) + (1 + COPIES_IN_TRANSIT) * state.length;
}
