// The colours of a block of chunks whose live cells have been computed. A change of colour counts as a change, so
// a chunk sleeps only when its colours repeat too.
import { CHANGE_BYTES } from './block';
import { ANY_COLOURED, ANY_REST, BEFORE, COLOUR_CHANGES, inherit, REST, SOURCES } from './compiled';
import { AT_SEAM, CELL_BYTES, CELLS_AT, Chunk, FURTHER_AT, ONE_COLOUR, Universe } from './layout';
import {
  bothPalettes,
  colourPlane,
  isPair,
  NO_COLOUR,
  openColourPlane,
  paletteOf,
  setPalette,
  storedPlane,
} from './palette';
import { liveColumns } from './rows';
import { fillStandIns, HERE, listSources, standIn } from './seam';

const SPARES: usize = memory.data(9 * CELL_BYTES, 16);

/** Returns what it cost, in chunks computed. */
export function colourBlock(universe: Universe, list: usize, count: u32, changes: usize): u32 {
  let work: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<Chunk>(list + index * 4);
    if ((chunk.flags & ONE_COLOUR) === 0)
      work += colourChunk(universe, chunk, changes + index * CHANGE_BYTES);
  }
  return work;
}

// @inline
function palettesToward(chunk: Chunk, direction: u32): u32 {
  return bothPalettes(chunk.neighbour(direction)) | bothPalettes(chunk.neighbour(direction + 1));
}

// @inline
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
  const earlier = paletteOf(chunk, parity);
  if (popcnt(near) > 1) {
    // A colour that is gone has no plane to compare.
    if ((earlier & ~near) !== 0) addChange(chunk, changes, chunk.cells(parity));
    const palette =
      isPair(near) && !universe.hasTies
        ? mixPair(universe, chunk, near, changes)
        : mixAny(universe, chunk, near, changes);
    if (palette !== earlier) setPalette(universe, chunk, parity, palette);
    return popcnt(near) - 1;
  }
  if (earlier !== near) {
    addChange(chunk, changes, chunk.cells(parity));
    setPalette(universe, chunk, parity, near);
  } else if (near !== 0 && own === near * 0x10001 && both === own) chunk.flags |= ONE_COLOUR;
  return 0;
}

// @inline
function listStored(chunk: Chunk, direction: u32, from: u32, colour: u32): void {
  store<usize>(SOURCES + direction * 4, storedPlane(chunk.neighbour(direction), from, colour));
}

/** Every newborn has one of the two colours, so the lower says all. Returns the new palette. */
// @inline
function mixPair(universe: Universe, chunk: Chunk, near: u32, changes: usize): u32 {
  const colour = ctz(near);
  const from = universe.parity ^ 1;
  listStored(chunk, 0, from, colour);
  listStored(chunk, 1, from, colour);
  listStored(chunk, 2, from, colour);
  listStored(chunk, 3, from, colour);
  listStored(chunk, 4, from, colour);
  listStored(chunk, 5, from, colour);
  listStored(chunk, 6, from, colour);
  listStored(chunk, 7, from, colour);
  store<usize>(SOURCES + HERE * 4, storedPlane(chunk, from, colour));
  const lower = inheritColour(universe, chunk, colour, chunk.cells(from ^ 1), changes);
  return lower | select<u32>(near & (near - 1), 0, v128.any_true(v128.load(ANY_REST)));
}

function mixAny(universe: Universe, chunk: Chunk, near: u32, changes: usize): u32 {
  const from = universe.parity ^ 1;
  let lives = chunk.cells(from ^ 1);
  let palette: u32 = 0;
  for (let colours = near & ~NO_COLOUR; colours !== 0; colours &= colours - 1) {
    const colour = ctz(colours);
    for (let direction: u32 = 0; direction <= HERE; direction++) {
      const other = direction === HERE ? chunk : chunk.neighbour(direction);
      store<usize>(
        SOURCES + direction * 4,
        colourPlane(other, from, colour, SPARES + direction * CELL_BYTES),
      );
    }
    palette |= inheritColour(universe, chunk, colour, lives, changes);
    lives = REST;
  }
  return v128.any_true(v128.load(ANY_REST)) ? palette | NO_COLOUR : palette;
}

/** From the planes in `SOURCES`. Returns the colour's bit if any cell has it. */
// @inline
function inheritColour(universe: Universe, chunk: Chunk, colour: u32, lives: usize, changes: usize): u32 {
  const parity = universe.parity;
  // This may rest on planes that have been overwritten, but they differ only where a change is noted anyway.
  store<usize>(BEFORE, colourPlane(chunk, parity, colour));
  const target = openColourPlane(universe, chunk, parity, colour);
  if (chunk.flags & AT_SEAM) inheritAtSeam(universe, chunk, lives, target);
  else inherit(chunk, parity ^ 1, lives, target);
  addToChanges(
    chunk,
    changes,
    v128.load(COLOUR_CHANGES),
    v128.load(COLOUR_CHANGES, 16),
    v128.load(COLOUR_CHANGES, 32),
  );
  return u32(v128.any_true(v128.load(ANY_COLOURED))) << colour;
}

function inheritAtSeam(universe: Universe, chunk: Chunk, lives: usize, target: usize): void {
  fillStandIns(universe, chunk, FURTHER_AT);
  listSources(chunk, CELLS_AT + (universe.parity ^ 1) * CELL_BYTES);
  fillStandIns(universe, chunk, CELLS_AT);
  listSources(standIn(HERE), FURTHER_AT);
  inherit(standIn(HERE), 0, lives, target);
}

function addChange(chunk: Chunk, changes: usize, cells: usize): void {
  addToChanges(chunk, changes, i32x4.splat(liveColumns(cells)), v128.load(cells), v128.load(cells, 112));
}

// @inline
function addToChanges(chunk: Chunk, changes: usize, all: v128, first: v128, last: v128): void {
  if (chunk.flags & AT_SEAM) {
    // A cut chunk's edges lie elsewhere, so any change is taken to touch them all.
    if (v128.any_true(all)) memory.fill(changes, 0xff, CHANGE_BYTES);
    return;
  }
  v128.store(changes, v128.or(v128.load(changes), all));
  v128.store(changes, v128.or(v128.load(changes, 16), first), 16);
  v128.store(changes, v128.or(v128.load(changes, 32), last), 32);
}
