// Writes and reads the entries of a list of chunks, in the form that chunk-codec.ts defines.
import { openChunk } from './chunks';
import { Branch, Chunk, lastWithin, rowOffset, Universe } from './layout';
import { drain, EXCHANGE, EXCHANGE_BYTES } from './memory';
import { planeOf } from './palette';
import { prefetchChildren } from './prefetch';
import { clearCells, liveColumns, liveRows } from './rows';
import { replaceCells } from './schedule';

const LONGEST_ENTRY: usize = 2 * 8 + 4 + 16 + 128;
const SPARE_BITS: u32 = 5;
const DECODED: usize = memory.data(128, 16);

/** For each nibble that marks bytes: the swizzle that packs them, then the one that puts them back. */
const SWIZZLES: usize = memory.data(16 * 8, 8);
memory.fill(SWIZZLES, 0x80, 16 * 8);
for (let nibble: u32 = 0; nibble < 16; nibble++) {
  for (let rest = nibble, packed: u32 = 0; rest !== 0; rest &= rest - 1, packed++) {
    store<u8>(SWIZZLES + nibble * 8 + packed, ctz(rest));
    store<u8>(SWIZZLES + nibble * 8 + 4 + ctz(rest), packed);
  }
}

// The list under way.
let cursor: usize = 0;
let chunkX: u32 = 0;
let chunkY: u32 = 0;
let entries: u32 = 0;

function writeStep(start: usize, distance: u32): usize {
  const step = i32(distance << SPARE_BITS) >> SPARE_BITS;
  let rest = u32((step << 1) ^ (step >> 31));
  let at = start;
  for (; rest > 0x7f; rest >>= 7) store<u8>(at++, rest | 0x80);
  store<u8>(at, rest);
  return at + 1;
}

function writeChunk(chunk: Chunk, cells: usize): void {
  const rows = liveRows(cells);
  if (rows === 0) return;
  if (cursor + LONGEST_ENTRY > EXCHANGE + EXCHANGE_BYTES) {
    drain(cursor - EXCHANGE);
    cursor = EXCHANGE;
  }
  let at = writeStep(writeStep(cursor, chunk.x - chunkX), chunk.y - chunkY);
  store<u32>(at, rows);
  at += 4;
  for (let rest = rows; rest !== 0; ) {
    const first = load<u32>(cells + rowOffset(ctz(rest)));
    rest &= rest - 1;
    const second = load<u32>(cells + rowOffset(ctz(rest))) & -u32(rest !== 0);
    rest &= rest - 1;
    const nibbles = at++;
    const pair = i64x2.splat(u64(first) | (u64(second) << 32));
    const marks: u32 = ~i8x16.bitmask(i8x16.eq(pair, i32x4.splat(0))) & 0xff;
    store<u8>(nibbles, marks);
    at = pack(pack(at, first, marks & 15), second, marks >> 4);
  }
  cursor = at;
  chunkX = chunk.x;
  chunkY = chunk.y;
  entries++;
}

// @inline
function pack(at: usize, row: u32, nibble: u32): usize {
  v128.store32_lane(at, v128.swizzle(i32x4.splat(row), v128.load32_zero(SWIZZLES + nibble * 8)), 0);
  return at + popcnt(nibble);
}

function writeBranch(universe: Universe, branch: Branch, plane: u32): void {
  prefetchChildren(branch, universe.parity);
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    if (child.height > 0) writeBranch(universe, changetype<Branch>(child), plane);
    else writeChunk(changetype<Chunk>(child), planeOf(universe, changetype<Chunk>(child), plane));
  }
}

export function startList(count: u32): void {
  cursor = EXCHANGE;
  chunkX = 0;
  chunkY = 0;
  entries = count;
}

/** Drains a plane's chunks in Z order, so equal cells give equal bytes. Returns their number. */
export function writeEntries(universe: Universe, plane: u32): u32 {
  startList(0);
  writeBranch(universe, universe.root, plane);
  drain(cursor - EXCHANGE);
  return entries;
}

function readStep(from: u32): u32 {
  let value: u64 = 0;
  for (let shift: u64 = 0; shift < 56; shift += 7) {
    const byte: u64 = load<u8>(cursor++);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return ((from + u32((value >> 1) ^ -(value & 1))) << SPARE_BITS) >> SPARE_BITS;
}

function readBody(): void {
  clearCells(DECODED);
  let at = cursor + 4;
  let nibbles: u32 = 0;
  for (let rest = load<u32>(cursor), isFirst = true; rest !== 0; rest &= rest - 1, isFirst = !isFirst) {
    nibbles = isFirst ? load<u8>(at++) : nibbles >> 4;
    const row = v128.swizzle(v128.load32_zero(at), v128.load32_zero(SWIZZLES + (nibbles & 15) * 8, 4));
    v128.store32_lane(DECODED + rowOffset(ctz(rest)), row, 0);
    at += popcnt(nibbles & 15);
  }
  cursor = at;
}

function fitsTorus(universe: Universe): bool {
  if (chunkX > universe.lastX >> 5 || chunkY > universe.lastY >> 5) return false;
  const columnsOver = (liveColumns(DECODED) >> lastWithin(chunkX, universe.lastX)) >> 1;
  return (columnsOver | ((liveRows(DECODED) >> lastWithin(chunkY, universe.lastY)) >> 1)) === 0;
}

export function entriesLeft(): u32 {
  return entries;
}

/**
 * Goes on with the list that `startList` began, from the first `bytes` of the exchange buffer. Returns
 * how many it used, which is more than there are if the list is cut off, or -1 for cells off the torus.
 */
export function readEntries(universe: Universe, bytes: usize, isLast: bool): i32 {
  cursor = EXCHANGE;
  const end = EXCHANGE + bytes - (isLast ? 0 : LONGEST_ENTRY);
  for (; entries > 0 && cursor <= end; entries--) {
    chunkX = readStep(chunkX);
    chunkY = readStep(chunkY);
    readBody();
    if (cursor > EXCHANGE + bytes) break;
    if (!fitsTorus(universe)) return -1;
    replaceCells(universe, openChunk(universe, chunkX, chunkY), DECODED, 0);
  }
  return i32(cursor - EXCHANGE);
}
