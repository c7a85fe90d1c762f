// The geometry of strokes. A path is the line through its points; none of them is wrapped.
import { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, type Point, type Size, wrap } from '@colife/shared/cells/torus.ts';

/** No screen is this long, so a longer line was not drawn by hand. */
export const LONGEST_LINE = 16_384;

export function lineLength(from: Point, to: Point): number {
  return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
}

/** Adds a line with no gaps, both ends included. */
export function addLine(cells: Cells, from: Point, to: Point, [width, height]: Size): void {
  const steps = lineLength(from, to);
  for (let step = 0; step <= steps; step++) {
    const share = steps === 0 ? 0 : step / steps;
    const x = from.x + Math.round((to.x - from.x) * share);
    const y = from.y + Math.round((to.y - from.y) * share);
    cells.add(wrap(x, width), wrap(y, height));
  }
}

/** The path's cells. It stops before the line that would take it past `limit` cells. */
export function pathCells(path: readonly Point[], size: Size, limit: number): Cells {
  const cells = new Cells();
  let total = 0;
  for (const [index, to] of path.entries()) {
    const from = path[Math.max(0, index - 1)];
    total += lineLength(from, to);
    if (total > limit) break;
    addLine(cells, from, to, size);
  }
  return cells;
}

export function rectanglePath(from: Point, to: Point): Point[] {
  return [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from];
}

/** The nearest end that makes a diagonal. */
export function squared(from: Point, to: Point): Point {
  const length = lineLength(from, to);
  return { x: from.x + (to.x < from.x ? -length : length), y: from.y + (to.y < from.y ? -length : length) };
}

/** The nearest end that makes a level, upright or diagonal line. */
export function straightened(from: Point, to: Point): Point {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (across > 2 * down) return { x: to.x, y: from.y };
  return down > 2 * across ? { x: from.x, y: to.y } : squared(from, to);
}

/** The box that holds two cells, and the `span` cells that each stands for when zoomed out. */
export function boxBetween(from: Point, to: Point, span: number, size: Size): Box {
  const along = (a: number, b: number, side: number): [start: number, length: number] => {
    const start = Math.floor(Math.min(a, b) / span) * span;
    return [start, Math.min(side, (Math.floor(Math.max(a, b) / span) + 1) * span - start)];
  };
  const [[x, width], [y, height]] = [along(from.x, to.x, size[0]), along(from.y, to.y, size[1])];
  return { x, y, width, height };
}

/** As x, y, x, y and so on, thinned evenly to at most `most` points, both ends kept. */
export function flattenPath(path: readonly Point[], most: number): number[] {
  const count = Math.min(most, path.length);
  const stride = count > 1 ? (path.length - 1) / (count - 1) : 0;
  return Array.from({ length: count }, (_, at) => path[Math.round(at * stride)]).flatMap(({ x, y }) => [
    x,
    y,
  ]);
}

export function unflattenPath(numbers: readonly number[]): Point[] {
  return Array.from({ length: numbers.length >> 1 }, (_, at) => ({
    x: numbers[2 * at],
    y: numbers[2 * at + 1],
  }));
}
