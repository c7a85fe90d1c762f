// What the host may call. kernel.ts declares the same functions in TypeScript.
import { BOX, batchedJobs, batches, STACK, stackTop, work } from './advance';
import { countsOf, extentOf, overviewOf } from './census';
import { hasStalled, helpersWork } from './crew';
import { DIAGRAM_AT, TABLE_AT } from './layout';
import { ROWS } from './leaves';
import { WALK } from './patch-base-case';
import { KEYS, rowsOfBitmap } from './records';
import { bitmaps, freeSlots, records } from './table';

export { begin, resume } from './advance';
export { setRule } from './base-case';
export { finishMarking, keep, keepWithResult, resize, startMarking, sweep } from './collector';
export { help, restartHelpers, resumeTogether, takeSeat } from './crew';
export { leafOfRows, rowsOf, setLeaves } from './leaves';
export { join } from './records';
export { advanceLeaves } from './short-steps';
export { restlessChunksOf } from './survey';

export function keysAddress(): usize {
  return KEYS;
}

export function rowsAddress(): usize {
  return ROWS;
}

export function stackAddress(): usize {
  return STACK;
}

export function stackEnd(): usize {
  return stackTop;
}

export function boxAddress(): usize {
  return BOX;
}

export function tableAddress(): usize {
  return TABLE_AT;
}

export function diagramAddress(): usize {
  return DIAGRAM_AT;
}

export function walkAddress(): usize {
  return WALK;
}

/** With the free slots of the blocks that threads have taken. */
export function recordCount(): u32 {
  return records;
}

export function freeInBlock(): u32 {
  return u32(popcnt(freeSlots));
}

export function bitmapCount(): u32 {
  return bitmaps;
}

export function lastWork(): u32 {
  return work;
}

export function lastHelpersWork(): u32 {
  return helpersWork;
}

export function lastWidth(): f32 {
  return f32(batchedJobs) / f32(max(1, batches));
}

export function lastStalled(): bool {
  return hasStalled;
}

export function cellsOf(node: u32, level: u32, plane: u32): f64 {
  return f64x2.extract_lane(countsOf(node, level, plane), 0);
}

export function chunksOf(node: u32, level: u32): f64 {
  return f64x2.extract_lane(countsOf(node, level, 0), 1);
}

export function readExtent(node: u32, level: u32): void {
  v128.store(BOX, extentOf(node, level));
}

export function overviewRows(node: u32, level: u32, plane: u32): usize {
  return rowsOfBitmap(overviewOf(node, level, plane));
}
