// Stepping a piece by itself, to choose its phase.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, FULL_SIDE, readable } from '@colife/shared/cells/torus.ts';
import { movedLabels } from '@colife/shared/pattern/labels.ts';
import { cellBounds, crop, translate } from '@colife/shared/pattern/transform.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Board } from '../board/board.ts';
import { specimenOn, trials } from '../board/trials/remote-trials.ts';
import type { Piece } from './piece.ts';

/** A piece's next cells, and their box as counted from the corner of its present one. */
export type Step = Pick<Piece, 'cells' | 'box'>;

/** For cells that a step forward made, the step that undoes it and its length. So any piece can go back the way it came. */
const waysBack = new WeakMap<Cells, Step & { by: number }>();

/** A negative `by` goes back. With `keepsBox`, the box only ever grows. */
export async function stepOf(
  board: Board,
  piece: Piece & { phase?: number },
  by: number,
  keepsBox: boolean,
): Promise<Step> {
  const wayBack = waysBack.get(piece.cells);
  if (wayBack?.by === by) return wayBack;
  const cells = await trials.step(specimenOn(board, piece.cells, piece.phase), by);
  const bounds = cellBounds(cells);
  if (!bounds) throw new Refusal('bad-request', 'Nothing would be left of it.');
  const tight = { ...bounds, x: readable(bounds.x, FULL_SIDE), y: readable(bounds.y, FULL_SIDE) };
  const box = keepsBox ? boxAround(tight, { ...piece.box, x: 0, y: 0 }) : tight;
  const step = { cells: crop(cells, box), box };
  if (by > 0)
    waysBack.set(step.cells, { cells: piece.cells, box: { ...piece.box, x: -box.x, y: -box.y }, by: -by });
  return step;
}

export function afterStep(piece: Piece, { cells, box }: Step): Piece {
  return {
    cells,
    box: { ...box, x: piece.box.x + box.x, y: piece.box.y + box.y },
    erases: piece.erases && translate(piece.erases, -box.x, -box.y),
    labels: piece.labels && movedLabels(piece.labels, -box.x, -box.y),
  };
}

function boxAround(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}
