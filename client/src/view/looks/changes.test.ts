import { Cells } from '@colife/shared/cells/cells.ts';
import { expect, test } from 'vitest';
import { gradesOf } from '../../../../test/support/grades.ts';
import { lifeLike, PlainLife } from '../../../../test/support/plain-life.ts';
import { Changes } from './changes.ts';

const WHOLE = { level: 0, x: 0, y: 0, columns: 2, rows: 2 };

function pictureOf(cells, generation, window = WHOLE) {
  return { tiles: Cells.fromCells(cells), size: [64, 64], generation, window };
}

test('each cell is graded by the pictures since it last changed', () => {
  const life = new PlainLife(64, 64, lifeLike('B3/S23'));
  for (const [x, y] of [
    [31, 30],
    [32, 30],
    [30, 31],
    [31, 31],
    [31, 32],
  ])
    life.set(x, y, true);
  const changes = new Changes();
  const changedAt = new Map();
  let before = null;
  for (let generation = 0; generation < 150; generation++) {
    const now = life.cells().map(String);
    for (const cell of before ? [...now, ...before] : [])
      if (now.includes(cell) !== before.includes(cell)) changedAt.set(cell, generation);
    // A second picture of one generation changes nothing.
    for (const _ of [1, 2]) changes.see(pictureOf(life.cells(), generation));
    const expected = [...changedAt].map(([cell, at]) => [
      cell,
      7 - Math.ceil(Math.log2(generation - at + 1)),
    ]);
    expect(gradesOf(changes)).toEqual(new Map(expected.filter(([, grade]) => grade > 0)));
    before = now;
    life.step(1);
  }
});

test('what is erased, comes into view or is rewound shows no change', () => {
  const changes = new Changes();
  const seen = (...picture) => {
    changes.see(pictureOf(...picture));
    return Object.fromEntries(gradesOf(changes));
  };
  const left = { ...WHOLE, columns: 1 };
  expect(seen([[1, 1]], 5, left)).toEqual({});
  expect(seen([[2, 2]], 5, left)).toEqual({ '2,2': 7 });
  expect(
    seen(
      [
        [2, 2],
        [40, 2],
      ],
      6,
    ),
  ).toEqual({ '2,2': 6 });
  expect(seen([[9, 9]], 3)).toEqual({});
});
