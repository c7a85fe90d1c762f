// Finds many records at once. WebAssembly cannot prefetch, so short loops read ahead what the searches will need:
// the processor runs through those without waiting for one read after the other.
import { BITMAP_BYTES } from './layout';
import {
  bucketOf,
  entriesWithPrint,
  hashOf,
  holds,
  idIn,
  keyOfRows,
  MEMO,
  NODE,
  recordOf,
  rowsOfBitmap,
} from './records';
import { own } from './scratch';
import { slotOf } from './table';

/** A question is a key, its hash (16), where the answer goes (20), and the record that the index suggests (24). */
const QUESTION_BYTES: u32 = 32;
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
    store<u32>(at, hashOf(key), 16);
  }
  suggest(last);
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const bitmap = load<u32>(at, 24);
    sum += readRows(bitmap & -u32(holds(slotOf(bitmap), v128.load(at), MEMO, 0)));
  }
  store<u32>(TOUCHED, sum);
}

/** Adds a question at `end`, and returns the new end. Answering puts the key's record at `target`, or 0 if it is not wanted. */
// @inline
export function ask(end: usize, key: v128, isWanted: bool, target: usize): usize {
  store<u32>(target, 0);
  v128.store(end, key);
  store<u32>(end, hashOf(key), 16);
  store<u32>(end, target, 20);
  return end + QUESTION_BYTES * u32(isWanted);
}

// @inline
export function askForNode(end: usize, children: v128, target: usize): usize {
  return ask(end, children, v128.any_true(children), target);
}

/** The fewer instructions lie between the reads, the more of them are under way at once. */
// @inline
function suggest(last: usize): void {
  let sum: u32 = 0;
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) sum += load<u32>(bucketOf(load<u32>(at, 16)));
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const hash = load<u32>(at, 16);
    const bucket = bucketOf(hash);
    const entries = entriesWithPrint(v128.load(bucket), hash);
    store<u32>(at, idIn(bucket, entries) & -u32(entries !== 0), 24);
  }
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) sum += load<u32>(slotOf(load<u32>(at, 24)));
  store<u32>(TOUCHED, sum);
}

/** Most suggestions are right, and taking those needs no branch. */
// @inline
function answer(last: usize, kind: u32): void {
  let open = QUESTIONS;
  suggest(last);
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const suggested = load<u32>(at, 24);
    const isRight = holds(slotOf(suggested), v128.load(at), kind, 0);
    store<u32>(load<u32>(at, 20), suggested);
    v128.store(open, v128.load(at));
    store<u64>(open, load<u64>(at, 16), 16);
    open += QUESTION_BYTES * u32(!isRight);
  }
  for (let at = QUESTIONS; at < open; at += QUESTION_BYTES)
    store<u32>(load<u32>(at, 20), recordOf(v128.load(at), load<u32>(at, 16), kind, 0));
}

export function findAskedNodes(end: usize): void {
  answer(end, NODE);
}

export function findAskedMemos(end: usize): void {
  answer(end, MEMO);
}
