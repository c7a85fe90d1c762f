import { Cells } from '@colife/shared/cells/cells.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxBetween, flattenPath, pathCells, rectanglePath, straightened, unflattenPath } from './paths.ts';
import { transformed } from './piece.ts';

const near = fc.integer({ min: -200, max: 200 });
const points = fc.record({ x: near, y: near }, { noNullPrototype: true });

function listed(cells) {
  const list = [];
  cells.forEachCell((x, y) => list.push([x | 0, y | 0]));
  return list.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

test('a line joins its ends with no gap and no spare cell', () => {
  fc.assert(
    fc.property(points, points, (from, to) => {
      const cells = listed(pathCells([from, to], FULL_SIZE, 1000));
      const steep = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
      if (steep) cells.sort((a, b) => a[1] - b[1]);
      expect(cells).toHaveLength(Math.abs(steep ? to.y - from.y : to.x - from.x) + 1);
      expect(cells).toEqual(expect.arrayContaining([from, to].map(({ x, y }) => [x, y])));
      const gaps = cells.slice(1).filter(([x, y], at) => Math.hypot(x - cells[at][0], y - cells[at][1]) >= 2);
      expect(gaps).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a rectangle wraps on a small torus', () => {
  const cells = pathCells(rectanglePath({ x: 4, y: -1 }, { x: 5, y: 0 }), [5, 3], 100);
  expect(listed(cells).join(' ')).toBe('0,0 0,2 4,0 4,2');
});

test('a path stops before a line that would pass its limit', () => {
  expect(pathCells(unflattenPath([0, 0, 9, 0, 2 ** 50, 0]), FULL_SIZE, 100).population()).toBe(10);
});

test('a long path is thinned and keeps its ends', () => {
  const path = Array.from({ length: 1001 }, (_, x) => ({ x, y: 7 }));
  expect(flattenPath(path, 3)).toEqual([0, 7, 500, 7, 1000, 7]);
  expect(unflattenPath(flattenPath(path.slice(0, 5), 256))).toEqual(path.slice(0, 5));
});

test('Shift picks the nearest of eight directions', () => {
  const ends = unflattenPath([9, 2, -1, -8, -6, 5]).map((to) => straightened({ x: 0, y: 0 }, to));
  expect(flattenPath(ends, 3)).toEqual([9, 0, 0, -8, -6, 6]);
});

test('a selection covers whole bits and at most the torus', () => {
  expect(boxBetween({ x: 17, y: -1 }, { x: 3, y: 2 }, 8, FULL_SIZE)).toEqual({
    x: 0,
    y: -8,
    width: 24,
    height: 16,
  });
  expect(boxBetween({ x: -5, y: 1 }, { x: 30, y: 1 }, 1, [20, 20])).toEqual({
    x: -5,
    y: 1,
    width: 20,
    height: 1,
  });
});

test('four quarter turns leave a piece where it was', () => {
  const side = fc.integer({ min: 2, max: 70 });
  fc.assert(
    fc.property(
      points,
      side,
      side,
      fc.constantFrom('clockwise', 'anticlockwise'),
      (corner, width, height, turn) => {
        const piece = { cells: Cells.fromCells([[1, 0]]), box: { ...corner, width, height } };
        const { cells, box } = [1, 2, 3, 4].reduce((each) => transformed(each, turn), piece);
        expect([listed(cells), box]).toEqual([[[1, 0]], piece.box]);
      },
    ),
    { seed: 2, numRuns: 100 },
  );
});
