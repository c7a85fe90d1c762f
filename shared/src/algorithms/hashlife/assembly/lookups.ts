// Finds many nodes at once. WebAssembly cannot prefetch, so short loops read ahead what the searches will need:
// the processor runs through those without waiting for one read after the other.
import { addressOf, childOf } from './layout';
import { findNode, hashOf, homeOf } from './records';

export const MOST_BATCH: u32 = 32;

/** A question is four children, their hash, and where the answer goes. */
const QUESTION_BYTES: u32 = 32;
const QUESTIONS: usize = memory.data(5 * MOST_BATCH * QUESTION_BYTES, 64);
let end: usize = QUESTIONS;

/** A read that is stored nowhere would be optimised away. */
const TOUCHED: usize = memory.data(4, 4);

export function touchChildren(first: usize, last: usize): void {
  let sum: u32 = 0;
  for (let at = first; at < last; at += 4) {
    const node = load<u32>(at);
    sum += load<u32>(childOf(node, 0)) + load<u32>(childOf(node, 1));
    sum += load<u32>(childOf(node, 2)) + load<u32>(childOf(node, 3));
  }
  store<u32>(TOUCHED, sum);
}

/** `findAsked` stores the node of these children at `target`. */
// @inline
export function ask(children: v128, target: usize): void {
  store<u32>(target, 0);
  v128.store(end, children);
  store<u32>(end, hashOf(children), 16);
  store<u32>(end, u32(target), 20);
  end += QUESTION_BYTES * u32(v128.any_true(children));
}

export function findAsked(): void {
  const last = end;
  let sum: u32 = 0;
  end = QUESTIONS;
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) sum += load<u32>(homeOf(load<u32>(at, 16)));
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES) {
    const hash = load<u32>(at, 16);
    const entry = homeOf(hash);
    const first = load<u32>(entry) & -u32(load<u32>(entry, 4) === hash);
    const second = load<u32>(entry, 8) & -u32(load<u32>(entry, 12) === hash);
    sum += load<u32>(addressOf(max(first, second)));
  }
  store<u32>(TOUCHED, sum);
  for (let at = QUESTIONS; at < last; at += QUESTION_BYTES)
    store<u32>(load<u32>(at, 20), findNode(v128.load(at), load<u32>(at, 16)));
}
