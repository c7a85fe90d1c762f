// Finds each record by what it holds, and makes it if there is none.
//
// The index is a hash table of buckets with four entries. An entry is an id, with a print of the record's hash in the
// bits that ids leave free. So the index is small enough for the processor's caches, and a search reads no record in vain.
import {
  BITMAP_BYTES,
  BITMAP_TAG,
  ID_BITS,
  PATCH_TAG,
  PAYLOAD_AT,
  RESULT_AT,
  SLOT_BYTES,
  TAG_AT,
} from './layout';
import { idMask, indexAt, indexBytes, isShared, makeRoom, newRows, newSlot, rowsIn, slotOf } from './table';

/** Random numbers from the host, so that nobody can prepare cells that all land in one bucket. */
export const KEYS: usize = memory.data(BITMAP_BYTES + 32, 16);

export const BUCKET_BYTES: u32 = 16;
/** The entry of a record that another thread is still writing. */
const CLAIMED: u32 = 1;
/** Every print has this bit, so that it matches neither that nor a free entry. */
const PRINTED: u32 = 16;

// What tells a record from others: all of its key, the first half, or that and what its hash was taken of.
export const NODE: u32 = 0;
export const MEMO: u32 = 1;
const BITMAP: u32 = BITMAP_TAG;
export const PATCH: u32 = PATCH_TAG;

// @inline
export function childOf(node: u32, quarter: u32): u32 {
  return load<u32>(slotOf(node) + 4 * quarter);
}

// @inline
export function rowsOfBitmap(bitmap: u32): usize {
  return rowsIn(slotOf(bitmap));
}

/** A memo's, a bitmap's or a patch's key ends in zeros. */
// @inline
export function hashOf(key: v128): u32 {
  const low = u64(i64x2.extract_lane(key, 0)) * load<u64>(KEYS, 128);
  const sum = low + rotl<u64>(u64(i64x2.extract_lane(key, 1)) * load<u64>(KEYS, 136), 29);
  return u32(((sum ^ (sum >> 32)) * load<u64>(KEYS, 144)) >> 32);
}

// @inline
export function bucketOf(hash: u32): usize {
  return indexAt + (hash & (indexBytes - BUCKET_BYTES));
}

// @inline
export function printOf(hash: u32): u32 {
  return (hash & ~idMask) | PRINTED;
}

/** A bit for each entry of a bucket that is equal to this. */
// @inline
export function entriesLike(entries: v128, entry: u32): u32 {
  return i32x4.bitmask(i32x4.eq(entries, i32x4.splat(entry)));
}

// @inline
export function entriesWithPrint(entries: v128, hash: u32): u32 {
  return entriesLike(v128.andnot(entries, i32x4.splat(idMask)), printOf(hash));
}

/** The id in the first of these entries. */
// @inline
export function idIn(bucket: usize, entries: u32): u32 {
  return atomic.load<u32>(bucket + 4 * (ctz(entries) & 3)) & idMask;
}

// @inline
export function keyIn(slot: usize): v128 {
  return load<u32>(slot, TAG_AT) & (SLOT_BYTES - 1) ? v128.load64_zero(slot) : v128.load(slot);
}

// @inline
export function memoKey(node: u32, tag: u32): v128 {
  return i32x4(node, 2 * tag + 1, 0, 0);
}

/** `content` is where a bitmap's rows or a patch's states lie. */
// @inline
export function holds(slot: usize, key: v128, kind: u32, content: usize): bool {
  const isOther = v128.any_true(v128.xor(kind === NODE ? v128.load(slot) : v128.load64_zero(slot), key));
  if (kind === BITMAP) return !isOther && areEqual(rowsIn(slot), content);
  if (kind === PATCH)
    return !isOther && !v128.any_true(v128.xor(v128.load(slot, PAYLOAD_AT), v128.load(content)));
  return !isOther;
}

// @inline
export function recordOf(key: v128, hash: u32, kind: u32, content: usize): u32 {
  makeRoom(kind === BITMAP);
  let entry: usize = 0;
  for (let probed = hash; entry === 0; ) {
    const bucket = bucketOf(probed);
    const entries = v128.load(bucket);
    for (let rest = entriesWithPrint(entries, hash); rest !== 0; rest &= rest - 1) {
      const id = idIn(bucket, rest);
      if (holds(slotOf(id), key, kind, content)) return id;
    }
    const free = entriesLike(entries, 0);
    // Another thread may be adding the same record, so the bucket is read again until that is known.
    if (isShared && entriesLike(entries, CLAIMED) !== 0) atomic.load<u32>(bucket);
    else if (free === 0) probed += BUCKET_BYTES;
    else if (!isShared || atomic.cmpxchg<u32>(bucket + 4 * ctz(free), 0, CLAIMED) === 0)
      entry = bucket + 4 * ctz(free);
  }
  const id = newSlot();
  const slot = slotOf(id);
  v128.store(slot, key);
  v128.store(slot, i32x4.splat(0), 16);
  if (kind === BITMAP) store<u32>(slot, newRows(content), PAYLOAD_AT);
  if (kind === PATCH) v128.store(slot, v128.load(content), PAYLOAD_AT);
  if (isShared) atomic.store<u32>(entry, id | printOf(hash));
  else store<u32>(entry, id | printOf(hash));
  return id;
}

export function join(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  const children = i32x4(nw, ne, sw, se);
  return v128.any_true(children) ? recordOf(children, hashOf(children), NODE, 0) : 0;
}

export function memoOf(node: u32, tag: u32): u32 {
  const key = memoKey(node, tag);
  return recordOf(key, hashOf(key), MEMO, 0);
}

// @inline
export function hasResult(record: u32): bool {
  return atomic.load<u32>(slotOf(record), RESULT_AT) !== 0;
}

/** What goes with the result must be written first, since another thread may read both at once. */
// @inline
export function setResult(record: u32, result: u32): void {
  if (isShared) atomic.store<u32>(slotOf(record), result + 1, RESULT_AT);
  else store<u32>(slotOf(record), result + 1, RESULT_AT);
}

// @inline
export function resultOf(record: u32): u32 {
  return load<u32>(slotOf(record), RESULT_AT) & ID_BITS;
}

// @inline
export function payloadOf(memo: u32): v128 {
  return v128.load(slotOf(memo), PAYLOAD_AT);
}

// @inline
export function fillMemo(memo: u32, result: u32, payload: v128): void {
  v128.store(slotOf(memo), payload, PAYLOAD_AT);
  setResult(memo, result);
}

// @inline
function weigh(rows: usize, at: usize): v128 {
  const first = i32x4.dot_i16x8_s(v128.load(rows + at), v128.load(KEYS + at));
  // Without the turn, a bit at the top of a half row would reach only the top of the sum.
  const second = i32x4.dot_i16x8_s(v128.load(rows + at, 16), v128.load(KEYS + at, 16));
  return i32x4.add(first, v128.or(i32x4.shl(second, 11), i32x4.shr_u(second, 21)));
}

export function keyOfRows(rows: usize): v128 {
  const upper = i32x4.add(weigh(rows, 0), i32x4.shl(weigh(rows, 32), 3));
  const lower = i32x4.add(i32x4.shl(weigh(rows, 64), 5), i32x4.shl(weigh(rows, 96), 1));
  const hash = hashOf(i32x4.add(upper, v128.shuffle<u16>(lower, lower, 1, 2, 3, 4, 5, 6, 7, 0)));
  return i32x4(hash, BITMAP_TAG, 0, 0);
}

function areEqual(a: usize, b: usize): bool {
  let differences = i32x4.splat(0);
  for (let at: usize = 0; at < BITMAP_BYTES; at += 32) {
    differences = v128.or(differences, v128.xor(v128.load(a + at), v128.load(b + at)));
    differences = v128.or(differences, v128.xor(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  return !v128.any_true(differences);
}

export function bitmapOf(rows: usize): u32 {
  if (areEqual(rows, 0)) return 0;
  const key = keyOfRows(rows);
  return recordOf(key, hashOf(key), BITMAP, rows);
}
