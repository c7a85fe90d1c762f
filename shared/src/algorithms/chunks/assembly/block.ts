// What follows once a block of chunks is computed: their hashes, and waking whatever their changes reach.
// Short loops without branches let the processor work on several chunks at once.
import { ABSENT, bit, Chunk, NEIGHBOURS_AT, Universe } from './layout';
import { hashCells } from './rows';
import { attend } from './schedule';
import { hashStates } from './states';

/** So many chunks stay in the first-level cache from one loop to the next. */
export const BLOCK: u32 = 48;

/** For each chunk, where it differs from two generations ago: in any vector, in the first, in the last. */
export const CHANGE_BYTES: u32 = 48;
export const CHANGES: usize = memory.data(BLOCK * CHANGE_BYTES, 16);

/** The chunks that the block wakes, with repeats: at most five for each. */
const WOKEN: usize = memory.data(BLOCK * 20 + 16, 16);
/** Pairs of a chunk and its change, where that is watched. */
const WATCHED: usize = memory.data(BLOCK * 8 + 8, 8);

/** For each set of edges, the swizzle that packs those neighbours together. */
const PACKINGS: usize = memory.data(16 * 16, 16);
for (let edges: u32 = 0; edges < 16; edges++) {
  let at = PACKINGS + edges * 16;
  for (let rest = edges; rest !== 0; rest &= rest - 1, at += 4) {
    store<u32>(at, 0x03020100 + ctz(rest) * 0x04040404);
  }
}

// Against lanes of [top row, bottom row, all rows, all rows], these pick out the bits of a change.
const EDGE_MASKS: usize = memory.data<u32>([0xffffffff, 0xffffffff, 1, 0x80000000], 16);
const OTHER_MASKS: usize = memory.data<u32>([0x80000001, 0x80000001, 0xffffffff, 0], 16);

// @inline
function quietLanes(rows: v128, masks: usize): u32 {
  return i32x4.bitmask(i32x4.eq(v128.and(rows, v128.load(masks)), i32x4.splat(0)));
}

// @inline
function describeChange(changes: usize): u32 {
  const all = v128.load(changes);
  const halves = v128.or(all, v128.shuffle<u32>(all, all, 2, 3, 0, 1));
  const columns = v128.or(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
  const ends = v128.shuffle<u32>(v128.load(changes, 16), v128.load32_zero(changes, 44), 0, 4, 1, 5);
  const lanes = v128.shuffle<u32>(ends, columns, 0, 1, 4, 5);
  return (quietLanes(lanes, EDGE_MASKS) | (quietLanes(lanes, OTHER_MASKS) << 4)) ^ 0xff;
}

// What this thread's chunks add to the universe's hashes. Each thread has its own globals.
export let hashSum: u64 = 0;
export let stateHashSum: u64 = 0;

export function resetSums(): void {
  hashSum = 0;
  stateHashSum = 0;
}

export function hashBlock(universe: Universe, list: usize, count: u32): void {
  const parity = universe.parity;
  let sum: u64 = 0;
  for (let entry = list, end = list + count * 4; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    const hash = hashCells(chunk, chunk.cells(parity));
    sum += hash - chunk.hash(parity);
    chunk.setHash(parity, hash);
  }
  hashSum += sum;
  if (universe.planes === 1) return;
  for (let index: u32 = 0; index < count; index++)
    stateHashSum += hashStates(universe, load<Chunk>(list + index * 4));
}

export function wakeBlock(universe: Universe, list: usize, count: u32, firstChanges: usize): void {
  const coming = bit(universe.parity);
  let woken = WOKEN;
  let watched = WATCHED;
  let changes = firstChanges;
  for (let entry = list, end = list + count * 4; entry < end; entry += 4, changes += CHANGE_BYTES) {
    const chunk = load<Chunk>(entry);
    chunk.queued &= coming;
    const change = describeChange(changes);
    store<usize>(woken, changetype<usize>(chunk));
    woken += (change >> 6) * 4;
    const neighbours = v128.load(changetype<usize>(chunk), NEIGHBOURS_AT);
    v128.store(woken, v128.swizzle(neighbours, v128.load((change & 15) * 16, PACKINGS)));
    woken += popcnt(change & 15) * 4;
    store<usize>(watched, changetype<usize>(chunk));
    store<u32>(watched, change, 4);
    watched += u32((change & chunk.watched) !== 0) * 8;
  }
  queueWoken(universe, woken);
  for (let entry = WATCHED; entry < watched; entry += 8) {
    attend(universe, load<Chunk>(entry), load<u32>(entry, 4));
  }
}

function queueWoken(universe: Universe, end: usize): void {
  const coming: u32 = 1 << universe.parity;
  // This keeps it off the list.
  changetype<Chunk>(ABSENT).queued = u8(coming);
  let next = universe.active + universe.activeCount * 4;
  for (let entry = WOKEN; entry < end; entry += 4) {
    const chunk = load<Chunk>(entry);
    store<usize>(next, changetype<usize>(chunk));
    next += u32(u32(chunk.queued) !== coming) * 4;
    chunk.queued = u8(coming);
  }
  universe.activeCount = u32(next - universe.active) >> 2;
}
