import { Cells } from '@colife/shared/cells/cells.ts';
import { emptyCells, setState } from '@colife/shared/cells/states.ts';
import { randomCells } from '@colife/shared/pattern/transform.ts';
import { familyOf, parseRule } from '@colife/shared/rule/rule.ts';
import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../../../test/support/cell-lists.ts';
import { lifeLike, PlainLife } from '../../../../../test/support/plain-life.ts';
import { seededRandom } from '../../../../../test/support/seeded-random.ts';
import { Fates } from './fates.ts';

const WHOLE = { x: 0, y: 0, width: 12, height: 9 };

function fatesOf(tiles, rule = 'B3/S23', wrap = true) {
  return new Fates({ tiles, size: [12, 9], wrap, generation: 0 }, parseRule(rule), WHOLE);
}

test.each(['B3/S23', 'B36/S125'])('the marks under %s are what a plain step changes', (rule) => {
  const tiles = randomCells(12, 9, 0.4, seededRandom(7));
  const life = new PlainLife(12, 9, lifeLike(rule));
  for (const [x, y] of listCells(tiles)) life.set(x, y, true);
  life.step(1);
  const { births, deaths } = fatesOf(tiles, rule);
  expect(listCells(tiles.copy().subtract(deaths).addAll(births))).toEqual(life.cells());
  expect([births.copy().intersect(tiles).population(), deaths.subtract(tiles).population()]).toEqual([0, 0]);
});

test('a cell is explained by its neighbours, an edge, a wall or its age', () => {
  const cross = Cells.fromCells(pictured('.o/ooo/.o'));
  const explained = (fates, ...cells) => cells.map(([x, y]) => fates.explain({ x, y }));
  expect(explained(fatesOf(cross), [1, 1], [0, 0], [1, 0], [3, 1], [40, 0])).toEqual([
    '4 neighbours: dies',
    '3 neighbours: is born',
    '3 neighbours: lives on',
    '1 neighbour: stays empty',
    null,
  ]);
  expect(explained(fatesOf(cross, 'B3/S23', false), [11, 1])).toEqual(['0 neighbours: stays empty']);
  const [walled, aged] = [emptyCells('history').addAll(cross), emptyCells('generations').addAll(cross)];
  setState(walled, 2, 0, 6);
  setState(aged, 1, 0, 2);
  expect(explained(fatesOf(walled, 'LifeHistory'), [1, 0], [2, 0])).toEqual([
    'Beside a wall: dies',
    'A wall: stays',
  ]);
  expect(explained(fatesOf(aged, '23/3/3'), [1, 0], [1, 1])).toEqual([
    'Dying: fades, whatever its neighbours',
    '3 neighbours: lives on',
  ]);
});

test.each([
  [
    'B3/S23',
    /8 cells.* exactly 3 live neighbours is born\. .* 2 or 3 live neighbours lives on\. Otherwise it dies\.$/,
  ],
  ['B3/S012345678', /any number of live neighbours lives on\.$/],
  ['/2/3', /Every live cell dies\. A cell that dies fades for 1 step,/],
  ['B1/S1V', /4 cells.*exactly 1 live neighbour is/],
  ['B2-a/S12', /the shape that they make\.$/],
])('%s in words', (name, words) => {
  const rule = parseRule(name);
  expect(familyOf(rule).describe(rule).join(' ')).toMatch(words);
});
