import { expect, test } from 'vitest';
import { listCells } from '../../../test/support/cell-lists.ts';
import { seededRandom } from '../../../test/support/seeded-random.ts';
import { Life } from '../engine/life.ts';
import { STARTS, startPattern } from './starts.ts';

const open = (name) => Life.from(startPattern(name, seededRandom(1)), { colours: STARTS[name].colours });

test('the pinwheel repeats every 240 generations, keeps its colours, and much of it moves', () => {
  const life = open('pinwheel');
  life.step(1000);
  const before = life.at(999);
  let born = 0;
  life.visit((x, y) => {
    born += Number(!before.get(x, y));
  });
  expect(life.verdict).toMatchObject({ kind: 'periodic', period: 240 });
  // By then the guns' streams have met. A wreck would take far longer to settle.
  expect(life.verdict.since).toBeLessThan(200);
  expect(born).toBeGreaterThan(150);
  expect(life.scores.filter((score) => score > 20)).toHaveLength(4);
});

test('no ship of the regatta sinks', () => {
  const life = open('regatta');
  // A lap of 120 cells takes 240, 420, 1,200 and 840 generations, and three ships share each lane.
  life.step(6000);
  expect(life.verdict).toEqual({ kind: 'periodic', period: 2800, since: 0 });
});

test('the kaleidoscope keeps its symmetry', () => {
  const life = open('kaleidoscope');
  life.step(100);
  const { cells, size } = life.toPattern();
  expect(life.population).toBeGreaterThan(100);
  for (const [x, y] of listCells(cells))
    expect([life.stateAt(y, x), life.stateAt(size[0] - 1 - x, y)]).toEqual(Array(2).fill(life.stateAt(x, y)));
});

test("WireWorld's gates let through what their names say", () => {
  const life = open('wireworld');
  const { labels } = startPattern('wireworld');
  life.step(100);
  const pulses = labels.map(() => 0);
  // In 36 generations the clocks fire 3 and 2 times, once of them together.
  for (let generation = 0; generation < 36; generation++, life.step())
    for (const [at, { x, y }] of labels.entries()) pulses[at] += Number(life.stateAt(x, y + 1) === 1);
  expect(pulses).toEqual([3, 0, 4, 3]);
});
