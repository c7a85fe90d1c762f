// Making and freeing chunks. A chunk that does not exist is empty in both copies and not due to change.
import {
  ABSENT,
  ANYWHERE,
  AT_SEAM,
  BOTTOM_CORNER,
  Branch,
  bit,
  CELL_BYTES,
  Chunk,
  EAST,
  FURTHER_AT,
  isAbsent,
  NO_EDGE,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  PLAIN_BRANCH_BYTES,
  PLAIN_CHUNK_BYTES,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  TOP_CORNER,
  Universe,
  WEST,
} from './layout';
import { allocate, release } from './memory';
import { COLOURS, freeColourPlanes, paletteOf, storedColours } from './palette';
import { prefetchChildren } from './prefetch';
import { isOccupied } from './states';
import { branchOver, findChunk, insertChunk, makeBranch, ROOT_HEIGHT } from './tree';

const FIRST_CAPACITY: u32 = 16;
const BYTES_PER_CAPACITY: u32 = 3 * 4;

const EASTWARD: u32 = (1 << EAST) | (1 << NORTH_EAST) | (1 << SOUTH_EAST);
const WESTWARD: u32 = (1 << WEST) | (1 << NORTH_WEST) | (1 << SOUTH_WEST);
const SOUTHWARD: u32 = (1 << SOUTH) | (1 << SOUTH_WEST) | (1 << SOUTH_EAST);
const NORTHWARD: u32 = (1 << NORTH) | (1 << NORTH_WEST) | (1 << NORTH_EAST);

/** Coordinates on a side of 2^32 are signed, so its edges lie in the middle of the stored ones. */
function firstChunk(last: u32): u32 {
  return last === u32.MAX_VALUE ? 1 << 26 : 0;
}

export function createUniverse(lastX: u32, lastY: u32, wraps: bool, planes: u32, isColoured: bool): Universe {
  const universe = changetype<Universe>(allocate(offsetof<Universe>()));
  universe.lastX = lastX;
  universe.lastY = lastY;
  universe.westEdge = wraps ? NO_EDGE : firstChunk(lastX);
  universe.eastEdge = wraps ? NO_EDGE : stepAlong(universe.westEdge, lastX, 0, 1);
  universe.northEdge = wraps ? NO_EDGE : firstChunk(lastY);
  universe.southEdge = wraps ? NO_EDGE : stepAlong(universe.northEdge, lastY, 0, 1);
  universe.planes = planes;
  universe.isColoured = isColoured;
  universe.chunkBytes =
    planes > 1 || isColoured ? FURTHER_AT + (planes - 1) * 2 * CELL_BYTES : PLAIN_CHUNK_BYTES;
  universe.branchBytes = PLAIN_BRANCH_BYTES + (isColoured ? 2 * 4 * COLOURS : 0);
  universe.root = makeBranch(universe, 0, 0, ROOT_HEIGHT);
  universe.recent = universe.root;
  universe.unscheduled = true;
  growLists(universe, FIRST_CAPACITY);
  return universe;
}

export function destroyUniverse(universe: Universe): void {
  destroyBranch(universe, universe.root);
  release(universe.lists, universe.listCapacity * BYTES_PER_CAPACITY);
  release(changetype<usize>(universe), offsetof<Universe>());
}

function destroyBranch(universe: Universe, branch: Branch): void {
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    if (child.height === 0) releaseChunk(universe, changetype<Chunk>(child));
    else destroyBranch(universe, changetype<Branch>(child));
  }
  release(changetype<usize>(branch), universe.branchBytes);
}

function releaseChunk(universe: Universe, chunk: Chunk): void {
  if (universe.colourPlaneCount > 0) freeColourPlanes(universe, chunk, 0);
  release(changetype<usize>(chunk), universe.chunkBytes);
}

function growLists(universe: Universe, capacity: u32): void {
  const lists = allocate(capacity * BYTES_PER_CAPACITY);
  const running = lists + capacity * 4;
  const edited = lists + capacity * 8;
  if (universe.lists !== 0) {
    if (!universe.unscheduled) {
      memory.copy(lists, universe.active, universe.activeCount * 4);
      memory.copy(edited, universe.edited, universe.editedCount * 4);
    }
    memory.copy(running, universe.running, universe.listCapacity * 4);
    release(universe.lists, universe.listCapacity * BYTES_PER_CAPACITY);
  }
  universe.lists = lists;
  universe.active = lists;
  universe.running = running;
  universe.edited = edited;
  universe.listCapacity = capacity;
}

export function stepAlong(coordinate: u32, last: u32, forward: u32, backward: u32): u32 {
  if (forward !== 0) return coordinate === last >> 5 ? 0 : coordinate + 1;
  if (backward !== 0) return coordinate === 0 ? last >> 5 : coordinate - 1;
  return coordinate;
}

function xToward(universe: Universe, chunk: Chunk, direction: u32): u32 {
  return stepAlong(chunk.x, universe.lastX, (EASTWARD >> direction) & 1, (WESTWARD >> direction) & 1);
}

function yToward(universe: Universe, chunk: Chunk, direction: u32): u32 {
  return stepAlong(chunk.y, universe.lastY, (SOUTHWARD >> direction) & 1, (NORTHWARD >> direction) & 1);
}

export function isBeyondEdge(universe: Universe, chunk: Chunk, direction: u32): bool {
  const across =
    (chunk.x === universe.westEdge ? WESTWARD : 0) | (chunk.x === universe.eastEdge ? EASTWARD : 0);
  const down =
    (chunk.y === universe.northEdge ? NORTHWARD : 0) | (chunk.y === universe.southEdge ? SOUTHWARD : 0);
  return (((across | down) >> direction) & 1) !== 0;
}

function isAtSeam(coordinate: u32, last: u32, range: u32): bool {
  if ((last & 31) === 31) return false;
  const seesPastLast = (last & 31) + 1 < range;
  return coordinate === 0 || coordinate + u32(seesPastLast) >= last >> 5;
}

export function seamFlagOf(universe: Universe, chunk: Chunk): u8 {
  const range = universe.range;
  return isAtSeam(chunk.x, universe.lastX, range) || isAtSeam(chunk.y, universe.lastY, range) ? AT_SEAM : 0;
}

function makeChunk(universe: Universe, near: Branch, x: u32, y: u32): Chunk {
  // Lists are written one past their end before it is known whether the entry counts.
  if (++universe.chunkCount === universe.listCapacity) growLists(universe, universe.listCapacity * 2);
  universe.madeSinceSweep++;
  const chunk = changetype<Chunk>(allocate(universe.chunkBytes));
  chunk.x = x;
  chunk.y = y;
  chunk.flags = seamFlagOf(universe, chunk);
  chunk.watched = u8(15 | TOP_CORNER | BOTTOM_CORNER | ANYWHERE);
  insertChunk(universe, near, chunk);
  const parent = chunk.parent;
  for (let direction: u32 = 0; direction < 8; direction++) {
    const other = isBeyondEdge(universe, chunk, direction)
      ? changetype<Chunk>(ABSENT)
      : findChunk(parent, xToward(universe, chunk, direction), yToward(universe, chunk, direction));
    chunk.setNeighbour(direction, other);
    if (isAbsent(other)) continue;
    // Opposite directions differ in their lowest bit.
    other.showNeighbour(direction ^ 1, chunk);
    if (direction > EAST) continue;
    chunk.watched &= ~bit(direction);
    other.watched &= ~bit(direction ^ 1);
  }
  return chunk;
}

/** Finds or makes a chunk, soonest if it is near the last one opened. */
export function openChunk(universe: Universe, x: u32, y: u32): Chunk {
  const near = branchOver(universe.recent, x, y);
  universe.recent = near;
  const chunk = findChunk(near, x, y);
  return isAbsent(chunk) ? makeChunk(universe, near, x, y) : chunk;
}

export function makeNeighbour(universe: Universe, chunk: Chunk, direction: u32): Chunk {
  const near = chunk.parent;
  return makeChunk(universe, near, xToward(universe, chunk, direction), yToward(universe, chunk, direction));
}

function freeChunk(universe: Universe, chunk: Chunk): void {
  for (let direction: u32 = 0; direction < 8; direction++) {
    const other = chunk.neighbour(direction);
    if (isAbsent(other)) continue;
    other.setNeighbour(direction ^ 1, changetype<Chunk>(ABSENT));
    if (direction <= EAST) other.watched |= bit(direction ^ 1);
  }
  universe.chunkCount--;
  releaseChunk(universe, chunk);
}

function isBlank(universe: Universe, chunk: Chunk): bool {
  if ((chunk.hash(0) | chunk.hash(1)) !== 0) return false;
  return !isOccupied(universe, chunk, 0) && !isOccupied(universe, chunk, 1);
}

/** Frees the chunks that are empty and asleep, and puts the active list back in Z order. */
export function sweep(universe: Universe): void {
  universe.recent = universe.root;
  universe.activeCount = 0;
  universe.workSinceSweep = 0;
  universe.madeSinceSweep = 0;
  sweepBranch(universe, universe.root);
}

function sweepBranch(universe: Universe, branch: Branch): void {
  prefetchChildren(branch, universe.parity);
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const slot = u32(ctz(slots));
    const child = branch.child(slot);
    if (child.height === 0) {
      const chunk = changetype<Chunk>(child);
      if (universe.colourPlaneCount > 0) {
        freeColourPlanes(
          universe,
          chunk,
          storedColours(paletteOf(chunk, 0)) | storedColours(paletteOf(chunk, 1)),
        );
      }
      if (chunk.queued !== 0)
        store<usize>(universe.active + 4 * universe.activeCount++, changetype<usize>(chunk));
      if (chunk.queued !== 0 || !isBlank(universe, chunk)) continue;
      freeChunk(universe, chunk);
      branch.clearChild(slot);
      continue;
    }
    const fork = changetype<Branch>(child);
    sweepBranch(universe, fork);
    if (popcnt(fork.occupied) > 1) continue;
    if (fork.occupied === 0) branch.clearChild(slot);
    else branch.setChild(slot, fork.child(u32(ctz(fork.occupied))));
    universe.branchCount--;
    release(changetype<usize>(fork), universe.branchBytes);
  }
}
