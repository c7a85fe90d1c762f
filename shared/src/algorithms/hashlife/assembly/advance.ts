// A node's result is its middle, 2^exponent generations later; or at full speed, a quarter of its width later.
//
// With each result goes the box of what lived on the way, as its distances from the node's four far edges:
// right + 1, bottom + 1, side - left, side - top. So a union is a maximum, and no box is all zeros.
//
// There is no stack to resume. An interrupted call starts again at the top, and finds its way by the results.
import { advanceLeaves, boxOfMiddle, passes } from './base-case';
import { childOf, MEMO_RESULT_AT, PAYLOAD_AT, RESULT_AT, SMALL_BOX_AT, STEP_TAGS } from './layout';
import { addMemo, findMemo, findNode, firstRecord, hashOf, join, nodeOf, top, touch } from './records';

export const INTERRUPTED: u32 = 8;

const BASE_LEVEL: u32 = 6;
/** Above this a box needs more than 16 bits a side. */
const MOST_SMALL_LEVEL: u32 = 16;

/** For each level, the nodes under way and their results: 13 of each. The host keeps them from the collector. */
const FRAME_BYTES: u32 = 128;
export const FRAMES: usize = memory.data(36 * FRAME_BYTES, 64);
const RESULTS: usize = 64;

/** The box of the latest result. */
export const BOX: usize = memory.data(16, 16);
const TOUCHED: usize = memory.data(4, 4);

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
  memory.fill(FRAMES, 0, (level + 1) * FRAME_BYTES);
  return holdsResult(node, level) ? ownResult(node) : lookUpOrCompute(node, level);
}

// @inline
function holdsResult(node: u32, level: u32): bool {
  return node === 0 || (load<u32>(node, RESULT_AT) !== 0 && level <= ownLevel);
}

// @inline
function ownResult(node: u32): u32 {
  v128.store(BOX, v128.load16x4_u(node, SMALL_BOX_AT));
  return load<u32>(node, RESULT_AT) & ~1;
}

function lookUpOrCompute(node: u32, level: u32): u32 {
  const tag = STEP_TAGS + min(exponent, level - 2) + 32 * phase;
  const memo = level > ownLevel ? findMemo(node, tag) : 0;
  if (memo !== 0) {
    v128.store(BOX, v128.load(memo, PAYLOAD_AT));
    return load<u32>(memo, MEMO_RESULT_AT);
  }
  if (work > mostWork || top > mostTop) return INTERRUPTED;
  work += NODE_WORK;
  const result = level === BASE_LEVEL ? computeLeaves(node) : computeBranch(node, level);
  if (result === INTERRUPTED) return result;
  const box = v128.load(BOX);
  if (level > ownLevel) addMemo(node, tag, result, box);
  else {
    store<u32>(node, result + 1, RESULT_AT);
    v128.store64_lane(node, i16x8.narrow_i32x4_u(box, box), 0, SMALL_BOX_AT);
  }
  return result;
}

function computeLeaves(node: u32): u32 {
  const generations: u32 = 1 << min<u32>(exponent, 4);
  const result = advanceLeaves(node, generations, phase);
  v128.store(BOX, boxOfMiddle(generations));
  work += GENERATION_WORK * generations * passes;
  return result;
}

/** Four of the nine results, of which `first` is the north-western one. */
// @inline
function squareAt(first: usize): v128 {
  return v128.load64_lane(first, v128.load64_zero(first), 1, 12);
}

function middleOf(four: v128, level: u32): u32 {
  if (level === BASE_LEVEL) return advanceLeaves(nodeOf(four), 0, 0);
  return join(
    childOf(i32x4.extract_lane(four, 0), 3),
    childOf(i32x4.extract_lane(four, 1), 2),
    childOf(i32x4.extract_lane(four, 2), 1),
    childOf(i32x4.extract_lane(four, 3), 0),
  );
}

/** The four children, and the five squares that overlap them, row by row. */
// @inline
function findNine(node: u32, frame: usize): void {
  const nw = v128.load(childOf(node, 0));
  const ne = v128.load(childOf(node, 1));
  const sw = v128.load(childOf(node, 2));
  const se = v128.load(childOf(node, 3));
  const north = v128.shuffle<u32>(nw, ne, 1, 4, 3, 6);
  const south = v128.shuffle<u32>(sw, se, 1, 4, 3, 6);
  const west = v128.shuffle<u64>(nw, sw, 1, 2);
  const east = v128.shuffle<u64>(ne, se, 1, 2);
  const middle = v128.shuffle<u64>(north, south, 1, 2);
  const a = hashOf(north);
  const b = hashOf(west);
  const c = hashOf(middle);
  const d = hashOf(east);
  const e = hashOf(south);
  store<u32>(TOUCHED, touch(a) + touch(b) + touch(c) + touch(d) + touch(e));
  store<u32>(frame, childOf(node, 0));
  store<u32>(frame, findNode(north, a), 4);
  store<u32>(frame, childOf(node, 1), 8);
  store<u32>(frame, findNode(west, b), 12);
  store<u32>(frame, findNode(middle, c), 16);
  store<u32>(frame, findNode(east, d), 20);
  store<u32>(frame, childOf(node, 2), 24);
  store<u32>(frame, findNode(south, e), 28);
  store<u32>(frame, childOf(node, 3), 32);
}

// @inline
function findFour(frame: usize): void {
  const nw = squareAt(frame + RESULTS);
  const ne = squareAt(frame + RESULTS + 4);
  const sw = squareAt(frame + RESULTS + 12);
  const se = squareAt(frame + RESULTS + 16);
  const a = hashOf(nw);
  const b = hashOf(ne);
  const c = hashOf(sw);
  const d = hashOf(se);
  store<u32>(TOUCHED, touch(a) + touch(b) + touch(c) + touch(d));
  store<u32>(frame, findNode(nw, a), 36);
  store<u32>(frame, findNode(ne, b), 40);
  store<u32>(frame, findNode(sw, c), 44);
  store<u32>(frame, findNode(se, d), 48);
}

function computeBranch(node: u32, level: u32): u32 {
  const frame = FRAMES + level * FRAME_BYTES;
  const results = frame + RESULTS;
  const isFullSpeed = level <= exponent + 2;
  const none = i32x4.splat(0);
  let box = none;
  findNine(node, frame);
  for (let part: u32 = 0, parts: u32 = isFullSpeed ? 13 : 9; part < parts; part++) {
    if (part === 9) findFour(frame);
    const square = load<u32>(frame + 4 * part);
    const result = holdsResult(square, level - 1) ? ownResult(square) : lookUpOrCompute(square, level - 1);
    if (result === INTERRUPTED) return result;
    store<u32>(results + 4 * part, result);
    const inner = v128.load(BOX);
    const outer = i32x4.add(inner, i32x4.shl(v128.load(OFFSETS + 16 * part), level - 3));
    box = i32x4.max_u(box, v128.andnot(outer, i32x4.eq(inner, none)));
  }
  v128.store(BOX, box);
  if (isFullSpeed) return nodeOf(v128.load(results, 36));
  work += NODE_WORK;
  return join(
    middleOf(squareAt(results), level - 1),
    middleOf(squareAt(results + 4), level - 1),
    middleOf(squareAt(results + 12), level - 1),
    middleOf(squareAt(results + 16), level - 1),
  );
}
