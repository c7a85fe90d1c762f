// The lines that help to read the universe: grid, seam and frame.
import { type Box, FULL_SIDE, readable } from '@colife/shared/cells/torus.ts';
import type { Axis } from './axis.ts';
import type { Camera } from './camera.ts';
import type { Palette } from './palette.ts';

const GRID_FROM_ZOOM = 6;
const MAJOR_EVERY = 10;

/** What everything is drawn with. */
export interface Pen {
  context: CanvasRenderingContext2D;
  camera: Camera;
  palette: Palette;
}

export function lineWidth(camera: Camera): number {
  return Math.max(1, Math.floor(camera.ratio));
}

/** Calls `draw` for each axis, with a way to fill a band that crosses the visible cells at right angles. */
function eachAxis(
  { context, camera }: Pen,
  draw: (axis: Axis, band: (pixel: number, thickness: number) => void) => void,
): void {
  const [left, right] = camera.across.visible().map((cell) => camera.across.toPixel(cell));
  const [top, bottom] = camera.down.visible().map((cell) => camera.down.toPixel(cell));
  draw(camera.across, (x, thickness) => context.fillRect(x, top, thickness, bottom - top));
  draw(camera.down, (y, thickness) => context.fillRect(left, y, right - left, thickness));
}

export function drawGrid(pen: Pen): void {
  const { context, camera, palette } = pen;
  if (camera.zoom < GRID_FROM_ZOOM) return;
  const colourAt = (cell: number): string => {
    if (cell === 0) return palette.axis;
    return cell % MAJOR_EVERY === 0 ? palette.majorGrid : palette.grid;
  };
  for (const colour of [palette.grid, palette.majorGrid, palette.axis]) {
    context.fillStyle = colour;
    eachAxis(pen, (axis, band) => {
      const [from, to] = axis.visible();
      for (let cell = from; cell < to; cell++) {
        if (colourAt(readable(cell, axis.side)) === colour) band(axis.toPixel(cell), lineWidth(camera));
      }
    });
  }
}

/** Dims the wrapped cells around a framed torus, and draws the seam. */
export function drawSeam(pen: Pen): void {
  const { context, camera, palette } = pen;
  const width = lineWidth(camera);
  // At one pixel a bit there is no gap between cells, and a line there must not hide one.
  context.fillStyle = camera.zoom < GRID_FROM_ZOOM ? `${palette.seam}80` : palette.seam;
  eachAxis(pen, (axis, band) => {
    const seams = axis.framed ? [] : axis.copies(axis.side === FULL_SIDE ? FULL_SIDE / 2 : 0, 1);
    for (const seam of seams) band(axis.toPixel(seam), width);
  });
  if (camera.across.framed || camera.down.framed) {
    const [[x, across], [y, down]] = [camera.across, camera.down].map(frameAlong);
    const frame = { x, y, width: across, height: down };
    context.fillStyle = `${palette.outside}c8`;
    if (camera.level === 0) drawBorder(context, frame, Math.max(camera.across.extent, camera.down.extent));
    context.fillStyle = palette.seam;
    drawBorder(context, frame, width);
  }
}

function frameAlong(axis: Axis): [start: number, length: number] {
  if (!axis.framed) return [0, axis.extent];
  // The edge of a plane may be too far away for a canvas to draw.
  const start = Math.max(-axis.extent, axis.toPixel(axis.home));
  const end = Math.min(2 * axis.extent, axis.toPixel(axis.home + axis.side));
  return [start, Math.max(1, end - start)];
}

/** A border just outside a box of pixels, in the fill style. */
export function drawBorder(context: CanvasRenderingContext2D, box: Box, thickness: number): void {
  const { x, y, width, height } = box;
  context.fillRect(x - thickness, y - thickness, width + 2 * thickness, thickness);
  context.fillRect(x - thickness, y + height, width + 2 * thickness, thickness);
  context.fillRect(x - thickness, y, thickness, height);
  context.fillRect(x + width, y, thickness, height);
}
