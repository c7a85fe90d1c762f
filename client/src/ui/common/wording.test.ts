import { expect, test } from 'vitest';
import { compact, durationLabel, paceLabel, parseWhole } from './wording.ts';

test('whole numbers are read as people type them', () => {
  const typed = ['12', ' 1,000,000 ', '1 000', '-5', '−5', '1e6', '2^32', '-2^31'];
  expect(typed.map(parseWhole)).toEqual([12, 1e6, 1000, -5, -5, 1e6, 4_294_967_296, -2_147_483_648]);
  expect(['', 'x', '1.5', '1,5', '0.001', '3 cells'].map(parseWhole)).toEqual(Array(6).fill(Number.NaN));
  const billions = ['1e9', '10^9', '10**9', '1.000.000.000', "1'000'000'000", '0.1e10'];
  expect(billions.map(parseWhole)).toEqual(Array(6).fill(1e9));
  expect(['2^53 - 1', '3^33', '2^53', '1e400'].map(parseWhole)).toEqual([
    9_007_199_254_740_991,
    5_559_060_566_555_523,
    Infinity,
    Infinity,
  ]);
});

test('a long task tells its rate and the time left', () => {
  const tasks = [
    {},
    { remainingMs: 300 },
    { remainingMs: 200_000, generationsPerSecond: 2.5e6 },
    { generationsPerSecond: 2.5e6 },
  ];
  expect(tasks.map(paceLabel)).toEqual([
    '',
    '1 second left',
    '2.5M generations a second, 3 minutes left',
    '2.5M generations a second',
  ]);
});

test('time run is a clock, with days before it', () => {
  expect([999, 3_723_000, 90_061_000].map(durationLabel)).toEqual(['0:00:00', '1:02:03', '1 day, 1:01:01']);
});

test('a slow rate is not rounded to nothing', () => {
  const rates = [0, 1 / 3600, 1 / 30, 0.5, 2.54, 62.5, 123_456, 2 ** 53];
  expect(rates.map(compact)).toEqual(['0', '0.00028', '0.033', '0.5', '2.5', '63', '123K', '9e15']);
});
