// Leaves and their planes.
import { addressOf, BITMAP_BYTES, childOf, MOST_PLANES } from './layout';
import { bitmapOf, join } from './records';

/** The host reads and writes a leaf's rows here. */
export const ROWS: usize = memory.data(MOST_PLANES * BITMAP_BYTES, 16);
/** What `leafOfBitmaps` takes. */
export const BITMAPS: usize = memory.data(MOST_PLANES * 4, 4);

export let planes: u32 = 1;

export function setPlanes(count: u32): void {
  planes = count;
}

// @inline
export function planeOf(leaf: u32, plane: u32): u32 {
  if (planes === 1) return leaf;
  let link = leaf;
  for (let skipped: u32 = 3; skipped <= plane; skipped += 3) link = childOf(link, 3);
  return childOf(link, plane % 3);
}

export function leafOfBitmaps(): u32 {
  if (planes === 1) return load<u32>(BITMAPS);
  let rest: u32 = 0;
  for (let first = i32((planes - 1) / 3) * 3; first >= 0; first -= 3) {
    const at = BITMAPS + 4 * first;
    rest = join(load<u32>(at), load<u32>(at, 4), load<u32>(at, 8), rest);
  }
  return rest;
}

export function leafOfRows(): u32 {
  for (let plane: u32 = 0; plane < planes; plane++)
    store<u32>(BITMAPS + 4 * plane, bitmapOf(ROWS + plane * BITMAP_BYTES));
  return leafOfBitmaps();
}

export function rowsOf(leaf: u32, plane: u32): usize {
  return addressOf(planeOf(leaf, plane));
}
