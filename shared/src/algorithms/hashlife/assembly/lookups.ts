// Finds many records at once. WebAssembly cannot prefetch, so short loops read ahead what the searches will need:
// the processor runs through those without waiting for one read after the other.
import { BITMAP_BYTES, SLOT_BYTES, TABLE_AT } from './layout';
import { holds, homeOf, keyOfRows, MEMO, NODE, recordOf, rowsOfBitmap, slotOf, tableBytes } from './records';
import { own } from './scratch';

/** A question is a key, its home, and where the answer goes. */
const QUESTION_BYTES: u32 = 32;
/** So few wait longer for a second round of reads than for reading the next cache line too, just in case. */
const FEW_QUESTIONS: u32 = 24;
export const MOST_BATCH: u32 = 64;
export const QUESTIONS: usize = own(memory.data((9 * MOST_BATCH + 1) * QUESTION_BYTES, 64));

/** A read that is stored nowhere would be optimised away. */
const TOUCHED: usize = own(memory.data(4, 4));

export function touchRecords(first: usize, last: usize): void {
  let sum: u32 = 0;
  for (let at = first; at < last; at += 4) sum += load<u32>(slotOf(load<u32>(at)));
  store<u32>(TOUCHED, sum);
}

export function touchChildren(first: usize, last: usize): void {
  let sum: u32 = 0;
  for (let at = first; at < last; at += 4) {
    const slot = slotOf(load<u32>(at));
    sum += load<u32>(slotOf(load<u32>(slot))) + load<u32>(slotOf(load<u32>(slot, 4)));
    sum += load<u32>(slotOf(load<u32>(slot, 8))) + load<u32>(slotOf(load<u32>(slot, 12)));
  }
  store<u32>(TOUCHED, sum);
}

// @inline
function readRows(bitmap: u32): u32 {
  return load<u32>(rowsOfBitmap(bitmap)) + load<u32>(rowsOfBitmap(bitmap), 64);
}

/** For nodes whose children are bitmaps. */
export function touchChildRows(first: usize, last: usize): void {
  let sum: u32 = 0;
  for (let at = first; at < last; at += 4) {
    const slot = slotOf(load<u32>(at));
    sum += readRows(load<u32>(slot)) + readRows(load<u32>(slot, 4));
    sum += readRows(load<u32>(slot, 8)) + readRows(load<u32>(slot, 12));
  }
  store<u32>(TOUCHED, sum);
}

/** Reads what `bitmapOf` will need for so many rows. */
export function touchBitmapsOf(rows: usize, count: u32): void {
  const last = QUESTIONS + count * QUESTION_BYTES;
  let sum: u32 = 0;
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES, rows += BITMAP_BYTES) {
    const key = keyOfRows(rows);
    v128.store(at, key);
    store<u32>(at, homeOf(key), 16);
  }
  touchHomes(last, false);
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) sum += readRows(foundAtHome(at, MEMO));
  store<u32>(TOUCHED, sum);
}

/** Adds a question at `end`, and returns the new end. Answering puts the key's record at `target`, or 0 if it is not wanted. */
// @inline
export function ask(end: usize, key: v128, isWanted: bool, target: usize): usize {
  store<u32>(target, 0);
  v128.store(end, key);
  store<u32>(end, homeOf(key), 16);
  store<u32>(end, target, 20);
  return end + QUESTION_BYTES * u32(isWanted);
}

// @inline
export function askForNode(end: usize, children: v128, target: usize): usize {
  return ask(end, children, v128.any_true(children), target);
}

/** The fewer instructions lie between the reads, the more of them are under way at once. */
// @inline
function touchHomes(last: usize, withNext: bool): void {
  const mask = tableBytes - 1;
  let sum: u32 = 0;
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const home = load<u32>(at, 16) & mask;
    sum += load<u32>(home, TABLE_AT);
    if (withNext) sum += load<u32>(home, TABLE_AT + 64);
  }
  store<u32>(TOUCHED, sum);
}

/** Reads the next cache line for each search that a full line has left open. */
// @inline
function touchFurther(last: usize): void {
  let sum: u32 = 0;
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const home = load<u32>(at, 16);
    const second = v128.load(slotOf(home), SLOT_BYTES);
    const isFull = u32(v128.any_true(second));
    sum += load<u32>(slotOf(home + 64 * isFull));
  }
  store<u32>(TOUCHED, sum);
}

/** The record if it lies in the first cache line, as most do, and otherwise 0. It takes no branch. */
// @inline
function foundAtHome(question: usize, kind: u32): u32 {
  const key = v128.load(question);
  const home = load<u32>(question, 16);
  const slot = slotOf(home);
  const first = home & -u32(holds(slot, key, kind, 0));
  return first | ((home + SLOT_BYTES) & -u32(holds(slot + SLOT_BYTES, key, kind, 0)));
}

// @inline
function answer(last: usize, kind: u32): void {
  const areFew = last <= QUESTIONS + FEW_QUESTIONS * QUESTION_BYTES;
  let open = QUESTIONS;
  if (areFew) touchHomes(last, true);
  else touchHomes(last, false);
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const found = foundAtHome(at, kind);
    store<u32>(load<u32>(at, 20), found);
    v128.store(open, v128.load(at));
    store<u64>(open, load<u64>(at, 16), 16);
    open += QUESTION_BYTES * u32(found === 0);
  }
  if (!areFew) touchFurther(open);
  for (let at = QUESTIONS; at < open; at += QUESTION_BYTES)
    store<u32>(load<u32>(at, 20), recordOf(v128.load(at), load<u32>(at, 16), kind, 0));
}

export function findAskedNodes(end: usize): void {
  answer(end, NODE);
}

export function findAskedMemos(end: usize): void {
  answer(end, MEMO);
}
