// The shortest period of a tree, without computing it generation by generation.
//
// B single steps and some steps of B hold two generations at any distance up to their product. Those are taken
// of a few single chunks, the witnesses: a distance after which one of them differs is no period. What they
// leave is tried on the whole universe, and where that differs lies the next witness.
import { wrap } from '../../cells/torus.ts';
import { LEAF_LEVEL } from '../../cells/tree/cell-tree.ts';
import type { Computation } from '../computation.ts';
import { bitOf, ChunkTrace } from './chunk-trace.ts';
import type { Forest } from './forest.ts';
import { type Axis, axesOf, type Field, surrounded } from './step.ts';
import type { TreeUniverse } from './universe.ts';

/** So many witnesses come from what changed lately, or else from what lives, before any distance is tried on the whole. */
const FREE_WITNESSES = 8;
/** In the past they cost little, since the steps have left results for their light cones. */
const PAST_WITNESSES = 12;
const PAST_STRIDE = 64;
const MOST_PAST_LEVEL = 31;

interface Candidate {
  period: number;
  /** The earlier of two generations that look alike, counted from the present. */
  from: number;
}

/** The corner of a chunk in which two roots differ, if possible one that `root` has. Each `order` looks elsewhere first. */
function differingChunk(forest: Forest, root: number, other: number, level: number, order: number): number[] {
  const corner = [0, 0];
  for (let bit = level - 1, [ours, theirs] = [root, other]; bit >= LEAF_LEVEL; bit--) {
    // The first two go for the corners, and the others wander.
    const turn = order < 2 ? 3 * order : Math.imul(order * 37 + bit, 0x9e3779b1) >>> 30;
    const differing = [0, 1, 2, 3]
      .map((quarter) => quarter ^ turn)
      .filter((quarter) => forest.child(ours, quarter) !== forest.child(theirs, quarter));
    const quarter = differing.find((at) => forest.child(ours, at) !== 0) ?? differing[0] ?? 0;
    corner[0] += (quarter & 1) * 2 ** bit;
    corner[1] += (quarter >> 1) * 2 ** bit;
    [ours, theirs] = [forest.child(ours, quarter), forest.child(theirs, quarter)];
  }
  return corner;
}

/** The grid of a level around a point of the universe, and where in it the point's chunk lies. */
function gridAround(field: Field, axes: Axis[], point: number[], level: number): [number[], ChunkTrace] {
  const { forest, level: rootLevel } = field;
  const outer = surrounded(field, axes);
  const half = 2 ** (rootLevel - 1);
  const [x, y] = axes.map(({ side, cut }, axis) => wrap(point[axis] - cut, side));
  const nodeAt = (corner: number[], nodeLevel: number): number => {
    const side = 2 ** nodeLevel;
    const isBeyond = axes.some(({ isTiled }, at) => !isTiled && (corner[at] < 0 || corner[at] >= 2 * half));
    if (isBeyond) return 0;
    if (nodeLevel >= rootLevel) {
      const below = new Map<string, number>();
      const [nw, ne, sw, se] = [0, 1, 2, 3].map((quarter) => {
        const inner = corner.map((start, at) => start + (((quarter >> at) & 1) * side) / 2);
        const key = inner.map((start, at) => (axes[at].isTiled ? wrap(start, 2 * half) : start)).join();
        return below.get(key) ?? (below.set(key, nodeAt(inner, nodeLevel - 1)).get(key) as number);
      });
      return forest.join(nw, ne, sw, se);
    }
    const [left, top] = corner.map((start) => wrap(start, 2 * half) + half);
    let node = outer;
    for (let bit = rootLevel; bit >= nodeLevel; bit--)
      node = forest.child(node, bitOf(left, bit) + 2 * bitOf(top, bit));
    return node;
  };
  const side = 2 ** level;
  const grid = Array.from({ length: 9 }, (_, at) =>
    nodeAt([x - (x % side) + ((at % 3) - 1) * side, y - (y % side) + (Math.floor(at / 3) - 1) * side], level),
  );
  return [grid, new ChunkTrace(forest, x, y)];
}

/** Generations that no witness has told apart have the same class. */
class Candidates {
  private classes: number[];

  /** The generations are those below 2^low, then the multiples of that up to 2^level. */
  constructor(
    private readonly low: number,
    private readonly level: number,
  ) {
    this.classes = new Array(2 ** low + 2 ** (level - low) + 1).fill(0);
  }

  *hear(universe: TreeUniverse, point: number[]): Computation {
    const { low, level } = this;
    const { forest } = universe;
    const leaves: number[] = [];
    const [grid, trace] = gridAround(universe, axesOf(universe), point, level);
    function* traceAll(): Computation {
      yield* trace.visit([...grid], level, { first: 0, end: 2 ** low, step: 1 }, leaves);
      yield* trace.visit([...grid], level, { first: 0, end: 2 ** level, step: 2 ** low }, leaves);
      const last = yield* trace.last(grid, level);
      leaves.push(last);
    }
    yield* forest.holding(grid, forest.holding(leaves, traceAll()));
    const numbers = new Map<number, number>();
    this.classes = this.classes.map((known, at) => {
      const key = known * 2 ** 31 + leaves[at];
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      return numbers.get(key) as number;
    });
  }

  /** The least distance above `tried` that is a multiple of `unit` and may be a period, and where it was taken. */
  next(tried: number, unit: number): Candidate | null {
    const stride = 2 ** this.low;
    const singles = new Map<number, number[]>();
    for (let generation = stride - unit; generation >= 0; generation -= unit) {
      const known = this.classes[generation];
      singles.get(known)?.push(generation) ?? singles.set(known, [generation]);
    }
    for (let steps = Math.floor(tried / stride) + 1; stride + steps < this.classes.length; steps++) {
      const single = singles.get(this.classes[stride + steps])?.find((at) => steps * stride - at > tried);
      if (single !== undefined) return { period: steps * stride - single, from: single };
    }
    return null;
  }
}

/** The shortest period up to 2^level, or 0. Life must keep off the cuts that long, and the generation be even under B0. */
export function* searchPeriod(universe: TreeUniverse, level: number): Computation<number> {
  const { forest } = universe;
  const candidates = new Candidates(Math.ceil(level / 2), level);
  const unit = forest.circuit.phases;
  for (let order = 0, tried = 0; ; order++) {
    const candidate = candidates.next(tried, unit);
    if (!candidate) return 0;
    const isFree = order < FREE_WITNESSES;
    const { root, rootBefore } = universe;
    const witness = isFree
      ? differingChunk(forest, root, rootBefore === root ? 0 : rootBefore, universe.level, order)
      : yield* differenceAfter(universe, candidate, order);
    // What repeats from a later generation on has either always had that period, or has none yet.
    if (!witness) return (yield* universe.returnsAfter(candidate.period)) ? candidate.period : 0;
    if (!isFree) tried = candidate.period;
    yield* candidates.hear(universe, witness);
  }
}

/** A chunk that differs `from` generations ahead and a `period` after that, if there is one. */
function* differenceAfter(
  universe: TreeUniverse,
  { from, period }: Candidate,
  order: number,
): Computation<number[] | null> {
  const earlier = universe.fork();
  let later: TreeUniverse | undefined;
  try {
    yield* earlier.advanceTo(earlier.generation + from, {});
    later = earlier.fork();
    yield* later.advanceTo(later.generation + period, {});
    const { forest, root, level } = earlier;
    return later.root === root ? null : differingChunk(forest, root, later.root, level, order);
  } finally {
    earlier.dispose();
    later?.dispose();
  }
}

/**
 * False if the present is like none of the `horizon` generations before it. They all follow from `earlier`, the
 * root of `distance` generations ago. Single steps from the present on are compared with strides through the past.
 */
export function* mayHaveRepeated(
  universe: TreeUniverse,
  earlier: number,
  distance: number,
  horizon: number,
): Computation<boolean> {
  const { forest, root, rootBefore, size, areal } = universe;
  const axes = axesOf(universe);
  const level = Math.ceil(Math.log2(distance + PAST_STRIDE));
  const hasKeptOff = ({ isTiled, side, margin }: Axis, axis: number): boolean =>
    isTiled || (margin > PAST_STRIDE && (axis === 0 ? areal?.width : areal?.height) !== side);
  if (level > MOST_PAST_LEVEL || !axes.every(hasKeptOff)) return true;
  const field = {
    forest,
    level: universe.level,
    size,
    wrap: universe.wrap,
    format: universe.format,
    areal,
    bounds: null,
    root: earlier,
  };
  const firstStride = Math.ceil((distance - horizon) / PAST_STRIDE);
  let periods = Array.from({ length: horizon }, (_, at) => at + 1);
  function* hear(point: number[], leaves: number[]): Computation {
    const [grid, trace] = gridAround(field, axes, point, level);
    const end = distance + PAST_STRIDE;
    leaves.length = 0;
    yield* trace.visit(grid, level, { first: distance, end, step: 1 }, leaves);
    yield* trace.visit(grid, level, { first: distance - horizon, end, step: PAST_STRIDE }, leaves);
    periods = periods.filter((period) => {
      const stride = Math.ceil((distance - period) / PAST_STRIDE);
      return leaves[PAST_STRIDE + stride - firstStride] === leaves[stride * PAST_STRIDE + period - distance];
    });
  }
  function* hearAll(leaves: number[]): Computation {
    for (let order = 0; order < PAST_WITNESSES && periods.length > 0; order++)
      yield* hear(differingChunk(forest, root, rootBefore, field.level, order), leaves);
  }
  const leaves: number[] = [];
  yield* forest.holding([root, rootBefore, earlier], forest.holding(leaves, hearAll(leaves)));
  return periods.length > 0;
}
