// Edits, a chunk at a time.
import { openChunk } from './chunks';
import { CELL_BYTES, Chunk, isAbsent, MOST_PLANES, rowOffset, Universe } from './layout';
import { EXCHANGE } from './memory';
import { NO_COLOUR, openColourPlane, paletteOf, planeOf, setPalette, storedColours } from './palette';
import { clearCells, copyCells, countCells, liveColumns } from './rows';
import { changeBetween, replaceCells } from './schedule';
import { hashStates } from './states';
import { findChunk } from './tree';

const PAINTED: usize = memory.data(MOST_PLANES * CELL_BYTES, 16);
const TOUCHED: usize = memory.data(128, 16);

/**
 * The exchange buffer has 32 rows from the top for each plane, of which those in the bits of `given` count.
 * A cell that is in any of them is taken out of all planes, and unless `clears`, put in those.
 */
export function paintChunk(universe: Universe, x: u32, y: u32, given: u32, clears: bool): void {
  clearCells(TOUCHED);
  for (let planes = given; planes !== 0; planes &= planes - 1) {
    const start = ctz(planes) * CELL_BYTES;
    for (let row: u32 = 0; row < 32; row++) {
      const bits = load<u32>(EXCHANGE + start + row * 4);
      store<u32>(PAINTED + start + rowOffset(row), bits);
      store<u32>(TOUCHED + rowOffset(row), load<u32>(TOUCHED + rowOffset(row)) | bits);
    }
  }
  if (liveColumns(TOUCHED) === 0) return;
  const chunk = clears ? findChunk(universe.root, x, y) : openChunk(universe, x, y);
  if (isAbsent(chunk)) return;

  const added = clears ? 0 : given;
  const held = universe.isColoured
    ? ((paletteOf(chunk, universe.parity) & ~NO_COLOUR) << 1) | 1
    : (u32(1) << universe.planes) - 1;
  let change: u32 = 0;
  for (let planes = held | added; planes !== 0; planes &= planes - 1) {
    const plane = ctz(planes);
    const painted = PAINTED + plane * CELL_BYTES;
    const old = planeOf(universe, chunk, plane);
    if (((added >> plane) & 1) === 0) clearCells(painted);
    for (let at: usize = 0; at < CELL_BYTES; at += 16) {
      const kept = v128.andnot(v128.load(old + at), v128.load(TOUCHED + at));
      v128.store(painted + at, v128.or(kept, v128.load(painted + at)));
    }
    if (plane > 0) change |= changeBetween(universe, chunk, old, painted);
  }
  if (universe.isColoured) putColours(universe, chunk, (held | added) >> 1);
  else if (universe.planes > 1) putStates(universe, chunk);
  replaceCells(universe, chunk, PAINTED, change);
}

function putStates(universe: Universe, chunk: Chunk): void {
  for (let plane: u32 = 1; plane < universe.planes; plane++) {
    copyCells(chunk.plane(universe.parity, plane), PAINTED + plane * CELL_BYTES);
  }
  universe.stateHash += hashStates(universe, chunk);
}

function putColours(universe: Universe, chunk: Chunk, colours: u32): void {
  let palette: u32 = 0;
  let uncoloured = countCells(PAINTED);
  for (let rest = colours; rest !== 0; rest &= rest - 1) {
    const count = countCells(PAINTED + (1 + ctz(rest)) * CELL_BYTES);
    palette |= u32(count > 0) << ctz(rest);
    uncoloured -= count;
  }
  if (uncoloured > 0) palette |= NO_COLOUR;
  for (let rest = storedColours(palette); rest !== 0; rest &= rest - 1) {
    const colour = ctz(rest);
    copyCells(openColourPlane(universe, chunk, universe.parity, colour), PAINTED + (1 + colour) * CELL_BYTES);
  }
  setPalette(universe, chunk, universe.parity, palette);
}
