// Leaves and their planes.
import { BITMAP_BYTES, LEAF_LEVEL, LINK, MOST_PLANES } from './layout';
import { patchesOfRows, rowsOfPatches } from './patches';
import { bitmapOf, childOf, join, rowsOfBitmap } from './records';
import { own } from './scratch';

/** The host reads and writes a leaf's rows here. */
export const ROWS: usize = own(memory.data(MOST_PLANES * BITMAP_BYTES, 16));

export let planes: u32 = 1;
export let hasPatches = false;

export function setLeaves(planeCount: u32, arePatches: bool): void {
  planes = planeCount;
  hasPatches = arePatches;
}

/** Not for patches. */
// @inline
export function planeOf(leaf: u32, plane: u32): u32 {
  if (planes === 1) return leaf;
  let link = leaf;
  for (let skipped: u32 = 3; skipped <= plane; skipped += 3) link = childOf(link, 3) & ~LINK;
  return childOf(link, plane % 3);
}

function bitmapAt(rows: usize, plane: u32): u32 {
  return plane < planes ? bitmapOf(rows + plane * BITMAP_BYTES) : 0;
}

/** From the rows of one plane after the other. */
export function leafOfRows(rows: usize): u32 {
  if (hasPatches) return patchesOfRows(rows, planes, LEAF_LEVEL, 0);
  if (planes === 1) return bitmapOf(rows);
  let rest: u32 = 0;
  for (let first = i32((planes - 1) / 3) * 3; first >= 0; first -= 3) {
    const a = bitmapAt(rows, first);
    const b = bitmapAt(rows, first + 1);
    const c = bitmapAt(rows, first + 2);
    if ((a | b | c | rest) !== 0) rest = join(a, b, c, rest + LINK);
  }
  return rest;
}

export function rowsOf(leaf: u32, plane: u32): usize {
  if (hasPatches && leaf !== 0) return rowsOfPatches(leaf, planes) + plane * BITMAP_BYTES;
  return rowsOfBitmap(planeOf(leaf, plane));
}

// @inline
function copyMiddles(west: usize, east: usize, target: usize): void {
  for (let at: usize = 0; at < BITMAP_BYTES / 2; at += 16) {
    const rows = v128.or(i32x4.shr_u(v128.load(west + at), 16), i32x4.shl(v128.load(east + at), 16));
    v128.store(target + at, rows);
  }
}

export function middleOfLeaves(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  if ((nw | ne | sw | se) === 0) return 0;
  if (hasPatches) return join(childOf(nw, 3), childOf(ne, 2), childOf(sw, 1), childOf(se, 0));
  const half = BITMAP_BYTES / 2;
  for (let plane: u32 = 0; plane < planes; plane++) {
    const target = ROWS + plane * BITMAP_BYTES;
    copyMiddles(rowsOf(nw, plane) + half, rowsOf(ne, plane) + half, target);
    copyMiddles(rowsOf(sw, plane), rowsOf(se, plane), target + half);
  }
  return leafOfRows(ROWS);
}
