import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { lifeLike, PlainLife, sortCells } from '../../../test/support/plain-life.ts';
import { finished } from '../algorithms/computation.ts';
import { Cells } from '../cells/cells.ts';
import { Life } from '../engine/life.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { plainPattern } from '../pattern/pattern.ts';
import { census } from './census.ts';
import { identifyGrowth } from './growth.ts';
import { identify } from './identify.ts';
import { forecast, specimenOf } from './isolated.ts';
import { Orbits } from './orbits.ts';
import { partOf } from './parts.ts';

const PATIENT = { budgetMs: 60_000 };

function classic(name, generations = 0) {
  const life = Life.from(parsePattern(CLASSICS.find((each) => each.name === name).rle));
  life.step(generations);
  return life.toPattern();
}

const counts = (pattern) => Object.fromEntries(census(pattern).map(({ name, count }) => [name, count]));

describe('guns and puffers', () => {
  test.each([
    ['Gosper glider gun', 0, { kind: 'gun', period: 30, speed: null }],
    ['Gosper glider gun', 317, { kind: 'gun', period: 30 }],
    ['Simkin glider gun', 0, { kind: 'gun', period: 120 }],
    ['Blinker puffer', 0, { kind: 'puffer', period: 8, speed: 'c/2 orthogonal' }],
    ['Puffer train', 0, { kind: 'puffer', period: 140, speed: 'c/2 orthogonal' }],
    ['Switch engine seed', 0, { kind: 'puffer', period: 288, speed: 'c/12 diagonal' }],
  ])('%s after %i generations', (name, generations, expected) => {
    const pattern = classic(name, generations);
    expect(identifyGrowth(pattern, PATIENT)).toMatchObject(expected);
    expect(identify(pattern, { maxGenerations: 300 })).toBeNull();
  });

  test.each(['Glider', 'Queen bee shuttle', 'R-pentomino', 'Acorn', 'Diehard'])('%s is neither', (name) => {
    expect(identifyGrowth(classic(name), { ...PATIENT, maxGenerations: 2048 })).toBeNull();
  });

  test('nor is an explosion', () => {
    const seeds = parsePattern('x = 4, y = 3, rule = B2/S\n2o$3bo$bo!');
    expect(identifyGrowth(seeds, { ...PATIENT, maxGenerations: 512 })).toBeNull();
  });
});

describe('a census', () => {
  test('finds the known ash of the R-pentomino', () => {
    const known = { Block: 8, Glider: 6, Beehive: 4, Blinker: 4, Boat: 1, Loaf: 1, Ship: 1 };
    for (const generation of [1103, 1104]) expect(counts(classic('R-pentomino', generation))).toEqual(known);
  });

  test.each([
    ['Pulsar', 3],
    ['Beacon', 2],
    ['Pentadecathlon', 15],
    ['Lightweight spaceship', 4],
    ['Heavyweight spaceship', 4],
    ['Queen bee shuttle', 30],
  ])('keeps a %s whole in every phase', (name, period) => {
    for (let phase = 0; phase < period; phase++) expect(counts(classic(name, phase))).toEqual({ [name]: 1 });
  });

  test('parts neighbours that leave each other alone, and a gun from its gliders', () => {
    const cells = [...pictured('oo.oo/oo.oo'), ...pictured('.oo/oo/.o', 300, 0)];
    expect(counts(plainPattern(Cells.fromCells(cells)))).toEqual({ Block: 2, Unsettled: 1 });
    expect(counts(classic('Gosper glider gun', 120))).toEqual({ Glider: 4, 'Gun, period 30': 1 });
    expect(census(plainPattern(new Cells()))).toEqual([]);
  });

  test('runs an object with the walls beside it', () => {
    const found = counts(parsePattern('x = 20, y = 2, rule = LifeHistory\n2AF7.2A7.F$2AF7.2A7.F!'));
    expect(Object.entries(found).sort()).toEqual([
      ['Block', 1],
      ['Unsettled', 1],
    ]);
  });

  test("gives Life's names only under its rule", () => {
    expect(counts(parsePattern('x = 2, y = 2, rule = B36/S23\n2o$2o!'))).toEqual({
      'Still life of 4 cells': 1,
    });
  });
});

test('a forecast has the cells and the trail that a plain run has', () => {
  const start = pictured('.oo/oo/.o', 17, 8);
  const plain = new PlainLife(20, 10, lifeLike('B3/S23'));
  for (const [x, y] of start) plain.set(x, y % 10, true);
  const cells = Cells.fromCells(plain.cells());
  const trail = new Map();
  for (let done = 0; done < 25; done++) {
    plain.step(1);
    for (const cell of plain.cells()) trail.set(cell.join(), cell);
  }
  const found = forecast({ cells, rule: 'B3/S23', size: [20, 10] }, 25, 60_000);
  expect(listCells(found.cells)).toEqual(plain.cells());
  expect(listCells(found.touched)).toEqual(sortCells([...trail.values()]));
});

test('an orbit that an earlier search found counts the same work, and stays beyond a shorter horizon', () => {
  // No other test uses this rule, under which a blinker is as in Life.
  const specimen = specimenOf(parsePattern('x = 3, y = 1, rule = B378/S2378\n3o!'));
  const search = (horizon) => {
    const orbits = new Orbits(specimen.rule);
    const found = finished(orbits.of(partOf([0, 0, 1, 0, 2, 0]), specimen, horizon));
    return { found, work: orbits.work };
  };
  const [short, long] = [search(1), search(8)];
  expect([short.found, long.found.period]).toEqual(['goes-on', 2]);
  expect([search(1), search(8)]).toEqual([short, long]);
  expect(search(8).found).toBe(long.found);
});
