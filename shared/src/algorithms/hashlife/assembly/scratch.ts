import { SCRATCH_BYTES } from './layout';

/** 0 for the thread that owns the memory, and from 1 for its helpers. */
export declare const seat: u32;

/** This thread's own copy of some static data. */
// @inline
export function own(address: usize): usize {
  return address + seat * SCRATCH_BYTES;
}
