// Frees what the host no longer holds, and spreads the records over a larger table. Neither changes an id.
import {
  BITMAP_BYTES,
  BITMAP_TAG,
  ID_BITS,
  MARK_AT,
  PASSED_AT,
  PATCH_TAG,
  RESULT_AT,
  SLOT_BYTES,
  TABLE_AT,
  TAG_AT,
} from './layout';
import { touchRecords } from './lookups';
import { forgetRows } from './patches';
import {
  after,
  GROUP_BYTES,
  GROUP_STRIDE,
  homeOf,
  keyIn,
  LAST_ROWS,
  remove,
  resultOf,
  setSizes,
  slotOf,
  tableBytes,
} from './records';
import { own } from './scratch';

/** So many records are marked at a time, so that the processor waits for them together. */
const BATCH: u32 = 64;
const BATCH_IDS: usize = memory.data(4 * BATCH, 4);
/** Each level, and each link of a leaf, adds at most five for every record of a batch. */
const PENDING: usize = memory.data(4 * 5 * BATCH * 48, 4);
let pendingEnd: usize = PENDING;
/** The slots of a group that hold a record. */
const FILLED: usize = own(memory.data(4 * (GROUP_BYTES / SLOT_BYTES + 1), 4));
/** The first group of a table that has grown which no thread has begun to settle. */
const NEXT_GROUP: usize = memory.data(64, 64);

/** Each marking has another, so none has to be wiped. A new record has 0. */
let mark: u32 = 0;
let keepsResults = false;
let mostMarked: u32 = 0;
let marked: u32 = 0;

// @inline
function isKept(id: u32): bool {
  return id === 0 || u32(load<u8>(slotOf(id), MARK_AT)) === mark;
}

// @inline
function push(id: u32): void {
  store<u32>(pendingEnd, id & ID_BITS);
  pendingEnd += 4 * u32((id & ID_BITS) !== 0);
}

/** Without results less is kept, and more has to be computed again. It gives up past `most` slots' worth. */
export function startMarking(withResults: bool, most: u32): void {
  keepsResults = withResults;
  mostMarked = most;
  marked = 0;
  mark = (mark % 255) + 1;
}

export function keep(id: u32): void {
  pendingEnd = PENDING;
  push(id);
  while (pendingEnd > PENDING && marked <= mostMarked) {
    const bytes = min<u32>(4 * BATCH, u32(pendingEnd - PENDING));
    pendingEnd -= bytes;
    for (let at: u32 = 0; at < bytes; at += 4) store<u32>(BATCH_IDS + at, load<u32>(pendingEnd + at));
    touchRecords(BATCH_IDS, BATCH_IDS + bytes);
    for (let at: u32 = 0; at < bytes; at += 4) visit(load<u32>(BATCH_IDS + at));
  }
}

function visit(id: u32): void {
  if (isKept(id)) return;
  const slot = slotOf(id);
  const tag = load<u32>(slot, TAG_AT);
  store<u8>(slot, mark, MARK_AT);
  marked += tag === BITMAP_TAG ? 3 : 1;
  if (tag === BITMAP_TAG || tag === PATCH_TAG) return;
  for (let at: usize = 0; at < <usize>(tag & 1 ? 4 : 16); at += 4) push(load<u32>(slot + at));
  if (keepsResults) push(load<u32>(slot, RESULT_AT));
}

export function keepWithResult(job: u32): void {
  keep(job);
  keep(resultOf(job));
}

/** Marks the memos of what is marked. False if it gave up. */
export function finishMarking(): bool {
  for (let group: u32 = 0; group < tableBytes && marked <= mostMarked; group += GROUP_STRIDE) {
    for (let id = group; id < group + GROUP_BYTES; id += SLOT_BYTES) {
      const isMemo = (load<u32>(TABLE_AT + id, TAG_AT) & 1) !== 0;
      if (isMemo && isKept(load<u32>(TABLE_AT + id)) && (keepsResults || isKept(resultOf(id)))) keep(id);
    }
  }
  return marked <= mostMarked;
}

export function sweep(): void {
  forgetRows();
  for (let group = TABLE_AT; group < TABLE_AT + tableBytes; group += GROUP_STRIDE) {
    for (let slot = group; slot < group + GROUP_BYTES; slot += SLOT_BYTES) {
      if (u32(load<u8>(slot, MARK_AT)) !== mark) {
        if (v128.any_true(v128.load(slot))) remove(slot);
      } else if (!keepsResults && !isKept(load<u32>(slot, RESULT_AT) & ID_BITS))
        store<u32>(slot, 0, RESULT_AT);
    }
    settle(group);
  }
}

/** Moves a group's records to where their ids lead, and says anew which slots a search must pass. */
function settle(group: usize): void {
  let end = FILLED;
  for (let slot = group; slot < group + GROUP_BYTES; slot += SLOT_BYTES) {
    store<u8>(slot, 0, PASSED_AT);
    store<u32>(end, slot);
    end += 4 * u32(v128.any_true(v128.load(slot)));
  }
  for (let at = FILLED; at < end; at += 4) {
    const slot = load<usize>(at);
    const key = v128.load(slot);
    let id = homeOf(keyIn(slot));
    for (; (id & (GROUP_STRIDE - 1)) !== slot - group; id = after(id)) store<u8>(slotOf(id), 1, PASSED_AT);
    const target = slotOf(id);
    const rest = v128.load(slot, 16);
    const passed = i32x4(0, 0, 0, 0xff0000);
    v128.store(slot, i32x4.splat(0));
    v128.store(slot, v128.and(rest, passed), 16);
    v128.store(target, key);
    v128.store(target, v128.bitselect(v128.load(target, 16), rest, passed), 16);
  }
}

/** `settleGroups` must follow. False if the system has no memory for it. */
export function enlarge(forTable: u32, forRows: u32): bool {
  const lacking = i32((TABLE_AT + forTable + forRows) >> 16) + 1 - memory.size();
  if (lacking > 0 && memory.grow(lacking) < 0) return false;
  const oldEnd = TABLE_AT + tableBytes;
  const rowsEnd = load<u32>(LAST_ROWS) + BITMAP_BYTES;
  const gained = forTable - tableBytes;
  setSizes(forTable, forRows);
  if (gained === 0) return true;
  memory.copy(oldEnd + gained, oldEnd, rowsEnd);
  memory.fill(oldEnd, 0, min(gained, rowsEnd));
  store<u32>(NEXT_GROUP, 0);
  return true;
}

/** A group's records go only to groups that no other's do, so several threads may call this at once. */
export function settleGroups(oldBytes: u32): void {
  for (
    let group = atomic.add<u32>(NEXT_GROUP, GROUP_STRIDE);
    group < oldBytes;
    group = atomic.add<u32>(NEXT_GROUP, GROUP_STRIDE)
  )
    settle(TABLE_AT + group);
}
