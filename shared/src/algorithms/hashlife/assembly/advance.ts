// A node's result is its middle, 2^exponent generations later; or at full speed, a quarter of its width later.
//
// With each result goes the box of what lived on the way, as its distances from the node's four far edges:
// right + 1, bottom + 1, side - left, side - top. So a union is a maximum, and no box is all zeros.
//
// A job is the record that gets a result: the node itself up to `ownLevel`, and above that a memo of it.
// Most of the time goes into waiting for memory. So the jobs of one level are done in batches, stage by stage,
// and the processor waits for many reads at once. A batch of n keeps these on the stack:
//
//   n jobs | 9n jobs for the squares in them | 4n jobs for the squares of those results | the next batch down

import { boxOfMiddle, computeMiddle, passes } from './base-case';
import {
  BITMAP_BYTES,
  LEAF_BATCH,
  LEAF_LEVEL,
  MOST_PLANES,
  PATCH_LEVEL,
  PLACE_AT,
  SMALL_BOX_AT,
  STEP_TAGS,
} from './layout';
import { hasPatches, leafOfRows, middleOfLeaves, planes } from './leaves';
import {
  ask,
  askForNode,
  findAskedMemos,
  findAskedNodes,
  MOST_BATCH,
  QUESTIONS,
  touchBitmapsOf,
  touchChildRows,
  touchChildren,
  touchRecords,
} from './lookups';
import { boxOfPatch, computePatch } from './patch-base-case';
import { middleOfPatches, patchOf } from './patches';
import { childOf, fillMemo, hasResult, memoKey, payloadOf, resultOf, setResult } from './records';
import { own } from './scratch';
import { bitmaps, isShared, records, slotOf, tableBytes } from './table';

export const INTERRUPTED: u32 = 8;

/** Smaller batches leave more jobs to other threads. */
const SHARED_BATCH: u32 = 24;
const LEVELS: u32 = 34;
/** Above this a box needs more than 16 bits a side. */
const MOST_SMALL_LEVEL: u32 = 16;

/** The jobs under way. The host keeps them and their results from the collector. */
export const STACK: usize = own(memory.data(14 * 4 * LEVELS * MOST_BATCH, 64));
export let stackTop: usize = STACK;
/** The boxes so far of the batches under way. */
const BOXES: usize = own(memory.data(LEVELS * MOST_BATCH * 16, 16));
let boxesTop: usize = BOXES;
/** For what a stage needs only while it runs. */
const NODES: usize = own(memory.data(4 * MOST_BATCH, 16));
const RESULTS: usize = own(memory.data(4 * 9 * MOST_BATCH, 16));
const QUARTERS: usize = own(memory.data(4 * 4 * MOST_BATCH, 16));
const MIDDLES: usize = own(memory.data(LEAF_BATCH * MOST_PLANES * BITMAP_BYTES, 16));
const MIDDLE_BOXES: usize = own(memory.data(LEAF_BATCH * 16, 16));

/** For each level: the jobs that remain to be looked at, where its batch lies, and what that waits for. */
const FRAMES: usize = own(memory.data(LEVELS * 32, 16));
const NEXT_AT: usize = 0;
const END_AT: usize = 4;
const BATCH_AT: usize = 8;
const COUNT_AT: usize = 12;
const AWAITED_AT: usize = 16;
/** Its first job, while those that other threads have begun are passed over; and whether any was. */
const FIRST_AT: usize = 20;
const HAS_PASSED_AT: usize = 24;

/** The box of the latest result. */
export const BOX: usize = own(memory.data(16, 16));

/** How far the edges of each of the 13 lie from the far edges of their parent, in eighths of its side. */
const OFFSETS: usize = memory.data(13 * 16, 16);
for (let part: u32 = 0; part < 13; part++) {
  const x = part < 9 ? 2 * (part % 3) : 1 + 2 * ((part - 9) & 1);
  const y = part < 9 ? 2 * (part / 3) : 1 + 2 * ((part - 9) >> 1);
  v128.store(OFFSETS + 16 * part, i32x4(x, y, 4 - x, 4 - y));
}

// What a node costs, and what its leaves do for each generation, counted in generations of one chunk.
const NODE_WORK: u32 = 10;
const GENERATION_WORK: u32 = 2;
/** A batch waits for memory a few times, however small it is. */
const BATCH_WORK: u32 = 24;

export let exponent: u32 = 0;
export let phase: u32 = 0;
/** The level whose nodes are computed from their cells. */
let baseLevel: u32 = 0;
let ownLevel: u32 = 0;
export let topNode: u32 = 0;
export let topLevel: u32 = 0;
/** The level whose turn it is. */
let level: u32 = 0;
export let work: u32 = 0;
/** The batches above the base case in the last call, and their jobs. */
export let batches: u32 = 0;
export let batchedJobs: u32 = 0;

export function begin(node: u32, nodeLevel: u32, stepExponent: u32, stepPhase: u32): void {
  exponent = stepExponent;
  phase = stepPhase;
  baseLevel = 1 + (hasPatches ? PATCH_LEVEL : LEAF_LEVEL);
  ownLevel = min(MOST_SMALL_LEVEL, exponent + 2);
  topNode = node;
  topLevel = nodeLevel;
  level = nodeLevel + 1;
  boxesTop = BOXES;
  store<u32>(STACK, node);
  descend(STACK, 1);
}

/** Goes on with what was begun, until it has a result or has reached one of the limits. */
export function resume(mostWork: u32, mostRecords: u32, mostBitmaps: u32): u32 {
  batches = 0;
  batchedJobs = 0;
  for (work = 0; level <= topLevel; ) {
    if (work > mostWork || records > mostRecords || bitmaps > mostBitmaps) return INTERRUPTED;
    const frame = FRAMES + 32 * level;
    const awaited = load<u32>(frame, AWAITED_AT);
    store<u32>(frame, 0, AWAITED_AT);
    if (awaited === 0) startBatch(frame);
    else if (awaited === 9) useNine(frame, load<u32>(frame, BATCH_AT), load<u32>(frame, COUNT_AT));
    else useFour(load<u32>(frame, BATCH_AT), load<u32>(frame, COUNT_AT));
  }
  v128.store(BOX, boxOf(load<u32>(STACK), topLevel <= ownLevel));
  return resultOf(load<u32>(STACK));
}

// @inline
function boxOf(job: u32, isOwn: bool): v128 {
  return isOwn ? v128.load16x4_u(slotOf(job), SMALL_BOX_AT) : payloadOf(job);
}

// @inline
function keepResult(job: u32, result: u32, box: v128): void {
  if (level > ownLevel) fillMemo(job, result, box);
  else {
    v128.store64_lane(slotOf(job), i16x8.narrow_i32x4_u(box, box), 0, SMALL_BOX_AT);
    setResult(job, result);
  }
}

/** Turns these nodes, which are the last on the stack, into the jobs of the next level down. */
function descend(nodes: usize, count: u32): void {
  const frame = FRAMES + 32 * --level;
  stackTop = nodes + 4 * count;
  store<u32>(frame, nodes, NEXT_AT);
  store<u32>(frame, stackTop, END_AT);
  store<u32>(frame, 0, AWAITED_AT);
  store<u32>(frame, nodes, FIRST_AT);
  store<u32>(frame, 0, HAS_PASSED_AT);
  if (level <= ownLevel) return;
  const tag = STEP_TAGS + min(exponent, level - 2) + 32 * phase;
  let end = QUESTIONS;
  for (let at = nodes; at < stackTop; at += 4) {
    const node = load<u32>(at);
    end = ask(end, memoKey(node, tag), node !== 0, at);
  }
  findAskedMemos(end);
}

/** A small table could not hold a large batch. */
// @inline
function mostBatch(): u32 {
  return max<u32>(8, min(isShared ? SHARED_BATCH : MOST_BATCH, tableBytes >> 13));
}

/** The most that one stage adds. */
export function mostNewBitmaps(): u32 {
  return hasPatches ? 0 : planes * (exponent < LEAF_LEVEL ? 4 * mostBatch() : LEAF_BATCH);
}

export function mostNewRecords(): u32 {
  return 2 * mostNewBitmaps() + 16 * mostBatch();
}

/** Takes different jobs that lack a result, and returns how many. */
// @inline
function gather(frame: usize, batch: usize): u32 {
  const most = level === baseLevel ? LEAF_BATCH >> u32(isShared) : mostBatch();
  const passesOver = isShared && load<u32>(frame, FIRST_AT) !== 0;
  let at = load<u32>(frame, NEXT_AT);
  let count: u32 = 0;
  for (; at < batch && count < most; at += 4) {
    const job = load<u32>(at);
    if ((u32(hasResult(job)) | u32(job === 0)) !== 0) continue;
    const place = u32(load<u8>(slotOf(job), PLACE_AT));
    if (place - 1 < count && load<u32>(batch + 4 * (place - 1)) === job) continue;
    if (passesOver && place > 0) {
      store<u32>(frame, 1, HAS_PASSED_AT);
      continue;
    }
    store<u32>(NODES + 4 * count, level > ownLevel ? childOf(job, 0) : job);
    store<u32>(batch + 4 * count++, job);
    store<u8>(slotOf(job), count, PLACE_AT);
  }
  store<u32>(frame, at, NEXT_AT);
  return count;
}

/** The jobs that were passed over are done like any other, if they still lack a result. */
// @inline
function endJobs(frame: usize): void {
  if (load<u32>(frame, HAS_PASSED_AT) === 0) level++;
  store<u32>(frame, load<u32>(frame, FIRST_AT), NEXT_AT);
  store<u32>(frame, 0, FIRST_AT);
  store<u32>(frame, 0, HAS_PASSED_AT);
}

function startBatch(frame: usize): void {
  const batch = load<u32>(frame, END_AT);
  const count = gather(frame, batch);
  stackTop = batch;
  if (count === 0) {
    endJobs(frame);
    return;
  }
  work += BATCH_WORK + NODE_WORK * count;
  touchChildren(NODES, NODES + 4 * count);
  if (level === baseLevel) {
    if (hasPatches) computePatches(batch, count);
    else computeLeaves(batch, count);
    return;
  }
  batches++;
  batchedJobs += count;
  const nines = batch + 4 * count;
  let end = QUESTIONS;
  for (let at: u32 = 0; at < count; at++) end = askForNine(end, load<u32>(NODES + 4 * at), nines + 36 * at);
  findAskedNodes(end);
  store<u32>(frame, batch, BATCH_AT);
  store<u32>(frame, count, COUNT_AT);
  store<u32>(frame, 9, AWAITED_AT);
  descend(nines, 9 * count);
}

function computeLeaves(batch: usize, count: u32): void {
  const generations: u32 = 1 << min<u32>(exponent, 4);
  const leafBytes = planes * BITMAP_BYTES;
  if (planes === 1) touchChildRows(NODES, NODES + 4 * count);
  for (let at: u32 = 0; at < count; at++) {
    computeMiddle(load<u32>(NODES + 4 * at), generations, phase, MIDDLES + at * leafBytes);
    v128.store(MIDDLE_BOXES + 16 * at, boxOfMiddle(generations));
    work += GENERATION_WORK * generations * passes;
  }
  touchBitmapsOf(MIDDLES, count * planes);
  for (let at: u32 = 0; at < count; at++) {
    const result = leafOfRows(MIDDLES + at * leafBytes);
    keepResult(load<u32>(batch + 4 * at), result, v128.load(MIDDLE_BOXES + 16 * at));
  }
}

function computePatches(batch: usize, count: u32): void {
  const generations: u32 = exponent === 0 ? 1 : 2;
  for (let at: u32 = 0; at < count; at++) {
    const result = patchOf(computePatch(load<u32>(NODES + 4 * at), generations));
    keepResult(load<u32>(batch + 4 * at), result, boxOfPatch(generations));
  }
}

/** The four children, and the five squares that overlap them, row by row. */
// @inline
function askForNine(end: usize, node: u32, target: usize): usize {
  const slot = slotOf(node);
  const nw = v128.load(slotOf(load<u32>(slot)));
  const ne = v128.load(slotOf(load<u32>(slot, 4)));
  const sw = v128.load(slotOf(load<u32>(slot, 8)));
  const se = v128.load(slotOf(load<u32>(slot, 12)));
  const north = v128.shuffle<u32>(nw, ne, 1, 4, 3, 6);
  const south = v128.shuffle<u32>(sw, se, 1, 4, 3, 6);
  store<u32>(target, load<u32>(slot));
  end = askForNode(end, north, target + 4);
  store<u32>(target, load<u32>(slot, 4), 8);
  end = askForNode(end, v128.shuffle<u64>(nw, sw, 1, 2), target + 12);
  end = askForNode(end, v128.shuffle<u64>(north, south, 1, 2), target + 16);
  end = askForNode(end, v128.shuffle<u64>(ne, se, 1, 2), target + 20);
  store<u32>(target, load<u32>(slot, 8), 24);
  end = askForNode(end, south, target + 28);
  store<u32>(target, load<u32>(slot, 12), 32);
  return end;
}

/** Copies out the results of `count` runs of `parts` jobs, and adds to each run's box. */
// @inline
function readResults(jobs: usize, count: u32, parts: u32, offsets: usize, target: usize): void {
  const none = i32x4.splat(0);
  const isOwn = level - 1 <= ownLevel;
  const shift = level - 3;
  for (let boxAt = boxesTop - 16 * count; boxAt < boxesTop; boxAt += 16) {
    let box = parts === 9 ? none : v128.load(boxAt);
    for (let offset = offsets; offset < offsets + 16 * parts; offset += 16, jobs += 4, target += 4) {
      const job = load<u32>(jobs);
      const inner = boxOf(job, isOwn);
      const outer = i32x4.add(inner, i32x4.shl(v128.load(offset), shift));
      store<u32>(target, resultOf(job));
      box = i32x4.max_u(box, v128.andnot(outer, i32x4.eq(inner, none)));
    }
    v128.store(boxAt, box);
  }
}

/** The first of the four results, out of nine, that lie around a quarter's middle. */
// @inline
function cornerOf(quarter: u32): usize {
  return RESULTS + 36 * (quarter >> 2) + 4 * ((quarter & 3) + ((quarter & 3) >> 1));
}

function useNine(frame: usize, batch: usize, count: u32): void {
  const fours = batch + 40 * count;
  boxesTop += 16 * count;
  readResults(batch + 4 * count, count, 9, OFFSETS, RESULTS);
  if (level > exponent + 2) {
    findMiddles(count);
    finish(batch, count);
    return;
  }
  let end = QUESTIONS;
  for (let at: u32 = 0; at < 4 * count; at++) {
    const corner = cornerOf(at);
    const four = v128.load64_lane(corner, v128.load64_zero(corner), 1, 12);
    end = askForNode(end, four, fours + 4 * at);
  }
  findAskedNodes(end);
  store<u32>(frame, 4, AWAITED_AT);
  descend(fours, 4 * count);
}

/** Below full speed the nine results are late enough, and each quarter is cut out of four of them. */
function findMiddles(count: u32): void {
  work += NODE_WORK * count;
  touchRecords(RESULTS, RESULTS + 36 * count);
  let end = QUESTIONS;
  for (let at: u32 = 0; at < 4 * count; at++) {
    const corner = cornerOf(at);
    const nw = load<u32>(corner);
    const ne = load<u32>(corner, 4);
    const sw = load<u32>(corner, 12);
    const se = load<u32>(corner, 16);
    if (level - 1 === baseLevel)
      store<u32>(
        QUARTERS + 4 * at,
        hasPatches ? middleOfPatches(nw, ne, sw, se) : middleOfLeaves(nw, ne, sw, se),
      );
    else {
      const middle = i32x4(childOf(nw, 3), childOf(ne, 2), childOf(sw, 1), childOf(se, 0));
      end = askForNode(end, middle, QUARTERS + 4 * at);
    }
  }
  findAskedNodes(end);
}

function useFour(batch: usize, count: u32): void {
  readResults(batch + 40 * count, count, 4, OFFSETS + 9 * 16, QUARTERS);
  finish(batch, count);
}

function finish(batch: usize, count: u32): void {
  let end = QUESTIONS;
  for (let at: u32 = 0; at < count; at++)
    end = askForNode(end, v128.load(QUARTERS + 16 * at), RESULTS + 4 * at);
  findAskedNodes(end);
  boxesTop -= 16 * count;
  for (let at: u32 = 0; at < count; at++)
    keepResult(load<u32>(batch + 4 * at), load<u32>(RESULTS + 4 * at), v128.load(boxesTop + 16 * at));
  stackTop = batch;
}
