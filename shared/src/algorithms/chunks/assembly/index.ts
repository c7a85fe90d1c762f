// What the host may call. kernel.ts declares the same functions in TypeScript.
import { arealOf } from './areal';
import { MOST_PLANES, rowOffset, Universe } from './layout';
import { EXCHANGE, EXCHANGE_BYTES } from './memory';
import { planeOf } from './palette';
import { findChunk } from './tree';

export { setAreal } from './areal';
export { listChildren, liveChunksOf, populationOf, readProjection, readScores } from './census';
export { createUniverse, destroyUniverse } from './chunks';
export { entriesLeft, readEntries, startList, writeEntries } from './codec';
export { addHelpers, batchesHelped, createCrew, hasStalled, setCrew } from './crew';
export { help } from './generation';
export { squaresOf } from './layout';
export { paintChunk } from './paint';
export { tint } from './palette';
export { sink } from './prefetch';
export { hashOf, lastGrowth, lastWork, run, setPhase, setRule, undoStep } from './step';
export { readTiles } from './tiles';

export function exchangeAddress(): usize {
  return EXCHANGE;
}

export function exchangeBytes(): usize {
  return EXCHANGE_BYTES;
}

export function allocatedChunksOf(universe: Universe): u32 {
  return universe.chunkCount;
}

/** A bit for each plane that may have cells. */
export function planesOf(universe: Universe): u32 {
  return (((1 << universe.planes) - 1) | (universe.palette << 1)) & ((1 << MOST_PLANES) - 1);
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

/** Writes a plane's 32 rows from the top. */
export function readChunk(universe: Universe, x: u32, y: u32, plane: u32): void {
  const cells = planeOf(universe, findChunk(universe.root, x, y), plane);
  for (let row: u32 = 0; row < 32; row++) store<u32>(EXCHANGE + row * 4, load<u32>(cells + rowOffset(row)));
}
