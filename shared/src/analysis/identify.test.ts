import { expect, test } from 'vitest';
import { Life } from '../engine/life.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { flipX, rotateClockwise } from '../pattern/transform.ts';
import { identify } from './identify.ts';

const GLIDER = 'bo$2bo$3o!';
const classic = (wanted) => parsePattern(CLASSICS.find(({ name }) => name === wanted).rle);
const under = (rule, body) => parsePattern(`x = 0, y = 0, rule = ${rule}\n${body}`);

test('a glider', () => {
  expect(identify(parsePattern(GLIDER))).toEqual({
    kind: 'spaceship',
    period: 4,
    displacement: { x: 1, y: 1 },
    speed: 'c/4 diagonal',
    apgcode: 'xq4_153',
    population: 5,
  });
});

test.each([
  ['Block', 'still-life', 'xs4_33', null],
  ['Beehive', 'still-life', 'xs6_696', null],
  ['Loaf', 'still-life', 'xs7_2596', null],
  ['Boat', 'still-life', 'xs5_253', null],
  ['Eater 1', 'still-life', 'xs7_178c', null],
  ['Blinker', 'oscillator', 'xp2_7', null],
  ['Toad', 'oscillator', 'xp2_7e', null],
  ['Beacon', 'oscillator', 'xp2_318c', null],
  ['Pulsar', 'oscillator', 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401', null],
  ['Pentadecathlon', 'oscillator', 'xp15_4r4z4r4', null],
  ['Queen bee shuttle', 'oscillator', 'xp30_w33z8kqrqk8zzzw33', null],
  ['Lightweight spaceship', 'spaceship', 'xq4_6frc', 'c/2 orthogonal'],
  ['Heavyweight spaceship', 'spaceship', 'xq4_27deee6', 'c/2 orthogonal'],
  ['Loafer', 'spaceship', 'xq7_3nw17862z6952', 'c/7 orthogonal'],
])('%s has its well-known code in any phase and orientation', (name, kind, apgcode, speed) => {
  const pattern = classic(name);
  const life = Life.from({ ...pattern, cells: flipX(rotateClockwise(pattern.cells, 50), 70) });
  life.step(3);
  for (const source of [pattern, life, parsePattern(apgcode)]) {
    expect(identify(source)).toMatchObject({ kind, apgcode, speed });
  }
  expect(life.generation).toBe(3);
});

test('speeds are reduced fractions of c', () => {
  expect(identify(classic('Weekender')).speed).toBe('2c/7 orthogonal');
  expect(identify(under('B2/S', 'o2bo$b2o!'))).toMatchObject({
    period: 1,
    speed: 'c orthogonal',
    apgcode: 'xq1_69',
  });
});

test('wide gaps are coded in runs of at most 39', () => {
  expect(identify(parsePattern('2o43b2o$2o43b2o!')).apgcode).toBe('xs8_33yzy033');
  expect(identify(under('B/S0', 'o43bo44$o!')).apgcode).toBe('xs3_1yzy01zzzzzzzzg');
});

test('hexagonal rules go by the symmetries of the hexagon', () => {
  const codeOf = (body) => identify(under('B/S0123456H', body)).apgcode;
  // The first three are neighbours on that grid, and the last pair is not.
  expect(['2o!', 'o$o!', 'o$bo!', 'bo$o!'].map(codeOf)).toEqual(['xs2_3', 'xs2_3', 'xs2_3', 'xs2_14']);
});

test('a glider is a glider on a small torus, and across the seam', () => {
  const expected = { period: 4, displacement: { x: 1, y: 1 }, apgcode: 'xq4_153' };
  expect(identify(parsePattern(`#CXRLE Pos=2147483647,2147483646 Gen=77\n${GLIDER}`))).toMatchObject(
    expected,
  );
  const life = Life.from(under('B3/S23:T8,9', GLIDER));
  for (let generation = 0; generation < 40; generation++, life.step(1)) {
    expect(identify(life)).toMatchObject(expected);
  }
});

test('what needs its torus has no apgcode', () => {
  expect(identify(under('B3/S23:T6,4', '6o2$6o!'))).toMatchObject({ kind: 'still-life', apgcode: null });
});

test.each([
  ['nothing', 'x = 0, y = 0\n!'],
  ['what dies', 'o!'],
  ['what only becomes a block', '2o$o!'],
  ['two gliders that part', `3o7bo$o10bo$bo7b3o!`],
])('%s is none of the three', (_, text) => {
  expect(identify(parsePattern(text))).toBeNull();
});

test('the search keeps to its limits', () => {
  expect(identify(classic('Pentadecathlon'), { maxGenerations: 14 })).toBeNull();
  expect(identify(classic('Pentadecathlon'), { maxGenerations: 15 }).period).toBe(15);
  expect(identify(classic('Gosper glider gun'), { maxGenerations: 2 ** 50, budgetMs: 5 })).toBeNull();
  expect(() => identify(classic('Block'), { maxGenerations: -1 })).toThrow(RangeError);
});

test.each([
  ['/2/3', '2A$2B!', { kind: 'spaceship', period: 1, speed: 'c orthogonal', apgcode: null }],
  ['LifeHistory', '.A$2.C$3A!', { kind: 'spaceship', period: 4, apgcode: 'xq4_153' }],
  ['LifeHistory', '3A3.F!', { kind: 'oscillator', period: 2, apgcode: null }],
  ['AntiLife', GLIDER, { kind: 'spaceship', period: 4, apgcode: null }],
])('under %s, %s', (rule, body, identity) => {
  expect(identify(Life.from(under(rule, body), { rule }))).toMatchObject(identity);
});

test('a long period is found by jumps, exactly, and only from a generation that is part of it', () => {
  // Far apart, oscillators of periods 30, 46 and 8 have the least common multiple.
  const parts = ['Queen bee shuttle', 'Twin bees shuttle', 'Figure eight'].map(classic);
  const life = new Life();
  for (const [index, { cells }] of parts.entries())
    cells.forEachCell((x, y) => life.set(x + 100 * index, y, true));
  expect(identify(life)).toMatchObject({ kind: 'oscillator', period: 2760 });
  expect(identify(life, { maxGenerations: 2760 }).period).toBe(2760);
  expect(identify(life, { maxGenerations: 2759 })).toBeNull();
  life.set(50, -50, true);
  expect(identify(life)).toBeNull();
});
