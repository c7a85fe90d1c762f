// Where a chunk keeps its colours. Each copy has a palette, with a bit for each colour that its live cells may have
// and one for "none". With a single bit, plane 0 is that colour's plane too. Only a chunk of several colours has
// planes for them, which are allocated when needed and hold both copies. Of a pair of colours only the lower has a
// plane, and the higher is the rest.
import {
  Branch,
  CELL_BYTES,
  Chunk,
  isAbsent,
  NO_CELLS,
  ONE_COLOUR,
  PLAIN_CHUNK_BYTES,
  Universe,
} from './layout';
import { allocate, release } from './memory';

export const COLOURS: u32 = 8;
export const NO_COLOUR: u32 = 1 << COLOURS;

const PALETTES_AT: usize = PLAIN_CHUNK_BYTES + 4 * COLOURS;
const SPARE: usize = memory.data(128, 16);

// @inline
export function paletteOf(chunk: Chunk, parity: u32): u32 {
  return load<u16>(changetype<usize>(chunk) + parity * 2, PALETTES_AT);
}

/** That of copy 0 in the low half. */
// @inline
export function bothPalettes(chunk: Chunk): u32 {
  return load<u32>(changetype<usize>(chunk), PALETTES_AT);
}

export function setPalette(universe: Universe, chunk: Chunk, parity: u32, palette: u32): void {
  const isWider = (palette & ~paletteOf(chunk, parity)) !== 0;
  store<u16>(changetype<usize>(chunk) + parity * 2, palette, PALETTES_AT);
  chunk.flags &= ~ONE_COLOUR;
  if (!isWider) return;
  universe.palette |= palette;
  for (let direction: u32 = 0; direction < 8; direction++) {
    const other = chunk.neighbour(direction);
    if (!isAbsent(other)) other.flags &= ~ONE_COLOUR;
  }
}

/** The address of both copies, or 0. */
// @inline
export function ownPlane(chunk: Chunk, colour: u32): usize {
  return load<usize>(changetype<usize>(chunk) + colour * 4, PLAIN_CHUNK_BYTES);
}

// @inline
export function isPair(palette: u32): bool {
  return popcnt(palette) === 2 && palette < NO_COLOUR;
}

/** The colours of a palette that have planes of their own. */
export function storedColours(palette: u32): u32 {
  if (popcnt(palette) < 2) return 0;
  return isPair(palette) ? palette & -palette : palette & ~NO_COLOUR;
}

/** To read the cells of a colour that is not the higher of a pair. */
// @inline
export function storedPlane(chunk: Chunk, parity: u32, colour: u32): usize {
  const palette = paletteOf(chunk, parity);
  const both = select<usize>(chunk.cells(0), ownPlane(chunk, colour), palette === 1 << colour);
  return select<usize>(both, NO_CELLS, palette & (1 << colour)) + parity * CELL_BYTES;
}

/** To read the cells of any colour. They may be worked out in `spare`. */
// @inline
export function colourPlane(chunk: Chunk, parity: u32, colour: u32, spare: usize = SPARE): usize {
  const palette = paletteOf(chunk, parity);
  if (palette >> colour !== 1 || popcnt(palette) !== 2) return storedPlane(chunk, parity, colour);
  const lower = ownPlane(chunk, ctz(palette)) + parity * CELL_BYTES;
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    v128.store(spare + at, v128.andnot(v128.load(chunk.cells(parity) + at), v128.load(lower + at)));
  }
  return spare;
}

/** To write them. */
// @inline
export function openColourPlane(universe: Universe, chunk: Chunk, parity: u32, colour: u32): usize {
  if (ownPlane(chunk, colour) === 0) {
    store<usize>(changetype<usize>(chunk) + colour * 4, allocate(2 * CELL_BYTES), PLAIN_CHUNK_BYTES);
    universe.colourPlaneCount++;
  }
  return ownPlane(chunk, colour) + parity * CELL_BYTES;
}

/** Frees the chunk's planes but for the colours of `kept`. */
export function freeColourPlanes(universe: Universe, chunk: Chunk, kept: u32): void {
  for (let colour: u32 = 0; colour < COLOURS; colour++) {
    if (ownPlane(chunk, colour) === 0 || (kept >> colour) & 1) continue;
    release(ownPlane(chunk, colour), 2 * CELL_BYTES);
    store<usize>(changetype<usize>(chunk) + colour * 4, 0, PLAIN_CHUNK_BYTES);
    universe.colourPlaneCount--;
  }
}

/** A plane of the present, numbered as `Cells` numbers them. It may last only until the next call. */
export function planeOf(universe: Universe, chunk: Chunk, plane: u32): usize {
  if (plane > 0 && universe.isColoured) return colourPlane(chunk, universe.parity, plane - 1);
  return chunk.plane(universe.parity, plane);
}

/** Gives every cell of a universe that has just been decoded one colour; `COLOURS` stands for none. */
export function tint(universe: Universe, colour: u32): void {
  tintBranch(universe, universe.root, 1 << colour);
}

function tintBranch(universe: Universe, branch: Branch, palette: u32): void {
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    if (child.height > 0) tintBranch(universe, changetype<Branch>(child), palette);
    else setPalette(universe, changetype<Chunk>(child), universe.parity, palette);
  }
}
