import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, FULL_SIZE, readable, type Size } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { unbrokenBounds } from '@colife/shared/pattern/bounds.ts';
import { type Label, movedLabels } from '@colife/shared/pattern/labels.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import {
  cellBounds,
  crop,
  flipX,
  flipY,
  rotateAnticlockwise,
  rotateClockwise,
  translate,
} from '@colife/shared/pattern/transform.ts';
import type { Change } from '../board/board.ts';

/** Cells that are held in the hand: counted from the corner of `box`, which says where they would land. */
export interface Piece {
  cells: Cells;
  /** Cells that it clears where it lands, counted likewise. */
  erases?: Cells;
  /** Labels that land with it, counted likewise. */
  labels?: Label[];
  box: Box;
}

export type Transform = 'flip-x' | 'flip-y' | 'clockwise' | 'anticlockwise';

/** Null for a pattern in which nothing lives. */
export function pieceOf(pattern: Pattern): Piece | null {
  const size = pattern.size ?? FULL_SIZE;
  const cells = expanded(pattern.cells);
  const box = boxAroundCells(cells, { size, wrap: pattern.wrap });
  return box && { cells: crop(cells, box, size), box };
}

/** The smallest box round the cells and any marks. Only on a torus may it cross the seam. */
export function boxAroundCells(
  cells: Cells,
  { size, wrap = true }: { size: Size; wrap?: boolean },
): Box | null {
  const box = wrap ? cellBounds(cells, size) : unbrokenBounds(cells, size);
  return box && { ...box, x: readable(box.x, size[0]), y: readable(box.y, size[1]) };
}

/** The cells where they would land. */
export function inPlace({ cells, box }: Piece, size: Size): Cells {
  return translate(cells, box.x, box.y, size);
}

export function labelsInPlace({ labels = [], box }: Piece): Label[] {
  return movedLabels(labels, box.x, box.y);
}

/** The cells that lie in a box, where they are. */
export function within(cells: Cells, box: Box, size: Size): Cells {
  return translate(crop(cells, box, size), box.x, box.y, size);
}

/** What the cells would be after these edits. */
export function changed(before: Cells, changes: Change[], size: Size): Cells {
  const cells = before.copy();
  for (const { set, clear, clearBox } of changes) {
    if (clearBox) cells.subtract(within(cells, clearBox, size));
    if (clear) cells.subtract(clear);
    if (set) cells.addAll(set);
  }
  return cells;
}

/** Turns about the middle. Rounding towards zero makes four quarter turns end where they began. */
export function transformed({ cells, erases, labels, box }: Piece, transform: Transform): Piece {
  if (labels)
    return {
      ...transformed({ cells, erases, box }, transform),
      labels: labels.map((label) => ({ ...label, ...turnedWithin(label, box, transform) })),
    };
  if (erases)
    return {
      ...transformed({ cells, box }, transform),
      erases: transformed({ cells: erases, box }, transform).cells,
    };
  const { x, y, width, height } = box;
  if (transform === 'flip-x') return { cells: flipX(cells, width), box };
  if (transform === 'flip-y') return { cells: flipY(cells, height), box };
  const shift = Math.trunc((width - height) / 2);
  return {
    cells: transform === 'clockwise' ? rotateClockwise(cells, height) : rotateAnticlockwise(cells, width),
    box: { x: x + shift, y: y - shift, width: height, height: width },
  };
}

function turnedWithin({ x, y, width, height }: Box, frame: Box, transform: Transform): Box {
  const [fromRight, fromBottom] = [frame.width - x - width, frame.height - y - height];
  if (transform === 'flip-x') return { x: fromRight, y, width, height };
  if (transform === 'flip-y') return { x, y: fromBottom, width, height };
  const corner = transform === 'clockwise' ? { x: fromBottom, y: x } : { x: y, y: fromRight };
  return { ...corner, width: height, height: width };
}
