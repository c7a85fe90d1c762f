import { expect, test } from 'vitest';
import { validate } from '../protocol/fields.ts';
import { game as gameSchema } from '../protocol/game-fields.ts';
import { COURSE } from './course.ts';
import { judge } from './judge.ts';
import { cellsOfRle } from './pieces.ts';
import { shifted } from './zones.ts';

/** What each hint leads to, and where it lies in the zone. */
const ANSWERS = {
  'one-step': ['o$o$o!', 3, 2],
  crowding: ['3o$obo$3o!', 2, 2],
  'still-life': ['2o$2o!', 0, 0],
  beehive: ['4o!', 2, 3],
  'one-too-many': ['o!', 5, 3],
  oscillator: ['2o$2o!', 4, 4],
  growth: ['3o$bo!', 2, 2],
  glider: ['o$bo!', 3, 2],
  'long-life': ['b2o$2o$bo!', 2, 2],
  'stop-the-glider': ['2o$2o!', 3, 4],
};

test.each(COURSE)(
  '$title can be set for a room, has an answer, and takes more than a stray cell',
  ({ id, game }) => {
    expect(validate(gameSchema, game, 'game')).toEqual(game);
    const [rle, x, y] = ANSWERS[id];
    const entry = shifted(cellsOfRle(rle), { x, y });
    expect(entry.length).toBeLessThanOrEqual(game.cells);
    expect(judge(game, entry, 'B3/S23')).toMatchObject({ met: true });
    expect(judge(game, [[7, 0]], 'B3/S23').met).toBe(false);
  },
);
