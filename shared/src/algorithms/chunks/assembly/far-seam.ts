// What a chunk at a seam has around it under a rule with a range above 1. It may see past a chunk that is cut short,
// and on a tiny torus many times round. So every chunk in range is laid at its true distance in a window, whose middle
// 96x96 cells are what the stand-ins get. The window is five columns of 160 rows, so that nothing needs clipping.
import { stepAlong } from './chunks';
import { CELL_BYTES, Chunk, isAbsent, lastWithin, Universe } from './layout';
import { clearCells } from './rows';
import { findChunk } from './tree';

const COLUMN_BYTES: usize = 160 * 4;
const WINDOW: usize = memory.data(5 * i32(COLUMN_BYTES), 16);
const ROWS: usize = memory.data(CELL_BYTES, 16);
/** Pairs of a chunk's coordinate and its place in the window. A side of 1 comes 65 times. */
const ACROSS: usize = memory.data(65 * 8, 8);
const DOWN: usize = memory.data(65 * 8, 8);
/** Where the chunk itself lies in the window, on both axes. */
const MIDDLE: u32 = 64;

/** Lists the chunks that lie within range along one axis, and returns the end of the list. */
function listAlong(list: usize, own: u32, last: u32, lowEdge: u32, highEdge: u32, range: u32): usize {
  let coordinate = own;
  let place = MIDDLE;
  while (place > MIDDLE - range && coordinate !== lowEdge) {
    coordinate = stepAlong(coordinate, last, 0, 1);
    place -= lastWithin(coordinate, last) + 1;
  }
  const farthest = MIDDLE + lastWithin(own, last) + range;
  let entry = list;
  for (; ; entry += 8) {
    store<u32>(entry, coordinate);
    store<u32>(entry, place, 4);
    place += lastWithin(coordinate, last) + 1;
    if (place > farthest || coordinate === highEdge) break;
    coordinate = stepAlong(coordinate, last, 1, 0);
  }
  return entry + 8;
}

/** Between a chunk's order of rows and the plain one lie two of these. */
// @inline
function transpose(from: usize, fromStep: usize, to: usize, toStep: usize): void {
  const a = v128.load(from);
  const b = v128.load(from + fromStep);
  const c = v128.load(from + 2 * fromStep);
  const d = v128.load(from + 3 * fromStep);
  const lowAb = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const lowCd = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  const highAb = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const highCd = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<u32>(lowAb, lowCd, 0, 1, 4, 5));
  v128.store(to + toStep, v128.shuffle<u32>(lowAb, lowCd, 2, 3, 6, 7));
  v128.store(to + 2 * toStep, v128.shuffle<u32>(highAb, highCd, 0, 1, 4, 5));
  v128.store(to + 3 * toStep, v128.shuffle<u32>(highAb, highCd, 2, 3, 6, 7));
}

function layInWindow(cells: usize, x: u32, y: u32): void {
  transpose(cells, 16, ROWS, 32);
  transpose(cells + 64, 16, ROWS + 16, 32);
  const left = WINDOW + (x >> 5) * COLUMN_BYTES + y * 4;
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const rows = v128.load(ROWS + at);
    const spilt = i32x4.shr_u(i32x4.shr_u(rows, 1), 31 - (x & 31));
    v128.store(left + at, v128.or(v128.load(left + at), i32x4.shl(rows, x & 31)));
    v128.store(left + at, v128.or(v128.load(left + at, COLUMN_BYTES), spilt), COLUMN_BYTES);
  }
}

/** Fills the window with what lies at an offset in the chunks around this one. */
export function fillWindow(universe: Universe, chunk: Chunk, offset: usize): void {
  const range = universe.range;
  const acrossEnd = listAlong(ACROSS, chunk.x, universe.lastX, universe.westEdge, universe.eastEdge, range);
  const downEnd = listAlong(DOWN, chunk.y, universe.lastY, universe.northEdge, universe.southEdge, range);
  for (let down = DOWN; down < downEnd; down += 8) {
    for (let across = ACROSS; across < acrossEnd; across += 8) {
      const other = findChunk(chunk.parent, load<u32>(across), load<u32>(down));
      if (!isAbsent(other))
        layInWindow(changetype<usize>(other) + offset, load<u32>(across, 4), load<u32>(down, 4));
    }
  }
}

/** Moves one of the window's nine middle squares, which are numbered row by row, to a chunk's cells. */
export function takeFromWindow(square: u32, cells: usize): void {
  const rows = WINDOW + (1 + (square % 3)) * COLUMN_BYTES + (1 + square / 3) * CELL_BYTES;
  transpose(rows, 32, cells, 16);
  transpose(rows + 16, 32, cells + 64, 16);
  clearCells(rows);
}
