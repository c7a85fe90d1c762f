// Cutting a pattern into parts by distance, and putting parts together again.
import Flatbush from 'flatbush';
import { Cells, CHUNK_SIDE, lowestBit } from '../cells/cells.ts';
import { emptyCells, setState, stateAt } from '../cells/states.ts';
import type { Box } from '../cells/torus.ts';

/** Some cells of a pattern that does not lie across the seam. */
export interface Part {
  /** The x and then the y of each cell. */
  points: number[];
  box: Box;
  /** What `shapeKey` has found. */
  key?: string;
}

export function partOf(points: number[]): Part {
  let [left, top, right, bottom] = [points[0], points[1], points[0], points[1]];
  for (let at = 2; at < points.length; at += 2) {
    left = Math.min(left, points[at]);
    right = Math.max(right, points[at]);
    top = Math.min(top, points[at + 1]);
    bottom = Math.max(bottom, points[at + 1]);
  }
  return {
    points,
    box: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 },
    key: undefined,
  };
}

export function joined(parts: Part[]): Part {
  return parts.length === 1 ? parts[0] : partOf(parts.flatMap(({ points }) => points));
}

export function sizeOf({ points }: Part): number {
  return points.length / 2;
}

export function widened({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The groups of cells in plane 0 that lie more than `reach` apart. */
export function clusters(cells: Cells, reach: number): Part[] {
  const rest = cells.alive();
  const { rows, xs, ys } = rest;
  const takeAround = (x: number, y: number, points: number[]): void => {
    const [left, top] = [Math.max(0, x - reach), Math.max(0, y - reach)];
    for (let chunkY = top >>> 5; chunkY * CHUNK_SIDE <= y + reach; chunkY++) {
      for (let chunkX = left >>> 5; chunkX * CHUNK_SIDE <= x + reach; chunkX++) {
        const index = rest.indexOf(chunkX, chunkY);
        if (index < 0) continue;
        const [cornerX, cornerY] = [chunkX * CHUNK_SIDE, chunkY * CHUNK_SIDE];
        const columns = (-1 << Math.max(0, left - cornerX)) & (-1 >>> Math.max(0, 31 + cornerX - x - reach));
        for (let row = Math.max(0, top - cornerY); row <= Math.min(31, y + reach - cornerY); row++) {
          const at = index * CHUNK_SIDE + row;
          for (let bits = rows[at] & columns; bits !== 0; bits &= bits - 1)
            points.push(cornerX + lowestBit(bits), cornerY + row);
          rows[at] &= ~columns;
        }
      }
    }
  };
  const parts: Part[] = [];
  for (let at = 0; at < rest.count * CHUNK_SIDE; at++) {
    while (rows[at] !== 0) {
      const points = [xs[at >>> 5] * CHUNK_SIDE + lowestBit(rows[at]), ys[at >>> 5] * CHUNK_SIDE + (at & 31)];
      rows[at] &= rows[at] - 1;
      for (let next = 0; next < points.length; next += 2) takeAround(points[next], points[next + 1], points);
      parts.push(partOf(points));
    }
  }
  return parts;
}

/** Which items of a list belong together: a union-find over their indices. */
export class Partition {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count).map((_, index) => index);
  }

  find(index: number): number {
    const { parents } = this;
    let at = index;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }

  join(one: number, other: number): void {
    this.parents[this.find(one)] = this.find(other);
  }

  groups<Item>(items: Item[]): Item[][] {
    const groups: Item[][] = [];
    for (const [index, item] of items.entries()) {
      const root = this.find(index);
      groups[root] ??= [];
      groups[root].push(item);
    }
    return groups.filter(Boolean);
  }
}

/** Groups the items whose boxes, directly or through others, have a cell of one within `reach` of the other. */
export function gather<Item>(items: Item[], boxOf: (item: Item) => Box, reach: number): Item[][] {
  if (items.length === 0) return [];
  const boxes = items.map(boxOf);
  const index = new Flatbush(boxes.length);
  for (const { x, y, width, height } of boxes) index.add(x, y, x + width - 1, y + height - 1);
  index.finish();
  const partition = new Partition(boxes.length);
  for (const [at, box] of boxes.entries()) {
    const { x, y, width, height } = widened(box, reach);
    for (const other of index.search(x, y, x + width - 1, y + height - 1)) partition.join(at, other);
  }
  return partition.groups(items);
}

/** The part with the states that its cells have in `whole`, and with its box's corner at (0, 0). */
export function cellsOf({ points, box }: Part, whole: Cells = new Cells()): Cells {
  const cells = emptyCells(whole.kind);
  for (let at = 0; at < points.length; at += 2) {
    const [x, y] = [points[at], points[at + 1]];
    if (whole.kind === 'plain') cells.add(x - box.x, y - box.y);
    else setState(cells, x - box.x, y - box.y, stateAt(whole, x, y));
  }
  return cells;
}

/** Equal for the parts whose `cellsOf` are equal. */
export function shapeKey(part: Part, whole: Cells): string {
  if (part.key) return part.key;
  const { points, box } = part;
  const places: number[] = [];
  for (let at = 0; at < points.length; at += 2)
    places.push((points[at + 1] - box.y) * box.width + points[at] - box.x);
  places.sort((a, b) => a - b);
  const stateOf = (place: number): number =>
    stateAt(whole, box.x + (place % box.width), box.y + Math.floor(place / box.width));
  part.key = `${box.width}:${places}:${whole.kind === 'plain' ? '' : places.map(stateOf)}`;
  return part.key;
}
