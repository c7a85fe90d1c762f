// What one chunk holds at many later generations, for much less than it takes to compute the whole universe
// at each of them. Only its light cone is computed, and only with results at full speed.
import { LEAF_LEVEL } from '../../cells/tree/cell-tree.ts';
import { QUARTERS } from '../../cells/tree/rearrange-tree.ts';
import type { Computation } from '../computation.ts';
import type { Forest } from './forest.ts';

/** The place in a grid of 3x3 of the first node of each of its squares of 2x2. */
const CORNERS = [0, 1, 3, 4];
/** How many chunks are traced between two yields. */
const SLICE = 256;

/** The multiples of `step`, a power of two, from `first` to below `end`. */
export interface Times {
  first: number;
  end: number;
  step: number;
}

/** A grid is 3x3 nodes of one level, and the chunk lies in its middle one. That leaves a light cone as long as a node. */
export class ChunkTrace {
  private traced = 0;

  /** The chunk's corner is (x, y) on a grid of whole nodes. */
  constructor(
    private readonly forest: Forest,
    private readonly x: number,
    private readonly y: number,
  ) {}

  /** Adds to `leaves`, which must be held, the chunk at each of the times. The grid stands at `start`. */
  *visit(grid: number[], level: number, times: Times, leaves: number[], start = 0): Computation {
    const { forest } = this;
    const { step } = times;
    const first = Math.ceil(Math.max(times.first, start) / step) * step;
    const end = Math.min(times.end, start + 2 ** level);
    if (!grid.some(Boolean)) for (let time = first; time < end; time += step) leaves.push(0);
    else if (level === LEAF_LEVEL) {
      const nodes: number[] = [];
      for (let time = first - start; time < end - start; time += step) {
        if (nodes[time >> 4] === undefined) {
          const four = this.squares(grid).map((node) => forest.advanceLeaves(node, time & 16));
          nodes[time >> 4] = forest.join(four[0], four[1], four[2], four[3]);
        }
        leaves.push(forest.advanceLeaves(nodes[time >> 4], time & 15));
      }
      if (++this.traced % SLICE === 0) yield;
    } else yield* forest.holding(grid, this.visitHalves(grid, level, { first, end, step }, leaves, start));
  }

  /** The chunk after 2^level generations, which is as far as the grid reaches. */
  *last(grid: number[], level: number): Computation<number> {
    const { forest } = this;
    const [nw, ne, sw, se] = yield* this.halfLater(grid, level);
    let node = yield* forest.advance(forest.join(nw, ne, sw, se), level + 1, level - 1);
    for (let bit = level - 1; bit >= LEAF_LEVEL; bit--)
      node = forest.child(node, bitOf(this.x, bit) + 2 * bitOf(this.y, bit));
    return node;
  }

  private *visitHalves(
    grid: number[],
    level: number,
    times: Times,
    leaves: number[],
    start: number,
  ): Computation {
    const middle = start + 2 ** (level - 1);
    if (times.first < middle) yield* this.visit(this.closer(grid, 3, level), level - 1, times, leaves, start);
    if (Math.ceil(middle / times.step) * times.step >= times.end) return;
    const later = this.closer(yield* this.halfLater(grid, level), 2, level);
    yield* this.visit(later, level - 1, times, leaves, middle);
  }

  private squares(grid: number[]): number[] {
    return CORNERS.map((at) => this.forest.join(grid[at], grid[at + 1], grid[at + 3], grid[at + 4]));
  }

  /** The middle 2x2 nodes, half a node's side of generations later. */
  private *halfLater(grid: number[], level: number): Computation<number[]> {
    const { forest } = this;
    const four = this.squares(grid);
    const advanceAll = function* (): Computation {
      for (const at of QUARTERS) four[at] = yield* forest.advance(four[at], level + 1, level - 1);
    };
    yield* forest.holding(four, advanceAll());
    return four;
  }

  /** The grid of the next level down, from 3x3 nodes or the middle 2x2. */
  private closer(nodes: number[], across: number, level: number): number[] {
    const [left, top] = [this.x, this.y].map((at) => across - 2 + bitOf(at, level - 1));
    return Array.from({ length: 9 }, (_, at) => {
      const [column, row] = [left + (at % 3), top + Math.floor(at / 3)];
      return this.forest.child(nodes[(column >> 1) + across * (row >> 1)], (column & 1) + 2 * (row & 1));
    });
  }
}

export function bitOf(coordinate: number, bit: number): number {
  return Math.floor(coordinate / 2 ** bit) % 2;
}
