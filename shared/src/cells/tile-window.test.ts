import fc from 'fast-check';
import { expect, test } from 'vitest';
import { windowOf, windowTest } from './tile-window.ts';

test('a window holds exactly the tiles that the cells of its view fall in', () => {
  const numbers = [
    fc.integer({ min: 1, max: 300 }),
    fc.integer({ min: -700, max: 700 }),
    fc.integer({ min: 1, max: 400 }),
    fc.nat(2),
  ];
  fc.assert(
    fc.property(...numbers, (side, x, width, level) => {
      const touched = new Set();
      for (let cell = x; cell < x + width; cell++)
        touched.add((((cell % side) + side) % side) >> (5 + level));
      const window = windowOf({ x, y: 0, width, height: 1, level }, [side, 1]);
      const inside = windowTest(window, [side, 1]);
      expect(window.columns).toBe(touched.size);
      for (let tile = 0; tile * (32 << level) < side; tile++) expect(inside(tile, 0)).toBe(touched.has(tile));
    }),
    { seed: 2, numRuns: 500 },
  );
});
