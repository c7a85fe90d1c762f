import { describe, expect, test } from 'vitest';
import { sortCells } from '../../../test/support/plain-life.ts';
import { GLIDER, moved } from '../../../test/support/random-worlds.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { Life } from './life.ts';

const BLINKER = [0, 1, 2].map((x) => [x, 0]);

function lifeOf(cells, options) {
  const life = new Life(options);
  for (const [x, y] of cells) life.set(x, y, true);
  return life;
}

function cellsOf(life) {
  const cells = [];
  life.visit((x, y) => cells.push([x, y]));
  return sortCells(cells);
}

describe('a new Life', () => {
  test('is an empty full torus under B3/S23, and so is over at once', () => {
    const life = new Life();
    expect(life.summary()).toEqual({
      rule: 'B3/S23',
      size: [2 ** 32, 2 ** 32],
      wrap: true,
      generation: 0,
      population: 0,
      bounds: null,
      verdict: { kind: 'extinct', since: 0, period: 1 },
    });
    expect([life.step(5), life.generation, life.verdict.since, life.toString()]).toEqual([false, 5, 0, '']);
  });

  test('asks the distribution row by row, which sees the cells already decided', () => {
    const asked = [];
    const distribution = (x, y, life) => {
      asked.push(`${x}${y}`);
      return y === 0 ? x === 0 : life.get(x - 1, y - 1);
    };
    expect(new Life({ width: 3, height: 3, distribution }).toString()).toBe('O..\n.O.\n..O');
    expect(asked.join(' ')).toBe('00 10 20 01 11 21 02 12 22');
  });

  test('needs a region for a distribution over a huge torus', () => {
    expect(() => new Life({ distribution: () => true })).toThrow(/needs a region/);
    const life = new Life({ distribution: (x) => x !== 0, region: { x: -1, y: -1, width: 3, height: 2 } });
    expect([life.toString(), life.bounds]).toEqual(['O.O\nO.O', { x: -1, y: -1, width: 3, height: 2 }]);
  });

  test("keeps a pattern's generation, rule, torus and notes, unless told otherwise", () => {
    const pattern = parsePattern(
      '#CXRLE Pos=0,0 Gen=5000000000\n#N Row\nx = 3, y = 1, rule = B36/S23:T10,8\n3o!',
    );
    const life = Life.from(pattern);
    expect([life.rule, life.size, life.step(1), life.step(1)]).toEqual(['B36/S23', [10, 8], true, false]);
    expect(life.verdict).toEqual({ kind: 'periodic', since: 5e9, period: 2 });
    expect(life.toPattern()).toMatchObject({ name: 'Row', generation: 5e9 + 2, size: [10, 8] });
    expect(() => life.step(-3)).toThrow(RangeError);
    expect(Life.from(pattern, { rule: 'seeds', size: [40, 40] })).toMatchObject({
      rule: 'B2/S',
      size: [40, 40],
    });
  });

  test('can be made 10,000 times in a loop without being disposed', () => {
    const lives = Array.from({ length: 10_000 }, (_, at) => lifeOf(moved(GLIDER, at, 0)));
    for (const life of lives) life.step(4);
    expect(lives.every((life, at) => life.population === 5 && life.bounds.x === at + 1)).toBe(true);
  });
});

describe('cells', () => {
  test('any safe integer is wrapped', () => {
    const life = lifeOf([[Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER]], { height: 10 });
    expect([life.get(-1, 9), life.get(2 ** 32 - 1, -1), life.get(-1, 8)]).toEqual([true, true, false]);
    expect(cellsOf(life)).toEqual([[-1, 9]]);
    expect([life.get(-1, 9), life.get(2 ** 32 - 1, -1), life.get(-1, 8)]).toEqual([true, true, false]);
  });

  test('the last set of a cell wins', () => {
    const life = lifeOf(BLINKER);
    expect(life.population).toBe(3);
    for (const alive of [false, true]) life.set(0, 0, alive);
    for (const alive of [true, false]) life.set(9, 9, alive);
    life.set(1, 0, false);
    expect([life.get(0, 0), life.get(9, 9), life.get(1, 0), life.get(2, 0)]).toEqual([
      true,
      false,
      false,
      true,
    ]);
    expect(life.toString()).toBe('O.O');
  });

  test('a million sets make a full square', () => {
    const life = new Life();
    for (let at = 0; at < 1e6; at++) life.set(at % 1000, Math.floor(at / 1000), true);
    expect([life.population, life.step(), life.population]).toEqual([1e6, true, 4 + 4 * 998]);
  });

  test('the set that passes maxChunks is the one refused', () => {
    const life = lifeOf([...BLINKER, [40, 0], [41, 0]], { maxChunks: 2 });
    expect(() => life.set(80, 0, true)).toThrow(/limit is 2 chunks/);
    expect(life.population).toBe(5);
  });
});

describe('time', () => {
  test('a glider on a 20x20 torus has period 80, and on the full torus goes on', () => {
    const life = lifeOf(GLIDER, { width: 20, height: 20 });
    expect([life.step(79), life.step(1), life.step(-1), life.step(0), life.step(1)]).toEqual([
      true,
      false,
      true,
      true,
      false,
    ]);
    expect([life.at(79).verdict, life.at(80).verdict]).toEqual([
      null,
      { kind: 'periodic', since: 0, period: 80 },
    ]);
    expect(lifeOf(GLIDER).step(100_000)).toBe(true);
  });

  test('a cycle is skipped in the call that finds it, and can be stepped back through', () => {
    const life = lifeOf(GLIDER, { width: 20, height: 20 });
    expect([life.step(10 ** 12 + 8), life.generation]).toEqual([false, 10 ** 12 + 8]);
    expect(cellsOf(life)).toEqual(moved(GLIDER, 2, 2));
    life.step(-4);
    expect(cellsOf(life)).toEqual(moved(GLIDER, 1, 1));
    life.set(10, 0, true);
    expect([life.verdict, life.step(10 ** 12), life.verdict.since]).toEqual([null, false, 10 ** 12 + 5]);
    expect([life.step(-(10 ** 12) - 80), life.verdict.since]).toEqual([false, 0]);
    expect(cellsOf(life)).toEqual(moved(GLIDER, 1, 1));
    expect(life.areal).toEqual({ x: 0, y: 0, width: 20, height: 20 });
  });

  test('going back keeps the edits of the generation reached and drops later ones', () => {
    const life = lifeOf(BLINKER);
    life.step(2);
    life.set(50, 50, true);
    life.step(2);
    life.set(60, 60, true);
    life.step(-2);
    expect(cellsOf(life)).toEqual([...BLINKER, [50, 50]]);
    life.step(2);
    expect(cellsOf(life)).toEqual(BLINKER);
  });

  test('going back past the start changes nothing', () => {
    const life = lifeOf(BLINKER);
    life.step(1);
    expect(() => life.step(-2)).toThrow(RangeError);
    expect(() => life.at(2)).toThrow(RangeError);
    expect([life.generation, life.toString()]).toEqual([1, 'O\nO\nO']);
  });

  test('at gives an independent Life with a past of its own', () => {
    const life = lifeOf(GLIDER);
    life.step(40);
    const earlier = life.at(8);
    earlier.set(-9, -9, true);
    expect([life.generation, cellsOf(life.at(8))]).toEqual([40, moved(GLIDER, 2, 2)]);
    life.dispose();
    earlier.step(-4);
    expect(cellsOf(earlier)).toEqual(moved(GLIDER, 1, 1));
  });

  test('the generation never passes 2^53 - 1', () => {
    const life = lifeOf(BLINKER);
    life.step(Number.MAX_SAFE_INTEGER);
    expect(() => life.step()).toThrow(/cannot pass/);
    expect([life.generation, life.toString()]).toEqual([Number.MAX_SAFE_INTEGER, 'O\nO\nO']);
    life.step(-1);
    expect(life.toString()).toBe('OOO');
  });
});

test.each([
  [() => new Life({ width: 0 }), /side is a whole number/],
  [() => new Life({ height: 2 ** 32 + 1 }), /side is a whole number/],
  [() => new Life({ width: '20' }), /width must be a safe integer, not "20"/],
  [() => new Life({ rule: 'B0/S/C3' }), /B0/],
  [() => new Life({ maxChunks: -1 }), /maxChunks/],
  [() => Life.from('3o!'), /parsePattern/],
  [() => new Life().get(0.5, 0), /x must be a safe integer, not 0.5/],
  [() => new Life().set(0, '1', true), /y must be a safe integer, not "1"/],
  [() => new Life().step(Number.NaN), /generations must be a safe integer, not NaN/],
  [() => lifeOf([...BLINKER, [1e6, 1e6]]).toString(), /too large for text/],
])('bad call %# names its cause', (call, cause) => {
  expect(call).toThrow(cause);
});

test('a disposed Life says so, and may be disposed again', () => {
  const life = lifeOf(GLIDER);
  life.dispose();
  life.dispose();
  for (const use of [() => life.step(), () => life.get(0, 0), () => life.generation])
    expect(use).toThrow(/disposed/);
});

test('states are read back before and after a step, and only those of the rule are taken', () => {
  const life = new Life({ rule: 'LifeHistory' });
  for (const [x, state] of [5, 3, 1, 0, 0, 6].entries()) life.setState(x, 0, state);
  const row = () => [0, 1, 2, 3, 4, 5].map((x) => life.stateAt(x, 0));
  expect([row(), life.get(1, 0), life.get(5, 0)]).toEqual([[5, 3, 1, 0, 0, 6], true, false]);
  life.step(1);
  expect([row(), life.population]).toEqual([[4, 3, 2, 0, 0, 6], 3]);
  expect(Life.from(life.toPattern()).stateAt(5, 0)).toBe(6);
  expect(() => life.setState(0, 0, 7)).toThrow(/from 0 to 6/);
  expect(() => new Life().setState(0, 0, 2)).toThrow(RangeError);
});

test('colours are painted over live cells, go back with time, and need a rule that has them', () => {
  const life = new Life({ colours: true });
  for (const x of [0, 1, 2]) life.paint(x, 0, 6);
  life.step(2);
  life.paint(1, 0, 0);
  life.set(2, 0);
  expect([0, 1, 2, 3].map((x) => life.colourAt(x, 0))).toEqual([6, 0, null, null]);
  life.step(1);
  expect([life.colourAt(1, 1), life.scores]).toEqual([null, [1, 0, 0, 0, 0, 0, 0, 0]]);
  expect(life.at(1).scores[6]).toBe(3);
  expect(() => life.paint(0, 0, 8)).toThrow(RangeError);
  expect(() => new Life().paint(0, 0, 1)).toThrow(/colours: true/);
  for (const rule of ['/2/3', 'B03/S23', 'LifeHistory'])
    expect(() => new Life({ rule, colours: true })).toThrow(/two-state/);
});

test('a bounded plane has nothing beyond its edges', () => {
  const life = new Life({ rule: 'B3/S23:P40,5' });
  for (const x of [0, 1, 2, 39]) life.set(x, 0);
  expect([life.get(-1, 0), life.bounds]).toEqual([false, { x: 0, y: 0, width: 40, height: 1 }]);
  expect(() => life.set(40, 0)).toThrow(/outside the plane/);
  const copy = life.at(0);
  copy.step(1);
  expect(copy.summary()).toMatchObject({
    wrap: false,
    population: 2,
    bounds: { x: 1, y: 0, width: 1, height: 2 },
  });
});

test('findVerdict goes on from budget to budget, until it has a long period', () => {
  const life = new Life({ width: 2_500_000, height: 2_500_000 });
  for (const [x, y] of GLIDER) life.set(x, y);
  life.step(10_000_000);
  expect(() => life.findVerdict({ budgetMs: -1 })).toThrow(/budgetMs must be a number from 0/);
  let calls = 0;
  while (!life.findVerdict({ budgetMs: 0 }) && calls < 1e6) calls++;
  expect(calls).toBeGreaterThan(1);
  expect(life.verdict).toEqual({ kind: 'periodic', since: 0, period: 10_000_000 });
});
