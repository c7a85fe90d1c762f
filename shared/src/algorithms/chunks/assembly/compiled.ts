// The rule's code is compiled at run time by chunk-program.ts, and the host puts it in the function table.
import { Chunk } from './layout';

const FIRST_STEP_SLOT: u32 = 1;
const INHERIT_SLOT: u32 = 3;

/**
 * Computes the listed chunks as if all were whole: the planes of their states, and their entries in `changes`.
 * `from` and `to` are the copies to read and to write.
 */
// @inline
export function computeWhole(phase: u32, list: usize, count: u32, from: u32, to: u32, changes: usize): void {
  call_indirect<void>(FIRST_STEP_SLOT + phase, list, list + count * 4, from * 128, to * 128, changes);
}

/**
 * What `inherit` works on:
 *
 *   byte   0  in: the address of the colour's present plane in each neighbour, and then in the chunk
 *         36  in: that of its plane two generations ago
 *         48  out: where it differs from that, as in `CHANGES`
 *         96  out: the OR of the new plane's vectors, and that of the rest's
 *        128  out: the rest, which is the cells of `lives` that did not get the colour
 */
export const SOURCES: usize = memory.data(256, 64);
export const BEFORE: usize = SOURCES + 36;
export const COLOUR_CHANGES: usize = SOURCES + 48;
export const ANY_COLOURED: usize = SOURCES + 96;
export const ANY_REST: usize = SOURCES + 112;
export const REST: usize = SOURCES + 128;

/** Writes one colour's next plane to `target`. `lives` is the cells that live next and may have it. */
// @inline
export function inherit(chunk: Chunk, from: u32, lives: usize, target: usize): void {
  call_indirect<void>(INHERIT_SLOT, changetype<usize>(chunk), from * 128, SOURCES, lives, target);
}
