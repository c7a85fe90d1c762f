// Signs on single cells, and words beside them.

import type { Pen } from './guides.ts';
import type { Caption, GlyphLayer } from './overlay.ts';
import { moveToCell } from './shapes.ts';

const CAPTION_FONT = '500 12px Inter, system-ui, sans-serif';
/** In CSS pixels, like the next two. */
const CAPTION_HEIGHT = 20;
const CAPTION_PADDING = 7;
const PIN_HEIGHT = 12;
/** Below this many pixels a cell, a dot fills its cell. */
const LEAST_DOTTED_PITCH = 4;

export function drawGlyphs({ context, camera }: Pen, { cells, colour, shape }: GlyphLayer): void {
  const { across, down, pitch } = camera;
  const inset = shape === 'wash' || pitch < LEAST_DOTTED_PITCH ? 0 : Math.floor(pitch / 4);
  const side = pitch - 2 * inset;
  context.beginPath();
  cells.forEachCell((cellX, cellY) => {
    for (const column of across.copies(cellX, 1)) {
      for (const row of down.copies(cellY, 1)) {
        const [x, y] = [across.toPixel(column) + inset, down.toPixel(row) + inset];
        if (shape !== 'cross') context.rect(x, y, side, side);
        else {
          context.moveTo(x, y);
          context.lineTo(x + side, y + side);
          context.moveTo(x + side, y);
          context.lineTo(x, y + side);
        }
      }
    }
  });
  context.fillStyle = shape === 'wash' ? `${colour}2e` : colour;
  context.strokeStyle = colour;
  context.lineWidth = Math.max(1, pitch / 7);
  if (shape === 'cross') context.stroke();
  else context.fill();
}

export function drawCaption(pen: Pen, { cell, text, anchor }: Caption): void {
  const { context, camera, palette } = pen;
  const at = moveToCell(pen, cell, anchor === 'pin' ? 0.5 : 0);
  if (!at) return;
  context.font = CAPTION_FONT;
  const width = context.measureText(text).width + 2 * CAPTION_PADDING;
  const left = Math.min(
    anchor === 'pin' ? -CAPTION_PADDING : 0,
    (camera.across.extent - at.x) / camera.ratio - width,
  );
  const top = -CAPTION_HEIGHT - (anchor === 'pin' ? PIN_HEIGHT : 2);
  context.beginPath();
  if (anchor === 'pin') {
    context.arc(0, 0, 2.5, 0, 2 * Math.PI);
    context.rect(-0.5, -PIN_HEIGHT, 1, PIN_HEIGHT);
    context.fillStyle = palette.seam;
    context.fill();
    context.beginPath();
  }
  context.roundRect(left, top, width, CAPTION_HEIGHT, 6);
  context.fillStyle = palette.outside;
  context.fill();
  context.strokeStyle = palette.seam;
  context.lineWidth = 1;
  context.stroke();
  context.fillStyle = palette.cell;
  context.fillText(text, left + CAPTION_PADDING, top + 14);
  context.resetTransform();
}
