// Sharing out a step among threads. All go down the same tree, and each leaves the jobs that another has begun for
// last. So they spread out by themselves, meet only in the table, and never wait for each other's results.
//
// Helpers work only during a turn, which lies within one call of the owner. So all else, such as reading,
// collecting and growing the table, happens in one thread.
import {
  begin,
  exponent,
  INTERRUPTED,
  mostNewBitmaps,
  mostNewRecords,
  phase,
  resume,
  topLevel,
  topNode,
  work,
} from './advance';
import { setRule } from './base-case';
import { BITMAP_BYTES, SLOT_BYTES } from './layout';
import { setLeaves } from './leaves';
import { seat } from './scratch';
import {
  BLOCK_SLOTS,
  bitmaps,
  dropBlock,
  indexBytes,
  records,
  rowsBytes,
  setCounts,
  setShared,
  setSizes,
  tableBytes,
} from './table';

/** True if the time ran out. threads.ts says why the host does this. */
declare function sleep(address: usize, expected: u32, mostMs: f64): bool;

/** A thread spins this often before it sleeps: longer than the owner needs between two turns. */
const SPINS: u32 = 200_000;
/** A helper that keeps the owner waiting for this long has lost its core. */
const STALL_MS: f64 = 0.2;
const IDLE_MS: f64 = 1000;

/** The number of the turn that is open, or 0. */
const TURN: usize = memory.data(64, 64);
const BUSY: usize = memory.data(64, 64);
const SLEEPERS: usize = BUSY + 4;
/** A bit for each helper that has been started and has not left. */
const SEATS: usize = BUSY + 8;
/** What the helpers have added in this turn. */
const NEW_RECORDS: usize = BUSY + 12;
const NEW_BITMAPS: usize = BUSY + 16;
const NEW_WORK: usize = BUSY + 20;

@unmanaged
class Task {
  /** How often the table has been swept. */
  sweeps: u32;
  /** It changes when a helper's stack no longer holds. */
  serial: u32;
  node: u32;
  level: u32;
  exponent: u32;
  phase: u32;
  tableBytes: u32;
  indexBytes: u32;
  rowsBytes: u32;
  /** What each thread may add. */
  records: u32;
  bitmaps: u32;
}

const task = changetype<Task>(memory.data(64, 64));

let turns: u32 = 0;
/** Of the last turn. */
export let helpersWork: u32 = 0;
export let hasStalled = false;

export function takeSeat(number: u32): u32 {
  return (atomic.or<u32>(SEATS, 1 << number) >> number) & 1 ? 0 : number;
}

/** For a new step, and after a sweep. */
export function restartHelpers(hasSwept: bool): void {
  task.serial++;
  task.sweeps += u32(hasSwept);
}

/** Each thread's part of what is left below a limit, which it may pass by one stage without filling the memory. */
function shareOf(used: u32, limit: u32, most: u32, stage: u32, threads: i32): i32 {
  return min(i32(limit - used) / threads, i32(most - used) / threads - i32(stage));
}

/** As `resume`, with the helpers that are there. For tests, an eager owner lets one go first. */
export function resumeTogether(mostWork: u32, recordLimit: u32, bitmapLimit: u32, isEager: bool): u32 {
  const threads = 1 + popcnt(atomic.load<i32>(SEATS));
  const newRecords = shareOf(
    records,
    recordLimit,
    tableBytes / SLOT_BYTES,
    mostNewRecords() + 3 * BLOCK_SLOTS,
    threads,
  );
  const newBitmaps = shareOf(bitmaps, bitmapLimit, rowsBytes / BITMAP_BYTES, mostNewBitmaps(), threads);
  helpersWork = 0;
  hasStalled = false;
  if (threads === 1 || min(newRecords, newBitmaps) <= 0) return resume(mostWork, recordLimit, bitmapLimit);
  task.node = topNode;
  task.level = topLevel;
  task.exponent = exponent;
  task.phase = phase;
  task.records = newRecords;
  task.bitmaps = newBitmaps;
  setShared(true);
  openTurn();
  for (
    let naps = 0;
    isEager && naps < 1000 && (atomic.load<u32>(BUSY) | atomic.load<u32>(NEW_WORK)) === 0;
    naps++
  )
    sleep(BUSY, 0, 1);
  const result = resume(mostWork, records + newRecords, bitmaps + newBitmaps);
  closeTurn();
  setShared(false);
  setCounts(records + atomic.xchg<u32>(NEW_RECORDS, 0), bitmaps + atomic.xchg<u32>(NEW_BITMAPS, 0));
  helpersWork = atomic.xchg<u32>(NEW_WORK, 0);
  return result;
}

function openTurn(): void {
  task.tableBytes = tableBytes;
  task.indexBytes = indexBytes;
  task.rowsBytes = rowsBytes;
  turns = (turns % 0x7fffffff) + 1;
  atomic.store<u32>(TURN, turns);
  if (atomic.load<u32>(SLEEPERS) > 0) atomic.notify(TURN, -1);
}

function closeTurn(): void {
  atomic.store<u32>(TURN, 0);
  for (let spins: u32 = 0, busy = atomic.load<u32>(BUSY); busy > 0; busy = atomic.load<u32>(BUSY)) {
    if (spins++ > SPINS && sleep(BUSY, busy, STALL_MS)) hasStalled = true;
  }
}

/** The number of a turn after the given one, or 0 once there has been none for a second. */
function awaitTurn(last: u32): u32 {
  for (let spins: u32 = 0; ; spins++) {
    const turn = atomic.load<u32>(TURN);
    if (turn !== 0 && turn !== last) return turn;
    if (spins < SPINS) continue;
    atomic.add<u32>(SLEEPERS, 1);
    const isLate = sleep(TURN, turn, IDLE_MS);
    atomic.sub<u32>(SLEEPERS, 1);
    if (isLate) break;
    spins = 0;
  }
  return 0;
}

/** Of the task that a helper's stack and block belong to. */
let serial: u32 = 0;
let sweeps: u32 = 0;

function takeTurn(turn: u32): void {
  // Growing by nothing tells this thread at once that the owner has grown the memory.
  if (task.tableBytes !== tableBytes || task.rowsBytes !== rowsBytes) memory.grow(0);
  setSizes(task.tableBytes, task.indexBytes, task.rowsBytes);
  if (sweeps !== task.sweeps) dropBlock();
  sweeps = task.sweeps;
  setCounts(0, 0);
  if (serial !== task.serial) begin(task.node, task.level, task.exponent, task.phase);
  serial = task.serial;
  let done: u32 = 0;
  while (atomic.load<u32>(TURN) === turn && records <= task.records && bitmaps <= task.bitmaps) {
    const result = resume(0, task.records, task.bitmaps);
    done += work;
    if (result !== INTERRUPTED) break;
  }
  atomic.add<u32>(NEW_RECORDS, records);
  atomic.add<u32>(NEW_BITMAPS, bitmaps);
  atomic.add<u32>(NEW_WORK, max<u32>(1, done));
}

/** All that a helper does. */
export function help(planes: u32, hasPatches: bool, hasPhases: bool, hasColours: bool): void {
  setLeaves(planes, hasPatches);
  setRule(hasPhases, hasColours);
  setShared(true);
  for (let turn = awaitTurn(0); turn !== 0; turn = awaitTurn(turn)) {
    atomic.add<u32>(BUSY, 1);
    if (atomic.load<u32>(TURN) === turn) takeTurn(turn);
    atomic.sub<u32>(BUSY, 1);
    atomic.notify(BUSY, 1);
  }
  atomic.and<u32>(SEATS, ~(1 << seat));
}
