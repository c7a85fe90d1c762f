import { CLASSICS, type Classic } from '@colife/shared/pattern/classics.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { type Piece, pieceOf } from '../../../tools/piece.ts';

export interface ClassicPiece extends Classic {
  piece: Piece;
}

/** In a file of its own, so that the page loads it only when the panel opens. */
export const CLASSIC_PIECES: ClassicPiece[] = CLASSICS.map((classic) => ({
  ...classic,
  piece: pieceOf(parsePattern(classic.rle)) as Piece,
}));
