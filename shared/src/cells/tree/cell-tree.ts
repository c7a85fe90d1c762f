import { grouped, Refusal } from '../../refusal.ts';
import { Cells, CHUNK_SIDE, countBits, type PlaneKind } from '../cells.ts';
import type { Size } from '../torus.ts';

/** A node of level n is 2^n cells wide. A leaf is a chunk. */
export const LEAF_LEVEL = 5;

/** The most chunks that are ever held one by one. */
export const MAX_CHUNKS: number = 2 ** 21;

/** The level of the tree of a universe, whose cells lie in the top left of its root. */
export function rootLevel([width, height]: Size): number {
  return Math.max(LEAF_LEVEL + 2, 32 - Math.clz32(Math.max(width, height) - 1));
}

/**
 * Cells as a quadtree in which equal squares are written once: the form for what is too large for `Cells`.
 *
 * Node 0 is empty at every level. Node 1 + i is a leaf, which is chunk (i, 0) of `leaves`. The branches are
 * numbered after those, each after its children, and the last is the root.
 */
export class CellTree {
  constructor(
    readonly level: number,
    readonly leafCount: number,
    readonly leaves: Cells,
    /** Four children each: north-west, north-east, south-west, south-east. */
    readonly branches: Uint32Array,
  ) {}

  get kind(): PlaneKind {
    return this.leaves.kind;
  }

  get root(): number {
    return this.branches.length === 0 ? 0 : this.nodeCount;
  }

  get nodeCount(): number {
    return this.leafCount + this.branches.length / 4;
  }

  child(branch: number, quarter: number): number {
    return this.branches[4 * (branch - this.leafCount - 1) + quarter];
  }

  /** For a function that changes each cell where it is. */
  mapLeaves(map: (cells: Cells) => Cells): CellTree {
    return new CellTree(this.level, this.leafCount, map(this.leaves), this.branches);
  }

  /** Exact up to 2^53, and never below that if the true number is not. */
  population(): number {
    return this.sum(this.leaves, (rows) => rows.reduce((total, row) => total + countBits(row), 0));
  }

  /** How many chunks have life in them. */
  liveChunks(leaves: Cells = this.leaves): number {
    return this.sum(leaves, (rows) => Number(rows.some(Boolean)));
  }

  private sum({ count, xs, rows }: Cells, ofLeaf: (rows: Uint32Array) => number): number {
    const { branches, leafCount } = this;
    const sums = new Float64Array(1 + this.nodeCount);
    for (let index = 0; index < count; index++)
      sums[1 + xs[index]] = ofLeaf(rows.subarray(index * CHUNK_SIDE, (index + 1) * CHUNK_SIDE));
    for (let at = 0; at < branches.length; at++) sums[1 + leafCount + (at >> 2)] += sums[branches[at]];
    return sums[this.root];
  }
}

/** Changes each cell where it is, in either form. */
export function mapCells(cells: Cells | CellTree, map: (cells: Cells) => Cells): Cells | CellTree {
  return cells instanceof CellTree ? cells.mapLeaves(map) : map(cells);
}

/** The cells chunk by chunk; from a tree, in Z order. Refuses a tree that is too large for that. */
export function expanded(cells: Cells | CellTree): Cells {
  if (!(cells instanceof CellTree)) return cells;
  const { leaves, kind } = cells;
  const count = cells.liveChunks(leaves.occupied());
  if (count > MAX_CHUNKS) {
    throw new Refusal(
      'too-large',
      `The pattern is too large for that: it has life in ${grouped(count)} chunks of 32x32 cells, ` +
        `and only macrocell holds more than ${grouped(MAX_CHUNKS)}.`,
    );
  }
  const whole = Object.assign(new Cells(count), { kind });
  const planes = [leaves, ...leaves.further];
  const isBlank = blankNodes(cells);
  const visit = (node: number, level: number, x: number, y: number): void => {
    if (isBlank[node]) return;
    if (level > LEAF_LEVEL) {
      for (let quarter = 0; quarter < 4; quarter++)
        visit(cells.child(node, quarter), level - 1, 2 * x + (quarter & 1), 2 * y + (quarter >> 1));
      return;
    }
    for (let plane = 0; plane < planes.length; plane++) {
      const index = planes[plane].indexOf(node - 1, 0);
      if (index >= 0) whole.plane(plane).addChunk(x, y, planes[plane].rows, index * CHUNK_SIDE);
    }
  };
  visit(cells.root, cells.level, 0, 0);
  return whole;
}

/** `mapLeaves` may have emptied nodes that lie in more places than could be visited. */
function blankNodes({ leaves, leafCount, nodeCount, branches }: CellTree): Uint8Array {
  const isBlank = new Uint8Array(1 + nodeCount).fill(1);
  const occupied = leaves.occupied();
  for (let index = 0; index < occupied.count; index++)
    isBlank[1 + occupied.xs[index]] = Number(occupied.isChunkEmpty(index));
  for (let at = 0; at < branches.length; at++) isBlank[1 + leafCount + (at >> 2)] &= isBlank[branches[at]];
  return isBlank;
}

export function tooPopulous(subject: string): Refusal {
  const limit = grouped(Number.MAX_SAFE_INTEGER);
  return new Refusal('too-large', `${subject} too large: a population cannot pass 2^53 - 1 (${limit}).`);
}
