// The shortest period of a universe that chunks can hold: B single steps on chunks, then jumps of B, hold two
// generations at any distance. It needs no light cone, so it also works across seams and at edges.
import type { Algorithm, AlgorithmOptions } from './algorithm.ts';
import { ChunkUniverse } from './chunks/universe.ts';
import type { Computation } from './computation.ts';
import type { MemoryBudget } from './memory.ts';

/** What a jump takes at least, and hashing its result for each chunk, in the units of `Algorithm.work`. */
const JUMP_WORK = 4096;
const HASH_WORK = 40;
const MOST_SINGLE_STEPS = 2 ** 18;

/** A copy on chunks, which have a hash. */
export function onChunks(universe: Algorithm, options?: AlgorithmOptions): ChunkUniverse {
  return ChunkUniverse.from({ ...universe.header, verdict: null, cells: universe.cells() }, options);
}

/** As `Algorithm.periodWithin`. */
export function* hashedPeriodWithin(
  universe: Algorithm,
  horizon: number,
  memory?: MemoryBudget,
): Computation<number> {
  const { generation, chunkCount, restlessChunks } = universe;
  const balanced = Math.sqrt((horizon * (JUMP_WORK + HASH_WORK * chunkCount)) / Math.max(1, restlessChunks));
  const stride = 2 ** Math.ceil(Math.log2(Math.min(balanced, horizon, MOST_SINGLE_STEPS)));
  const hashes = new Float64Array(stride + 1).fill(Number.NaN);
  const singles = onChunks(universe, { memory });
  try {
    hashes[0] = singles.hash;
    const saw = (latest: Float64Array, from: number): void => hashes.set(latest, from + 1 - generation);
    yield* singles.advanceTo(generation + stride, { needsEveryHash: true, saw });
  } finally {
    singles.dispose();
  }
  const later = universe.fork();
  try {
    for (let distance = stride, hash = hashes[stride]; ; distance += stride) {
      const single = hashes.lastIndexOf(hash, stride - 1);
      // What repeats from a later generation on has either always had that period, or has none yet.
      if (single >= 0) return (yield* universe.returnsAfter(distance - single)) ? distance - single : 0;
      if (distance >= horizon) return 0;
      yield* later.advanceTo(generation + distance + stride, {});
      const copy = onChunks(later, { memory });
      hash = copy.hash;
      copy.dispose();
    }
  } finally {
    later.dispose();
  }
}
