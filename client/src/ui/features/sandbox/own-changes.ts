import { differingCells } from '@colife/shared/cells/states.ts';
import type { Size } from '@colife/shared/cells/torus.ts';
import { type Contents, differingParts, listed } from '@colife/shared/pattern/contents.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { boxAroundCells, type Piece } from '../../../tools/piece.ts';

/** The piece that turns `before` into `after`, and touches no other cell. Null if they are equal. */
export function changesBetween(earlier: Contents, later: Contents, size: Size): Piece | null {
  const [before, after] = differingParts(earlier, later, size).map(listed);
  const changed = differingCells(before, after).addAll(differingCells(after, before));
  const box = boxAroundCells(changed, { size });
  if (!box) return null;
  const cells = crop(after.copy().intersect(changed), box, size);
  return { cells, erases: crop(changed.subtract(after), box, size), box };
}
