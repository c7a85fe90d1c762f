// Arithmetic on one copy of a chunk's cells.
import { CELL_BYTES, Chunk } from './layout';

const GOLDEN_RATIO: u64 = (u64(0x9e3779b9) << 32) | u64(0x7f4a7c15);

/** Odd 16-bit multipliers, one for each half row of four vectors. Checksums need them the same everywhere. */
const HASH_KEYS: usize = memory.data(64, 16);
for (let key: usize = 0; key < 32; key++) {
  store<u16>(HASH_KEYS + key * 2, u16(stir(stir(u64(key + 1))) >> 40) | 1);
}

// @inline
function stir(value: u64): u64 {
  return (value ^ (value >> 32)) * GOLDEN_RATIO;
}

// @inline
function weigh(a: v128, aKeys: v128, b: v128, bKeys: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(a, aKeys), i32x4.dot_i16x8_s(b, bKeys));
}

/** Depends on the cells and on where the chunk lies. An empty chunk's hash is 0. */
// @inline
export function hashCells(chunk: Chunk, cells: usize): u64 {
  const a = v128.load(HASH_KEYS);
  const b = v128.load(HASH_KEYS, 16);
  const c = v128.load(HASH_KEYS, 32);
  const d = v128.load(HASH_KEYS, 48);
  const even = i32x4.add(
    weigh(v128.load(cells), a, v128.load(cells, 32), b),
    weigh(v128.load(cells, 64), c, v128.load(cells, 96), d),
  );
  const odd = i32x4.add(
    weigh(v128.load(cells, 16), a, v128.load(cells, 48), b),
    weigh(v128.load(cells, 80), c, v128.load(cells, 112), d),
  );
  // Cells in the low bits give small sums, which this spreads over all 32 bits.
  const sum = i32x4.add(even, i32x4.mul(odd, a));
  const content = stir(u64(i64x2.extract_lane(sum, 0))) + u64(i64x2.extract_lane(sum, 1));
  const place = stir(load<u64>(changetype<usize>(chunk)) * GOLDEN_RATIO + GOLDEN_RATIO);
  return (content ^ (content >> 32)) * ((place ^ (place >> 29)) | 1);
}

// @inline
export function orLanes(vector: v128): u32 {
  const halves = i64x2.extract_lane(vector, 0) | i64x2.extract_lane(vector, 1);
  return u32(halves) | u32(halves >> 32);
}

/** A bit for each column that has a live cell. */
export function liveColumns(cells: usize): u32 {
  let all = v128.load(cells);
  for (let at: usize = 16; at < CELL_BYTES; at += 16) all = v128.or(all, v128.load(cells + at));
  return orLanes(all);
}

/** A bit for each row that has a live cell. */
export function liveRows(cells: usize): u32 {
  const none = i32x4.splat(0);
  let bits = i32x4(1, 1 << 8, 1 << 16, 1 << 24);
  let all = none;
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    all = v128.or(all, v128.andnot(bits, i32x4.eq(v128.load(cells + at), none)));
    bits = i32x4.add(bits, bits);
  }
  return orLanes(all);
}

export function countCells(cells: usize): u32 {
  let count: u64 = 0;
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    count += popcnt(load<u64>(cells + at)) + popcnt(load<u64>(cells + at, 8));
  }
  return u32(count);
}

export function clearCells(cells: usize): void {
  for (let at: usize = 0; at < CELL_BYTES; at += 16) v128.store(cells + at, i32x4.splat(0));
}

export function copyCells(target: usize, source: usize): void {
  for (let at: usize = 0; at < CELL_BYTES; at += 16) v128.store(target + at, v128.load(source + at));
}
