// The bookkeeping for the further planes of states.
import { Branch, Chunk, Universe } from './layout';
import { hashCells, liveColumns } from './rows';

/** As in cells/plane-layouts.ts. */
const FIRST_RESTLESS_PLANE: u32 = 3;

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
export function isOccupied(universe: Universe, chunk: Chunk, parity: u32, firstPlane: u32 = 0): bool {
  for (let plane = firstPlane; plane < universe.planes; plane++) {
    if (liveColumns(chunk.plane(parity, plane)) !== 0) return true;
  }
  return false;
}

/** Whether any cell below a branch has a state that may change although nothing lives. */
export function hasRestlessStates(universe: Universe, branch: Branch): bool {
  if (universe.planes <= FIRST_RESTLESS_PLANE || universe.stateHash === 0) return false;
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    const hasSome =
      child.height > 0
        ? hasRestlessStates(universe, changetype<Branch>(child))
        : isOccupied(universe, changetype<Chunk>(child), universe.parity, FIRST_RESTLESS_PLANE);
    if (hasSome) return true;
  }
  return false;
}
