import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colourAt } from '../cells/states.ts';
import { CellTree } from '../cells/tree/cell-tree.ts';
import { Life } from '../engine/life.ts';
import { formatPattern } from './format-pattern.ts';
import { parsePattern } from './parse-pattern.ts';

const GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';

function painted(cells, options = {}) {
  const life = new Life({ colours: true, ...options });
  for (const [x, y, colour] of cells) life.paint(x, y, colour);
  return life;
}

test('every cell has its colour again after RLE and macrocell, also with other line ends', () => {
  const place = fc.integer({ min: -40, max: 40 });
  const cells = fc.uniqueArray(fc.tuple(place, place, fc.option(fc.nat(7))), {
    minLength: 1,
    maxLength: 200,
    selector: ([x, y]) => `${x} ${y}`,
  });
  const grids = fc.constantFrom({}, { width: 99, height: 90 });
  const formats = fc.constantFrom('rle', 'macrocell');
  const property = fc.property(
    cells,
    grids,
    formats,
    fc.constantFrom('\n', '\r\n'),
    (all, grid, format, end) => {
      const pattern = parsePattern(
        formatPattern(painted(all, grid).toPattern(), format).replaceAll('\n', end),
      );
      const life = Life.from(pattern);
      expect([pattern.comments, pattern.warnings, life.population]).toEqual([[], [], all.length]);
      expect(all.map(([x, y]) => [x, y, life.colourAt(x, y)])).toEqual(all);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('one colour takes one line, and cells that were changed elsewhere get no wrong colour', () => {
  const file = (...colours) => formatPattern(painted(colours.map((colour, x) => [x, 0, colour])).toPattern());
  expect(file(4, 4, 4)).toMatch(/\n3o!\n#C colife-colours: all 4\n$/);
  for (const changed of [file(1, 2, 3).replace('3o!', '2obo!'), file(1, 2, 3).replace('CDE!', 'CD?')]) {
    const { cells, warnings } = parsePattern(changed);
    expect([colourAt(cells, 0, 0), warnings]).toEqual([
      null,
      [expect.stringMatching(/colours .* do not match/)],
    ]);
  }
});

test('two guns at generation 10^9 keep their colours in a small macrocell file', () => {
  const cells = [];
  Life.from(parsePattern(GUN)).visit((x, y) => cells.push([x, y, 1], [-100 - x, y, 6]));
  const life = painted(cells);
  life.step(1e9);
  const file = formatPattern(life.toPattern(), 'macrocell');
  const pattern = parsePattern(file);
  expect([pattern.cells instanceof CellTree, pattern.warnings, file.length < 2e6]).toEqual([true, [], true]);
  const half = life.population / 2;
  expect(Life.from(pattern).scores).toEqual([0, half, 0, 0, 0, 0, half, 0]);
});
