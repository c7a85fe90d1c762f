// Advancing the listed chunks by one generation, in blocks. Computing writes each chunk's next cells, its hash and
// its changes, and nothing else, so any thread can do it. Finishing does the colours and the bookkeeping.
import {
  BLOCK,
  CHANGE_BYTES,
  CHANGES,
  hashBlock,
  hashSum,
  resetSums,
  stateHashSum,
  wakeBlock,
} from './block';
import { colourBlock } from './colours';
import { computeWhole } from './compiled';
import {
  addHelpers,
  awaitBatch,
  BATCH,
  Crew,
  claim,
  collect,
  isReady,
  MOST_SHARED,
  offer,
  report,
} from './crew';
import { AT_SEAM, Chunk, Universe } from './layout';
import { prefetch, prefetchColours, prefetchHeaders } from './prefetch';
import { computeCut } from './seam';

const WHOLE: usize = memory.data(BLOCK * 4, 4);
const CUT: usize = memory.data(BLOCK * 4, 4);

/** About as many chunks as a second-level cache holds. */
const CACHED_CHUNKS: u32 = 1280;

let colourWork: u32 = 0;

// @inline
function compute(universe: Universe, list: usize, count: u32, changes: usize): void {
  const parity = universe.parity;
  computeWhole(universe.phase ^ universe.alternates, list, count, parity ^ 1, parity, changes);
  hashBlock(universe, list, count);
}

// @inline
function finish(universe: Universe, list: usize, count: u32, changes: usize): void {
  if (universe.isColoured) colourWork += colourBlock(universe, list, count, changes);
  wakeBlock(universe, list, count, changes);
}

function advanceWhole(universe: Universe, list: usize, count: u32): void {
  compute(universe, list, count, CHANGES);
  finish(universe, list, count, CHANGES);
}

/** Advances those of a block that lie at a seam, lists the others in `rest`, and returns how many those are. */
function advanceCut(universe: Universe, list: usize, count: u32, rest: usize): u32 {
  let whole: u32 = 0;
  let cut: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<usize>(list + index * 4);
    if (changetype<Chunk>(chunk).flags & AT_SEAM) store<usize>(CUT + 4 * cut++, chunk);
    else store<usize>(rest + 4 * whole++, chunk);
  }
  if (cut === 0) return whole;
  computeCut(universe, universe.phase ^ universe.alternates, CUT, cut);
  hashBlock(universe, CUT, cut);
  finish(universe, CUT, cut, CHANGES);
  return whole;
}

// @inline
function hasSeam(universe: Universe): bool {
  return (universe.lastX & universe.lastY & 31) !== 31;
}

/** Advances a part of the running list, which has `count` chunks in all. */
function advanceAlone(universe: Universe, start: u32, end: u32, count: u32): void {
  const isMixed = universe.colourPlaneCount > 0;
  const cached = CACHED_CHUNKS >> u32(isMixed || universe.planes > 1);
  for (let first = start; first < end; first += BLOCK) {
    // Making a chunk may move the list.
    let block = universe.running + first * 4;
    let length = min(BLOCK, end - first);
    if (count > cached) prefetch(universe, block, length);
    if (count > cached && isMixed) prefetchColours(block, length);
    if (hasSeam(universe)) {
      length = advanceCut(universe, block, length, WHOLE);
      block = WHOLE;
    }
    if (length > 0) advanceWhole(universe, block, length);
  }
}

function computeBatch(crew: Crew, batch: u32): void {
  const universe = crew.universe;
  const end = min(crew.count, (batch + 1) * BATCH);
  for (let first = batch * BATCH; first < end; first += BLOCK) {
    const length = min(BLOCK, end - first);
    prefetch(universe, crew.list + first * 4, length);
    compute(universe, crew.list + first * 4, length, crew.changes + first * CHANGE_BYTES);
  }
  report(crew, batch);
}

function finishBatch(crew: Crew, batch: u32): void {
  const universe = crew.universe;
  const end = min(crew.count, (batch + 1) * BATCH);
  collect(crew, batch);
  prefetchHeaders(crew.list + batch * BATCH * 4, end - batch * BATCH);
  for (let first = batch * BATCH; first < end; first += BLOCK) {
    const block = crew.list + first * 4;
    const length = min(BLOCK, end - first);
    if (universe.colourPlaneCount > 0) {
      prefetch(universe, block, length);
      prefetchColours(block, length);
    }
    finish(universe, block, length, crew.changes + first * CHANGE_BYTES);
  }
}

function advanceShared(universe: Universe, crew: Crew, start: u32, end: u32): void {
  // Finishing is about a quarter of the work, so with more helpers than one the owner has time for little else.
  const ownEnd = start + (crew.helpers === 1 ? (end - start) / 4 : 0);
  let count: u32 = 0;
  for (let first = ownEnd; first < end; first += BLOCK) {
    const block = universe.running + first * 4;
    const length = min(BLOCK, end - first);
    const rest = crew.list + count * 4;
    if (!hasSeam(universe)) memory.copy(rest, block, length * 4);
    count += hasSeam(universe) ? advanceCut(universe, block, length, rest) : length;
  }
  const batches = offer(crew, universe, count);
  advanceAlone(universe, start, ownEnd, end - start);
  crew.helped += batches;
  for (let batch: u32 = 0; batch < batches; batch++) {
    while (!isReady(crew, batch)) {
      const own = claim(crew);
      if (own < 0) break;
      computeBatch(crew, own);
      crew.helped--;
    }
    finishBatch(crew, batch);
  }
}

/** Advances the first `count` chunks of the running list. Returns what their colours cost, in chunks computed. */
export function advanceAll(universe: Universe, count: u32): u32 {
  const crew = changetype<Crew>(universe.crew);
  colourWork = 0;
  if (universe.crew === 0 || count * universe.chunkWork < crew.leastChunks || crew.helpers === 0)
    advanceAlone(universe, 0, count, count);
  else {
    for (let start: u32 = 0; start < count; start += MOST_SHARED)
      advanceShared(universe, crew, start, min(count, start + MOST_SHARED));
  }
  universe.hash += hashSum;
  universe.stateHash += stateHashSum;
  resetSums();
  return colourWork;
}

/** All that a helper does. */
export function help(crew: Crew): void {
  for (let batch = awaitBatch(crew); batch >= 0; batch = awaitBatch(crew)) computeBatch(crew, batch);
  addHelpers(crew, -1);
}
