// What the host may call. kernel.ts declares the same functions in TypeScript.
import { BOX, STACK, stackTop, work } from './advance';
import { countsOf, extentOf, overviewOf } from './census';
import { addressOf } from './layout';
import { ROWS } from './leaves';
import { firstRecord, KEYS, top } from './records';

export { advance } from './advance';
export { advanceLeaves, setRule } from './base-case';
export { compact, finishMarking, forwarded, mark, startMarking } from './collector';
export { leafOfRows, rowsOf, setPlanes } from './leaves';
export { join, resize } from './records';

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

export function usedBytes(): u32 {
  return top - firstRecord;
}

export function lastWork(): u32 {
  return work;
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
  return addressOf(overviewOf(node, level, plane));
}
