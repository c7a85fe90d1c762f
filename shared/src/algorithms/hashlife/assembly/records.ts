// Finds each record by what it holds, and makes it if there is none.
import { addressOf, BITMAP, BITMAP_BYTES, KINDS, MEMO, NODE, SLOT_BYTES } from './layout';

/** The host calls `resize`, or throws. */
export declare function outgrown(): void;

/** Random numbers from the host, so that nobody can prepare cells that all land in one bucket. */
export const KEYS: usize = memory.data(BITMAP_BYTES + 32, 16);

export const firstRecord: u32 = u32(__heap_base + 63) & ~63;
export let top: u32 = firstRecord;
export let table: u32 = 0;
export let tableEnd: u32 = 0;
let entryCount: u64 = 0;

export function setTop(address: u32): void {
  top = address;
}

// @inline
function stir(low: u64, high: u64): u32 {
  const sum = low * load<u64>(KEYS, 128) + rotl<u64>(high * load<u64>(KEYS, 136), 29);
  return u32(((sum ^ (sum >> 32)) * load<u64>(KEYS, 144)) >> 32);
}

// @inline
export function hashOf(children: v128): u32 {
  return stir(u64(i64x2.extract_lane(children, 0)), u64(i64x2.extract_lane(children, 1)));
}

// @inline
function weigh(rows: usize, at: usize): v128 {
  const first = i32x4.dot_i16x8_s(v128.load(rows + at), v128.load(KEYS + at));
  // Without the turn, a bit at the top of a half row would reach only the top of the sum.
  const second = i32x4.dot_i16x8_s(v128.load(rows + at, 16), v128.load(KEYS + at, 16));
  return i32x4.add(first, v128.or(i32x4.shl(second, 11), i32x4.shr_u(second, 21)));
}

function hashOfRows(rows: usize): u32 {
  const upper = i32x4.add(weigh(rows, 0), i32x4.shl(weigh(rows, 32), 3));
  const lower = i32x4.add(i32x4.shl(weigh(rows, 64), 5), i32x4.shl(weigh(rows, 96), 1));
  return hashOf(i32x4.add(upper, v128.shuffle<u16>(lower, lower, 1, 2, 3, 4, 5, 6, 7, 0)));
}

// @inline
export function homeOf(hash: u32): u32 {
  return table + u32((u64(hash) * entryCount) >> 32) * 8;
}

// @inline
function after(entry: u32): u32 {
  return entry + 8 === tableEnd ? table : entry + 8;
}

// @inline
function matches(entry: u32, hash: u32, kind: u32): bool {
  return load<u32>(entry, 4) === hash && (load<u32>(entry) & KINDS) === kind;
}

// @inline
function add(entry: u32, hash: u32, kind: u32, bytes: u32): u32 {
  const reference = top + kind;
  top += bytes;
  store<u64>(entry, (u64(hash) << 32) | u64(reference));
  return reference;
}

/** Growing moves the table, so this comes before any search that may add. */
// @inline
function makeRoom(): void {
  if (top + BITMAP_BYTES > table) outgrown();
}

/** Some child must have cells. */
// @inline
export function findNode(children: v128, hash: u32): u32 {
  makeRoom();
  let entry = homeOf(hash);
  for (; load<u32>(entry) !== 0; entry = after(entry)) {
    const node = load<u32>(entry);
    if (matches(entry, hash, NODE) && !v128.any_true(v128.xor(v128.load(node), children))) return node;
  }
  v128.store(top, children);
  v128.store(top, i32x4.splat(0), 16);
  return add(entry, hash, NODE, SLOT_BYTES);
}

export function nodeOf(children: v128): u32 {
  return v128.any_true(children) ? findNode(children, hashOf(children)) : 0;
}

export function join(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  return nodeOf(i32x4(nw, ne, sw, se));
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
  makeRoom();
  const hash = hashOfRows(rows);
  let entry = homeOf(hash);
  for (; load<u32>(entry) !== 0; entry = after(entry)) {
    const bitmap = load<u32>(entry);
    if (matches(entry, hash, BITMAP) && areEqual(addressOf(bitmap), rows)) return bitmap;
  }
  for (let at: usize = 0; at < BITMAP_BYTES; at += 16) v128.store(top + at, v128.load(rows + at));
  return add(entry, hash, BITMAP, BITMAP_BYTES);
}

// @inline
export function memoKey(node: u32, tag: u32): u64 {
  return (u64(2 * tag + 1) << 32) | u64(node);
}

/** Its address, or 0. */
export function findMemo(node: u32, tag: u32): usize {
  const key = memoKey(node, tag);
  const hash = stir(key, 1);
  for (let entry = homeOf(hash); load<u32>(entry) !== 0; entry = after(entry)) {
    const memo = addressOf(load<u32>(entry));
    if (matches(entry, hash, MEMO) && load<u64>(memo) === key) return memo;
  }
  return 0;
}

export function addMemo(node: u32, tag: u32, result: u32, payload: v128): usize {
  makeRoom();
  store<u64>(top, memoKey(node, tag));
  store<u64>(top, u64(result), 8);
  v128.store(top, payload, 16);
  enter(top + MEMO);
  top += SLOT_BYTES;
  return top - SLOT_BYTES;
}

function insert(reference: u32, hash: u32): void {
  let entry = homeOf(hash);
  while (load<u32>(entry) !== 0) entry = after(entry);
  store<u64>(entry, (u64(hash) << 32) | u64(reference));
}

/** Puts a record in the table, which must lack it. */
export function enter(reference: u32): void {
  const kind = reference & KINDS;
  const address = addressOf(reference);
  if (kind === BITMAP) insert(reference, hashOfRows(address));
  else insert(reference, kind === MEMO ? stir(load<u64>(address), 1) : hashOf(v128.load(address)));
}

/**
 * Gives the records `capacity` bytes, a multiple of 4,096, which must reach past all that the memory holds now.
 * The table has three entries for every two slots. False if the system has no memory for it.
 */
export function resize(capacity: u32): bool {
  const start = firstRecord + capacity;
  const end = start + (capacity / 8) * 3;
  const lacking = i32((end + capacity / 64) >> 16) + 1 - memory.size();
  if (lacking > 0 && memory.grow(lacking) < 0) return false;
  const oldEnd = tableEnd;
  let entry = table;
  table = start;
  tableEnd = end;
  entryCount = u64((end - start) / 8);
  for (; entry < oldEnd; entry += 8) {
    if (load<u32>(entry) !== 0) insert(load<u32>(entry), load<u32>(entry, 4));
  }
  return true;
}
