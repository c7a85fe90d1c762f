// The memory that a pattern job needs. The socket thread asks too, and should not load the code that does the jobs.
import type { Demand } from '@colife/shared/demand.ts';
import { MEBIBYTE } from '../memory/account.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';

/** A job that needs no more than this takes some tens of milliseconds at most. */
const SMALL_JOB_BYTES = 4 * MEBIBYTE;

/** With the copies that are made on the way: growing arrays, decoded text, moved cells. */
export const BYTES_FOR: Record<Demand, number> = {
  characters: 4,
  chunks: 450,
  nodes: 100,
  // Together with its chunks, this is more than a room needs to start from a state: what can be made can be opened.
  stateBytes: 2 + COPIES_IN_TRANSIT,
  bytes: 1,
};

export function isSmall(bytes: number): boolean {
  return bytes <= SMALL_JOB_BYTES;
}
