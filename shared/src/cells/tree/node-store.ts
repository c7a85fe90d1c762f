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

// Chosen per process, so that nobody can prepare nodes that all land in one bucket.
const HASH_SEED = (Math.random() * 2 ** 32) | 0;

/** Works without WebAssembly, and is quick enough for a file. `onNode` hears how many nodes there are. */
export class PlainNodeStore implements NodeStore {
  /** Each node's length and then its words. Its number is where those begin. */
  private words: Uint32Array;
  private end: number;
  /** Open addressing; a slot is a node's number and its hash. */
  private slots = new Int32Array(256);
  private count = 0;
  private readonly children = new Uint32Array(4);

  constructor(
    readonly planes: number,
    private readonly onNode?: (count: number) => void,
  ) {
    this.end = planes * CHUNK_SIDE;
    this.words = new Uint32Array(8 * this.end);
  }

  join(nw: number, ne: number, sw: number, se: number): number {
    const { children } = this;
    children[0] = nw;
    children[1] = ne;
    children[2] = sw;
    children[3] = se;
    return this.leaf(children);
  }

  child(node: number, quarter: number): number {
    return this.words[node + quarter];
  }

  leaf(rows: Uint32Array): number {
    const { words, slots } = this;
    let [hash, any] = [HASH_SEED, 0];
    for (let at = 0; at < rows.length; at++) {
      hash = Math.imul(hash ^ rows[at], 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15), HASH_SEED | 1);
      hash ^= hash >>> 13;
      any |= rows[at];
    }
    if (any === 0) return 0;
    let slot = (2 * hash) & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      const node = slots[slot];
      let same = 0;
      if (slots[slot + 1] === hash && words[node - 1] === rows.length)
        while (same < rows.length && words[node + same] === rows[same]) same++;
      if (same === rows.length) return node;
    }
    return this.add(rows, slot, hash);
  }

  readLeaf(leaf: number, rows: Uint32Array): void {
    for (let at = 0; at < rows.length; at++) rows[at] = this.words[leaf + at];
  }

  private add(parts: Uint32Array, slot: number, hash: number): number {
    this.count++;
    this.onNode?.(this.count);
    const node = this.end + 1;
    this.end = node + parts.length;
    if (this.end > this.words.length) {
      const larger = new Uint32Array(2 * this.end);
      larger.set(this.words);
      this.words = larger;
    }
    this.words[node - 1] = parts.length;
    this.words.set(parts, node);
    this.slots[slot] = node;
    this.slots[slot + 1] = hash;
    if (4 * this.count > this.slots.length) this.spread();
    return node;
  }

  private spread(): void {
    const old = this.slots;
    const slots = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (2 * old[from + 1]) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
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
