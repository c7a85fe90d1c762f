// What floats above the cells: outlines, people's cursors and edge marks.

import type { Box, Point } from '@colife/shared/cells/torus.ts';
import type { Axis } from './axis.ts';
import type { EdgeMark } from './edge-marks.ts';
import { drawBorder, lineWidth, type Pen } from './guides.ts';
import type { NamedCursor, Outline } from './overlay.ts';
import type { Palette } from './palette.ts';

const LABEL_FONT = '600 11px Inter, system-ui, sans-serif';
/** In CSS pixels, like the next. */
const LABEL_GAP = 4;
const LABEL_LEAST_SPACE = 40;
/** An outline is cut off this far beyond the screen; a box can be billions of pixels long. */
const OVERHANG = 8;

function stretches(axis: Axis, first: number, length: number): [start: number, length: number][] {
  const whole = axis.framed && length >= axis.side;
  const [from, to] = axis.visible();
  return (whole ? [axis.home] : axis.copies(first, length)).map((cell) => {
    const start = Math.max(-OVERHANG, axis.toPixel(Math.max(cell, from - 1)));
    const end = axis.toPixel(Math.min(cell + Math.min(length, axis.side), to + 1));
    return [start, Math.max(1, Math.min(axis.extent + OVERHANG, end) - start)];
  });
}

export function drawOutline(pen: Pen, { box, colour, style, label }: Outline): void {
  const { context, camera } = pen;
  const thickness = lineWidth(camera);
  for (const [x, width] of stretches(camera.across, box.x, box.width)) {
    for (const [y, height] of stretches(camera.down, box.y, box.height)) {
      if (label) drawLabel(pen, { x, y, width, height }, label, colour);
      if (style === 'dashed') {
        context.strokeStyle = colour;
        context.lineWidth = thickness;
        context.setLineDash([4 * thickness, 4 * thickness]);
        context.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
        context.setLineDash([]);
        continue;
      }
      context.fillStyle = `${colour}1f`;
      if (style === 'filled') context.fillRect(x, y, width, height);
      context.fillStyle = colour;
      drawBorder(context, { x, y, width, height }, thickness);
    }
  }
}

function drawLabel({ context, camera: { ratio } }: Pen, pixels: Box, label: string, colour: string): void {
  const space = pixels.width / ratio;
  if (Math.min(space, pixels.height / ratio) < LABEL_LEAST_SPACE) return;
  context.setTransform(ratio, 0, 0, ratio, Math.max(0, pixels.x), pixels.y);
  context.font = LABEL_FONT;
  context.fillStyle = colour;
  context.fillText(label, 0, -LABEL_GAP, space);
  context.resetTransform();
}

/** Puts the origin at a share of the way through a cell, and counts in CSS pixels. Null if that is off the screen. */
export function moveToCell({ context, camera }: Pen, cell: Point, share: number): Point | null {
  const { across, down, ratio } = camera;
  const [x, y] = [across.toPixel(across.nearest(cell.x) + share), down.toPixel(down.nearest(cell.y) + share)];
  if (x < 0 || y < 0 || x > across.extent || y > down.extent) return null;
  context.setTransform(ratio, 0, 0, ratio, x, y);
  return { x, y };
}

export function drawCursor(pen: Pen, { cell, name, colour, nameOpacity = 1 }: NamedCursor): void {
  const { context, palette } = pen;
  if (!moveToCell(pen, cell, 0.5)) return;
  paintBadge(context, new Path2D('M0 0L13 5.5L7.5 7.5L5.5 13Z'), colour.fill, palette);
  context.globalAlpha = nameOpacity;
  context.font = LABEL_FONT;
  context.beginPath();
  context.roundRect(10, 12, context.measureText(name).width + 14, 20, [3, 10, 10, 10]);
  context.fill();
  context.fillStyle = colour.ink;
  context.fillText(name, 17, 26);
  context.globalAlpha = 1;
  context.resetTransform();
}

export function drawMark({ context, camera, palette }: Pen, mark: EdgeMark): void {
  context.setTransform(camera.ratio, 0, 0, camera.ratio, mark.x, mark.y);
  context.rotate(mark.angle);
  paintBadge(context, new Path2D('M6 0L-5 7L-2.5 0L-5 -7Z'), palette.mark, palette);
  context.resetTransform();
}

/** A shape with a rim of the ground's colour, which sets it off from cells. */
function paintBadge(context: CanvasRenderingContext2D, shape: Path2D, fill: string, palette: Palette): void {
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = palette.ground;
  context.stroke(shape);
  context.fillStyle = fill;
  context.fill(shape);
}
