import { FULL_SIZE, type Point, readable } from '../../cells/torus.ts';
import { gollyOrigin } from '../golly-grid.ts';
import { isPin } from '../labels.ts';
import type { Pattern } from '../pattern.ts';

/** LifeViewer shows a label at its natural size at this many pixels a cell. */
const ZOOM = 8;

/** As LifeViewer reads them. `corner` is the RLE's first cell, in Golly's coordinates. */
export function labelComments({ labels = [], size }: Pattern, corner: Point): string[] {
  const [across, down] = size ?? FULL_SIZE;
  return labels.map((label) => {
    const x = readable(label.x, across) - gollyOrigin(across) - corner.x;
    const y = readable(label.y, down) - gollyOrigin(down) - corner.y;
    const [right, bottom] = [x + label.width, y + label.height];
    const frame = ['POLYLINE', x, y, right, y, right, bottom, x, bottom, x, y, ZOOM];
    const text = `"${label.text.replace(/["\\]/g, '\\$&')}"`;
    return ['[[', ...(isPin(label) ? [] : frame), 'LABEL', x, y, ZOOM, text, ']]'].join(' ');
  });
}
