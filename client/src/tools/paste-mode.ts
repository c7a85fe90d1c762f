import { Cells } from '@colife/shared/cells/cells.ts';
import type { Size } from '@colife/shared/cells/torus.ts';
import type { Change } from '../board/board.ts';
import { inPlace, type Piece } from './piece.ts';

/** As in Golly: `or` adds the live cells, `copy` replaces all of the box, and `xor` flips those that it meets. */
export type PasteMode = 'or' | 'copy' | 'xor';

/** The edit that lands a piece. Only `xor` needs what lives `underneath` it. */
export function pasting(piece: Piece, mode: PasteMode, size: Size, underneath: Cells = new Cells()): Change {
  const { erases, box } = piece;
  const set = inPlace(piece, size);
  const clear = erases && inPlace({ cells: erases, box }, size);
  if (mode !== 'xor') return { set, clear, clearBox: mode === 'copy' ? box : undefined };
  const met = set.alive().intersect(underneath.alive());
  return { set: set.subtract(met), clear: met.addAll(clear?.alive() ?? new Cells()) };
}
