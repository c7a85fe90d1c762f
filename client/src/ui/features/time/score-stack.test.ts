import { expect, test } from 'vitest';
import { scoreStack } from './score-stack.ts';

const POINTS = [
  [0, 40],
  [1, 400],
  [2, 8],
  [3, 80],
  [4, 40],
];

test('where all cells have a colour, the stack reaches every peak of the population', () => {
  expect(
    scoreStack(POINTS, [
      [0, 40],
      [4, 0, 0, 40],
    ]),
  ).toEqual([
    {
      colour: 0,
      top: [
        [0, 40],
        [1, 300],
        [2, 4],
        [3, 20],
        [4, 0],
      ],
    },
    { colour: 2, top: POINTS },
  ]);
});

test('cells without a colour keep their share above the stack, as do those from before any colour', () => {
  const [{ top }] = scoreStack(POINTS, [
    [2, 2],
    [4, 10],
  ]);
  expect(top.map(([, cells]) => cells)).toEqual([0, 0, 2, 20, 10]);
});
