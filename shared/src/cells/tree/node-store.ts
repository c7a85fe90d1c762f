// Trees while they are worked on, and the ways into and out of that form.
import { Cells, CHUNK_SIDE, type PlaneKind } from '../cells.ts';
import { CellTree, LEAF_LEVEL } from './cell-tree.ts';

/** Nodes that never change, so that trees can share them. Equal squares get the same number, and empty ones 0. */
export interface NodeStore {
  readonly planes: number;
  join(nw: number, ne: number, sw: number, se: number): number;
  /** The children of 0 are 0. */
  child(node: number, quarter: number): number;
  /** From 32 rows for each plane. */
  leaf(rows: Uint32Array): number;
  readLeaf(leaf: number, rows: Uint32Array): void;
}

export function leafRows({ planes }: NodeStore): Uint32Array {
  return new Uint32Array(planes * CHUNK_SIDE);
}

/** Works without WebAssembly, and is quick enough for a file. `onNode` hears how many nodes there are. */
export class PlainNodeStore implements NodeStore {
  private readonly numbers = new Map<string, number>();
  private readonly parts: ArrayLike<number>[] = [];

  constructor(
    readonly planes: number,
    private readonly onNode?: (count: number) => void,
  ) {
    this.parts.push(leafRows(this));
  }

  join(nw: number, ne: number, sw: number, se: number): number {
    return nw + ne + sw + se === 0 ? 0 : this.numberOf([nw, ne, sw, se]);
  }

  child(node: number, quarter: number): number {
    return this.parts[node][quarter];
  }

  leaf(rows: Uint32Array): number {
    return rows.some(Boolean) ? this.numberOf([...rows]) : 0;
  }

  readLeaf(leaf: number, rows: Uint32Array): void {
    rows.set(this.parts[leaf]);
  }

  private numberOf(parts: number[]): number {
    const key = parts.join();
    const known = this.numbers.get(key);
    if (known) return known;
    this.onNode?.(this.parts.length);
    this.numbers.set(key, this.parts.length);
    return this.parts.push(parts) - 1;
  }
}

/** `index` is the chunk's place in plane 0, if the caller knows it. */
function leafAt(store: NodeStore, cells: Cells, x: number, y: number, rows: Uint32Array, index = -1): number {
  for (let number = 0; number < store.planes; number++) {
    const plane = number === 0 ? cells : cells.further[number - 1];
    const from = (number === 0 && index >= 0 ? index : (plane?.indexOf(x, y) ?? -1)) * CHUNK_SIDE;
    for (let row = 0; row < CHUNK_SIDE; row++)
      rows[number * CHUNK_SIDE + row] = from < 0 ? 0 : plane.rows[from + row];
  }
  return store.leaf(rows);
}

function swap(list: Uint32Array, a: number, b: number): void {
  const kept = list[a];
  list[a] = list[b];
  list[b] = kept;
}

/** The root of the cells. Planes that the store lacks are left out. */
export function plant(store: NodeStore, cells: Cells | CellTree, level: number): number {
  const rows = leafRows(store);
  if (cells instanceof CellTree) {
    const { leafCount, leaves, branches } = cells;
    const nodes = new Uint32Array(1 + cells.nodeCount);
    for (let leaf = 0; leaf < leafCount; leaf++) nodes[1 + leaf] = leafAt(store, leaves, leaf, 0, rows);
    for (let at = 0; at < branches.length; at += 4) {
      nodes[1 + leafCount + at / 4] = store.join(
        nodes[branches[at]],
        nodes[branches[at + 1]],
        nodes[branches[at + 2]],
        nodes[branches[at + 3]],
      );
    }
    return nodes[cells.root];
  }
  const occupied = cells.occupied();
  const [xs, ys] = [occupied.xs.slice(0, occupied.count), occupied.ys.slice(0, occupied.count)];
  const leaves = xs.map((x, at) => leafAt(store, cells, x, ys[at], rows, occupied.xs === cells.xs ? at : -1));
  /** Moves the chunks without the bit to the front, and returns where the others begin. */
  const part = (coordinates: Uint32Array, bit: number, first: number, end: number): number => {
    let middle = first;
    for (let at = first; at < end; at++) {
      if (coordinates[at] & bit) continue;
      if (at > middle) {
        swap(xs, at, middle);
        swap(ys, at, middle);
        swap(leaves, at, middle);
      }
      middle++;
    }
    return middle;
  };
  const build = (first: number, end: number, height: number): number => {
    if (first === end) return 0;
    if (height === 0) return leaves[first];
    const bit = 1 << (height - 1);
    const south = part(ys, bit, first, end);
    const northEast = part(xs, bit, first, south);
    const southEast = part(xs, bit, south, end);
    return store.join(
      build(first, northEast, height - 1),
      build(northEast, south, height - 1),
      build(south, southEast, height - 1),
      build(southEast, end, height - 1),
    );
  };
  return build(0, xs.length, level - LEAF_LEVEL);
}

/** A root as a value of its own. Equal cells give equal values. */
export function treeOf(store: NodeStore, root: number, level: number, kind: PlaneKind): CellTree {
  // Until the leaves are counted, they have negative numbers and the branches count from 1.
  const numbers = new Map<number, number>();
  const leaves = Object.assign(new Cells(), { kind });
  const branches: number[] = [];
  const rows = leafRows(store);
  let leafCount = 0;
  const addLeaf = (leaf: number): number => {
    store.readLeaf(leaf, rows);
    for (let plane = 0; plane < store.planes; plane++) {
      let any = 0;
      for (let row = 0; row < CHUNK_SIDE; row++) any |= rows[plane * CHUNK_SIDE + row];
      if (any !== 0) leaves.plane(plane).addChunk(leafCount, 0, rows, plane * CHUNK_SIDE);
    }
    return -++leafCount;
  };
  const visit = (node: number, height: number): number => {
    let number = node && numbers.get(node);
    if (number !== undefined) return number;
    const below = (quarter: number): number => visit(store.child(node, quarter), height - 1);
    number = height === 0 ? addLeaf(node) : branches.push(below(0), below(1), below(2), below(3)) / 4;
    numbers.set(node, number);
    return number;
  };
  visit(root, level - LEAF_LEVEL);
  const children = Uint32Array.from(branches).map((child) => ((child | 0) > 0 ? child + leafCount : -child));
  return new CellTree(level, leafCount, leaves, children);
}
