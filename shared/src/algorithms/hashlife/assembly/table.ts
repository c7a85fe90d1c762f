// Where records and rows lie, and which slots are free. Each thread fills one block of slots at a time.
import { BITMAP_BYTES, BITMAP_TAG, PAYLOAD_AT, SCRATCH_BYTES, SLOT_BYTES, TABLE_AT, TAG_AT } from './layout';

/** The host calls `resize`, or throws. Ids outlast that, but the addresses of rows do not. */
declare function outgrown(): void;

if (__heap_base > SCRATCH_BYTES) unreachable();

export const BLOCK_SLOTS: u32 = 64;
export const BLOCK_BYTES: u32 = BLOCK_SLOTS * SLOT_BYTES;

/** The first block that no thread has taken since the last sweep, and the end of those that the sweep saw. */
const NEXT_BLOCK: usize = memory.data(64, 64);
const SWEPT_END: usize = NEXT_BLOCK + 4;
/** Where the last rows lie, and the first of those that were freed, which form a list. Those at 0 are the empty bitmap's. */
const LAST_ROWS: usize = NEXT_BLOCK + 8;
const FREE_ROWS: usize = NEXT_BLOCK + 12;

export let tableBytes: u32 = 0;
export let indexBytes: u32 = 0;
export let rowsBytes: u32 = 0;
export let indexAt: usize = 0;
let rowsAt: usize = 0;
/** The bits that an id may have in a table of this size. */
export let idMask: u32 = 0;

/** With the free slots of blocks that were taken. */
export let records: u32 = 0;
export let bitmaps: u32 = 0;
/** Whether other threads may be adding records. */
export let isShared = false;

let block: u32 = 0;
/** A bit for each free slot of that. */
export let freeSlots: u64 = 0;

export function setSizes(forTable: u32, forIndex: u32, forRows: u32): void {
  tableBytes = forTable;
  indexBytes = forIndex;
  rowsBytes = forRows;
  indexAt = TABLE_AT + forTable;
  rowsAt = indexAt + forIndex;
  idMask = (u32.MAX_VALUE >> clz(forTable - 1)) & ~(SLOT_BYTES - 1);
}

export function setShared(shared: bool): void {
  isShared = shared;
}

export function setCounts(allRecords: u32, allBitmaps: u32): void {
  records = allRecords;
  bitmaps = allBitmaps;
}

// @inline
export function slotOf(id: u32): usize {
  return TABLE_AT + id;
}

// @inline
export function rowsIn(slot: usize): usize {
  return rowsAt + load<u32>(slot, PAYLOAD_AT);
}

// @inline
export function isFilled(id: u32): bool {
  return v128.any_true(v128.load(slotOf(id)));
}

/** No record lies beyond, and the bytes there may be anything. */
export function tableEnd(): u32 {
  return max(load<u32>(NEXT_BLOCK), load<u32>(SWEPT_END));
}

/** `newSlot`, and for a bitmap `newRows`, can then not fail. */
// @inline
export function makeRoom(forRows: bool): void {
  if (freeSlots === 0) takeBlock();
  if (forRows && (bitmaps + 1) * BITMAP_BYTES >= rowsBytes) outgrown();
}

function takeBlock(): void {
  if (records + BLOCK_SLOTS >= tableBytes / SLOT_BYTES) outgrown();
  while (freeSlots === 0) {
    block = atomic.add<u32>(NEXT_BLOCK, BLOCK_BYTES);
    const isNew = block >= load<u32>(SWEPT_END);
    // Other threads read the empty record, which is the first.
    for (let slot = u32(block === 0); slot < BLOCK_SLOTS; slot++) {
      if (isNew) v128.store(slotOf(block + slot * SLOT_BYTES), i32x4.splat(0));
      freeSlots |= u64(isNew || !isFilled(block + slot * SLOT_BYTES)) << slot;
    }
  }
  records += u32(popcnt(freeSlots));
}

// @inline
export function newSlot(): u32 {
  const id = block + u32(ctz(freeSlots)) * SLOT_BYTES;
  freeSlots &= freeSlots - 1;
  return id;
}

export function newRows(content: usize): u32 {
  let rows = atomic.load<u32>(FREE_ROWS);
  while (rows !== 0 && atomic.cmpxchg<u32>(FREE_ROWS, rows, load<u32>(rowsAt + rows)) !== rows)
    rows = atomic.load<u32>(FREE_ROWS);
  if (rows === 0) rows = atomic.add<u32>(LAST_ROWS, BITMAP_BYTES) + BITMAP_BYTES;
  const kept = rowsAt + rows;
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
}

/** Every thread does this after a sweep. */
export function dropBlock(): void {
  freeSlots = 0;
}

/** After a sweep that left so many records, the free slots are filled from the start. */
export function refill(kept: u32): void {
  store<u32>(SWEPT_END, tableEnd());
  store<u32>(NEXT_BLOCK, 0);
  records = kept;
  dropBlock();
}

/** No size may shrink. The index is lost if the table grows. False if the system has no memory for it. */
export function enlarge(forTable: u32, forIndex: u32, forRows: u32): bool {
  const lacking = i32((TABLE_AT + forTable + forIndex + forRows) >> 16) + 1 - memory.size();
  if (lacking > 0 && memory.grow(lacking) < 0) return false;
  const oldRows = rowsAt;
  setSizes(forTable, forIndex, forRows);
  if (oldRows !== 0 && oldRows !== rowsAt) memory.copy(rowsAt, oldRows, load<u32>(LAST_ROWS) + BITMAP_BYTES);
  return true;
}
