// Facts about a node, each computed once from those of its children.
import { BITMAP_BYTES, COUNT_TAGS, EXTENT_TAG, LEAF_LEVEL, OVERVIEW_TAGS } from './layout';
import { hasPatches, planeOf, ROWS, rowsOf } from './leaves';
import { bitmapOf, childOf, fillMemo, hasResult, memoOf, payloadOf, resultOf, rowsOfBitmap } from './records';

/** Up to here, counting again is quicker than looking up. */
const COUNTED_LEVEL: u32 = LEAF_LEVEL + 1;

/** The cells of a plane, and the chunks that have anything in them. */
export function countsOf(node: u32, level: u32, plane: u32): v128 {
  let counts = f64x2.splat(0);
  if (node === 0) return counts;
  if (level === LEAF_LEVEL) {
    let cells: u64 = 0;
    for (let at = rowsOf(node, plane), end = at + BITMAP_BYTES; at < end; at += 8)
      cells += popcnt(load<u64>(at));
    return f64x2(f64(i32(cells)), 1);
  }
  const memo = level > COUNTED_LEVEL ? memoOf(node, COUNT_TAGS + plane) : 0;
  if (hasResult(memo)) return payloadOf(memo);
  for (let quarter: u32 = 0; quarter < 4; quarter++)
    counts = f64x2.add(counts, countsOf(childOf(node, quarter), level - 1, plane));
  if (level > COUNTED_LEVEL) fillMemo(memo, 0, counts);
  return counts;
}

/** The live cells' right, bottom, inverted left and inverted top; all zeros if there are none. */
export function extentOf(node: u32, level: u32): v128 {
  let extent = i32x4.splat(0);
  if (node === 0) return extent;
  if (level === LEAF_LEVEL) {
    const address = rowsOf(node, 0);
    let columns: u32 = 0;
    let rows: u32 = 0;
    for (let row: u32 = 0; row < 32; row++) {
      const bits = load<u32>(address + 4 * row);
      columns |= bits;
      rows |= u32(bits !== 0) << row;
    }
    return rows === 0 ? extent : i32x4(31 - clz(columns), 31 - clz(rows), ~ctz(columns), ~ctz(rows));
  }
  const memo = memoOf(node, EXTENT_TAG);
  if (hasResult(memo)) return payloadOf(memo);
  for (let quarter: u32 = 0; quarter < 4; quarter++) {
    const inner = extentOf(childOf(node, quarter), level - 1);
    const x = (quarter & 1) << (level - 1);
    const y = (quarter >> 1) << (level - 1);
    if (v128.any_true(inner)) extent = i32x4.max_u(extent, i32x4.add(inner, i32x4(x, y, -x, -y)));
  }
  fillMemo(memo, 0, extent);
  return extent;
}

// @inline
function gather(rows: v128, distance: i32, mask: u32): v128 {
  return v128.and(v128.or(rows, i32x4.shr_u(rows, distance)), i32x4.splat(mask));
}

/** Eight rows become four, of 16 columns. */
// @inline
function shrink(rows: usize): v128 {
  const upper = v128.load(rows);
  const lower = v128.load(rows, 16);
  const both = v128.or(
    v128.shuffle<u32>(upper, lower, 0, 2, 4, 6),
    v128.shuffle<u32>(upper, lower, 1, 3, 5, 7),
  );
  const pairs = gather(gather(both, 1, 0x55555555), 1, 0x33333333);
  return gather(gather(gather(pairs, 2, 0x0f0f0f0f), 4, 0x00ff00ff), 8, 0x0000ffff);
}

function shrinkPair(west: u32, east: u32, target: usize): void {
  for (let at: usize = 0; at < BITMAP_BYTES; at += 32) {
    const rows = v128.or(shrink(rowsOfBitmap(west) + at), i32x4.shl(shrink(rowsOfBitmap(east) + at), 16));
    v128.store(target + at / 2, rows);
  }
}

/** A bitmap of the whole node. A bit is set if the plane has any cell of its square. */
export function overviewOf(node: u32, level: u32, plane: u32): u32 {
  if (node === 0) return 0;
  if (level === LEAF_LEVEL) return hasPatches ? bitmapOf(rowsOf(node, plane)) : planeOf(node, plane);
  const memo = memoOf(node, OVERVIEW_TAGS + plane);
  if (hasResult(memo)) return resultOf(memo);
  const nw = overviewOf(childOf(node, 0), level - 1, plane);
  const ne = overviewOf(childOf(node, 1), level - 1, plane);
  const sw = overviewOf(childOf(node, 2), level - 1, plane);
  const se = overviewOf(childOf(node, 3), level - 1, plane);
  shrinkPair(nw, ne, ROWS);
  shrinkPair(sw, se, ROWS + BITMAP_BYTES / 2);
  const bitmap = bitmapOf(ROWS);
  fillMemo(memo, bitmap, i32x4.splat(0));
  return bitmap;
}
