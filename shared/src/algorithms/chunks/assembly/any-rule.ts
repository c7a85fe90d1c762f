// The general path: any rule, and chunks at a seam. A chunk is first laid out as planes of bits, and the
// rule is a decision diagram over them, run on 128 cells at a time. rule-program.ts describes its form.
import { conway, ones, rowsAbove, rowsBelow, twos } from './adders';
import { CHANGE_BYTES, CHANGES } from './block';
import {
  CELL_BYTES,
  Chunk,
  EAST,
  lastWithin,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  rowOffset,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  Universe,
  WEST,
} from './layout';
import { allocate, EXCHANGE, release } from './memory';

const PROGRAM_BYTES: usize = 512;

// Each cell's western neighbour, the cell and its eastern neighbour. A strip is ten vectors: the eight of
// the chunk with the rows above and below, so a plane starts at any of its first three.
const WESTERN: usize = memory.data(160, 16);
const CENTRAL: usize = memory.data(160, 16);
const EASTERN: usize = memory.data(160, 16);

/** Planes by number: all dead, all alive, four bits of the count, then one for each decision. */
const PLANES: usize = memory.data(176 * 128, 16);
const COUNTS: usize = PLANES + 2 * CELL_BYTES;
const DECISIONS: usize = PLANES + 6 * CELL_BYTES;
memory.fill(PLANES + CELL_BYTES, 0xff, CELL_BYTES);

const RESULT: usize = memory.data(128, 16);

/** Takes the program from the exchange buffer; one of no bytes stands for B3/S23. */
export function setRule(universe: Universe, bytes: usize): void {
  if (universe.program !== 0) release(universe.program, PROGRAM_BYTES);
  universe.program = bytes === 0 ? 0 : allocate(PROGRAM_BYTES);
  memory.copy(universe.program, EXCHANGE, bytes);
  universe.unscheduled = true;
}

/** Cells past the last column get any value here; they are cut off at the end. */
// @inline
function layRows(at: usize, west: v128, rows: v128, east: v128, westColumn: u32, lastColumn: u32): void {
  v128.store(at, v128.or(i32x4.add(rows, rows), i32x4.shr_u(west, westColumn)), WESTERN);
  v128.store(at, rows, CENTRAL);
  v128.store(at, v128.or(i32x4.shr_u(rows, 1), i32x4.shl(east, lastColumn)), EASTERN);
}

// @inline
function above(north: Chunk, parity: u32, northRow: usize, cells: usize): v128 {
  return rowsAbove(v128.load32_splat(north.cells(parity) + northRow), v128.load(cells, 112));
}

// @inline
function below(south: Chunk, parity: u32, cells: usize): v128 {
  return rowsBelow(v128.load(cells), v128.load(south.cells(parity)));
}

function layOut(universe: Universe, chunk: Chunk, lastColumn: u32, lastRow: u32): void {
  const parity = universe.parity ^ 1;
  const northRow = rowOffset(chunk.y === 0 ? universe.lastY & 31 : 31);
  const westColumn = chunk.x === 0 ? universe.lastX & 31 : 31;
  const here = chunk.cells(parity);
  const west = chunk.neighbour(WEST).cells(parity);
  const east = chunk.neighbour(EAST).cells(parity);
  layRows(
    0,
    above(chunk.neighbour(NORTH_WEST), parity, northRow, west),
    above(chunk.neighbour(NORTH), parity, northRow, here),
    above(chunk.neighbour(NORTH_EAST), parity, northRow, east),
    westColumn,
    lastColumn,
  );
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    layRows(
      at + 16,
      v128.load(west + at),
      v128.load(here + at),
      v128.load(east + at),
      westColumn,
      lastColumn,
    );
  }
  layRows(
    144,
    below(chunk.neighbour(SOUTH_WEST), parity, west),
    below(chunk.neighbour(SOUTH), parity, here),
    below(chunk.neighbour(SOUTH_EAST), parity, east),
    westColumn,
    lastColumn,
  );
  if (lastRow === 31) return;
  // The row that came from the south belongs right below the last one.
  const place = rowOffset(lastRow) + 32;
  store<u32>(place, load<u32>(WESTERN, 156), WESTERN);
  store<u32>(place, load<u32>(CENTRAL, 156), CENTRAL);
  store<u32>(place, load<u32>(EASTERN, 156), EASTERN);
}

// @inline
function rowOnes(at: usize): v128 {
  return ones(v128.load(WESTERN + at), v128.load(EASTERN + at), v128.load(CENTRAL + at));
}

// @inline
function rowTwos(at: usize): v128 {
  return twos(v128.load(WESTERN + at), v128.load(EASTERN + at), v128.load(CENTRAL + at));
}

/** Adds up each 3x3 square: to the next generation for B3/S23, otherwise to the planes of the count. */
function addUp(isConway: bool): void {
  let a1 = rowOnes(0);
  let a2 = rowTwos(0);
  let b1 = rowOnes(16);
  let b2 = rowTwos(16);
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const c1 = rowOnes(at + 32);
    const c2 = rowTwos(at + 32);
    if (isConway) {
      v128.store(RESULT + at, conway(a1, a2, b1, b2, c1, c2, v128.load(CENTRAL + at, 16)));
    } else {
      const carry = twos(a1, b1, c1);
      const two = ones(a2, b2, c2);
      const four = twos(a2, b2, c2);
      v128.store(COUNTS + at, ones(a1, b1, c1));
      v128.store(COUNTS + at, v128.xor(two, carry), CELL_BYTES);
      v128.store(COUNTS + at, v128.xor(four, v128.and(two, carry)), 2 * CELL_BYTES);
      v128.store(COUNTS + at, v128.and(four, v128.and(two, carry)), 3 * CELL_BYTES);
    }
    a1 = b1;
    a2 = b2;
    b1 = c1;
    b2 = c2;
  }
}

// @inline
function inputPlane(input: u32): usize {
  if (input >= 9) return COUNTS + (input - 9) * CELL_BYTES;
  const column = input % 3;
  return (column === 0 ? WESTERN : column === 1 ? CENTRAL : EASTERN) + (input / 3) * 16;
}

// @inline
function choose(target: usize, input: v128, dead: usize, alive: usize): void {
  v128.store(target, v128.bitselect(v128.load(alive), v128.load(dead), input));
}

/** Returns the plane that holds the next generation. */
function runProgram(program: usize): usize {
  if (load<u8>(program) !== 0) addUp(false);
  let target = DECISIONS;
  let at = program + 3;
  for (let layers = load<u8>(program, 1); layers > 0; layers--) {
    const input = inputPlane(load<u8>(at));
    const in0 = v128.load(input);
    const in1 = v128.load(input, 16);
    const in2 = v128.load(input, 32);
    const in3 = v128.load(input, 48);
    const in4 = v128.load(input, 64);
    const in5 = v128.load(input, 80);
    const in6 = v128.load(input, 96);
    const in7 = v128.load(input, 112);
    const end = at + 2 + 2 * u32(load<u8>(at, 1));
    for (at += 2; at < end; at += 2, target += CELL_BYTES) {
      const dead = PLANES + u32(load<u8>(at)) * CELL_BYTES;
      const alive = PLANES + u32(load<u8>(at, 1)) * CELL_BYTES;
      choose(target, in0, dead, alive);
      choose(target + 16, in1, dead + 16, alive + 16);
      choose(target + 32, in2, dead + 32, alive + 32);
      choose(target + 48, in3, dead + 48, alive + 48);
      choose(target + 64, in4, dead + 64, alive + 64);
      choose(target + 80, in5, dead + 80, alive + 80);
      choose(target + 96, in6, dead + 96, alive + 96);
      choose(target + 112, in7, dead + 112, alive + 112);
    }
  }
  return PLANES + u32(load<u8>(program, 2)) * CELL_BYTES;
}

/** Shows a change in the last column as one in column 31, where a whole chunk would have it. */
// @inline
function asIfWhole(change: v128, lastColumn: u32): v128 {
  return v128.or(change, i32x4.shl(i32x4.shr_u(change, lastColumn), 31));
}

function put(target: usize, source: usize, changes: usize, lastColumn: u32, lastRow: u32): void {
  const columns = i32x4.splat(u32(-1) >> (31 - lastColumn));
  const one = i32x4.splat(1);
  let rowsLeft = i32x4.sub(i32x4.splat(lastRow), i32x4(0, 8, 16, 24));
  let all = i32x4.splat(0);
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const rows = v128.andnot(v128.and(v128.load(source + at), columns), i32x4.shr_s(rowsLeft, 31));
    const change = v128.xor(rows, v128.load(target + at));
    v128.store(target + at, rows);
    v128.store(at, change, RESULT);
    all = v128.or(all, change);
    rowsLeft = i32x4.sub(rowsLeft, one);
  }
  v128.store(changes, asIfWhole(all, lastColumn));
  v128.store(changes, asIfWhole(v128.load(RESULT), lastColumn), 16);
  v128.store(changes, asIfWhole(v128.load32_splat(rowOffset(lastRow), RESULT), lastColumn), 32);
}

/** Computes a block of chunks. */
export function computeAny(universe: Universe, list: usize, count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<Chunk>(list + index * 4);
    const lastColumn = lastWithin(chunk.x, universe.lastX);
    const lastRow = lastWithin(chunk.y, universe.lastY);
    layOut(universe, chunk, lastColumn, lastRow);
    let result = RESULT;
    if (universe.program === 0) addUp(true);
    else result = runProgram(universe.program);
    put(chunk.cells(universe.parity), result, CHANGES + index * CHANGE_BYTES, lastColumn, lastRow);
  }
}
