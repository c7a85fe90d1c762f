// The occupancy pyramid: each branch knows what lives under it, and finds out again only when asked
// after a change.
import { ANYWHERE, Branch, bit, Census, Chunk, PLAIN_BRANCH_BYTES, Square, Universe } from './layout';
import { EXCHANGE } from './memory';
import { COLOURS, colourPlane, NO_COLOUR, paletteOf } from './palette';
import { prefetchChildren } from './prefetch';
import { countCells, liveColumns, liveRows } from './rows';
import { isOccupied } from './states';

const OF_CHUNK: usize = memory.data(48, 8);
const CHUNK_SCORES: usize = memory.data(32, 16);

/** Where the live cells of each colour are counted, once `censusOf` has been asked about the square. */
export function scoresOf(square: Square, parity: u32): usize {
  return square.height === 0
    ? CHUNK_SCORES
    : changetype<usize>(square) + PLAIN_BRANCH_BYTES + parity * 4 * COLOURS;
}

function clearScores(scores: usize): void {
  v128.store(scores, i32x4.splat(0));
  v128.store(scores, i32x4.splat(0), 16);
}

function addScores(scores: usize, part: usize): void {
  v128.store(scores, i32x4.add(v128.load(scores), v128.load(part)));
  v128.store(scores, i32x4.add(v128.load(scores, 16), v128.load(part, 16)), 16);
}

function scoreChunk(chunk: Chunk, parity: u32): void {
  clearScores(CHUNK_SCORES);
  for (let colours = paletteOf(chunk, parity) & ~NO_COLOUR; colours !== 0; colours &= colours - 1) {
    store<u32>(CHUNK_SCORES + ctz(colours) * 4, countCells(colourPlane(chunk, parity, ctz(colours))));
  }
}

/** A chunk's census is not kept, so it lasts only until the next call. */
function countChunk(universe: Universe, chunk: Chunk): Census {
  const parity = universe.parity;
  const census = changetype<Census>(OF_CHUNK);
  const cells = chunk.cells(parity);
  const columns = liveColumns(cells);
  chunk.watched |= u8(ANYWHERE);
  census.chunks = u32(columns !== 0 || (universe.planes > 1 && isOccupied(universe, chunk, parity)));
  census.population = 0;
  if (columns === 0) return census;
  if (universe.isColoured) scoreChunk(chunk, parity);
  const rows = liveRows(cells);
  census.population = countCells(cells);
  census.left = (chunk.x << 5) + ctz(columns);
  census.right = (chunk.x << 5) + 31 - clz(columns);
  census.top = (chunk.y << 5) + ctz(rows);
  census.bottom = (chunk.y << 5) + 31 - clz(rows);
  return census;
}

export function censusOf(universe: Universe, square: Square): Census {
  if (square.height === 0) return countChunk(universe, changetype<Chunk>(square));
  const parity = universe.parity;
  const branch = changetype<Branch>(square);
  const census = branch.census(parity);
  if ((branch.stale & bit(parity)) === 0) return census;
  branch.stale &= ~bit(parity);
  census.live = 0;
  census.population = 0;
  census.chunks = 0;
  census.left = u32.MAX_VALUE;
  census.top = u32.MAX_VALUE;
  census.right = 0;
  census.bottom = 0;
  if (universe.isColoured) clearScores(scoresOf(branch, parity));
  prefetchChildren(branch, parity);
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    const part = censusOf(universe, child);
    census.chunks += part.chunks;
    if (part.population === 0) continue;
    if (universe.isColoured) addScores(scoresOf(branch, parity), scoresOf(child, parity));
    census.live |= slots & -slots;
    census.population += part.population;
    census.left = min(census.left, part.left);
    census.top = min(census.top, part.top);
    census.right = max(census.right, part.right);
    census.bottom = max(census.bottom, part.bottom);
  }
  return census;
}

export function populationOf(universe: Universe): f64 {
  return f64(censusOf(universe, universe.root).population);
}

/** Writes a word for each colour. */
export function readScores(universe: Universe): void {
  clearScores(EXCHANGE);
  if (!universe.isColoured) return;
  censusOf(universe, universe.root);
  addScores(EXCHANGE, scoresOf(universe.root, universe.parity));
}

export function liveChunksOf(universe: Universe): u32 {
  return censusOf(universe, universe.root).chunks;
}

/**
 * Writes six words for each live child of a branch (of the root, for 0), and returns how many:
 * address, height, left, top, right and bottom.
 */
export function listChildren(universe: Universe, address: usize): u32 {
  const branch = address === 0 ? universe.root : changetype<Branch>(address);
  let count: u32 = 0;
  for (let slots = censusOf(universe, branch).live; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    const census = censusOf(universe, child);
    const entry = EXCHANGE + 24 * count++;
    store<usize>(entry, changetype<usize>(child));
    store<u32>(entry, child.height, 4);
    store<u32>(entry, census.left, 8);
    store<u32>(entry, census.top, 12);
    store<u32>(entry, census.right, 16);
    store<u32>(entry, census.bottom, 20);
  }
  return count;
}

function addProjection(chunk: Chunk, parity: u32, axis: u32): void {
  const word = EXCHANGE + ((axis === 0 ? chunk.x : chunk.y) & 7) * 4;
  store<u32>(
    word,
    load<u32>(word) | (axis === 0 ? liveColumns(chunk.cells(parity)) : liveRows(chunk.cells(parity))),
  );
}

/** For a square of height 0 or 1, writes the live columns or rows of the eight chunks along an axis. */
export function readProjection(universe: Universe, square: Square, axis: u32): void {
  memory.fill(EXCHANGE, 0, 32);
  if (square.height === 0) {
    addProjection(changetype<Chunk>(square), universe.parity, axis);
    return;
  }
  const branch = changetype<Branch>(square);
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    addProjection(changetype<Chunk>(branch.child(u32(ctz(slots)))), universe.parity, axis);
  }
}
