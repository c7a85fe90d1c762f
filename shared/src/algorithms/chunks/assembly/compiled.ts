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
 * Writes one colour's next plane to `target`. `sources` has that colour's present plane in each neighbour and
 * then in the chunk, and `lives` is the cells that live next and may have it.
 */
// @inline
export function inherit(chunk: Chunk, from: u32, sources: usize, lives: usize, target: usize): void {
  call_indirect<void>(INHERIT_SLOT, changetype<usize>(chunk), from * 128, sources, lives, target);
}
