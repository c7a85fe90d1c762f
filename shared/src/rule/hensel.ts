import { SHAPES, SQUARE_SYMMETRIES, turnNeighbourhood } from './neighbourhood.ts';

/** For one to four neighbours, an arrangement of each letter, as three octal digits: bottom, middle, top row. */
const EXAMPLES: Record<string, number>[] = [
  {},
  { c: 0o001, e: 0o002 },
  { a: 0o003, c: 0o005, e: 0o012, i: 0o050, k: 0o041, n: 0o104 },
  { a: 0o013, c: 0o105, e: 0o052, i: 0o007, j: 0o016, k: 0o142, n: 0o015, q: 0o106, r: 0o051, y: 0o141 },
  {
    a: 0o017,
    c: 0o505,
    e: 0o252,
    i: 0o055,
    j: 0o152,
    k: 0o143,
    n: 0o107,
    q: 0o146,
    r: 0o053,
    t: 0o151,
    w: 0o116,
    y: 0o145,
    z: 0o154,
  },
];

/** The letters that may follow a neighbour count, in alphabetical order. */
export function lettersOf(count: number): string[] {
  return Object.keys(EXAMPLES[Math.min(count, 8 - count)]);
}

/** One neighbourhood, with a dead centre, that a count and a letter stand for. */
export function exampleOf(count: number, letter: string): number {
  return count <= 4 ? EXAMPLES[count][letter] : EXAMPLES[8 - count][letter] ^ SHAPES.moore.mask;
}

export function arrangementsOf(count: number, letter: string): number[] {
  return SQUARE_SYMMETRIES.map((symmetry) => turnNeighbourhood(exampleOf(count, letter), symmetry));
}
