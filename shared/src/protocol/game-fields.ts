// What a game and an entry must look like.
import * as v from 'valibot';
import * as field from './fields.ts';
import { fields, type Schema, wholeNumber } from './fields.ts';
import type { CellList, Game, Goal } from './game.ts';
import { DEFAULT_GAME, GAME_LIMITS } from './game-limits.ts';
import { COLOUR_COUNT } from './limits.ts';

const CELLS_MESSAGE = 'must be a list of [x, y] pairs';

export function cellList(coordinate: Schema<number>, most: number): Schema<CellList> {
  return v.pipe(
    v.array(v.tuple([coordinate, coordinate], CELLS_MESSAGE), CELLS_MESSAGE),
    v.maxLength(most, `must have at most ${most} cells`),
  );
}

const goal: Schema<Goal> = v.variant(
  'kind',
  [
    fields({ kind: v.picklist(['duel', 'still-life', 'oscillator', 'spaceship', 'extinct', 'predict']) }),
    fields({
      kind: v.literal('becomes'),
      apgcode: v.pipe(
        field.textLine(200),
        v.regex(/^x[spq]\d+_[0-9a-z]+$/, 'must be the apgcode of an object, such as xs4_33'),
      ),
    }),
    fields({ kind: v.picklist(['longest-life', 'most-cells']), least: v.exactOptional(field.generation) }),
  ],
  'must be duel, still-life, oscillator, spaceship, becomes, extinct, longest-life, most-cells or predict',
) as Schema<Goal>;

export const game: Schema<Game> = v.pipe(
  fields({
    goal,
    cells: v.optional(wholeNumber(1, GAME_LIMITS.cells), DEFAULT_GAME.cells),
    seconds: v.optional(wholeNumber(1, GAME_LIMITS.seconds), DEFAULT_GAME.seconds),
    generations: v.optional(wholeNumber(1, GAME_LIMITS.generations), DEFAULT_GAME.generations),
    rounds: v.optional(wholeNumber(1, GAME_LIMITS.rounds), DEFAULT_GAME.rounds),
    side: v.exactOptional(wholeNumber(GAME_LIMITS.leastSide, GAME_LIMITS.side)),
    given: v.exactOptional(cellList(wholeNumber(-GAME_LIMITS.side, 2 * GAME_LIMITS.side), GAME_LIMITS.cells)),
    computers: v.exactOptional(wholeNumber(0, COLOUR_COUNT - 1)),
    hostPlays: v.exactOptional(field.flag),
  }),
  v.check(
    ({ goal, given }) => goal.kind !== 'predict' || Boolean(given?.length),
    'needs given cells to predict',
  ),
  v.check(({ goal, given }) => goal.kind !== 'duel' || !given?.length, 'has no given cells in a duel'),
);
