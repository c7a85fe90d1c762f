// The colours of a block of chunks whose live cells have been computed. A change of colour counts as a change, so
// a chunk sleeps only when its colours repeat too.
import { CHANGE_BYTES, CHANGES } from './block';
import { inherit } from './compiled';
import { AT_SEAM, CELL_BYTES, CELLS_AT, Chunk, FURTHER_AT, ONE_COLOUR, Universe } from './layout';
import { bothPalettes, colourPlane, NO_COLOUR, openColourPlane, paletteOf, setPalette } from './palette';
import { liveColumns } from './rows';
import { fillStandIns, HERE, listSources, SOURCES, standIn } from './seam';

const INHERITED: usize = memory.data(128, 16);
/** The cells that live next and have no colour yet. */
const REST: usize = memory.data(128, 16);

/** Returns what it cost, in chunks computed. */
export function colourBlock(universe: Universe, list: usize, count: u32): u32 {
  let work: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<Chunk>(list + index * 4);
    if ((chunk.flags & ONE_COLOUR) === 0)
      work += colourChunk(universe, chunk, CHANGES + index * CHANGE_BYTES);
  }
  return work;
}

// @inline
function palettesToward(chunk: Chunk, direction: u32): u32 {
  return bothPalettes(chunk.neighbour(direction)) | bothPalettes(chunk.neighbour(direction + 1));
}

function colourChunk(universe: Universe, chunk: Chunk, changes: usize): u32 {
  const parity = universe.parity;
  const own = bothPalettes(chunk);
  const both =
    own |
    palettesToward(chunk, 0) |
    palettesToward(chunk, 2) |
    palettesToward(chunk, 4) |
    palettesToward(chunk, 6);
  const near = (both >> (16 * (parity ^ 1))) & 0xffff;
  if (popcnt(near) > 1) {
    mixColours(universe, chunk, near, changes);
    return popcnt(near);
  }
  if (paletteOf(chunk, parity) !== near) {
    addChange(chunk, changes, chunk.cells(parity));
    setPalette(universe, chunk, parity, near);
  } else if (near !== 0 && own === near * 0x10001 && both === own) chunk.flags |= ONE_COLOUR;
  return 0;
}

function mixColours(universe: Universe, chunk: Chunk, near: u32, changes: usize): void {
  const parity = universe.parity;
  const earlier = paletteOf(chunk, parity);
  for (let gone = earlier & ~near & ~NO_COLOUR; gone !== 0; gone &= gone - 1) {
    addChange(chunk, changes, colourPlane(chunk, parity, ctz(gone)));
  }
  const isPair = !universe.hasTies && popcnt(near) === 2 && near < NO_COLOUR;
  let lives = chunk.cells(parity);
  let palette: u32 = 0;
  for (let colours = near & ~NO_COLOUR; colours !== 0; colours &= colours - 1) {
    const colour = ctz(colours);
    const takesRest = isPair && popcnt(colours) === 1;
    if (!takesRest) inheritColour(universe, chunk, colour, lives);
    // An earlier plane that was plane 0 has been overwritten, but only where that has changed anyway.
    const before = colourPlane(chunk, parity, colour);
    const target = openColourPlane(universe, chunk, parity, colour);
    palette |= u32(putColour(chunk, target, takesRest ? REST : INHERITED, before, lives, changes)) << colour;
    lives = REST;
  }
  if (!isPair && liveColumns(REST) !== 0) palette |= NO_COLOUR;
  if (palette !== earlier) setPalette(universe, chunk, parity, palette);
}

// @inline
function listColour(chunk: Chunk, direction: u32, from: u32, colour: u32): void {
  store<usize>(SOURCES + direction * 4, colourPlane(chunk.neighbour(direction), from, colour));
}

// @inline
function inheritColour(universe: Universe, chunk: Chunk, colour: u32, lives: usize): void {
  const from = universe.parity ^ 1;
  for (let direction: u32 = 0; direction < 8; direction++) listColour(chunk, direction, from, colour);
  store<usize>(SOURCES + HERE * 4, colourPlane(chunk, from, colour));
  if (chunk.flags & AT_SEAM) inheritAtSeam(universe, chunk, lives);
  else inherit(chunk, from, SOURCES, lives, INHERITED);
}

function inheritAtSeam(universe: Universe, chunk: Chunk, lives: usize): void {
  fillStandIns(universe, chunk, FURTHER_AT);
  listSources(chunk, CELLS_AT + (universe.parity ^ 1) * CELL_BYTES);
  fillStandIns(universe, chunk, CELLS_AT);
  listSources(standIn(HERE), FURTHER_AT);
  inherit(standIn(HERE), 0, SOURCES, lives, INHERITED);
}

/** Stores a vector of a colour, takes it from those that are left, and returns where it changed. */
// @inline
function putRows(target: usize, rows: v128, before: usize, lives: usize, at: usize): v128 {
  const change = v128.xor(rows, v128.load(before + at));
  v128.store(target + at, rows);
  v128.store(REST + at, v128.andnot(v128.load(lives + at), rows));
  return change;
}

/** Says whether any cell has the colour. */
// @inline
function putColour(
  chunk: Chunk,
  target: usize,
  cells: usize,
  before: usize,
  lives: usize,
  changes: usize,
): bool {
  let any = v128.load(cells);
  const first = putRows(target, any, before, lives, 0);
  let all = first;
  let last = first;
  for (let at: usize = 16; at < CELL_BYTES; at += 16) {
    const rows = v128.load(cells + at);
    last = putRows(target, rows, before, lives, at);
    any = v128.or(any, rows);
    all = v128.or(all, last);
  }
  addToChanges(chunk, changes, all, first, last);
  return v128.any_true(any);
}

function addChange(chunk: Chunk, changes: usize, cells: usize): void {
  addToChanges(chunk, changes, i32x4.splat(liveColumns(cells)), v128.load(cells), v128.load(cells, 112));
}

// @inline
function addToChanges(chunk: Chunk, changes: usize, all: v128, first: v128, last: v128): void {
  // A cut chunk's edges lie elsewhere, so any change is taken to touch them all.
  const everywhere = i32x4.splat(-i32((chunk.flags & AT_SEAM) !== 0 && v128.any_true(all)));
  v128.store(changes, v128.or(v128.load(changes), v128.or(all, everywhere)));
  v128.store(changes, v128.or(v128.load(changes, 16), v128.or(first, everywhere)), 16);
  v128.store(changes, v128.or(v128.load(changes, 32), v128.or(last, everywhere)), 32);
}
