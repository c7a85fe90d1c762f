import { describe, expect, test } from 'vitest';
import { pictured } from '../../../test/support/cell-lists.ts';
import { lifeLike, PlainLife } from '../../../test/support/plain-life.ts';
import { seededRandom } from '../../../test/support/seeded-random.ts';
import { Cells } from '../cells/cells.ts';
import { Life } from '../engine/life.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { plainPattern } from '../pattern/pattern.ts';
import { census } from './census.ts';
import { fate } from './fate.ts';
import { countInWords, fateInWords } from './fate-in-words.ts';
import { recognise } from './recognise.ts';

const classic = (name) => parsePattern(CLASSICS.find((each) => each.name === name).rle);
const patternOf = (cells, rule = null) => ({ ...plainPattern(Cells.fromCells(cells)), rule });
const counts = (objects) => Object.fromEntries(objects.map(({ name, count }) => [name, count]));
const GLIDER = '.o./..o/ooo';

function soup(random, side) {
  const places = Array.from({ length: side ** 2 }, (_, at) => [at % side, Math.floor(at / side)]);
  return places.filter(() => random() < 0.5);
}

function populations(run, generations) {
  return Array.from({ length: generations }, () => {
    const { population } = run;
    run.step(1);
    return population;
  });
}

/** Every common period divides `period`. */
function expectBorneOut(pattern, found, period = 120) {
  const life = Life.from(pattern);
  life.step(Math.max(0, found.since - 1));
  const seen = populations(life, period + 2);
  const [before, settled] = found.since > 0 ? seen : [null, seen[0]];
  expect(settled).toBe(found.population);
  if (found.since > 0) expect(seen[period]).not.toBe(before);
  life.step(period * Math.ceil(50_000 / period) + found.since - life.generation);
  expect(populations(life, period)).toEqual(seen.slice(found.since > 0 ? 1 : 0).slice(0, period));
  life.dispose();
}

describe('a fate', () => {
  test.each([
    ['R-pentomino', classic('R-pentomino'), 1103, 116],
    ['acorn', classic('Acorn'), 5206, 633],
    ['diehard', classic('Diehard'), 130, 0],
    ['Lidka', parsePattern('bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!'), 29_055, 1625],
  ])('is the published one for the %s', (_, pattern, since, population) => {
    expect(fate(pattern)).toMatchObject({ since, population });
  });

  test("has the R-pentomino's known ash, and needs its generations", () => {
    const known = { Block: 8, Glider: 6, Beehive: 4, Blinker: 4, Boat: 1, Loaf: 1, Ship: 1 };
    expect(counts(fate(classic('R-pentomino'), { maxGenerations: 1103 }).objects)).toEqual(known);
    expect(fate(classic('R-pentomino'), { maxGenerations: 1100 })).toBeNull();
    expect(() => fate(classic('Block'), { maxGenerations: -1 })).toThrow(RangeError);
  });

  test.each(['Pulsar', 'Pentadecathlon', 'Queen bee shuttle', 'Heavyweight spaceship'])(
    'of a %s in any phase is itself, beside a glider that leaves',
    (name) => {
      const life = Life.from(classic(name));
      for (const [x, y] of pictured(GLIDER, 500, 900)) life.set(x, y);
      for (let phase = 0; phase < 15; phase++, life.step(1)) {
        const found = fate(life.toPattern(), { maxGenerations: phase % 2 ? 200 : undefined });
        expect([found.since, counts(found.objects)]).toEqual([phase, { [name]: 1, Glider: 1 }]);
      }
    },
  );

  test('is null for a gun, and for a ship that has yet to arrive', () => {
    expect(fate(classic('Gosper glider gun'), { maxGenerations: 3000 })).toBeNull();
    const aimed = patternOf([...pictured(GLIDER), ...pictured('oo/oo', 1_000_002, 1_000_002)]);
    expect(fate(aimed, { maxGenerations: 3_000_000 })).toBeNull();
    const near = new PlainLife();
    for (const [x, y] of [...pictured(GLIDER), ...pictured('oo/oo', 12, 12)]) near.set(x, y, true);
    const since = populations(near, 80).indexOf(0) + 4 * (1_000_002 - 12);
    expect(fate(aimed)).toEqual({ since, population: 0, objects: [] });
  });

  test('of a Life counts from its last edit', () => {
    const life = Life.from(classic('R-pentomino'));
    life.step(10 ** 9);
    expect(fate(life, { maxGenerations: 0 })).toMatchObject({ since: 1103, population: 116 });
    const edited = Life.from(classic('Block'));
    edited.step(50);
    for (const [x, y] of pictured('oo/o', 20, 0)) edited.set(x, y);
    edited.step(50);
    expect(fate(edited)).toMatchObject({ since: 51, population: 8 });
  });

  test.each([
    ['T12,9', 12, 9],
    ['T20,20', 20, 20],
  ])('on the torus %s is where the populations of a plain run start to repeat', (grid, width, height) => {
    const random = seededRandom(width);
    for (let trial = 0; trial < 4; trial++) {
      const cells = soup(random, 7);
      const plain = new PlainLife(width, height, lifeLike('B3/S23'));
      for (const [x, y] of cells) plain.set(x, y, true);
      const [seen, states] = [[], new Map()];
      for (; !states.has(plain.cells().join()); plain.step(1))
        states.set(plain.cells().join(), seen.push(plain.population) - 1);
      const period = seen.length - states.get(plain.cells().join());
      const since =
        seen.findLastIndex((population, at) => (seen[at + period] ?? population) !== population) + 1;
      const life = new Life({ width, height });
      for (const [x, y] of cells) life.set(x, y);
      expect(fate(life), grid).toMatchObject({ since, population: seen[since] });
    }
  });

  test('is never contradicted by running on a soup', () => {
    const random = seededRandom(24);
    for (let trial = 0; trial < 2000; trial++) {
      const pattern = patternOf(soup(random, trial % 50 === 0 ? 16 : 4));
      expectBorneOut(pattern, fate(pattern));
    }
  });

  test.each(['B36/S23', 'B3/S23History', 'B3/S23/C3', 'B2-a/S12'])('nor under %s', (rule) => {
    const random = seededRandom(7);
    const patterns = Array.from({ length: 20 }, () => patternOf(soup(random, 5), rule));
    const settled = patterns
      .map((each) => [each, fate(each, { maxGenerations: 600 })])
      .filter(([, found]) => found);
    expect(settled.length).toBeGreaterThan(5);
    for (const [pattern, found] of settled) expectBorneOut(pattern, found, 840);
  });

  test.each([
    ['a far block', (lane) => pictured('oo/oo', 700 + lane, 700)],
    ['a far blinker', (lane) => pictured('ooo', 700 + lane, 700)],
    ['a glider', (lane) => pictured('ooo/o../.o.', 901 + lane, 900)],
    ['a crossing glider', (lane) => pictured('.o./o../ooo', 800, 2 * lane)],
    ['a spaceship', (lane) => pictured('.o..o/o..../o...o/oooo.', 900 + 3 * lane, 300)],
  ])('nor by a glider that hits or just misses %s', (_, target) => {
    const found = Array.from({ length: 19 }, (_, at) => {
      const pattern = patternOf([...pictured(GLIDER), ...target(at - 9)]);
      const each = fate(pattern);
      expectBorneOut(pattern, each);
      return each.since > 0;
    });
    expect(new Set(found).size).toBe(2);
  });
});

test('a census counts 20,000 blocks, and ships that are far apart', () => {
  const blocks = Array.from({ length: 20_000 }, (_, at) =>
    pictured('oo/oo', 5 * (at % 200), 5 * Math.floor(at / 200)),
  );
  const far = pictured(GLIDER, 10 ** 9, 10 ** 9);
  expect(counts(census(patternOf([...blocks.flat(), ...far])))).toEqual({ Block: 20_000, Glider: 1 });
});

test.each([
  ['4o!', 'becomes a beehive at generation 2'],
  ['2o$o!', 'becomes a block at generation 1'],
  ['6bo$2o$bo3b3o!', 'dies at generation 130'],
  ['b2o$2o$bo!', 'settles at generation 1,103 into 8 blocks, 6 gliders, 4 beehives and 7 more'],
])('%s is told in words', (rle, words) => {
  expect(fateInWords(recognise(parsePattern(rle)))).toBe(words);
});

test.each([
  ['Loaf', 2, '2 loaves'],
  ['Half-bakery', 2, '2 half-bakeries'],
  ['Oscillator, period 8', 1, 'an oscillator of period 8'],
  ['Still life of 14 cells', 3, '3 still lifes of 14 cells'],
  ['Spaceship, c/3 orthogonal, period 3', 1, 'a spaceship of period 3'],
  ["Kok's galaxy", 1, "a Kok's galaxy"],
])('%s is counted in words', (name, count, words) => {
  expect(countInWords({ name, count })).toBe(words);
});
