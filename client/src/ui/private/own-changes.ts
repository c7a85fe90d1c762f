import { Cells } from '@colife/shared/cells/cells.ts';
import { readable, type Size } from '@colife/shared/cells/torus.ts';
import { cellBounds, crop } from '@colife/shared/pattern/transform.ts';
import type { Piece } from '../../tools/piece.ts';

/** The piece that turns `before` into `after`, and touches no other cell. Null if they are equal. */
export function changesBetween(before: Cells, after: Cells, size: Size): Piece | null {
  const changed = differing(before, after);
  const bounds = cellBounds(changed, size);
  if (!bounds) return null;
  const box = { ...bounds, x: readable(bounds.x, size[0]), y: readable(bounds.y, size[1]) };
  const cells = crop(after.copy().intersect(changed), box, size);
  return { cells, erases: crop(changed.subtract(after), box, size), box };
}

/** The cells that differ in any plane, so in state or colour too. */
function differing(before: Cells, after: Cells): Cells {
  const changed = new Cells();
  for (let plane = 0; plane <= Math.max(before.further.length, after.further.length); plane++) {
    const [was, is] = [before, after].map((cells) => cells.plane(plane).alive());
    changed.addAll(was.copy().subtract(is)).addAll(is.subtract(was));
  }
  return changed;
}
