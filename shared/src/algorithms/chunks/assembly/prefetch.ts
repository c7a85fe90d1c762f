// WebAssembly has no prefetch instruction. Plain loads in a tight loop do as well: the processor waits for
// many of them at once, where the long loop that computes would wait for one after another.
import {
  Branch,
  Chunk,
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  ONE_COLOUR,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  Universe,
  WEST,
} from './layout';
import { ownPlane, paletteOf } from './palette';

/** Keeping what was read stops the compiler from dropping the loads. In memory, threads would fight over it. */
export let sink: u32 = 0;

// @inline
function touchTop(chunk: Chunk, parity: u32): u32 {
  return load<u32>(chunk.cells(parity));
}

// @inline
function touchBottom(chunk: Chunk, parity: u32): u32 {
  return load<u32>(chunk.cells(parity), 64);
}

// @inline
function touch(chunk: Chunk, parity: u32): u32 {
  return touchTop(chunk, parity) | touchBottom(chunk, parity);
}

/** Reads every cache line that computing the listed chunks will need. */
export function prefetch(universe: Universe, list: usize, count: u32): void {
  const end = list + count * 4;
  const from = universe.parity ^ 1;
  let read: u32 = 0;
  for (let entry = list; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    read |= chunk.x | touch(chunk, 0) | touch(chunk, 1);
  }
  for (let entry = list; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    read |= touchBottom(chunk.neighbour(NORTH_WEST), from) | touchBottom(chunk.neighbour(NORTH_EAST), from);
    read |= touchBottom(chunk.neighbour(NORTH), from) | touchTop(chunk.neighbour(SOUTH), from);
    read |= touch(chunk.neighbour(WEST), from) | touch(chunk.neighbour(EAST), from);
    read |= touchTop(chunk.neighbour(SOUTH_WEST), from) | touchTop(chunk.neighbour(SOUTH_EAST), from);
  }
  sink = read;
}

export function prefetchHeaders(list: usize, count: u32): void {
  let read: u32 = 0;
  for (let entry = list, end = list + count * 4; entry < end; entry += 4) read |= load<Chunk>(entry).x;
  sink = read;
}

/** Reads the palettes of the listed chunks that need colour work, and the plane of each one's first colour. */
export function prefetchColours(list: usize, count: u32): void {
  const end = list + count * 4;
  let read: u32 = 0;
  for (let entry = list; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    if ((chunk.flags & ONE_COLOUR) === 0) read |= paletteOf(chunk, 0);
  }
  for (let entry = list; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    if (chunk.flags & ONE_COLOUR) continue;
    // If there is none, this reads from address 0.
    const plane = ownPlane(chunk, ctz(paletteOf(chunk, 0)) & 7);
    read |= load<u32>(plane) | load<u32>(plane, 64) | load<u32>(plane, 128) | load<u32>(plane, 192);
  }
  sink = read;
}

/** Reads the start of each of a branch's children, and for chunks one copy of the cells. */
export function prefetchChildren(branch: Branch, parity: u32): void {
  let read: u32 = 0;
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = changetype<Chunk>(branch.child(u32(ctz(slots))));
    read |= child.x | touch(child, parity);
  }
  sink = read;
}
