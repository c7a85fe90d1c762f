// A macrocell file's tree is centred on the corner between (-1, 0) and (0, 1). A universe's starts at its cell (0, 0).
import { FULL_SIDE, type Size } from '../cells/torus.ts';
import { type CellTree, LEAF_LEVEL, rootLevel } from '../cells/tree/cell-tree.ts';
import { plant, treeOf } from '../cells/tree/node-store.ts';
import { clipped, moved, recentred, rolled, squareOf } from '../cells/tree/rearrange-tree.ts';
import { grouped, Refusal } from '../refusal.ts';
import { storeFor } from './contents.ts';
import { gollyOrigin } from './golly-grid.ts';

/** How far a universe is rolled for its lowest coordinates to come first. */
function rollOf(size: Size): number[] {
  return size.map((side) => (side === FULL_SIDE ? side / 2 : 0));
}

/** Where the lowest coordinates lie in a file's node that is twice as wide as the universe's root. */
function cornerOf(size: Size): number[] {
  return size.map((side, axis) => 2 ** rootLevel(size) - axis - gollyOrigin(side) - rollOf(size)[axis]);
}

export function fromFileTree(tree: CellTree, size: Size): CellTree {
  const [store, level, [x, y]] = [storeFor(tree), rootLevel(size), cornerOf(size)];
  const around = recentred(store, plant(store, tree, tree.level), tree.level, level + 1);
  const field = { x: 0, y: 0, width: size[0], height: size[1] };
  const inside = clipped(store, squareOf(store, around, level + 1, x, y), level, field);
  const placed = treeOf(store, rolled(store, inside, level, size, rollOf(size)), level, tree.kind);
  const [given, kept] = [tree, placed].map((each) =>
    each.mapLeaves((cells) => cells.occupied()).population(),
  );
  if (given === kept) return placed;
  const sides = size.map(grouped).join(' x ');
  throw new Refusal(
    'too-large',
    `The pattern is too large: it does not fit in the ${sides} cells around (0, 0).`,
  );
}

/** With the smallest root that holds it. */
export function toFileTree(tree: CellTree, size: Size): CellTree {
  const [store, [x, y]] = [storeFor(tree), cornerOf(size)];
  const unrolled = rolled(store, plant(store, tree, tree.level), tree.level, size, rollOf(size));
  let level = tree.level + 1;
  let node = moved(store, store.join(unrolled, 0, 0, 0), level, x, y);
  for (; level > LEAF_LEVEL + 2; level--) {
    const middle = recentred(store, node, level, level - 1);
    if (recentred(store, middle, level - 1, level) !== node) break;
    node = middle;
  }
  return treeOf(store, node, level, tree.kind);
}
