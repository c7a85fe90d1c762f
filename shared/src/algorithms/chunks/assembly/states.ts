// The bookkeeping for the further planes of Generations and History rules.
import { Chunk, Universe } from './layout';
import { hashCells, liveColumns } from './rows';

/** Brings a chunk's hash up to date with its present states, and returns what that adds to the universe's. */
export function hashStates(universe: Universe, chunk: Chunk): u64 {
  const parity = universe.parity;
  let hash: u64 = 0;
  for (let plane: u32 = 1; plane < universe.planes; plane++) {
    hash += hashCells(chunk, chunk.plane(parity, plane)) * u64(plane * 0x9e3779b2 + 1);
  }
  const change = hash - chunk.stateHash(parity);
  chunk.setStateHash(parity, hash);
  return change;
}

/** Whether any cell of a copy has a state other than 0. */
export function isOccupied(universe: Universe, chunk: Chunk, parity: u32): bool {
  for (let plane: u32 = 0; plane < universe.planes; plane++) {
    if (liveColumns(chunk.plane(parity, plane)) !== 0) return true;
  }
  return false;
}
