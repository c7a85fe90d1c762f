// The base case for rules whose gates are dear. Their patterns repeat in pieces far smaller than a leaf.
//
// A tile is 8x8 cells. A block of 2x2 tiles gives the tile in its middle four generations later, and remembers it.
// So four rounds take a node's 8x8 tiles to 7x7, 6x6, 5x5, and the 4x4 of its result. Unknown blocks are computed
// 16 at a time, side by side in the square of base-case.ts.
//
//   tile    8 bytes for each plane, a byte to a row
//   block   0 its four tiles   16 the middle tile   24 the cells of that which lived on the way
//
// Both are known by their addresses. All are forgotten when there are too many.
import { COPIES, PLANE_BYTES, stepCopies } from './base-case';
import { BITMAP_BYTES, LEAF_BATCH, MOST_PLANES } from './layout';
import { planes, rowsOf } from './leaves';
import { childOf, KEYS, TILES_AT } from './records';

const MOST_TILE_BYTES: u32 = 8 * (MOST_PLANES + 1);
const BLOCK_BYTES: u32 = 32;
const GRID_BYTES: u32 = 64 * 4;
const BLOCKS_OF_NODE: u32 = 49 + 36 + 25 + 16;
const EACH_ROW: u64 = (u64(0x01010101) << 32) | 0x01010101;

/** For each node, its tiles in rows of 8. During a round, the blocks take their places. */
const GRIDS: usize = memory.data(LEAF_BATCH * GRID_BYTES, 16);
/** The cells of four tiles that are being looked up. */
const CELLS: usize = memory.data(4 * MOST_TILE_BYTES, 16);
const WAITING: usize = memory.data(16 * 4, 4);

/** Of each of the two indexes, in bytes. It is 0 while tiles are not used. */
export let indexBytes: u32 = 0;
/** What a chunk's generation costs, and so a new block. */
export let weight: u32 = 0;
let tileBytes: u32 = 0;
let top: usize = 0;
let entries: u32 = 0;
let waiting: u32 = 0;
let computed: u32 = 0;

/** `bytes` is a power of two from 2^21. */
export function useTiles(bytes: u32, ruleWeight: u32): void {
  weight = ruleWeight;
  indexBytes = bytes / 16;
  tileBytes = (8 * planes + 15) & ~15;
  top = TILES_AT + 2 * indexBytes;
}

// @inline
function stirred(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * (load<u64>(KEYS, 128) | 1);
  return product ^ (product >> 32);
}

// @inline
function placeOf(hash: u64): u32 {
  return u32((hash * load<u64>(KEYS, 136)) >> 36) & (indexBytes - 4);
}

function tileOf(cells: usize): usize {
  let hash: u64 = 0;
  for (let at: usize = 0; at < 8 * planes; at += 8) hash = stirred(hash, load<u64>(cells + at));
  let place = placeOf(hash);
  while (true) {
    const tile = load<usize>(place, TILES_AT);
    if (tile === 0) {
      for (let at: usize = 0; at < tileBytes; at += 16) v128.store(top + at, v128.load(cells + at));
      store<usize>(place, top, TILES_AT);
      entries++;
      top += tileBytes;
      return top - tileBytes;
    }
    let difference = i32x4.splat(0);
    for (let at: usize = 0; at < tileBytes; at += 16)
      difference = v128.or(difference, v128.xor(v128.load(tile + at), v128.load(cells + at)));
    if (!v128.any_true(difference)) return tile;
    place = (place + 4) & (indexBytes - 1);
  }
}

// @inline
function blockOf(tiles: v128): usize {
  const hash = stirred(stirred(0, i64x2.extract_lane(tiles, 0)), i64x2.extract_lane(tiles, 1));
  let place = placeOf(hash);
  let block = load<usize>(place + indexBytes, TILES_AT);
  while (block !== 0 && v128.any_true(v128.xor(v128.load(block), tiles))) {
    place = (place + 4) & (indexBytes - 1);
    block = load<usize>(place + indexBytes, TILES_AT);
  }
  return block !== 0 ? block : addBlock(tiles, place);
}

function addBlock(tiles: v128, place: u32): usize {
  const block = top;
  top += BLOCK_BYTES;
  entries++;
  v128.store(block, tiles);
  store<usize>(place + indexBytes, block, TILES_AT);
  store<usize>(WAITING + 4 * waiting++, block);
  if (waiting === 16) computeWaiting();
  return block;
}

/** Where a row of a waiting block lies in the folded square. The first eight need only its middle. */
// @inline
function rowAt(number: u32, row: u32): usize {
  const y = row + 16 * ((0x3021 >> (number & 12)) & 3);
  return COPIES + (y < 32 ? 16 * y : 16 * (63 - y) + 8) + 2 * (number & 3);
}

function computeWaiting(): void {
  const stride = planes * PLANE_BYTES;
  if (waiting < 16) memory.fill(COPIES, 0, stride);
  for (let number: u32 = 0; number < waiting; number++) {
    const block = load<usize>(WAITING + 4 * number);
    for (let row: u32 = 0; row < 16; row++) {
      const left = load<usize>(block + (row & 8)) + (row & 7);
      const right = load<usize>(block + (row & 8), 4) + (row & 7);
      const target = rowAt(number, row);
      for (let plane: u32 = 0; plane < planes; plane++) {
        store<u8>(target + plane * PLANE_BYTES, load<u8>(left + 8 * plane));
        store<u8>(target + plane * PLANE_BYTES, load<u8>(right + 8 * plane), 1);
      }
    }
  }
  stepCopies(4, waiting <= 8);
  for (let number: u32 = 0; number < waiting; number++) {
    const block = load<usize>(WAITING + 4 * number);
    for (let row: u32 = 0; row < 8; row++) {
      const first = rowAt(number, 4 + row);
      let lived: u32 = 0;
      for (let copy: u32 = 0; copy <= 4; copy++) lived |= load<u16>(first + copy * stride);
      store<u8>(block + row, lived >> 4, 24);
      for (let plane: u32 = 0; plane < planes; plane++)
        store<u8>(CELLS + 8 * plane + row, load<u16>(first + 4 * stride + plane * PLANE_BYTES) >> 4);
    }
    store<usize>(block, tileOf(CELLS), 16);
  }
  computed += waiting;
  waiting = 0;
}

function cutUp(leaf: u32, grid: usize): void {
  for (let band: u32 = 0; band < 4; band++) {
    for (let plane: u32 = 0; plane < planes; plane++) {
      const rows = rowsOf(leaf, plane) + 32 * band;
      const a = v128.load(rows);
      const b = v128.load(rows, 16);
      const west = i8x16.shuffle(a, b, 0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
      const east = i8x16.shuffle(a, b, 2, 6, 10, 14, 18, 22, 26, 30, 3, 7, 11, 15, 19, 23, 27, 31);
      v128.store64_lane(CELLS + 8 * plane, west, 0);
      v128.store64_lane(CELLS + 8 * plane + MOST_TILE_BYTES, west, 1);
      v128.store64_lane(CELLS + 8 * plane + 2 * MOST_TILE_BYTES, east, 0);
      v128.store64_lane(CELLS + 8 * plane + 3 * MOST_TILE_BYTES, east, 1);
    }
    for (let x: u32 = 0; x < 4; x++)
      store<usize>(grid + 32 * band + 4 * x, tileOf(CELLS + x * MOST_TILE_BYTES));
  }
}

/** Neighbouring nodes share leaves, so each leaf's tiles are kept for the rest of the batch. */
const CUT_LEAVES: usize = memory.data(256 * 8, 8);

function readLeaf(leaf: u32, grid: usize): void {
  const entry = CUT_LEAVES + 8 * ((leaf * 0x9e3779b1) >> 24);
  const earlier = load<usize>(entry, 4);
  if (earlier !== 0 && load<u32>(entry) === leaf) {
    for (let at: usize = 0; at < 128; at += 32) v128.store(grid + at, v128.load(earlier + at));
    return;
  }
  cutUp(leaf, grid);
  store<u32>(entry, leaf);
  store<usize>(entry, grid, 4);
}

function writeRows(grid: usize, rows: usize): void {
  for (let band: u32 = 0; band < 4; band++) {
    const tiles = grid + 32 * band;
    for (let at: u32 = 0; at < 8 * planes; at += 8) {
      const a = v128.load64_lane(load<usize>(tiles, 4) + at, v128.load64_zero(load<usize>(tiles) + at), 1);
      const b = v128.load64_lane(
        load<usize>(tiles, 12) + at,
        v128.load64_zero(load<usize>(tiles, 8) + at),
        1,
      );
      const target = rows + (at / 8) * BITMAP_BYTES + 32 * band;
      v128.store(target, i8x16.shuffle(a, b, 0, 8, 16, 24, 1, 9, 17, 25, 2, 10, 18, 26, 3, 11, 19, 27));
      v128.store(target, i8x16.shuffle(a, b, 4, 12, 20, 28, 5, 13, 21, 29, 6, 14, 22, 30, 7, 15, 23, 31), 16);
    }
  }
}

/** Puts each block's middle in its place, and returns the box of what lived in the node's middle meanwhile. */
function takeMiddles(grid: usize, side: u32): v128 {
  let columns: u64 = 0;
  let rows: u64 = 0;
  for (let y: u32 = 0; y < side; y++) {
    let band: u64 = 0;
    const above = 32 - 4 * side + 8 * y;
    const rowsWithin: u64 =
      above === 12 ? u64(0xffffffff) << 32 : above === 44 ? 0xffffffff : above > 12 && above < 44 ? -1 : 0;
    for (let x: u32 = 0; x < side; x++) {
      const block = load<usize>(grid + 32 * y + 4 * x);
      store<usize>(grid + 32 * y + 4 * x, load<usize>(block, 16));
      const left = 32 - 4 * side + 8 * x;
      const lived = load<u64>(block, 24) & rowsWithin & (((u64(0xffffffff0000) >> left) & 255) * EACH_ROW);
      band |= lived;
      let folded = lived | (lived >> 32);
      folded |= folded >> 16;
      columns |= ((folded | (folded >> 8)) & 255) << left;
    }
    rows |= u64(~i8x16.bitmask(i8x16.eq(i64x2.splat(band), i8x16.splat(0))) & 255) << above;
  }
  if (rows === 0) return i32x4.splat(0);
  return i32x4(64 - u32(clz(columns)), 64 - u32(clz(rows)), 64 - u32(ctz(columns)), 64 - u32(ctz(rows)));
}

/** Does for a batch what `computeMiddle` and `boxOfMiddle` do in 16 generations. Returns how many blocks were new. */
export function computeByTiles(nodes: usize, count: u32, middles: usize, boxes: usize): u32 {
  // The indexes stay under three quarters full, and the entries within their room.
  const isFull =
    top + count * (64 + BLOCKS_OF_NODE) * (MOST_TILE_BYTES + BLOCK_BYTES) > TILES_AT + 16 * indexBytes;
  if (isFull || entries + count * (64 + 2 * BLOCKS_OF_NODE) > (indexBytes / 16) * 3) {
    memory.fill(TILES_AT, 0, 2 * indexBytes);
    top = TILES_AT + 2 * indexBytes;
    entries = 0;
  }
  computed = 0;
  memory.fill(CUT_LEAVES, 0, 256 * 8);
  for (let at: u32 = 0; at < count; at++) {
    for (let quarter: u32 = 0; quarter < 4; quarter++) {
      const grid = GRIDS + at * GRID_BYTES + 16 * (quarter & 1) + 64 * (quarter & 2);
      readLeaf(childOf(load<u32>(nodes + 4 * at), quarter), grid);
    }
    v128.store(boxes + 16 * at, i32x4.splat(0));
  }
  for (let side: u32 = 7; side >= 4; side--) {
    for (let grid = GRIDS; grid < GRIDS + count * GRID_BYTES; grid += GRID_BYTES) {
      for (let row = grid; row < grid + 32 * side; row += 32) {
        for (let at = row; at < row + 4 * side; at += 4)
          store<usize>(at, blockOf(v128.load64_lane(at, v128.load64_zero(at), 1, 32)));
      }
    }
    if (waiting > 0) computeWaiting();
    for (let at: u32 = 0; at < count; at++) {
      const box = takeMiddles(GRIDS + at * GRID_BYTES, side);
      v128.store(boxes + 16 * at, i32x4.max_u(v128.load(boxes + 16 * at), box));
    }
  }
  for (let at: u32 = 0; at < count; at++)
    writeRows(GRIDS + at * GRID_BYTES, middles + at * planes * BITMAP_BYTES);
  return computed;
}
