// Questions about a rule's table of 512 fates.
import { countBits } from '../cells/cells.ts';
import { CENTRE, type NeighbourhoodShape, SQUARE_SYMMETRIES, turnNeighbourhood } from './neighbourhood.ts';

const ALL_ALIVE = 511;

/** Bit n of each stands for n neighbours. Null if their arrangement matters. */
export function countsOf(
  table: Uint8Array,
  { mask }: NeighbourhoodShape,
): { birth: number; survival: number } | null {
  const counts = [0, 0];
  const side = (bits: number): number => Number((bits & CENTRE) !== 0);
  table.forEach((fate, bits) => {
    counts[side(bits)] |= fate << countBits(bits & mask);
  });
  const agrees = table.every((fate, bits) => ((counts[side(bits)] >> countBits(bits & mask)) & 1) === fate);
  return agrees ? { birth: counts[0], survival: counts[1] } : null;
}

/** Two reflections generate all the symmetries of a square. */
export function isIsotropic(table: Uint8Array): boolean {
  return [SQUARE_SYMMETRIES[1], SQUARE_SYMMETRIES[4]].every((symmetry) =>
    table.every((fate, bits) => table[turnNeighbourhood(bits, symmetry)] === fate),
  );
}

export type Background = 'dead' | 'alive' | 'alternating';

export function backgroundOf(table: Uint8Array): Background {
  if (table[0] === 0) return 'dead';
  return table[ALL_ALIVE] === 1 ? 'alive' : 'alternating';
}

/**
 * The tables for the cells that differ from the background, which are the ones stored. Generation g is
 * followed by way of table g modulo their number. In none of them is a cell born without neighbours.
 */
export function storedTables(table: Uint8Array): Uint8Array[] {
  const between = (before: number, after: number): Uint8Array =>
    table.map((_, bits) => table[bits ^ (before * ALL_ALIVE)] ^ after);
  const background = backgroundOf(table);
  if (background === 'dead') return [table];
  return background === 'alive' ? [between(1, 1)] : [between(0, 1), between(1, 0)];
}
