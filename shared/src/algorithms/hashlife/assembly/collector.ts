// Frees what the host no longer holds, and makes the index anew for that or for a larger table. Neither changes an id.
import { BITMAP_TAG, ID_BITS, MARK_AT, PATCH_TAG, RESULT_AT, SLOT_BYTES, TAG_AT } from './layout';
import { touchRecords } from './lookups';
import { forgetRows } from './patches';
import { BUCKET_BYTES, bucketOf, entriesLike, hashOf, keyIn, printOf, resultOf } from './records';
import {
  BLOCK_BYTES,
  BLOCK_SLOTS,
  enlarge,
  indexAt,
  indexBytes,
  isFilled,
  refill,
  remove,
  slotOf,
  tableBytes,
  tableEnd,
} from './table';

/** So many records are marked at a time, so that the processor waits for them together. */
const BATCH: u32 = 64;
const BATCH_IDS: usize = memory.data(4 * BATCH, 4);
/** Each level, and each link of a leaf, adds at most five for every record of a batch. */
const PENDING: usize = memory.data(4 * 5 * BATCH * 48, 4);
let pendingEnd: usize = PENDING;
/** The id and the hash of each record of a block. */
const HASHED: usize = memory.data(8 * (BLOCK_SLOTS + 1), 8);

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
  for (let id: u32 = 0, end = tableEnd(); id < end && marked <= mostMarked; id += SLOT_BYTES) {
    const isMemo = (load<u32>(slotOf(id), TAG_AT) & 1) !== 0;
    if (isMemo && isKept(load<u32>(slotOf(id))) && (keepsResults || isKept(resultOf(id)))) keep(id);
  }
  return marked <= mostMarked;
}

export function sweep(): void {
  let kept: u32 = 0;
  for (let id = SLOT_BYTES, end = tableEnd(); id < end; id += SLOT_BYTES) {
    if (!isFilled(id)) continue;
    if (!isKept(id)) remove(slotOf(id));
    else if (!keepsResults && !isKept(resultOf(id))) store<u32>(slotOf(id), 0, RESULT_AT);
    kept += u32(isKept(id));
  }
  forgetRows();
  refill(kept);
  makeIndex();
}

/** The index's size is a power of two, and no size may shrink. False if the system has no memory for it. */
export function resize(forTable: u32, forIndex: u32, forRows: u32): bool {
  const oldBytes = tableBytes;
  if (!enlarge(forTable, forIndex, forRows)) return false;
  if (forTable > oldBytes) makeIndex();
  return true;
}

function makeIndex(): void {
  memory.fill(indexAt, 0, indexBytes);
  for (let block: u32 = 0, last = tableEnd(); block < last; block += BLOCK_BYTES) {
    let end = HASHED;
    for (let id = block; id < block + BLOCK_BYTES; id += SLOT_BYTES) {
      store<u32>(end, id);
      store<u32>(end, hashOf(keyIn(slotOf(id))), 4);
      end += 8 * u32(isFilled(id));
    }
    let sum: u32 = 0;
    for (let at = HASHED; at < end; at += 8) sum += load<u32>(bucketOf(load<u32>(at, 4)));
    // This keeps the reads, which let the processor wait for all the buckets at once.
    store<u32>(end, sum);
    for (let at = HASHED; at < end; at += 8) {
      const hash = load<u32>(at, 4);
      let probed = hash;
      while (entriesLike(v128.load(bucketOf(probed)), 0) === 0) probed += BUCKET_BYTES;
      const bucket = bucketOf(probed);
      store<u32>(bucket + 4 * ctz(entriesLike(v128.load(bucket), 0)), load<u32>(at) | printOf(hash));
    }
  }
}
