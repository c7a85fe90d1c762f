import { type Cells, CHUNK_SIDE, lowestBit } from './cells.ts';
import { tileSpan, type View } from './tile-window.ts';
import { boxContains, type Point, readable, type Size, shortWay } from './torus.ts';

export const DIRECTIONS = 64;

/** Direction 0 is centred on east, so that the axes and diagonals each fall inside one. */
export function directionOf(dx: number, dy: number): number {
  return Math.round((Math.atan2(dy, dx) * DIRECTIONS) / (2 * Math.PI)) & (DIRECTIONS - 1);
}

/** A view's edge markers, from parts that cover it: their tiles at its level, and their own markers. */
export function markersAmongTiles(
  parts: { tiles: Cells; markers: Point[] }[],
  view: View,
  size: Size,
  wraps: boolean,
): Point[] {
  const nearest = new Map<number, { point: Point; distance: number }>();
  const way = (from: number, to: number, side: number): number =>
    wraps ? shortWay(from, to, side) : to - from;
  for (const point of parts.flatMap(({ tiles, markers }) => [
    ...markers,
    ...pointsOutside(tiles, view, size),
  ])) {
    if (boxContains(view, point.x, point.y, size)) continue;
    const dx = way(view.x + (view.width - 1) / 2, point.x, size[0]);
    const dy = way(view.y + (view.height - 1) / 2, point.y, size[1]);
    const [direction, distance] = [directionOf(dx, dy), Math.hypot(dx, dy)];
    if (distance < (nearest.get(direction)?.distance ?? Number.POSITIVE_INFINITY))
      nearest.set(direction, { point, distance });
  }
  return [...nearest.values()].map(({ point }) => point);
}

/** One lit bit of each tile that has one outside the view. */
function* pointsOutside({ count, xs, ys, rows }: Cells, view: View, size: Size): Generator<Point> {
  const [span, square] = [tileSpan(view.level), 2 ** view.level];
  const isInside = (x: number, y: number): boolean => boxContains(view, x, y, size);
  nextTile: for (let index = 0; index < count; index++) {
    const [left, top] = [xs[index] * span, ys[index] * span];
    if (isInside(left, top) && isInside(left + span - 1, top + span - 1)) continue;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      for (let bits = rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
        const [x, y] = [left + lowestBit(bits) * square, top + row * square];
        // A square on the view's edge shows, whichever of its cells lives.
        if (isInside(x, y) || isInside(x + square - 1, y + square - 1)) continue;
        yield { x: readable(x, size[0]), y: readable(y, size[1]) };
        continue nextTile;
      }
    }
  }
}
