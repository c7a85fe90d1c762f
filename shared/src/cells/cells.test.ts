import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cells } from './cells.ts';

const coordinate = fc.integer({ min: -3, max: 3 }).map((step) => (step * 15) >>> 0);
const anyCells = fc.array(fc.tuple(coordinate, coordinate), { maxLength: 30 });
const names = (list) => [...new Set(list.map(String))].sort();

function namesIn(cells) {
  const list = [];
  cells.forEachCell((x, y) => list.push([x, y]));
  return names(list);
}

test('operations on whole values equal those on lists of cells', () => {
  const property = fc.property(anyCells, anyCells, (a, b) => {
    const [first, second] = [Cells.fromCells(a), Cells.fromCells(b)];
    const isInB = (cell) => names(b).includes(String(cell));
    const onlyA = a.filter((cell) => !isInB(cell));
    expect(namesIn(first.copy().addAll(second))).toEqual(names([...a, ...b]));
    expect(namesIn(first.copy().subtract(second))).toEqual(names(onlyA));
    expect(namesIn(first.copy().intersect(second))).toEqual(names(a.filter(isInB)));
    expect(namesIn(first.copy((x) => x === 0))).toEqual(names(a.filter(([x]) => x < 32)));
    expect(namesIn(first)).toEqual(names(a));
    for (const [x, y] of b) first.remove(x, y);
    expect(namesIn(first)).toEqual(names(onlyA));
    expect(first.liveChunks()).toBe(names(onlyA.map(([x, y]) => [x >>> 5, y >>> 5])).length);
  });
  fc.assert(property, { seed: 1 });
});
