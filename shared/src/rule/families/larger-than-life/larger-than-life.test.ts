// engine/families.test.ts holds these rules equal to a plain implementation, and test/formats to Golly.
import { expect, test } from 'vitest';
import { soup } from '../../../../../test/support/random-worlds.ts';
import { census, fate, formatPattern, identify, Life, parsePattern } from '../../../index.ts';
import { familyOf, parseRule } from '../../rule.ts';

const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM';
const BUG = '4b3o$2b6o$9o$5o3b2o$5o4bo$5o4bo$5o3b2o$9o$2b6o$4b3o';

test.each([
  ['5,34,45,34,58', BOSCO],
  ["Bosco's Rule", BOSCO],
  ['r5, c2, m1, s34..58, b34..45, nm', BOSCO],
  ['R2,C1,S12,6-8,9,B7-7,8,NM', 'R2,C0,S6-9,12,B7-8'],
  ['R2,C256,S,B,N#', 'R2,C256,S,B,N#'],
  ['R2,C0,S2,B3,N@AB1891h', 'R2,C0,S2,B3,N@ab1891H'],
  ['R1,C0,M1,S0..9,B9..9,NM', 'R1,C0,M1,S0..9,B9..9,NM'],
])('%s is %s', (text, name) => {
  expect([parseRule(text).name, parseRule(name).name]).toEqual([name, name]);
});

test.each([
  ['R33,C0,S2,B3', /range 33, but the range must be from 1 to 32/],
  ['R0,C0,S0,B', /range 0/],
  ['R1,C0,S2,B3,NW123401323', /weighted/],
  ['R3,C2,M0,S24..31,B24..28,NG', /weighted/],
  ['R2,C0,S2,B3,NL', /triangular/],
  ['R2,C0,S2,B3,N@891891L', /triangular/],
  ['R2,C0,S2,B3,N@8918', /4 digits.*takes 6/],
  ['R2,C0,S2,B3,NQ', /unknown neighbourhood/],
  ['R2,C0,S2,B25', /25 of only 24/],
  ['R2,C0,S9-2,B3', /low to high/],
  ['R2,C257,S2,B3', /257 states/],
  ['R2,C3,S2,B0', /B0/],
  ['R2,C0,S2,B3:T9,9', /grid suffix/],
  ['R2,C0,M1,S2..3', /no whole Larger than Life rule/],
  ['r5b34t45s34t58', /Catagolue/],
])('%s is refused', (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});

test('a neighbourhood of its own starts at the top left, and fits a file at range 32', () => {
  const rule = `R32,C0,S,B1,N@8${'0'.repeat(1055)}`;
  const life = Life.from(parsePattern(`x = 1, y = 1, rule = ${rule}:T1000,999\no!`));
  const { x, y } = life.bounds;
  life.step(3);
  const copy = Life.from(parsePattern(formatPattern(life.toPattern())));
  expect([copy.rule, copy.bounds]).toEqual([rule, { x: x + 96, y: y + 96, width: 1, height: 1 }]);
  expect(life.areal).toEqual({ x, y, width: 97, height: 97 });
});

test.each([
  BOSCO,
  'R3,C4,S5-9,B6-8,N*',
  'R2,C0,S3-5,B0-4,N3',
  'R9,C0,S50-70,B55-66,NB',
  'R32,C0,S,B70-108,ND',
])('the fates that the page shows under %s come true', (name) => {
  const [rule, life] = [parseRule(name), new Life({ rule: name })];
  for (const [x, y] of soup(24, 7)) life.set(x, y, true);
  for (let generation = 0; generation < 2; generation++) {
    const states = Array.from({ length: 96 * 96 }, (_, at) =>
      life.stateAt((at % 96) - 36, Math.floor(at / 96) - 36),
    );
    const fates = familyOf(rule).fates(rule, generation);
    const places = [...Array(200).keys()].map((at) => [((7 * at) % 32) - 4, ((at * at) % 31) - 4]);
    const expected = places.map(
      ([x, y]) => fates((dx, dy) => states[96 * (y + dy + 36) + x + dx + 36]).willLive,
    );
    life.step(1);
    expect(places.map(([x, y]) => life.stateAt(x, y) === 1)).toEqual(expected);
    expect(generation > 0 || expected.includes(true)).toBe(true);
  }
});

test('it is put in words', () => {
  const rule = parseRule(BOSCO);
  expect(familyOf(rule).describe(rule).join(' ')).toMatch(
    /120 cells.*empty cell with 34 to 45 live neighbours is born.*33 to 57 live neighbours lives on/,
  );
});

test('a bug is identified, counted and known to fly on, but has no apgcode', () => {
  const header = `x = 0, y = 0, rule = ${BOSCO}\n`;
  expect(identify(parsePattern(`${header}${BUG}!`))).toMatchObject({ kind: 'spaceship', apgcode: null });
  const pair = parsePattern(`${header}${BUG}60$${BUG}!`);
  expect(census(pair).map(({ name, count }) => [name, count])).toEqual([[expect.stringMatching(/ship/i), 2]]);
  expect(fate(pair)).toMatchObject({ since: 0, objects: [{ count: 2 }] });
});
