// How tools meet the edges of a bounded plane. On a torus each leaves its argument as it is.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { moveAndClip } from '@colife/shared/cells/rearrange.ts';
import { type Box, clipToPlane, FULL_SIZE, type Size, wholeField } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

type Field = Pick<Picture, 'size' | 'wrap'>;

/** The torus on which a stroke is laid out, before `cutAtEdges`. */
export function strokeSize({ size, wrap }: Field): Size {
  return wrap ? size : FULL_SIZE;
}

export function cutAtEdges(stroke: Cells, { size, wrap }: Field): Cells {
  return wrap ? stroke : moveAndClip(stroke, 0, 0, FULL_SIZE, size);
}

/** Null if nothing is left of it. */
export function boxWithinEdges(box: Box, { size, wrap }: Field): Box | null {
  const cut = wrap ? box : clipToPlane(box, size);
  return cut.width > 0 && cut.height > 0 ? cut : null;
}

/** The box moved no further than it takes to lie inside. */
export function pushedInside(box: Box, { size, wrap }: Field): Box {
  if (wrap) return box;
  const field = wholeField(size);
  const x = Math.max(field.x, Math.min(box.x, field.x + field.width - box.width));
  const y = Math.max(field.y, Math.min(box.y, field.y + field.height - box.height));
  return { ...box, x, y };
}
