import { expect, test } from 'vitest';
import { GLIDER } from '../../../test/support/random-worlds.ts';
import { formatPattern } from '../pattern/format-pattern.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { Life } from './life.ts';

/** A square of 2^level cells a side, tiled with one leaf of 8x8. */
function tiled(leaf, level, rule = 'B3/S23') {
  const branches = Array.from({ length: level - 3 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  return ['[M2]', `#R ${rule}`, leaf, ...branches, ''].join('\n');
}

test('2^50 blinkers are read, run, edited and written as a tree', () => {
  const life = Life.from(parsePattern(tiled('$$.***$', 28)));
  life.step(1_000_001);
  expect(life.verdict).toEqual({ kind: 'periodic', since: 0, period: 2 });
  life.set(2 ** 30, 5, true);
  const again = Life.from(parsePattern(formatPattern(life.toPattern(), 'macrocell')));
  expect(again.population).toBe(3 * 2 ** 50 + 1);
  // A macrocell file's rows lie one lower than its columns.
  const around = (x, y) => [again.get(x, y - 1), again.get(x - 1, y), again.get(x, y), again.get(x, y + 1)];
  expect(around(8 * 12_345 + 2, 3 - 8 * 54_321)).toEqual([true, false, true, true]);
  expect(again.get(2 ** 30, 5)).toBe(true);
});

test('a file of more than 2^53 cells is refused by name', () => {
  expect(() => parsePattern(tiled('$$.***$', 29))).toThrow(/a population cannot pass 2\^53/);
});

test('a run that would pass 2^53 cells stops at the last generation below', () => {
  // Under this rule each lone cell becomes nine in a generation.
  const life = Life.from(parsePattern(tiled('$$..*$', 28, 'B1/S012345678')));
  expect(() => life.step(1)).toThrow(/a population cannot pass 2\^53/);
  expect([life.generation, life.population]).toEqual([0, 2 ** 50]);
});

test('maxChunks stops a jump at the generation where it stops chunks', () => {
  const [chunks, tree] = ['chunks', 'hashlife'].map((algorithm) => {
    const life = new Life({ rule: 'B12345678/S012345678', maxChunks: 100, algorithm });
    for (const [x, y] of GLIDER) life.set(x, y, true);
    expect(() => life.step(10_000)).toThrow(/the limit is 100 chunks/);
    return [life.generation, life.population];
  });
  expect(tree).toEqual(chunks);
});
