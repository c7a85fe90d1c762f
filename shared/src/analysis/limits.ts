// The limits of the verdict on a piece, apart from its code, since the page needs them without the engine.

/** A piece may be in the middle of a bite, so it has this many generations to be whole again. */
export const RECOVERY = 64;
export const MOST_PIECE_CELLS = 5000;
/** In the search for a place, the piece must have changed something by this age. */
export const MEETS_BY = 512;
