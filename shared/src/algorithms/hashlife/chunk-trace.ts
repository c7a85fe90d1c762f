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

/** A grid is 3x3 nodes of one level, and the chunk lies in its middle one. That leaves a light cone as long as a node. */
export class ChunkTrace {
  private traced = 0;

  /** The chunk's corner is (x, y) on a grid of whole nodes. */
  constructor(
    private readonly forest: Forest,
    private readonly x: number,
    private readonly y: number,
  ) {}

  /** Adds to `leaves`, which must be held, the chunk at each multiple of 2^low below 2^high. */
  *visit(grid: number[], level: number, low: number, high: number, leaves: number[]): Computation {
    const { forest } = this;
    const bit = level - 1;
    const skips = bit >= low && bit < high;
    if (!grid.some(Boolean)) {
      for (let count = 2 ** Math.max(0, Math.min(level, high) - low); count > 0; count--) leaves.push(0);
      return;
    }
    if (level === LEAF_LEVEL) {
      for (const first of skips ? [0, 16] : [0]) {
        const four = this.squares(grid).map((node) => forest.calls.advanceLeaves(node, first, 0));
        const node = forest.join(four[0], four[1], four[2], four[3]);
        for (let rest = 0; rest < Math.min(16, 2 ** high); rest += 2 ** low) {
          leaves.push(forest.calls.advanceLeaves(node, rest, 0));
          forest.work += 8 + 3 * rest;
        }
      }
      if (++this.traced % SLICE === 0) yield;
      return;
    }
    const visitHalves = function* (this: ChunkTrace): Computation {
      yield* this.visit(this.closer(grid, 3, level), bit, low, high, leaves);
      if (skips)
        yield* this.visit(this.closer(yield* this.halfLater(grid, level), 2, level), bit, low, high, leaves);
    };
    yield* forest.holding(grid, visitHalves.call(this));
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
