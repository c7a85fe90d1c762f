import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { PlainLife } from '../../../test/support/plain-life.ts';
import { Cells } from '../cells/cells.ts';
import {
  cellBounds,
  crop,
  flipX,
  flipY,
  randomCells,
  rotateAnticlockwise,
  rotateClockwise,
  translate,
} from './transform.ts';

const FULL = 2 ** 32;
const side = fc.constantFrom(1, 2, 31, 32, 33, 100, FULL);
const near = fc.integer({ min: -80, max: 80 });
const cellLists = fc.array(fc.tuple(near, near), { maxLength: 60 });
const modulo = (value, by) => ((value % by) + by) % by;

function wrapped(cells, [width, height] = [FULL, FULL]) {
  const plain = new PlainLife(width, height);
  for (const [x, y] of cells) plain.set(x, y, true);
  return plain.cells();
}

test('translate moves each cell and wraps it, however often', () => {
  const shift = fc.oneof(near, fc.integer({ min: -(2 ** 40), max: 2 ** 40 }));
  const property = fc.property(cellLists, shift, shift, fc.tuple(side, side), (cells, dx, dy, size) => {
    const expected = wrapped(
      cells.map(([x, y]) => [x + dx, y + dy]),
      size,
    );
    expect(listCells(translate(Cells.fromCells(cells), dx, dy, size))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('crop keeps what is in the box, across the seam too', () => {
  const length = fc.integer({ min: 1, max: 120 });
  const boxes = fc.record({ x: near, y: near, width: length, height: length });
  const property = fc.property(cellLists, boxes, fc.tuple(side, side), (loose, box, size) => {
    const cells = wrapped(loose, size);
    const inside = cells
      .map(([x, y]) => [modulo(x - box.x, size[0]), modulo(y - box.y, size[1])])
      .filter(([x, y]) => x < box.width && y < box.height);
    expect(listCells(crop(Cells.fromCells(cells), box, size))).toEqual(wrapped(inside));
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test('bounds are the shortest arcs that hold every cell', () => {
  const arcFrom = (start, values, by) => Math.max(...values.map((value) => modulo(value - start, by))) + 1;
  const offset = fc.constantFrom(0, 2 ** 31);
  const property = fc.property(cellLists, offset, fc.tuple(side, side), (loose, far, size) => {
    const cells = wrapped(
      loose.map(([x, y]) => [x + far, y]),
      size,
    );
    const box = cellBounds(Cells.fromCells(cells), size);
    if (cells.length === 0) return box === null;
    for (const [axis, [start, length]] of [
      [box.x, box.width],
      [box.y, box.height],
    ].entries()) {
      const values = cells.map((cell) => cell[axis]);
      expect(values).toContain(start);
      expect(arcFrom(start, values, size[axis])).toBe(length);
      expect(length).toBe(Math.min(...values.map((value) => arcFrom(value, values, size[axis]))));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('flips and turns keep the corner of the box at the origin', () => {
  const property = fc.property(
    cellLists,
    fc.integer({ min: 1, max: 90 }),
    fc.integer({ min: 1, max: 90 }),
    (loose, width, height) => {
      const cells = wrapped(loose, [width, height]);
      const set = Cells.fromCells(cells);
      expect(listCells(flipX(set, width))).toEqual(wrapped(cells.map(([x, y]) => [width - 1 - x, y])));
      expect(listCells(flipY(set, height))).toEqual(wrapped(cells.map(([x, y]) => [x, height - 1 - y])));
      expect(listCells(rotateAnticlockwise(rotateClockwise(set, height), height))).toEqual(cells);
    },
  );
  fc.assert(property, { seed: 4 });
  expect(listCells(rotateClockwise(Cells.fromCells(pictured('ooo/o..')), 2))).toEqual(pictured('oo/.o/.o'));
});

test('a random fill asks once for each cell, row by row', () => {
  let asked = 0;
  const cells = randomCells(33, 2, 0.5, () => (asked++ % 32 === 0 ? 0.49 : 0.5));
  expect(asked).toBe(66);
  expect(listCells(cells)).toEqual([
    [0, 0],
    [32, 0],
    [31, 1],
  ]);
});
