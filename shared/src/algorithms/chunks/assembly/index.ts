// What the host may call. kernel.ts declares the same functions in TypeScript.
import { setRule } from './any-rule';
import { arealOf } from './areal';
import { destroyUniverse, openChunk } from './chunks';
import { CELL_BYTES, isAbsent, rowOffset, Universe } from './layout';
import { EXCHANGE, EXCHANGE_BYTES } from './memory';
import { replaceCells } from './schedule';
import { findChunk } from './tree';

export { setRule } from './any-rule';
export { setAreal } from './areal';
export { listChildren, liveChunksOf, populationOf, readShadow } from './census';
export { createUniverse } from './chunks';
export { entriesLeft, readEntries, startList, writeEntries } from './codec';
export { hashOf, lastGrowth, lastWork, run, undoStep } from './step';
export { readTiles } from './tiles';

const PAINTED: usize = memory.data(128, 16);

export function exchangeAddress(): usize {
  return EXCHANGE;
}

export function exchangeBytes(): usize {
  return EXCHANGE_BYTES;
}

export function destroy(universe: Universe): void {
  setRule(universe, 0);
  destroyUniverse(universe);
}

export function allocatedChunksOf(universe: Universe): u32 {
  return universe.chunkCount;
}

export function squaresOf(universe: Universe): u32 {
  return universe.chunkCount + universe.branchCount;
}

export function setMostSquares(universe: Universe, squares: u32): void {
  universe.mostSquares = squares;
}

/** True when every generation from now on equals the one two before it. */
export function isIdle(universe: Universe): bool {
  return !universe.unscheduled && universe.activeCount === 0;
}

/** Writes the four words that `setAreal` takes. */
export function readAreal(universe: Universe): void {
  v128.store(EXCHANGE, v128.load(arealOf(universe)));
}

export function cellAt(universe: Universe, x: u32, y: u32): bool {
  const cells = findChunk(universe.root, x >> 5, y >> 5).cells(universe.parity);
  return ((load<u32>(cells + rowOffset(y & 31)) >> (x & 31)) & 1) === 1;
}

/** Writes a chunk's 32 rows from the top. */
export function readChunk(universe: Universe, x: u32, y: u32): void {
  const cells = findChunk(universe.root, x, y).cells(universe.parity);
  for (let row: u32 = 0; row < 32; row++) store<u32>(EXCHANGE + row * 4, load<u32>(cells + rowOffset(row)));
}

/** Sets or clears the cells of 32 rows from the top. */
export function paintChunk(universe: Universe, x: u32, y: u32, alive: bool): void {
  let any: u32 = 0;
  for (let row: u32 = 0; row < 32; row++) {
    const bits = load<u32>(EXCHANGE + row * 4);
    store<u32>(PAINTED + rowOffset(row), bits);
    any |= bits;
  }
  if (any === 0) return;
  const chunk = alive ? openChunk(universe, x, y) : findChunk(universe.root, x, y);
  if (isAbsent(chunk)) return;
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    const rows = v128.load(chunk.cells(universe.parity) + at);
    const paint = v128.load(PAINTED + at);
    v128.store(PAINTED + at, alive ? v128.or(rows, paint) : v128.andnot(rows, paint));
  }
  replaceCells(universe, chunk, PAINTED);
}
