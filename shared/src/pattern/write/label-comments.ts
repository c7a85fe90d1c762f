import { FULL_SIZE, type Point, readable } from '../../cells/torus.ts';
import { gollyOrigin } from '../golly-grid.ts';
import { isPin, type Label } from '../labels.ts';
import type { Pattern } from '../pattern.ts';
import { takeLabels } from '../read/label-comments.ts';

/** LifeViewer shows a label at its natural size at this many pixels a cell. */
const ZOOM = 8;

/**
 * `first` is the file's top left cell, in Golly's coordinates. Labels in a file's own comments count from its old first
 * cell, so they are written anew if that has moved.
 */
export function commentsWithLabels(pattern: Pattern, first: Point): string[] {
  const [across, down] = pattern.size ?? FULL_SIZE;
  const fromFirst = <Place extends Point>(place: Place): Place => ({
    ...place,
    x: readable(place.x, across) - gollyOrigin(across) - first.x,
    y: readable(place.y, down) - gollyOrigin(down) - first.y,
  });
  const shift = pattern.corner && fromFirst(pattern.corner);
  const { comments, labels } = shift?.x || shift?.y ? takeLabels(pattern) : { ...pattern, labels: [] };
  return [...comments, ...labelComments([...labels, ...(pattern.labels ?? [])].map(fromFirst))];
}

/** As LifeViewer reads them. */
function labelComments(labels: Label[]): string[] {
  return labels.map((label) => {
    const { x, y } = label;
    const [right, bottom] = [x + label.width, y + label.height];
    const frame = ['POLYLINE', x, y, right, y, right, bottom, x, bottom, x, y, ZOOM];
    const text = `"${label.text.replace(/["\\]/g, '\\$&')}"`;
    return ['[[', ...(isPin(label) ? [] : frame), 'LABEL', x, y, ZOOM, text, ']]'].join(' ');
  });
}
