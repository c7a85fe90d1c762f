import { Cells } from '@colife/shared/cells/cells.ts';
import { wrap } from '@colife/shared/cells/torus.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestCell } from './nearest-cell.ts';

test('the nearest cell is the one that a plain search finds, across the seam too', () => {
  const near = fc.integer({ min: -90, max: 90 });
  const sides = fc.constantFrom(20, 70, 96, 2 ** 32);
  const lengths = fc.integer({ min: 1, max: 80 });
  const points = fc.record({ x: near, y: near });
  const boxes = fc.record({ x: near, y: near, width: lengths, height: lengths });
  const lists = fc.array(points, { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(fc.tuple(sides, sides), lists, boxes, points, (size, cells, box, to) => {
      const tiles = Cells.fromCells(cells.map(({ x, y }) => [wrap(x, size[0]), wrap(y, size[1])]));
      const distance = (cell) => (cell ? (cell.x - to.x) ** 2 + (cell.y - to.y) ** 2 : Infinity);
      const inBox = cells
        .map(({ x, y }) => ({ x: box.x + wrap(x - box.x, size[0]), y: box.y + wrap(y - box.y, size[1]) }))
        .filter(({ x, y }) => x < box.x + box.width && y < box.y + box.height);
      const found = nearestCell({ tiles, size, window: { level: 0 } }, box, to);
      expect(distance(found)).toBe(Math.min(...inBox.map(distance)));
    }),
    { seed: 11, numRuns: 500 },
  );
});
