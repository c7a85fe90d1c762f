// Finds each record by what it holds, and makes it if there is none.
import {
  BITMAP_BYTES,
  BITMAP_TAG,
  ID_BITS,
  PASSED_AT,
  PATCH_TAG,
  PAYLOAD_AT,
  RESULT_AT,
  SCRATCH_BYTES,
  SLOT_BYTES,
  STATE_AT,
  TABLE_AT,
  TAG_AT,
} from './layout';

/** The host calls `resize`, or throws. Ids outlast that, but addresses do not. */
export declare function outgrown(): void;

/** Random numbers from the host, so that nobody can prepare cells that all land in one bucket. */
export const KEYS: usize = memory.data(BITMAP_BYTES + 32, 16);

/**
 * The table is made of groups, within which a search goes round. The last eighth of each is never touched, and so
 * takes no memory. That leaves room for the rows of bitmaps in a budget that is a power of two.
 */
export const GROUP_STRIDE: u32 = 1 << 16;
export const GROUP_BYTES: u32 = (GROUP_STRIDE / 8) * 7;

if (__heap_base > SCRATCH_BYTES) unreachable();
export let tableBytes: u32 = 0;
export let records: u32 = 0;
let mask: u32 = 0;
export let mostRecords: u32 = 0;

export let bitmaps: u32 = 0;
export let rowsBytes: u32 = 0;
/** Where the last rows lie, and the first of those that were freed, which form a list. Those at 0 are the empty bitmap's. */
export const LAST_ROWS: usize = memory.data(64, 64);
const FREE_ROWS: usize = LAST_ROWS + 4;
/** Whether other threads may be adding records. */
export let isShared = false;

// The states of a slot. Another thread may read it only once it is ready.
const EMPTY: u8 = 0;
const CLAIMED: u8 = 1;
const READY: u8 = 2;

// What tells a record from others: all of its key, the first half, or that and what its hash was taken of.
export const NODE: u32 = 0;
export const MEMO: u32 = 1;
const BITMAP: u32 = BITMAP_TAG;
export const PATCH: u32 = PATCH_TAG;

export function setShared(shared: bool): void {
  isShared = shared;
}

export function setCounts(allRecords: u32, allBitmaps: u32): void {
  records = allRecords;
  bitmaps = allBitmaps;
}

export function setSizes(forTable: u32, forRows: u32): void {
  tableBytes = forTable;
  rowsBytes = forRows;
  mask = forTable - SLOT_BYTES;
  mostRecords = (forTable / SLOT_BYTES / 4) * 3;
}

// @inline
export function slotOf(id: u32): usize {
  return TABLE_AT + (id & mask);
}

// @inline
export function childOf(node: u32, quarter: u32): u32 {
  return load<u32>(slotOf(node) + 4 * quarter);
}

// @inline
function rowsIn(slot: usize): usize {
  return TABLE_AT + tableBytes + load<u32>(slot, PAYLOAD_AT);
}

// @inline
export function rowsOfBitmap(bitmap: u32): usize {
  return rowsIn(slotOf(bitmap));
}

/** The id of the first slot of a cache line. */
// @inline
function stir(low: u64, high: u64): u32 {
  const sum = low * load<u64>(KEYS, 128) + rotl<u64>(high * load<u64>(KEYS, 136), 29);
  const hash = u32(((sum ^ (sum >> 32)) * load<u64>(KEYS, 144)) >> 33);
  return (hash & ~(GROUP_STRIDE - 1)) | ((((hash & (GROUP_STRIDE - 1)) * 7) >> 3) & ~63);
}

/** Where the search for a key begins. A memo's or a bitmap's key ends in zeros. */
// @inline
export function homeOf(key: v128): u32 {
  return stir(u64(i64x2.extract_lane(key, 0)), u64(i64x2.extract_lane(key, 1)));
}

// @inline
export function keyIn(slot: usize): v128 {
  return load<u32>(slot, TAG_AT) & (SLOT_BYTES - 1) ? v128.load64_zero(slot) : v128.load(slot);
}

// @inline
export function memoKey(node: u32, tag: u32): v128 {
  return i32x4(node, 2 * tag + 1, 0, 0);
}

// @inline
export function after(id: u32): u32 {
  const next = id + SLOT_BYTES;
  return (next & (GROUP_STRIDE - 1)) === GROUP_BYTES ? next - GROUP_BYTES : next;
}

/** `content` is where a bitmap's rows or a patch's states lie. */
// @inline
export function holds(slot: usize, key: v128, kind: u32, content: usize): bool {
  const isReady = atomic.load<u8>(slot, STATE_AT) === READY;
  const isOther = v128.any_true(v128.xor(kind === NODE ? v128.load(slot) : v128.load64_zero(slot), key));
  if (kind === BITMAP) return isReady && !isOther && areEqual(rowsIn(slot), content);
  if (kind === PATCH)
    return isReady && !isOther && !v128.any_true(v128.xor(v128.load(slot, PAYLOAD_AT), v128.load(content)));
  return u32(isReady) > u32(isOther);
}

/** If another thread is quicker, this waits until that has filled the slot in. */
// @inline
function claim(slot: usize): bool {
  if (atomic.load<u8>(slot, STATE_AT) === READY) return false;
  if (!isShared || atomic.cmpxchg<u8>(slot, EMPTY, CLAIMED, STATE_AT) === EMPTY) return true;
  while (atomic.load<u8>(slot, STATE_AT) !== READY);
  return false;
}

function newRows(content: usize): u32 {
  let rows = atomic.load<u32>(FREE_ROWS);
  while (rows !== 0 && atomic.cmpxchg<u32>(FREE_ROWS, rows, load<u32>(TABLE_AT + tableBytes + rows)) !== rows)
    rows = atomic.load<u32>(FREE_ROWS);
  if (rows === 0) rows = atomic.add<u32>(LAST_ROWS, BITMAP_BYTES) + BITMAP_BYTES;
  const kept = TABLE_AT + tableBytes + rows;
  for (let at: usize = 0; at < BITMAP_BYTES; at += 16) v128.store(kept + at, v128.load(content + at));
  bitmaps++;
  return rows;
}

export function remove(slot: usize): void {
  if (load<u32>(slot, TAG_AT) === BITMAP_TAG) {
    store<u32>(rowsIn(slot), load<u32>(FREE_ROWS));
    store<u32>(FREE_ROWS, load<u32>(slot, PAYLOAD_AT));
    bitmaps--;
  }
  v128.store(slot, i32x4.splat(0));
  v128.store(slot, i32x4.splat(0), 16);
  records--;
}

// @inline
export function recordOf(key: v128, home: u32, kind: u32, content: usize): u32 {
  let id = home;
  while (true) {
    if (holds(slotOf(id), key, kind, content)) return id;
    if (load<u8>(slotOf(id), PASSED_AT) === 0) break;
    id = after(id);
  }
  if (records >= mostRecords || (kind === BITMAP && (bitmaps + 1) * BITMAP_BYTES >= rowsBytes)) outgrown();
  for (id = home; (id & mask) === 0 || !claim(slotOf(id)); id = after(id)) {
    if (isShared && holds(slotOf(id), key, kind, content)) return id;
    store<u8>(slotOf(id), 1, PASSED_AT);
  }
  const slot = slotOf(id);
  v128.store(slot, key);
  if (kind === BITMAP) store<u32>(slot, newRows(content), PAYLOAD_AT);
  if (kind === PATCH) v128.store(slot, v128.load(content), PAYLOAD_AT);
  if (isShared) atomic.store<u8>(slot, READY, STATE_AT);
  else store<u8>(slot, READY, STATE_AT);
  records++;
  return id;
}

export function join(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  const children = i32x4(nw, ne, sw, se);
  return v128.any_true(children) ? recordOf(children, homeOf(children), NODE, 0) : 0;
}

export function memoOf(node: u32, tag: u32): u32 {
  const key = memoKey(node, tag);
  return recordOf(key, homeOf(key), MEMO, 0);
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
  const hash = homeOf(i32x4.add(upper, v128.shuffle<u16>(lower, lower, 1, 2, 3, 4, 5, 6, 7, 0)));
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
  return recordOf(key, homeOf(key), BITMAP, rows);
}
