// Tiles of any level. The tree is in Z order, so all that falls in one tile is met in one stretch.
import { censusOf, scoresOf } from './census';
import { Branch, CELL_BYTES, Chunk, rowOffset, Square, Universe } from './layout';
import { drain, EXCHANGE, EXCHANGE_BYTES } from './memory';
import { planeOf } from './palette';
import { clearCells, liveColumns } from './rows';
import { slotColumn } from './tree';

/** A tile goes to the host as x, y and 32 rows from the top. */
const TILE_BYTES: usize = 8 + CELL_BYTES;
const SHRUNK: usize = memory.data(128, 16);

// The request under way. Its rectangle is counted in chunks, with inclusive ends.
let plane: u32 = 0;
let level: u32 = 0;
let left: u32 = 0;
let top: u32 = 0;
let right: u32 = 0;
let bottom: u32 = 0;
let written: usize = 0;

/** The rows of the tile that holds a chunk. */
function openTile(chunkX: u32, chunkY: u32): usize {
  const x = chunkX >> level;
  const y = chunkY >> level;
  const latest = EXCHANGE + written - TILE_BYTES;
  if (written > 0 && load<u32>(latest) === x && load<u32>(latest, 4) === y) return latest + 8;
  if (written + TILE_BYTES > EXCHANGE_BYTES) {
    drain(written);
    written = 0;
  }
  const tile = EXCHANGE + written;
  written += TILE_BYTES;
  store<u32>(tile, x);
  store<u32>(tile, y, 4);
  clearCells(tile + 8);
  return tile + 8;
}

/** Where a chunk starts within its tile, in bits. */
function bitOf(chunkCoordinate: u32): u32 {
  return ((chunkCoordinate << 5) >> level) & 31;
}

function plot(chunkX: u32, chunkY: u32): void {
  const row = openTile(chunkX, chunkY) + bitOf(chunkY) * 4;
  store<u32>(row, load<u32>(row) | (1 << bitOf(chunkX)));
}

// @inline
function gather(rows: v128, distance: i32, mask: u32): v128 {
  return v128.and(v128.or(rows, i32x4.shr_u(rows, distance)), i32x4.splat(mask));
}

/** Each two columns become one. */
// @inline
function halve(rows: v128): v128 {
  const pairs = gather(gather(rows, 1, 0x55555555), 1, 0x33333333);
  return gather(gather(gather(pairs, 2, 0x0f0f0f0f), 4, 0x00ff00ff), 8, 0x0000ffff);
}

function paintChunk(chunk: Chunk, cells: usize): void {
  const target = openTile(chunk.x, chunk.y) + bitOf(chunk.y) * 4;
  const vectorsPerRow: u32 = 1 << min<u32>(level, 3);
  for (let vector: u32 = 0; vector < 8; vector += vectorsPerRow) {
    let rows = v128.load(cells + vector * 16);
    for (let next = vector + 1; next < vector + vectorsPerRow; next++)
      rows = v128.or(rows, v128.load(cells + next * 16));
    for (let halvings: u32 = 0; halvings < level; halvings++) rows = halve(rows);
    v128.store(SHRUNK + vector * 16, i32x4.shl(rows, bitOf(chunk.x)));
  }
  for (let row: u32 = 0; row < 32; row += vectorsPerRow) {
    const at = target + (row >> level) * 4;
    store<u32>(at, load<u32>(at) | load<u32>(SHRUNK + rowOffset(row)));
  }
}

function isAsked(x: u32, y: u32, spanBits: u32): bool {
  const reach: u32 = (1 << spanBits) - 1;
  return x <= right && x + reach >= left && y <= bottom && y + reach >= top;
}

/** Of a square that has life. */
function hasPlane(universe: Universe, square: Square): bool {
  if (plane === 0) return true;
  censusOf(universe, square);
  return load<u32>(scoresOf(square, universe.parity) + (plane - 1) * 4) !== 0;
}

function paintBranch(universe: Universe, branch: Branch): void {
  const slotBits: u32 = 3 * (u32(branch.height) - 1);
  // Close views read the chunks themselves, which spares a census of the whole universe.
  const isClose = level < 5;
  for (
    let slots = isClose ? branch.occupied : censusOf(universe, branch).live;
    slots !== 0;
    slots &= slots - 1
  ) {
    const slot = u32(ctz(slots));
    const x = branch.x + (slotColumn(slot) << slotBits);
    const y = branch.y + (slotColumn(slot >> 1) << slotBits);
    if (!isAsked(x, y, slotBits)) continue;
    if (!isClose && !hasPlane(universe, branch.child(slot))) continue;
    if (slotBits + 5 <= level) {
      plot(x, y);
      continue;
    }
    const child = branch.child(slot);
    const childBits: u32 = 3 * u32(child.height);
    if (!isAsked(child.x, child.y, childBits)) continue;
    if (childBits + 5 <= level) plot(child.x, child.y);
    else if (child.height > 0) paintBranch(universe, changetype<Branch>(child));
    else {
      const chunk = changetype<Chunk>(child);
      const cells = planeOf(universe, chunk, plane);
      if (liveColumns(cells) !== 0) paintChunk(chunk, cells);
    }
  }
}

/**
 * Drains every tile of a rectangle where a plane has cells. The rectangle is in tiles, with inclusive ends.
 * The further planes of states can be read only at level 0.
 */
export function readTiles(
  universe: Universe,
  tilePlane: u32,
  tileLevel: u32,
  x0: u32,
  y0: u32,
  x1: u32,
  y1: u32,
): void {
  plane = tilePlane;
  level = tileLevel;
  left = x0 << level;
  top = y0 << level;
  right = ((x1 + 1) << level) - 1;
  bottom = ((y1 + 1) << level) - 1;
  written = 0;
  paintBranch(universe, universe.root);
  if (written > 0) drain(written);
}
