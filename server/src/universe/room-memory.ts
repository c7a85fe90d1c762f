import { bytesToOpen, bytesToOpenTree } from '@colife/shared/algorithms/open-universe.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';
import { sizeOfState } from '../memory/state-size.ts';

/** A room's queues, chat, graph and the like. */
export const BYTES_OF_ANY_ROOM: number = 128 * 1024;

/** What the main thread keeps of each edit of the journal. */
export const INDEX_BYTES_AN_EDIT = 144;

/** About what a room reserves that starts from a state: its universe, the state, and room to store another. */
export function bytesToHost(state: Uint8Array): number {
  const { chunks, format } = sizeOfState(state);
  const universe = peekState(state).isTree ? bytesToOpenTree(state) : bytesToOpen(chunks, format);
  return BYTES_OF_ANY_ROOM + universe + (1 + COPIES_IN_TRANSIT) * state.length;
}
