import type { GradedTiles } from '../../client/src/view/looks/grades.ts';

/** Each grade above 0, by "x,y". */
export function gradesOf({ tiles, grades }: GradedTiles): Map<string, number> {
  const found = new Map<string, number>();
  for (let row = 0; row < tiles.count * 32; row++) {
    for (let column = 0; column < 32; column++) {
      const grade = [0, 1, 2].reduce(
        (sum, bit) => sum + (((grades[row * 3 + bit] >>> column) & 1) << bit),
        0,
      );
      const [x, y] = [tiles.xs[row >> 5] * 32 + column, tiles.ys[row >> 5] * 32 + (row & 31)];
      if (grade > 0) found.set(`${x | 0},${y | 0}`, grade);
    }
  }
  return found;
}
