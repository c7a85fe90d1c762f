// A node's result is its middle, 2^exponent generations later; or at full speed, a quarter of its width later.
//
// With each result goes the box of what lived on the way, as its distances from the node's four far edges:
// right + 1, bottom + 1, side - left, side - top. So a union is a maximum, and no box is all zeros.
//
// Most of the time goes into waiting for memory. So nodes of one level are computed in batches, stage by stage,
// and the processor waits for many reads at once. A batch of n keeps these on the stack:
//
//   9n squares | their 9n results | 4n squares of those | their 4n results | the next batch down
//
// Nothing is resumed. An interrupted call starts again at the top, and finds its way by the results.
import { advanceLeaves, boxOfMiddle, passes } from './base-case';
import { childOf, HINT_AT, MEMO_RESULT_AT, PAYLOAD_AT, RESULT_AT, SMALL_BOX_AT, STEP_TAGS } from './layout';
import { ask, findAsked, MOST_BATCH, touchChildren } from './lookups';
import { addMemo, findMemo, firstRecord, memoKey, nodeOf, top } from './records';

export const INTERRUPTED: u32 = 8;

const BASE_LEVEL: u32 = 6;
const LEVELS: u32 = 34;
/** Above this a box needs more than 16 bits a side. */
const MOST_SMALL_LEVEL: u32 = 16;

/** What is under way. The host keeps it from the collector. */
export const STACK: usize = memory.data(27 * 4 * LEVELS * MOST_BATCH, 64);
export let stackTop: usize = STACK;
/** For each level, the boxes of its batch so far. */
const BOXES: usize = memory.data(LEVELS * MOST_BATCH * 16, 16);

/** The box of the latest result. */
export const BOX: usize = memory.data(16, 16);

/** How far the edges of each of the 13 lie from the far edges of their parent, in eighths of its side. */
const OFFSETS: usize = memory.data(13 * 16, 16);
for (let part: u32 = 0; part < 13; part++) {
  const x = part < 9 ? 2 * (part % 3) : 1 + 2 * ((part - 9) & 1);
  const y = part < 9 ? 2 * (part / 3) : 1 + 2 * ((part - 9) >> 1);
  v128.store(OFFSETS + 16 * part, i32x4(x, y, 4 - x, 4 - y));
}

// What a node costs, and what its leaves do for each generation, counted in generations of one chunk.
const NODE_WORK: u32 = 12;
const GENERATION_WORK: u32 = 3;

let exponent: u32 = 0;
let phase: u32 = 0;
/** Up to this level, the result is the one that lies in the node. */
let ownLevel: u32 = 0;
let mostWork: u32 = 0;
let mostTop: u32 = 0;
export let work: u32 = 0;

export function advance(
  node: u32,
  level: u32,
  stepExponent: u32,
  stepPhase: u32,
  budget: u32,
  bytes: u32,
): u32 {
  exponent = stepExponent;
  phase = stepPhase;
  ownLevel = min(MOST_SMALL_LEVEL, exponent + 2);
  mostWork = budget;
  mostTop = firstRecord + bytes;
  work = 0;
  store<u32>(STACK, node);
  stackTop = STACK + 4;
  return computeLacking(STACK, STACK + 4, level) ? readResult(node, level) : INTERRUPTED;
}

// @inline
function tagOf(level: u32): u32 {
  return STEP_TAGS + min(exponent, level - 2) + 32 * phase;
}

/** The node remembers the memo that was last found for it, which saves most searches. */
// @inline
function memoOf(node: u32, level: u32): usize {
  if (node === 0) return 0;
  const hint = load<u32>(node, HINT_AT);
  if (load<u64>(hint) === memoKey(node, tagOf(level))) return hint;
  const memo = findMemo(node, tagOf(level));
  if (memo !== 0) store<u32>(node, memo, HINT_AT);
  return memo;
}

// @inline
function lacksResult(node: u32, level: u32): bool {
  const known = level <= ownLevel ? load<u32>(node, RESULT_AT) : memoOf(node, level);
  return (u32(known === 0) & u32(node !== 0)) !== 0;
}

/** It leaves the box in BOX. Both are zeros while the node lacks a result. */
// @inline
function readResult(node: u32, level: u32): u32 {
  if (level <= ownLevel) {
    v128.store(BOX, v128.load16x4_u(node, SMALL_BOX_AT));
    return load<u32>(node, RESULT_AT) & ~1;
  }
  const memo = memoOf(node, level);
  v128.store(BOX, v128.load(memo, PAYLOAD_AT));
  return load<u32>(memo, MEMO_RESULT_AT);
}

// @inline
function keepResult(node: u32, level: u32, result: u32, box: v128): void {
  work += NODE_WORK;
  if (level > ownLevel) store<u32>(node, addMemo(node, tagOf(level), result, box), HINT_AT);
  else {
    store<u32>(node, result + 1, RESULT_AT);
    v128.store64_lane(node, i16x8.narrow_i32x4_u(box, box), 0, SMALL_BOX_AT);
  }
}

/** Sees that each of these nodes has a result. False if it was interrupted. */
function computeLacking(first: usize, end: usize, level: u32): bool {
  const batch = stackTop;
  for (let at = first; at < end; ) {
    let count: u32 = 0;
    for (; at < end && count < MOST_BATCH; at += 4) {
      const node = load<u32>(at);
      if (!lacksResult(node, level)) continue;
      const place = load<u32>(node, HINT_AT);
      if (place < count && load<u32>(batch + 4 * place) === node) continue;
      store<u32>(node, count, HINT_AT);
      store<u32>(batch + 4 * count++, node);
    }
    if (count === 0) break;
    if (work > mostWork || top > mostTop) return false;
    stackTop = batch + 4 * count;
    touchChildren(batch, stackTop);
    if (level === BASE_LEVEL) computeLeaves(batch, count);
    else if (!computeBranches(batch, count, level)) return false;
    stackTop = batch;
  }
  return true;
}

function computeLeaves(batch: usize, count: u32): void {
  const generations: u32 = 1 << min<u32>(exponent, 4);
  for (let at = batch; at < batch + 4 * count; at += 4) {
    const result = advanceLeaves(load<u32>(at), generations, phase);
    keepResult(load<u32>(at), BASE_LEVEL, result, boxOfMiddle(generations));
    work += GENERATION_WORK * generations * passes;
  }
}

/** Puts the results of `count` runs of `parts` squares after them, and adds to each run's box. */
// @inline
function advanceSquares(squares: usize, count: u32, parts: u32, offsets: usize, level: u32): bool {
  const bytes = 4 * parts * count;
  const none = i32x4.splat(0);
  stackTop = squares + 2 * bytes;
  const isDone = computeLacking(squares, squares + bytes, level - 1);
  let at = squares;
  for (let boxAt = BOXES + level * MOST_BATCH * 16; at < squares + bytes; boxAt += 16) {
    let box = parts === 9 ? none : v128.load(boxAt);
    for (let offset = offsets; offset < offsets + 16 * parts; offset += 16, at += 4) {
      store<u32>(at + bytes, readResult(load<u32>(at), level - 1));
      const inner = v128.load(BOX);
      const outer = i32x4.add(inner, i32x4.shl(v128.load(offset), level - 3));
      box = i32x4.max_u(box, v128.andnot(outer, i32x4.eq(inner, none)));
    }
    v128.store(boxAt, box);
  }
  return isDone;
}

/** The four children, and the five squares that overlap them, row by row. */
// @inline
function askForNine(node: u32, target: usize): void {
  const nw = v128.load(childOf(node, 0));
  const ne = v128.load(childOf(node, 1));
  const sw = v128.load(childOf(node, 2));
  const se = v128.load(childOf(node, 3));
  const north = v128.shuffle<u32>(nw, ne, 1, 4, 3, 6);
  const south = v128.shuffle<u32>(sw, se, 1, 4, 3, 6);
  store<u32>(target, childOf(node, 0));
  ask(north, target + 4);
  store<u32>(target, childOf(node, 1), 8);
  ask(v128.shuffle<u64>(nw, sw, 1, 2), target + 12);
  ask(v128.shuffle<u64>(north, south, 1, 2), target + 16);
  ask(v128.shuffle<u64>(ne, se, 1, 2), target + 20);
  store<u32>(target, childOf(node, 2), 24);
  ask(south, target + 28);
  store<u32>(target, childOf(node, 3), 32);
}

/** The four of the nine results that lie around a quarter's middle. */
// @inline
function squareOf(results: usize, quarter: u32): v128 {
  const first = results + 4 * (quarter + (quarter >> 1));
  return v128.load64_lane(first, v128.load64_zero(first), 1, 12);
}

function askForMiddle(four: v128, level: u32, target: usize): void {
  work += NODE_WORK / 4;
  if (level === BASE_LEVEL) {
    store<u32>(target, advanceLeaves(nodeOf(four), 0, 0));
    return;
  }
  const nw = childOf(i32x4.extract_lane(four, 0), 3);
  const ne = childOf(i32x4.extract_lane(four, 1), 2);
  const sw = childOf(i32x4.extract_lane(four, 2), 1);
  ask(i32x4(nw, ne, sw, childOf(i32x4.extract_lane(four, 3), 0)), target);
}

function computeBranches(batch: usize, count: u32, level: u32): bool {
  const nines = stackTop;
  const nineResults = nines + 36 * count;
  const fours = nineResults + 36 * count;
  const fourResults = fours + 16 * count;
  const isFullSpeed = level <= exponent + 2;
  for (let at: u32 = 0; at < count; at++) askForNine(load<u32>(batch + 4 * at), nines + 36 * at);
  findAsked();
  if (!advanceSquares(nines, count, 9, OFFSETS, level)) return false;
  for (let at: u32 = 0; at < 4 * count; at++) {
    const four = squareOf(nineResults + 36 * (at >> 2), at & 3);
    if (isFullSpeed) ask(four, fours + 4 * at);
    else askForMiddle(four, level - 1, fourResults + 4 * at);
  }
  findAsked();
  if (isFullSpeed && !advanceSquares(fours, count, 4, OFFSETS + 9 * 16, level)) return false;
  for (let at: u32 = 0; at < count; at++) ask(v128.load(fourResults + 16 * at), nines + 4 * at);
  findAsked();
  for (let at: u32 = 0; at < count; at++) {
    const box = v128.load(BOXES + (level * MOST_BATCH + at) * 16);
    keepResult(load<u32>(batch + 4 * at), level, load<u32>(nines + 4 * at), box);
  }
  return true;
}
