// Moving, cutting and joining trees. The work follows the number of different nodes, not of cells.
import { CHUNK_SIDE } from '../cells.ts';
import type { Box, Size } from '../torus.ts';
import { LEAF_LEVEL } from './cell-tree.ts';
import { leafRows, type NodeStore } from './node-store.ts';

export const QUARTERS: readonly number[] = [0, 1, 2, 3];

function joinEach(store: NodeStore, make: (quarter: number) => number): number {
  return store.join(make(0), make(1), make(2), make(3));
}

/** The square of half its width whose corner lies at (x, y) of a node. */
export function squareOf(store: NodeStore, whole: number, level: number, x: number, y: number): number {
  const known = new Map<number, number>();
  const rows = [...QUARTERS, 4].map(() => leafRows(store));
  const ofLeaves = (node: number, left: number, top: number): number => {
    for (const quarter of QUARTERS) store.readLeaf(store.child(node, quarter), rows[quarter]);
    for (let at = 0; at < rows[4].length; at++) {
      const row = (at % CHUNK_SIDE) + top;
      const west = row < CHUNK_SIDE ? 0 : 2;
      const from = at - (at % CHUNK_SIDE) + (row % CHUNK_SIDE);
      const [low, high] = [rows[west][from], rows[west + 1][from]];
      rows[4][at] = left === 0 ? low : left === CHUNK_SIDE ? high : (low >>> left) | (high << -left);
    }
    return store.leaf(rows[4]);
  };
  // At one level the offset is always the same, so a node is all the key that is needed.
  const cut = (node: number, side: number, left: number, top: number): number => {
    if (node === 0) return 0;
    if (left % side === 0 && top % side === 0) return store.child(node, (left + 2 * top) / side);
    let square = known.get(node);
    if (square !== undefined) return square;
    const half = side / 2;
    const [column, row] = [left, top].map((offset) => Math.min(1, Math.floor(offset / half)));
    const part = (across: number, down: number): number =>
      store.child(store.child(node, (across >> 1) + (down & 2)), (across & 1) + 2 * (down & 1));
    square =
      side === CHUNK_SIDE
        ? ofLeaves(node, left, top)
        : joinEach(store, (quarter) => {
            const [across, down] = [column + (quarter & 1), row + (quarter >> 1)];
            const inner = joinEach(store, (at) => part(across + (at & 1), down + (at >> 1)));
            return cut(inner, half, left - column * half, top - row * half);
          });
    known.set(node, square);
    return square;
  };
  return cut(whole, 2 ** (level - 1), x, y);
}

/** What leaves the node's square is lost. */
export function moved(store: NodeStore, node: number, level: number, dx: number, dy: number): number {
  const side = 2 ** level;
  if (Math.max(Math.abs(dx), Math.abs(dy)) >= side) return 0;
  const place = Number(dx > 0) + 2 * Number(dy > 0);
  const around = joinEach(store, (quarter) => (quarter === place ? node : 0));
  return squareOf(store, around, level + 1, dx > 0 ? side - dx : -dx, dy > 0 ? side - dy : -dy);
}

/** The node with nothing outside a box, which is counted from its corner. */
export function clipped(store: NodeStore, whole: number, level: number, box: Box): number {
  const known = new Map<string, number>();
  const rows = leafRows(store);
  const clip = (node: number, side: number, x: number, y: number): number => {
    const edges = [x, y, x + box.width, y + box.height].map((edge) => Math.max(0, Math.min(side, edge)));
    const [left, top, right, bottom] = edges;
    if (node === 0 || left === right || top === bottom) return 0;
    if (right - left === side && bottom - top === side) return node;
    if (side === CHUNK_SIDE) {
      const columns = (-1 << left) & (-1 >>> (CHUNK_SIDE - right));
      store.readLeaf(node, rows);
      for (let at = 0; at < rows.length; at++)
        rows[at] &= at % CHUNK_SIDE >= top && at % CHUNK_SIDE < bottom ? columns : 0;
      return store.leaf(rows);
    }
    const [key, half] = [`${node} ${edges}`, side / 2];
    const inside =
      known.get(key) ??
      joinEach(store, (at) => clip(store.child(node, at), half, x - (at & 1) * half, y - (at >> 1) * half));
    known.set(key, inside);
    return inside;
  };
  return clip(whole, 2 ** level, box.x, box.y);
}

function combine(store: NodeStore, below: number, above: number, level: number, keepsAbove: boolean): number {
  const known = new Map<number, number>();
  const [ours, theirs] = [leafRows(store), leafRows(store)];
  const ofLeaves = (lower: number, upper: number): number => {
    store.readLeaf(lower, ours);
    store.readLeaf(upper, theirs);
    for (let row = 0; row < CHUNK_SIDE; row++) {
      let covered = 0;
      for (let at = row; at < ours.length; at += CHUNK_SIDE) covered |= theirs[at];
      for (let at = row; at < ours.length; at += CHUNK_SIDE)
        ours[at] = (ours[at] & ~covered) | (keepsAbove ? theirs[at] : 0);
    }
    return store.leaf(ours);
  };
  const visit = (lower: number, upper: number, height: number): number => {
    if (upper === 0) return lower;
    if (lower === 0 || lower === upper) return keepsAbove ? upper : 0;
    const pair = store.join(lower, upper, 0, 0);
    const node =
      known.get(pair) ??
      (height === 0
        ? ofLeaves(lower, upper)
        : joinEach(store, (at) => visit(store.child(lower, at), store.child(upper, at), height - 1)));
    known.set(pair, node);
    return node;
  };
  return visit(below, above, level - LEAF_LEVEL);
}

/** Each cell that `above` holds has the state or colour that it has there. */
export function overlaid(store: NodeStore, below: number, above: number, level: number): number {
  return combine(store, below, above, level, true);
}

export function erased(store: NodeStore, node: number, eraser: number, level: number): number {
  return combine(store, node, eraser, level, false);
}

/** Moves the cells of a root round their torus. */
export function rolled(store: NodeStore, root: number, level: number, size: Size, by: number[]): number {
  const field = { x: 0, y: 0, width: size[0], height: size[1] };
  return by.reduce((node, distance, axis) => {
    const forward = (distance + size[axis]) % size[axis];
    if (forward === 0) return node;
    const [ahead, behind] = [forward, forward - size[axis]].map((way) =>
      moved(store, node, level, axis === 0 ? way : 0, axis === 1 ? way : 0),
    );
    return overlaid(store, clipped(store, ahead, level, field), behind, level);
  }, root);
}

/** The node in the middle of one of a higher level, or the middle of it at a lower one. */
export function recentred(store: NodeStore, node: number, level: number, wanted: number): number {
  if (level === wanted) return node;
  if (level > wanted) {
    const middle = joinEach(store, (at) => store.child(store.child(node, at), 3 - at));
    return recentred(store, middle, level - 1, wanted);
  }
  const around = joinEach(store, (at) =>
    joinEach(store, (inner) => (inner === 3 - at ? store.child(node, at) : 0)),
  );
  return recentred(store, around, level + 1, wanted);
}
