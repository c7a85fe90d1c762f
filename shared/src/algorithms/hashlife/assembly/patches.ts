// Under a rule file, patterns repeat in pieces far smaller than a leaf, and each cell is dear to compute. So the
// tree goes on below its leaves, down to patches of 4x4 states, a byte each. Only `advance.ts` looks that deep.
import { BITMAP_BYTES, LEAF_LEVEL, MOST_PLANES, PATCH_LEVEL, PATCH_TAG } from './layout';
import { childOf, hashOf, join, PATCH, payloadOf, recordOf } from './records';
import { own } from './scratch';

const STATES: usize = own(memory.data(16, 16));
/** The rows of the leaf that was read last. */
const READ_ROWS: usize = memory.data(MOST_PLANES * BITMAP_BYTES, 16);
let readLeaf: u32 = 0;

export function patchOf(states: v128): u32 {
  if (!v128.any_true(states)) return 0;
  const key = i32x4(hashOf(states), PATCH_TAG, 0, 0);
  v128.store(STATES, states);
  return recordOf(key, hashOf(key), PATCH, STATES);
}

export function middleOfPatches(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  const north = v128.shuffle<u16>(payloadOf(nw), payloadOf(ne), 5, 12, 7, 14, 0, 0, 0, 0);
  const south = v128.shuffle<u16>(payloadOf(sw), payloadOf(se), 1, 8, 3, 10, 0, 0, 0, 0);
  return patchOf(v128.shuffle<u64>(north, south, 0, 2));
}

/** The node of the square that begins at these rows and this column. */
export function patchesOfRows(rows: usize, planes: u32, level: u32, x: u32): u32 {
  if (level > PATCH_LEVEL) {
    const half: u32 = 1 << (level - 1);
    const nw = patchesOfRows(rows, planes, level - 1, x);
    const ne = patchesOfRows(rows, planes, level - 1, x + half);
    const sw = patchesOfRows(rows + 4 * half, planes, level - 1, x);
    return join(nw, ne, sw, patchesOfRows(rows + 4 * half, planes, level - 1, x + half));
  }
  let states = bitsAsBytes(rows, x);
  if (!v128.any_true(states)) return 0;
  for (let plane: u32 = 1; plane < planes; plane++)
    states = i8x16.add(states, i32x4.shl(bitsAsBytes(rows + plane * BITMAP_BYTES, x), plane - 1));
  return patchOf(states);
}

// @inline
function bitsAsBytes(rows: usize, x: u32): v128 {
  const nibbles = v128.and(i32x4.shr_u(v128.load(rows), x), i32x4.splat(15));
  return v128.and(i32x4.mul(nibbles, i32x4.splat(0x204081)), i8x16.splat(1));
}

/** The rows of one plane after the other. They last until the next call. */
export function rowsOfPatches(leaf: u32, planes: u32): usize {
  if (leaf === readLeaf) return READ_ROWS;
  readLeaf = leaf;
  for (let at: usize = 0; at < planes * BITMAP_BYTES; at += 16) v128.store(READ_ROWS + at, i32x4.splat(0));
  writeRows(leaf, LEAF_LEVEL, READ_ROWS, planes, 0);
  return READ_ROWS;
}

/** For when ids may be given anew. */
export function forgetRows(): void {
  readLeaf = 0;
}

function writeRows(node: u32, level: u32, rows: usize, planes: u32, x: u32): void {
  if (level === PATCH_LEVEL) {
    const states = payloadOf(node);
    const lessOne = i8x16.sub_sat_u(states, i8x16.splat(1));
    addBits(rows, x, i8x16.ne(states, i8x16.splat(0)));
    for (let plane: u32 = 1; plane < planes; plane++)
      addBits(rows + plane * BITMAP_BYTES, x, i16x8.shl(lessOne, 8 - plane));
    return;
  }
  const half: u32 = 1 << (level - 1);
  for (let quarter: u32 = 0; quarter < 4; quarter++) {
    const child = childOf(node, quarter);
    if (child !== 0)
      writeRows(child, level - 1, rows + 4 * half * (quarter >> 1), planes, x + half * (quarter & 1));
  }
}

/** Takes the top bit of each byte. */
// @inline
function addBits(rows: usize, x: u32, bytes: v128): void {
  const aligned = i32x4.mul(i32x4.splat(i8x16.bitmask(bytes)), i32x4(1 << 28, 1 << 24, 1 << 20, 1 << 16));
  v128.store(rows, v128.or(v128.load(rows), i32x4.shl(i32x4.shr_u(aligned, 28), x)));
}
