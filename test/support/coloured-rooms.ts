import type { RoomConnection } from '@colife/client/index.ts';
import { expect } from 'vitest';
import { type Cell, lifeLike } from './plain-life.ts';
import { type PlainRule, PlainWorld } from './plain-world.ts';
import { seededRandom } from './seeded-random.ts';

export const SIZE = [70, 45] as const;
export const FIELD = { x: 0, y: 0, width: SIZE[0], height: SIZE[1] };

const MOORE = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x): Cell => [x, y])).filter(([x, y]) => x || y);
const RULES: Record<string, Omit<PlainRule, 'neighbours'>> = {
  'B3/S23': { fate: lifeLike('B3/S23'), family: 'two-state', states: 2 },
  '345/2/4': { fate: lifeLike('B2/S345'), family: 'generations', states: 4 },
  LifeHistory: { fate: lifeLike('B3/S23'), family: 'history', states: 7 },
};

export function plainRule(rule: string): PlainRule {
  return { ...RULES[rule], neighbours: MOORE };
}

export function plainWorld(rule: string, wrap: boolean): PlainWorld {
  return new PlainWorld(SIZE, wrap, plainRule(rule));
}

/** Four soups that touch each other and the edges. */
export function soupAt(place: number): Cell[] {
  const random = seededRandom(place + 1);
  const cells = Array.from(
    { length: 400 },
    (_, at): Cell => [(at % 20) + 16 * place + (place > 2 ? 2 : 0), Math.floor(at / 20)],
  );
  return cells.filter(() => random() < 0.4);
}

export function fieldCells(): Cell[] {
  return Array.from({ length: SIZE[0] * SIZE[1] }, (_, at) => [at % SIZE[0], Math.floor(at / SIZE[0])]);
}

export function expectToShow(room: RoomConnection, plain: PlainWorld): void {
  const entries = fieldCells().map(([x, y]) => [x, y, room.stateAt(x, y), room.colourAt(x, y)]);
  expect(entries.filter(([, , state]) => state !== 0)).toEqual(plain.list());
  const scores = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (colour) => plain.list().filter((cell) => cell[3] === colour).length,
  );
  expect([room.population, room.picture.scores]).toEqual([plain.live().length, scores]);
}
