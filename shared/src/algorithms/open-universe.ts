import type { CellFormat } from '../cells/states.ts';
import { CellTree } from '../cells/tree/cell-tree.ts';
import { decodeState, peekState, type UniverseState } from '../cells/universe-state.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';
import type { Algorithm, AlgorithmName, AlgorithmOptions } from './algorithm.ts';
import { bytesForChunks } from './chunks/footprint.ts';
import { ChunkUniverse } from './chunks/universe.ts';
import { bytesForForest, type ForestOptions, Forests } from './hashlife/forest.ts';
import { TreeUniverse } from './hashlife/universe.ts';
import { SwitchingUniverse } from './switching-universe.ts';
import { usableThreads } from './threads.ts';

export interface OpenOptions extends AlgorithmOptions, ForestOptions {
  algorithm?: AlgorithmName;
}

export type Opener = (state: UniverseState | Uint8Array, maxChunks?: number) => Algorithm;

/** About what `openUniverse` reserves for a state with life in so many chunks. */
export const bytesToOpen: (chunkCount: number, format?: CellFormat) => number = bytesForChunks;

/** The same for a state that holds a tree. */
export function bytesToOpenTree(state: Uint8Array): number {
  const { rule, colours, nodeCount } = peekState(state);
  return bytesForForest(cellFormatOf(parseRule(rule), colours), nodeCount);
}

/** The one place that chooses an algorithm. The universes of one opener share what HashLife has learnt. */
export function universeOpener(asked: OpenOptions = {}): Opener {
  const { algorithm = 'auto', memory, cacheBytes, eagerThreads } = asked;
  const crew = { memory, threads: usableThreads(asked.threads), eagerThreads };
  const common = { ...crew, forests: new Forests({ ...crew, cacheBytes }) };
  return (state, maxChunks) => {
    const options = { ...common, maxChunks };
    const given = state instanceof Uint8Array && peekState(state).isTree ? decodeState(state) : state;
    const isTree =
      !(given instanceof Uint8Array) &&
      given.cells instanceof CellTree &&
      algorithm !== 'chunks' &&
      TreeUniverse.takes(parseRule(given.rule));
    const holder = isTree
      ? { tree: TreeUniverse.from(given, options) }
      : { chunks: ChunkUniverse.from(given, options) };
    return new SwitchingUniverse(holder, algorithm, common);
  };
}

/** It takes a state, or the bytes that `encodeState` writes. */
export function openUniverse(state: UniverseState | Uint8Array, options: OpenOptions = {}): Algorithm {
  return universeOpener(options)(state, options.maxChunks);
}
