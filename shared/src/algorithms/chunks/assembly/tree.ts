// The chunks of a universe hang in one tree, which finds them by position, lists them in Z order and
// serves as the occupancy pyramid. A branch exists only where paths part, so there are fewer than chunks.
import { ABSENT, Branch, Chunk, Square, Universe } from './layout';
import { allocate } from './memory';

/** A side has at most 8^9 chunks. */
export const ROOT_HEIGHT: u8 = 9;

/** Moves bits 0, 1 and 2 to 0, 2 and 4. */
function spread(digit: u32): u32 {
  return u32(u64(0x1514111005040100) >> ((digit & 7) * 8)) & 0xff;
}

/** A slot's column; its row is `slotColumn(slot >> 1)`. */
export function slotColumn(slot: u32): u32 {
  return (slot & 1) | ((slot >> 1) & 2) | ((slot >> 2) & 4);
}

function slotOf(branch: Branch, x: u32, y: u32): u32 {
  const shift = 3 * (u32(branch.height) - 1);
  return spread(x >> shift) | (spread(y >> shift) << 1);
}

export function makeBranch(universe: Universe, x: u32, y: u32, height: u8): Branch {
  const branch = changetype<Branch>(allocate(universe.branchBytes));
  const corner = u32(-1) << (3 * u32(height));
  branch.x = x & corner;
  branch.y = y & corner;
  branch.height = height;
  universe.branchCount++;
  return branch;
}

/** The lowest branch that covers a position. The search starts from any branch, best a near one. */
export function branchOver(near: Branch, x: u32, y: u32): Branch {
  let branch = near;
  while (!branch.covers(x, y)) branch = branch.parent;
  while (branch.height > 1) {
    const child = branch.child(slotOf(branch, x, y));
    if (changetype<usize>(child) === 0 || child.height === 0 || !child.covers(x, y)) break;
    branch = changetype<Branch>(child);
  }
  return branch;
}

export function findChunk(near: Branch, x: u32, y: u32): Chunk {
  const branch = branchOver(near, x, y);
  const child = branch.child(slotOf(branch, x, y));
  const found = changetype<usize>(child) !== 0 && child.covers(x, y);
  return changetype<Chunk>(found ? changetype<usize>(child) : ABSENT);
}

export function insertChunk(universe: Universe, near: Branch, chunk: Chunk): void {
  const x = chunk.x;
  const y = chunk.y;
  const branch = branchOver(near, x, y);
  const slot = slotOf(branch, x, y);
  const other = branch.child(slot);
  if (changetype<usize>(other) === 0) {
    branch.setChild(slot, chunk);
    return;
  }
  const highestDifference = 31 - clz((other.x ^ x) | (other.y ^ y));
  const fork = makeBranch(universe, x, y, u8(highestDifference / 3 + 1));
  fork.setChild(slotOf(fork, other.x, other.y), other);
  fork.setChild(slotOf(fork, x, y), chunk);
  branch.setChild(slot, fork);
  markStale(other);
}

/** A stale branch has only stale ancestors, so the walk can end at the first. */
export function markStale(square: Square): void {
  for (
    let branch = square.parent;
    changetype<usize>(branch) !== 0 && branch.stale !== 3;
    branch = branch.parent
  ) {
    branch.stale = 3;
  }
}
