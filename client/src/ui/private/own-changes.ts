import type { Cells } from '@colife/shared/cells/cells.ts';
import { differingCells } from '@colife/shared/cells/states.ts';
import { readable, type Size } from '@colife/shared/cells/torus.ts';
import { cellBounds, crop } from '@colife/shared/pattern/transform.ts';
import type { Piece } from '../../tools/piece.ts';

/** The piece that turns `before` into `after`, and touches no other cell. Null if they are equal. */
export function changesBetween(before: Cells, after: Cells, size: Size): Piece | null {
  const changed = differingCells(before, after).addAll(differingCells(after, before));
  const bounds = cellBounds(changed, size);
  if (!bounds) return null;
  const box = { ...bounds, x: readable(bounds.x, size[0]), y: readable(bounds.y, size[1]) };
  const cells = crop(after.copy().intersect(changed), box, size);
  return { cells, erases: crop(changed.subtract(after), box, size), box };
}
