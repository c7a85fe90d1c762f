// Sharing out a generation among threads. Each runs this kernel on one memory, but only the owner ever allocates,
// queues or colours a chunk. A helper computes cells and hashes, which no other thread reads in that generation.
//
//   | the owner's part | batch 0 | batch 1 | batch 2 | batch 3 | ...
//
// Helpers take batches from the left. The owner advances its own part, and then finishes the batches in order, so
// the next list is the same with any number of threads. Where the next batch is not ready, it takes one too. So
// most chunks stay in one core's cache, and the owner never waits for a helper to start.
import { BLOCK, CHANGE_BYTES, hashSum, resetSums, stateHashSum } from './block';
import { Universe } from './layout';
import { allocate } from './memory';

export const BATCH: u32 = 5 * BLOCK;
/** A longer list is shared out in parts, so that the buffers have a fixed size. */
export const MOST_SHARED: u32 = 120 * BATCH;

/** True if the time ran out. threads.ts says why the host does this. */
declare function sleep(address: usize, expected: u32, mostMs: f64): bool;

/** A thread spins this often before it sleeps: about as long as the owner needs between two generations. */
const SPINS: u32 = 100_000;
/** A helper that keeps the owner waiting for this long has lost its core. */
const STALL_MS: f64 = 0.2;
const IDLE_MS: f64 = 1000;

/** What threads fight over follows it, in cache lines of its own. */
@unmanaged
export class Crew {
  /** The threads that have been started and have not left. */
  helpers: u32;
  /** Less work than so many chunks of B3/S23 is not worth sharing. */
  leastChunks: u32;
  /** For tests: the owner holds back until a helper has done a batch. */
  isEager: bool;
  hasStalled: bool;
  /** The batches that helpers have done. */
  helped: u32;
  universe: Universe;
  list: usize;
  count: u32;
  changes: usize;
}

/** The batches on offer in the upper half, and those that are taken in the lower. */
const CLAIMS: usize = 64;
const SLEEPERS: usize = 68;
const OWNER_SLEEPS: usize = 128;
/** For each batch, a cache line: what it adds to the two hashes, and whether it is ready. */
const REPORTS: usize = 192;
const READY: usize = 16;
const CREW_BYTES: usize = REPORTS + 64 * usize(MOST_SHARED / BATCH);

let buffers: usize = 0;

/** Helpers keep one rule's code, so each rule gets a crew of its own. It is never freed, since some may yet wake. */
export function createCrew(): Crew {
  if (buffers === 0) buffers = allocate(MOST_SHARED * (4 + CHANGE_BYTES));
  const crew = changetype<Crew>(allocate(CREW_BYTES));
  crew.list = buffers;
  crew.changes = buffers + MOST_SHARED * 4;
  return crew;
}

/** Counts helpers that are about to start, and returns how many there are. */
export function addHelpers(crew: Crew, count: i32): u32 {
  return atomic.add<u32>(changetype<usize>(crew), count) + count;
}

export function setCrew(universe: Universe, crew: Crew, leastChunks: u32, isEager: bool): void {
  universe.crew = changetype<usize>(crew);
  crew.leastChunks = leastChunks;
  crew.isEager = isEager;
  crew.hasStalled = false;
}

export function hasStalled(crew: Crew): bool {
  return crew.hasStalled;
}

export function batchesHelped(crew: Crew): u32 {
  return crew.helped;
}

// @inline
function reportOf(crew: Crew, batch: u32): usize {
  return changetype<usize>(crew) + REPORTS + 64 * batch;
}

/** Offers the first `count` chunks of the crew's list, and returns the number of batches. */
export function offer(crew: Crew, universe: Universe, count: u32): u32 {
  const at = changetype<usize>(crew);
  const batches = (count + BATCH - 1) / BATCH;
  crew.universe = universe;
  crew.count = count;
  atomic.store<u32>(at, batches << 16, CLAIMS);
  if (atomic.load<u32>(at, SLEEPERS) > 0) atomic.notify(at + CLAIMS, -1);
  if (crew.isEager && batches > 0) sleepUntilReady(crew, 0, IDLE_MS);
  return batches;
}

/** The number of a batch that this thread has now taken, or -1 if none is left. */
export function claim(crew: Crew): i32 {
  const at = changetype<usize>(crew);
  for (let claims = atomic.load<u32>(at, CLAIMS); (claims & 0xffff) < claims >> 16; ) {
    const found = atomic.cmpxchg<u32>(at, claims, claims + 1, CLAIMS);
    if (found === claims) return claims & 0xffff;
    claims = found;
  }
  return -1;
}

/** Hands in a computed batch, with the hashes that this thread has summed up. */
export function report(crew: Crew, batch: u32): void {
  const at = reportOf(crew, batch);
  store<u64>(at, hashSum);
  store<u64>(at, stateHashSum, 8);
  resetSums();
  atomic.store<u32>(at, 1, READY);
  if (atomic.load<u32>(changetype<usize>(crew), OWNER_SLEEPS) !== 0) atomic.notify(at + READY, 1);
}

// @inline
export function isReady(crew: Crew, batch: u32): bool {
  return atomic.load<u32>(reportOf(crew, batch), READY) !== 0;
}

/** Waits for a batch that some thread has taken, and adds its hashes to the universe's. */
export function collect(crew: Crew, batch: u32): void {
  for (let spins: u32 = 0; !isReady(crew, batch); spins++) {
    if (spins > SPINS && sleepUntilReady(crew, batch, STALL_MS)) crew.hasStalled = true;
  }
  const at = reportOf(crew, batch);
  crew.universe.hash += load<u64>(at);
  crew.universe.stateHash += load<u64>(at, 8);
  store<u32>(at, 0, READY);
}

/** True if the time ran out. */
function sleepUntilReady(crew: Crew, batch: u32, mostMs: f64): bool {
  atomic.store<u32>(changetype<usize>(crew), 1, OWNER_SLEEPS);
  const isLate = sleep(reportOf(crew, batch) + READY, 0, mostMs);
  atomic.store<u32>(changetype<usize>(crew), 0, OWNER_SLEEPS);
  return isLate;
}

/** For a helper: the number of its next batch, or -1 once there has been no work for a second. */
export function awaitBatch(crew: Crew): i32 {
  const at = changetype<usize>(crew);
  for (let spins: u32 = 0; ; spins++) {
    const claims = atomic.load<u32>(at, CLAIMS);
    const batch = claim(crew);
    if (batch >= 0) return batch;
    if (spins < SPINS) continue;
    atomic.add<u32>(at, 1, SLEEPERS);
    const isLate = sleep(at + CLAIMS, claims, IDLE_MS);
    atomic.sub<u32>(at, 1, SLEEPERS);
    if (isLate) break;
    spins = 0;
  }
  return -1;
}
