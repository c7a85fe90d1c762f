// A side that is no multiple of 32 cuts its last chunks short. Such a chunk, or one next to it across the seam,
// is computed on a stand-in: a whole chunk with whole neighbours, in which its cells have the right ones around them.
import { CHANGE_BYTES, CHANGES } from './block';
import { computeWhole, SOURCES } from './compiled';
import { fillWindow, takeFromWindow } from './far-seam';
import {
  CELL_BYTES,
  Chunk,
  EAST,
  lastWithin,
  MOST_CHUNK_BYTES,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  planeOffset,
  rowOffset,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  Universe,
  WEST,
} from './layout';
import { clearCells } from './rows';

/** After the eight directions, in `SOURCES`. */
export const HERE: u32 = 8;

const STAND_INS: usize = memory.data(9 * i32(MOST_CHUNK_BYTES), 64);
/** The direction of each stand-in, row by row. */
const DIRECTIONS: usize = memory.data<u8>([4, 0, 6, 2, 8, 3, 7, 1, 5]);
const LIST: usize = memory.data(4, 4);
const DIFFERENCES: usize = memory.data(128, 16);

store<usize>(LIST, changetype<usize>(standIn(HERE)));
for (let direction: u32 = 0; direction < 8; direction++)
  standIn(HERE).setNeighbour(direction, standIn(direction));

export function standIn(direction: u32): Chunk {
  return changetype<Chunk>(STAND_INS + direction * MOST_CHUNK_BYTES);
}

// @inline
function source(direction: u32): usize {
  return load<usize>(SOURCES + direction * 4);
}

/** Lists what lies at an offset in a chunk and its neighbours in `SOURCES`. */
export function listSources(chunk: Chunk, offset: usize): void {
  for (let direction: u32 = 0; direction < 8; direction++) {
    store<usize>(SOURCES + direction * 4, changetype<usize>(chunk.neighbour(direction)) + offset);
  }
  store<usize>(SOURCES + HERE * 4, changetype<usize>(chunk) + offset);
}

/** Copies the planes in `SOURCES` to an offset in the stand-ins. */
export function fillStandIns(universe: Universe, chunk: Chunk, offset: usize): void {
  const westShift = chunk.x === 0 ? 31 - (universe.lastX & 31) : 0;
  const lastColumn = lastWithin(chunk.x, universe.lastX);
  const lastRow = lastWithin(chunk.y, universe.lastY);
  const pastLast = i32x4.splat(2 << lastColumn);
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const east = v128.load(source(EAST) + at);
    const joined = v128.and(i32x4.shl(east, lastColumn + 1), pastLast);
    v128.store(
      changetype<usize>(standIn(WEST)) + offset + at,
      i32x4.shl(v128.load(source(WEST) + at), westShift),
    );
    v128.store(changetype<usize>(standIn(HERE)) + offset + at, v128.or(v128.load(source(HERE) + at), joined));
    v128.store(changetype<usize>(standIn(EAST)) + offset + at, east);
  }
  const northRow = rowOffset(chunk.y === 0 ? universe.lastY & 31 : 31);
  const above = offset + rowOffset(31);
  copyRow(NORTH_WEST, NORTH, NORTH_EAST, northRow, false, above, westShift, lastColumn);
  // The row that comes from the south belongs right below the last one.
  const below = offset + rowOffset((lastRow + 1) & 31);
  copyRow(SOUTH_WEST, SOUTH, SOUTH_EAST, 0, lastRow < 31, below, westShift, lastColumn);
}

// @inline
function copyRow(
  west: u32,
  middle: u32,
  east: u32,
  from: usize,
  isInward: bool,
  to: usize,
  westShift: u32,
  lastColumn: u32,
): void {
  const eastRow = load<u32>(source(east) + from);
  const row = load<u32>(source(middle) + from) | (((eastRow & 1) << lastColumn) << 1);
  store<u32>(
    changetype<usize>(standIn(isInward ? WEST : west)) + to,
    load<u32>(source(west) + from) << westShift,
  );
  store<u32>(changetype<usize>(standIn(isInward ? HERE : middle)) + to, row);
  store<u32>(changetype<usize>(standIn(isInward ? EAST : east)) + to, eastRow);
}

/** Stores the cells that exist, and adds where they changed to `DIFFERENCES`. */
function putCut(target: usize, cells: usize, lastColumn: u32, lastRow: u32): void {
  const columns = i32x4.splat(u32(-1) >> (31 - lastColumn));
  let rowsLeft = i32x4.sub(i32x4.splat(lastRow), i32x4(0, 8, 16, 24));
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const rows = v128.andnot(v128.and(v128.load(cells + at), columns), i32x4.shr_s(rowsLeft, 31));
    v128.store(at, v128.or(v128.load(at, DIFFERENCES), v128.xor(rows, v128.load(target + at))), DIFFERENCES);
    v128.store(target + at, rows);
    rowsLeft = i32x4.sub(rowsLeft, i32x4.splat(1));
  }
}

/** Shows a change in the last column as one in column 31, where a whole chunk would have it. */
// @inline
function asIfWhole(change: v128, lastColumn: u32): v128 {
  return v128.or(change, i32x4.shl(i32x4.shr_u(change, lastColumn), 31));
}

/** Does for chunks at a seam what `computeWhole` does for the others. */
export function computeCut(universe: Universe, phase: u32, list: usize, count: u32): void {
  const parity = universe.parity;
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<Chunk>(list + index * 4);
    const changes = CHANGES + index * CHANGE_BYTES;
    for (let plane: u32 = 0; plane < universe.planes; plane++) {
      const offset = planeOffset(plane) + (parity ^ 1) * CELL_BYTES;
      if (universe.range > 1) {
        fillWindow(universe, chunk, offset);
        for (let square: u32 = 0; square < 9; square++)
          takeFromWindow(square, standIn(load<u8>(DIRECTIONS + square)).plane(0, plane));
        continue;
      }
      listSources(chunk, offset);
      fillStandIns(universe, chunk, planeOffset(plane));
    }
    computeWhole(phase, LIST, 1, 0, 1, changes);

    const lastColumn = lastWithin(chunk.x, universe.lastX);
    const lastRow = lastWithin(chunk.y, universe.lastY);
    clearCells(DIFFERENCES);
    for (let plane: u32 = 0; plane < universe.planes; plane++) {
      putCut(chunk.plane(parity, plane), standIn(HERE).plane(1, plane), lastColumn, lastRow);
    }
    let all = i32x4.splat(0);
    for (let at: usize = 0; at < CELL_BYTES; at += 16) all = v128.or(all, v128.load(at, DIFFERENCES));
    if (universe.range > 1) {
      // Any change counts as one on every edge.
      memory.fill(changes, v128.any_true(all) ? 255 : 0, CHANGE_BYTES);
      continue;
    }
    v128.store(changes, asIfWhole(all, lastColumn));
    v128.store(changes, asIfWhole(v128.load(DIFFERENCES), lastColumn), 16);
    v128.store(changes, asIfWhole(v128.load32_splat(rowOffset(lastRow), DIFFERENCES), lastColumn), 32);
  }
}
