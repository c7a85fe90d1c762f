// Marks what the host still holds, then slides it together. The order stays, so no memory is needed for the
// move: a record's new place follows from the number of marks before it.
import {
  addressOf,
  BITMAP,
  childOf,
  HINT_AT,
  KINDS,
  MEMO,
  MEMO_RESULT_AT,
  NODE,
  RESULT_AT,
  SLOT_BYTES,
} from './layout';
import { enter, firstRecord, setTop, table, tableEnd, top } from './records';

/** For every 64 slots: which are marked, which of those begin a bitmap, and how many are marked before them. */
const GROUP_BYTES: u32 = 24;

let keepsResults = false;
let markedSlots: u32 = 0;

// @inline
function slotOf(reference: u32): u32 {
  return (reference - firstRecord) / SLOT_BYTES;
}

// @inline
function groupOf(slot: u32): usize {
  return tableEnd + (slot >> 6) * GROUP_BYTES;
}

// @inline
function setBit(slot: u32, offset: usize): void {
  const word = groupOf(slot) + offset;
  store<u64>(word, load<u64>(word) | (u64(1) << u64(slot)));
}

function isKept(reference: u32): bool {
  const slot = slotOf(reference);
  return reference === 0 || ((load<u64>(groupOf(slot)) >> u64(slot)) & 1) !== 0;
}

/** Without results less is kept, and more has to be computed again. */
export function startMarking(withResults: bool): void {
  keepsResults = withResults;
  markedSlots = 0;
  memory.fill(tableEnd, 0, groupOf(slotOf(top)) + GROUP_BYTES - tableEnd);
}

export function mark(reference: u32): void {
  if (isKept(reference)) return;
  const slot = slotOf(reference);
  const kind = reference & KINDS;
  const slots: u32 = kind === BITMAP ? 4 : 1;
  for (let part: u32 = 0; part < slots; part++) setBit(slot + part, 0);
  markedSlots += slots;
  if (kind === BITMAP) setBit(slot, 8);
  if (kind !== NODE) return;
  for (let quarter: u32 = 0; quarter < 4; quarter++) mark(childOf(reference, quarter));
  if (keepsResults) mark(load<u32>(reference, RESULT_AT) & ~1);
}

/** Marks the memos of what is marked, and returns the bytes that would stay. */
export function finishMarking(): u32 {
  for (let entry = table; entry < tableEnd; entry += 8) {
    const memo = load<u32>(entry);
    if ((memo & KINDS) !== MEMO || !isKept(load<u32>(addressOf(memo)))) continue;
    const result = load<u32>(addressOf(memo), MEMO_RESULT_AT);
    if (keepsResults) mark(result);
    if (isKept(result)) mark(memo);
  }
  return markedSlots * SLOT_BYTES;
}

/** Where a marked record lies after `compact`, until the memory grows. */
export function forwarded(reference: u32): u32 {
  if (reference === 0) return 0;
  const slot = slotOf(reference);
  const group = groupOf(slot);
  const before = load<u32>(group, 16) + u32(popcnt(load<u64>(group) & ((u64(1) << u64(slot)) - 1)));
  return firstRecord + before * SLOT_BYTES + (reference & KINDS);
}

function forwardAt(address: usize): void {
  store<u32>(address, forwarded(load<u32>(address)));
}

/** Mends the references of a node or memo that has just moved, and says which it is. */
function relink(record: u32): u32 {
  if (load<u32>(record, 4) & 1) {
    forwardAt(record);
    forwardAt(record + MEMO_RESULT_AT);
    return MEMO;
  }
  for (let at: usize = 0; at < 16; at += 4) forwardAt(record + at);
  const result = load<u32>(record, RESULT_AT);
  store<u32>(record, result !== 0 && isKept(result - 1) ? forwarded(result - 1) + 1 : 0, RESULT_AT);
  store<u32>(record, 0, HINT_AT);
  return NODE;
}

export function compact(): void {
  const slots = slotOf(top);
  let count: u32 = 0;
  for (let slot: u32 = 0; slot <= slots; slot += 64) {
    store<u32>(groupOf(slot), count, 16);
    count += u32(popcnt(load<u64>(groupOf(slot))));
  }
  memory.fill(table, 0, tableEnd - table);
  let target = firstRecord;
  for (let slot: u32 = 0; slot < slots; ) {
    const marks = load<u64>(groupOf(slot)) >> u64(slot);
    if ((marks & 1) === 0) {
      slot = marks === 0 ? (slot | 63) + 1 : slot + u32(ctz(marks));
      continue;
    }
    const isBitmap = ((load<u64>(groupOf(slot), 8) >> u64(slot)) & 1) !== 0;
    const bytes: u32 = isBitmap ? 4 * SLOT_BYTES : SLOT_BYTES;
    const source = firstRecord + slot * SLOT_BYTES;
    for (let at: u32 = 0; at < bytes; at += 16) v128.store(target + at, v128.load(source + at));
    enter(target + (isBitmap ? BITMAP : relink(target)));
    target += bytes;
    slot += bytes / SLOT_BYTES;
  }
  setTop(target);
}
