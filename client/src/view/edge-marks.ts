import { boxContains, type Point } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Axis } from './axis.ts';
import { type Camera, middleOf } from './camera.ts';
import { nearestCell } from './nearest-cell.ts';

/** In CSS pixels. Marks keep to the strip between the window's edge and the bars that float inside it. */
const INSET = 7;
const SPACING = 26;

/** A mark on the edge of the screen or of its open area, in device pixels, that points to live cells beyond it. */
export interface EdgeMark extends Point {
  angle: number;
  target: Point;
}

/** Marks that would touch become one, for the nearer cells: a glider may straddle two directions. */
export function edgeMarks(markers: readonly Point[], camera: Camera): EdgeMark[] {
  const { view, size, ratio } = camera;
  const middle = middleOf(camera.screen);
  const away = (axis: Axis, cell: number): number => axis.distanceTo(cell + 0.5);
  const nearestFirst = markers
    // The picture lags the camera, so a marker may have come into view.
    .filter(({ x, y }) => !boxContains(view, x, y, size))
    .map((target) => ({ target, dx: away(camera.across, target.x), dy: away(camera.down, target.y) }))
    .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));

  const marks: EdgeMark[] = [];
  for (const { target, dx, dy } of nearestFirst) {
    const inset = INSET * ratio;
    const reach = Math.min((middle.x - inset) / Math.abs(dx), (middle.y - inset) / Math.abs(dy));
    const at = { x: middle.x + dx * reach, y: middle.y + dy * reach };
    if (!markNear(marks, at, SPACING * ratio)) marks.push({ ...at, angle: Math.atan2(dy, dx), target });
  }
  return marks;
}

/** For each bar or panel that hides live cells, a mark beside it that points to the nearest of them. */
export function coverMarks(picture: Picture, camera: Camera): EdgeMark[] {
  const { across, down, openArea, ratio } = camera;
  const middle = camera.cellAt(middleOf(openArea));
  const inside = (pixel: number, start: number, length: number): number =>
    Math.max(start, Math.min(start + length, pixel));
  const marks: EdgeMark[] = [];
  for (const cover of camera.covers) {
    const [x, width] = cellsUnder(across, cover.x, cover.width);
    const [y, height] = cellsUnder(down, cover.y, cover.height);
    const target = width > 0 && height > 0 && nearestCell(picture, { x, y, width, height }, middle);
    if (!target) continue;
    const pixel = { x: across.toPixel(target.x + 0.5), y: down.toPixel(target.y + 0.5) };
    const at = {
      x: inside(pixel.x, openArea.x, openArea.width),
      y: inside(pixel.y, openArea.y, openArea.height),
    };
    const angle = Math.atan2(pixel.y - at.y, pixel.x - at.x);
    if (!markNear(marks, at, SPACING * ratio)) marks.push({ ...at, angle, target });
  }
  return marks;
}

/** The whole cells under a stretch of pixels, without the copies around a framed torus. */
function cellsUnder(axis: Axis, pixel: number, length: number): [first: number, count: number] {
  const [from, to] = [Math.ceil(axis.toCell(pixel)), Math.floor(axis.toCell(pixel + length))];
  const [first, end] = axis.framed
    ? [Math.max(from, axis.home), Math.min(to, axis.home + axis.side)]
    : [from, to];
  return [first, end - first];
}

/** The nearest mark within `radius` of a pixel. */
export function markNear(marks: readonly EdgeMark[], pixel: Point, radius: number): EdgeMark | undefined {
  const distance = (mark: EdgeMark): number => Math.hypot(mark.x - pixel.x, mark.y - pixel.y);
  return marks.filter((mark) => distance(mark) <= radius).sort((a, b) => distance(a) - distance(b))[0];
}
