import type { CellFormat } from '../cells/states.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import type { Algorithm, AlgorithmOptions } from './algorithm.ts';
import { bytesForChunks } from './chunks/footprint.ts';
import { ChunkUniverse } from './chunks/universe.ts';

/** About what `openUniverse` reserves for a state with life in so many chunks. */
export const bytesToOpen: (chunkCount: number, format?: CellFormat) => number = bytesForChunks;

/** The one place that chooses an algorithm. It takes a state, or the bytes that `encodeState` writes. */
export function openUniverse(state: UniverseState | Uint8Array, options: AlgorithmOptions = {}): Algorithm {
  return ChunkUniverse.from(state, options);
}
