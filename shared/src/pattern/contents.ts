// Measuring, cutting and comparing cells in either form, so that a tree is never expanded for that.
import { mergeSpans, type Span, smallestArc } from '../cells/arcs.ts';
import { type Cells, CHUNK_SIDE, lowestBit } from '../cells/cells.ts';
import { type Box, FULL_SIDE, FULL_SIZE, type Point, readable, type Size, wrap } from '../cells/torus.ts';
import { CellTree, expanded, LEAF_LEVEL, MAX_CHUNKS, rootLevel } from '../cells/tree/cell-tree.ts';
import { type NodeStore, PlainNodeStore, plant, treeOf } from '../cells/tree/node-store.ts';
import { clipped, QUARTERS, rolled } from '../cells/tree/rearrange-tree.ts';
import { noteDemand } from '../demand.ts';
import { cellBounds, unbrokenBounds } from './bounds.ts';
import { gollyOrigin } from './golly-grid.ts';
import { checkNodeCount } from './pattern-limits.ts';
import { crop, translate } from './transform.ts';

export type Contents = Cells | CellTree;

/** A tree's widest gap is looked for between squares of which so many make a side. */
const SQUARES_A_SIDE = 64;
/** A part of a tree that has no more chunks is given as a list. */
const MOST_LISTED_CHUNKS = 2 ** 14;

/** As `expanded`, for work whose memory is watched. */
export function listed(cells: Contents): Cells {
  if (!(cells instanceof CellTree)) return cells;
  const count = chunksIn(cells);
  if (count <= MAX_CHUNKS) noteDemand('chunks', count);
  return expanded(cells);
}

/** Every chunk that the cells have, in a tree only once. */
export function distinctChunks(cells: Contents): Cells {
  return cells instanceof CellTree ? cells.leaves : cells;
}

/** As `cellBounds`, or as `unbrokenBounds`. Of a tree that leaves no wide gap, a smaller box may exist. */
export function boundsOfContents(cells: Contents, size: Size, isUnbroken = false): Box | null {
  if (!(cells instanceof CellTree)) return (isUnbroken ? unbrokenBounds : cellBounds)(cells, size);
  const spans = size.map((side, axis) => spansOf(cells, axis, side));
  if (spans[0].length === 0) return null;
  const [[left, right], [top, bottom]] = spans.map((along, axis) =>
    isUnbroken && size[axis] < FULL_SIDE
      ? [along[0][0], along[along.length - 1][1]]
      : smallestArc(along, size[axis]),
  );
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The corner of the cells' box, in Golly's coordinates. A macrocell file's labels count from there. */
export function topLeftOf({ cells, size }: { cells: Contents; size: Size | null }): Point {
  const [across, down] = size ?? FULL_SIZE;
  const box = boundsOfContents(cells, [across, down], true);
  return box ? { x: box.x - gollyOrigin(across), y: box.y - gollyOrigin(down) } : { x: 0, y: 0 };
}

/** The cells in a box of one torus, with the box's corner at a point of another. The box must fit there. */
export function movedPart(cells: Contents, box: Box, from: Size, to: Point, size: Size): Contents {
  if (!(cells instanceof CellTree)) return translate(crop(cells, box, from), to.x, to.y, size);
  const store = storeFor(cells);
  const roll = (node: number, torus: Size, x: number, y: number): number =>
    rolled(store, node, rootLevel(torus), torus, [wrap(x, torus[0]), wrap(y, torus[1])]);
  const atCorner = roll(plant(store, cells, cells.level), from, -box.x, -box.y);
  let part = clipped(store, atCorner, cells.level, { ...box, x: 0, y: 0 });
  const level = rootLevel(size);
  for (let at = cells.level; at < level; at++) part = store.join(part, 0, 0, 0);
  for (let at = cells.level; at > level; at--) part = store.child(part, 0);
  const tree = treeOf(store, roll(part, size, to.x, to.y), level, cells.kind);
  return chunksIn(tree) > MOST_LISTED_CHUNKS ? tree : listed(tree);
}

/** Two states of one universe, of which trees keep only the chunks that differ. */
export function differingParts(one: Contents, other: Contents, size: Size): [Contents, Contents] {
  if (!(one instanceof CellTree || other instanceof CellTree)) return [one, other];
  const [store, level] = [storeFor(one, other), rootLevel(size)];
  const known = new Map<string, number>();
  const unlike = (ours: number, theirs: number, height: number): number => {
    if (ours === theirs) return 0;
    if (height === 0 || ours === 0 || theirs === 0) return ours;
    const below = (at: number): number => unlike(store.child(ours, at), store.child(theirs, at), height - 1);
    const key = `${ours} ${theirs}`;
    const node = known.get(key) ?? store.join(below(0), below(1), below(2), below(3));
    known.set(key, node);
    return node;
  };
  const [first, second] = [one, other].map((cells) => plant(store, cells, level));
  return [
    treeOf(store, unlike(first, second, level - LEAF_LEVEL), level, one.kind),
    treeOf(store, unlike(second, first, level - LEAF_LEVEL), level, other.kind),
  ];
}

/** Visits each square of 2^level cells a side in which something lives, some more than once. */
export function forEachLiveSquare(
  tree: CellTree,
  level: number,
  visit: (column: number, row: number) => void,
): void {
  const alive = tree.mapLeaves((cells) => cells.alive());
  const store = storeFor(alive);
  const rows = new Uint32Array(CHUNK_SIDE);
  const descend = (node: number, at: number, x: number, y: number): void => {
    if (node === 0) return;
    if (at <= level) visit(x, y);
    else if (at > LEAF_LEVEL) {
      for (const quarter of QUARTERS)
        descend(store.child(node, quarter), at - 1, 2 * x + (quarter & 1), 2 * y + (quarter >> 1));
    } else {
      store.readLeaf(node, rows);
      for (let row = 0; row < rows.length; row++)
        for (let bits = rows[row] | 0; bits !== 0; bits &= bits - 1)
          visit((x * CHUNK_SIDE + lowestBit(bits)) >>> level, (y * CHUNK_SIDE + row) >>> level);
    }
  };
  descend(plant(store, alive, tree.level), tree.level, 0, 0);
}

export function storeFor(...all: Contents[]): NodeStore {
  const further = Math.max(...all.map((cells) => distinctChunks(cells).further.length));
  return new PlainNodeStore(1 + further, (count) => {
    checkNodeCount(count);
    // Any node may be a leaf.
    noteDemand('chunks', count);
  });
}

function chunksIn(tree: CellTree): number {
  return tree.liveChunks(tree.leaves.occupied());
}

/** Ordered stretches along an axis that hold all of a tree's cells, and begin and end with one. */
function spansOf(tree: CellTree, axis: number, side: number): Span[] {
  const leaves = tree.leaves.occupied();
  const half = (quarter: number, level: number): number => ((quarter >> axis) & 1) * 2 ** (level - 1);
  const hulls = new Map<number, Span | null>([[0, null]]);
  const hullOf = (node: number, level: number): Span | null => {
    const known = hulls.get(node);
    if (known !== undefined) return known;
    const parts =
      level === LEAF_LEVEL
        ? endsOfChunk(leaves, leaves.indexOf(node - 1, 0), axis)
        : QUARTERS.flatMap(
            (quarter) =>
              hullOf(tree.child(node, quarter), level - 1)?.map((end) => end + half(quarter, level)) ?? [],
          );
    const hull: Span | null = parts.length > 0 ? [Math.min(...parts), Math.max(...parts)] : null;
    hulls.set(node, hull);
    return hull;
  };
  const spans: Span[] = [];
  const seen = new Set<string>();
  const collect = (node: number, level: number, start: number): void => {
    const hull = hullOf(node, level);
    const key = `${node} ${start}`;
    if (!hull || seen.has(key)) return;
    seen.add(key);
    if (level > LEAF_LEVEL && 2 ** level > side / SQUARES_A_SIDE) {
      for (const quarter of QUARTERS)
        collect(tree.child(node, quarter), level - 1, start + half(quarter, level));
    } else spans.push([readable(start + hull[0], side), readable(start + hull[1], side)]);
  };
  collect(tree.root, tree.level, 0);
  return mergeSpans(spans);
}

/** The first and the last column, or row, that has a cell; none for an empty chunk. */
function endsOfChunk({ rows }: Cells, index: number, axis: number): number[] {
  let bits = 0;
  for (let row = 0; index >= 0 && row < CHUNK_SIDE; row++) {
    const cells = rows[index * CHUNK_SIDE + row];
    bits |= axis === 0 ? cells : Number(cells !== 0) << row;
  }
  return bits === 0 ? [] : [lowestBit(bits), 31 - Math.clz32(bits)];
}
