// A shape for each colour, for those who cannot tell the colours apart.

import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Pen } from './guides.ts';
import { playerColour } from './palette.ts';

const SYMBOLS_FROM_ZOOM = 8;

/** SVG paths in a square of 8. */
export const SYMBOLS: readonly string[] = [
  'M3 3h2v2H3z',
  'M1 3h6v2H1z',
  'M3 1h2v6H3z',
  'M3 1h2v2h2v2H5v2H3V5H1V3h2z',
  'M4 1l3 6H1z',
  'M1 1h6v6H1zm1.5 1.5v3h3v-3z',
  'M1 1h3v6h3V4H1z',
  'M5.5 1H7v1.5L2.5 7H1V5.5z',
];

export function drawSymbols({ context, camera }: Pen, { tiles, window }: Picture): void {
  if (tiles.kind !== 'colours' || window?.level !== 0 || camera.zoom < SYMBOLS_FROM_ZOOM) return;
  const { across, down, pitch } = camera;
  for (const [colour, plane] of tiles.further.entries()) {
    const shape = new Path2D(SYMBOLS[colour]);
    context.fillStyle = playerColour(colour).ink;
    plane.forEachCell((x, y) => {
      for (const left of across.copies(x, 1)) {
        for (const top of down.copies(y, 1)) {
          context.setTransform(pitch / 8, 0, 0, pitch / 8, across.toPixel(left), down.toPixel(top));
          context.fill(shape);
        }
      }
    });
  }
  context.resetTransform();
}
