// The neighbourhoods of Larger than Life, by the sign that follows `N` in a rule.

export interface Shape {
  /** As in "the 24 cells of a square around it". */
  words: string;
  /** Asked only within the range on both axes, and never about the cell itself. */
  has(dx: number, dy: number, range: number): boolean;
}

const isOnAxis = (dx: number, dy: number): boolean => dx === 0 || dy === 0;

// On a hexagonal grid the top right and bottom left cells are no neighbours, as under the suffix H.
export const SHAPES: Record<string, Shape> = {
  M: { words: 'a square', has: () => true },
  N: { words: 'a diamond', has: (dx, dy, range) => Math.abs(dx) + Math.abs(dy) <= range },
  C: { words: 'a disc', has: (dx, dy, range) => dx * dx + dy * dy <= range * (range + 1) },
  '2': { words: 'a disc', has: (dx, dy, range) => dx * dx + dy * dy <= range * range },
  B: { words: 'the other colour of a chessboard', has: (dx, dy) => (dx + dy) % 2 !== 0 },
  D: { words: 'its own colour of a chessboard', has: (dx, dy) => (dx + dy) % 2 === 0 },
  '+': { words: 'a cross', has: isOnAxis },
  X: { words: 'a diagonal cross', has: (dx, dy) => Math.abs(dx) === Math.abs(dy) },
  '*': { words: 'a star', has: (dx, dy) => isOnAxis(dx, dy) || Math.abs(dx) === Math.abs(dy) },
  '#': { words: 'a hash sign', has: (dx, dy) => Math.abs(dx) === 1 || Math.abs(dy) === 1 },
  H: { words: 'a hexagon', has: (dx, dy, range) => Math.abs(dx - dy) <= range },
  A: { words: 'six rays', has: (dx, dy) => isOnAxis(dx, dy) || dx === dy },
  '3': { words: 'three rays', has: (dx, dy) => (isOnAxis(dx, dy) ? dx + dy < 0 : dx === dy && dx > 0) },
};

/** Hexadecimal digits give a bit for each cell of the square but its middle, row by row from the top left. */
export function customShape(digits: string): Shape {
  const has = (dx: number, dy: number, range: number): boolean => {
    const fromMiddle = dy * (2 * range + 1) + dx;
    const at = 2 * digits.length + (fromMiddle < 0 ? fromMiddle : fromMiddle - 1);
    return (Number.parseInt(digits[at >> 2], 16) & (8 >> (at & 3))) !== 0;
  };
  return { words: 'a shape of its own', has };
}

export function neighboursOf({ has }: Shape, range: number): [dx: number, dy: number][] {
  const side = Array.from({ length: 2 * range + 1 }, (_, at) => at - range);
  return side.flatMap((dy) =>
    side.filter((dx) => (dx !== 0 || dy !== 0) && has(dx, dy, range)).map((dx): [number, number] => [dx, dy]),
  );
}
