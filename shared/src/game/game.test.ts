import { expect, test } from 'vitest';
import { FULL_SIZE } from '../cells/torus.ts';
import { DEFAULT_GAME } from '../protocol/game-limits.ts';
import { judge } from './judge.ts';
import { cellsOfRle } from './pieces.ts';
import { seatPlayers } from './seating.ts';

const [BLOCK, ROW_OF_FOUR, BLINKER, T, GLIDER, R] = [
  '2o$2o!',
  '4o!',
  '3o!',
  '3o$bo!',
  'bo$2bo$3o!',
  'b2o$2o$bo!',
];
const DIEHARD = '6bo$2o$bo3b3o!';

// The generations are the well-known ones of these patterns.
test.each([
  [{ kind: 'still-life' }, BLOCK, 1, 'is a block'],
  [{ kind: 'still-life' }, ROW_OF_FOUR, 1, 'becomes a beehive at generation 2'],
  [{ kind: 'still-life' }, BLINKER, 0, 'is a blinker'],
  [{ kind: 'still-life' }, '2o!', 0, 'dies at generation 1'],
  [{ kind: 'oscillator' }, T, 1, 'settles at generation 9 into 4 blinkers'],
  [{ kind: 'oscillator' }, GLIDER, 0, 'is a glider'],
  [{ kind: 'spaceship' }, GLIDER, 1, 'is a glider'],
  [{ kind: 'spaceship' }, '7b2o$7b2o3$bo$2bo$3o!', 0, expect.stringContaining('a block')],
  [{ kind: 'spaceship' }, R, 0, 'is still changing at generation 100'],
  [{ kind: 'becomes', apgcode: 'xs6_696' }, ROW_OF_FOUR, 1, 'becomes a beehive at generation 2'],
  [{ kind: 'becomes', apgcode: 'xs4_33' }, '2o3b2o$2o3b2o!', 0, expect.stringContaining('2 blocks')],
  [{ kind: 'extinct' }, 'o$bo$2bo!', 1, 'dies at generation 2'],
  [{ kind: 'extinct' }, DIEHARD, 0, 'dies at generation 130, but the limit is 100'],
  [{ kind: 'longest-life' }, R, 1103, expect.stringContaining('settles at generation 1,103')],
  [{ kind: 'longest-life' }, 'o3b3o$3o2bo$bo!', 17_331, expect.stringContaining('17,331')],
  [{ kind: 'most-cells' }, R, 121, 'has 121 cells at generation 100'],
])('%j judges %s', (goal, rle, score, why) => {
  expect(judge({ ...DEFAULT_GAME, goal }, cellsOfRle(rle), 'B3/S23')).toEqual({ score, met: score > 0, why });
});

test('a prediction is told what it lacks and what it has too much', () => {
  const game = { ...DEFAULT_GAME, goal: { kind: 'predict' }, generations: 1, given: cellsOfRle('$3o!') };
  expect(judge(game, cellsOfRle('bo$bo$bo!'), 'B3/S23').met).toBe(true);
  expect(judge(game, cellsOfRle('$3o$bo!'), 'B3/S23').why).toBe(
    'lacks 1 cell, and has 2 cells that will be dead',
  );
});

test('a rule under which everything explodes is judged within a bound', () => {
  const game = { ...DEFAULT_GAME, goal: { kind: 'still-life' } };
  expect(judge(game, cellsOfRle('2o$obo!'), 'B12/S').met).toBe(false);
});

const people = (colours) => colours.map((colour, at) => ({ playerId: `${at}`, name: '', colour }));
const EMPTY = { size: FULL_SIZE, isEmpty: true };

test.each([2, 3, 4, 5, 6, 7, 8])('each of %i players sees the others at the same places', (count) => {
  for (const cells of [3, 12, 40, 1024]) {
    const { seats, size } = seatPlayers({ ...DEFAULT_GAME, cells }, people([...Array(count).keys()]), EMPTY);
    const outlook = ({ zone }) =>
      seats
        .map(
          (other) =>
            `${(other.zone.x - zone.x + size[0]) % size[0]} ${(other.zone.y - zone.y + size[1]) % size[1]}`,
        )
        .sort();
    expect(new Set(outlook(seats[0])).size).toBe(count);
    for (const seat of seats) expect(outlook(seat)).toEqual(outlook(seats[0]));
  }
});

test('teams have equal budgets, one colour gets the computer, and a chosen board stays', () => {
  const budgets = (colours) =>
    seatPlayers(DEFAULT_GAME, people(colours), EMPTY).seats.map(({ cells }) => cells);
  expect(budgets([0, 0, 1])).toEqual([6, 6, 12]);
  expect(budgets([0, 0, 1, 1])).toEqual([12, 12, 12, 12]);
  expect(seatPlayers(DEFAULT_GAME, people([1]), EMPTY).seats[1]).toMatchObject({ computer: true, colour: 0 });
  const crowd = seatPlayers(DEFAULT_GAME, people([0, 1, 2, 0, 1, 2, 0, 1, 2]), EMPTY).seats;
  expect(new Set(crowd.map(({ zone }) => zone)).size).toBe(3);
  expect(seatPlayers(DEFAULT_GAME, people([0, 1]), { size: [64, 64], isEmpty: true }).size).toEqual([64, 64]);
  expect(() => seatPlayers(DEFAULT_GAME, people([0, 1]), { size: [12, 12], isEmpty: false })).toThrow(
    'too small',
  );
});
