import type { UniverseState } from '../cells/universe-state.ts';
import type { Algorithm, AlgorithmOptions } from './algorithm.ts';
import { ChunkUniverse } from './chunks/universe.ts';

/** The one place that chooses an algorithm. It takes a state, or the bytes that `encodeState` writes. */
export function openUniverse(state: UniverseState | Uint8Array, options: AlgorithmOptions = {}): Algorithm {
  return ChunkUniverse.from(state, options);
}
