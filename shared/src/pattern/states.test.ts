import { describe, expect, test } from 'vitest';
import { Cells } from '../cells/cells.ts';
import { forEachState, withColour } from '../cells/states.ts';
import { Life } from '../engine/life.ts';
import { formatLoss, formatPattern } from './format-pattern.ts';
import { parsePattern } from './parse-pattern.ts';
import { plainPattern } from './pattern.ts';
import { describeDefaults, patternToState } from './placement.ts';

function statesOf({ cells }) {
  const states = [];
  forEachState(cells, (x, y, state) => states.push([x | 0, y | 0, state]));
  return states.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

const MANY = 'x = 5, y = 2, rule = 345/2/256\nA2XpA$.yOoB!';
const MANY_STATES = [
  [0, 0, 1],
  [1, 0, 24],
  [2, 0, 24],
  [3, 0, 25],
  [1, 1, 255],
  [2, 1, 1],
  [3, 1, 2],
];
const MARKED = 'x = 5, y = 1, rule = LifeHistory\nABCDE!';

describe('states', () => {
  test.for([
    ['RLE', MANY],
    ['RLE that is wrapped within a tag', MANY.replace('yO', 'y\nO')],
    ['MCell', '#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/256\r\n#L A2XaA$.j\r\n#L OAB\r\n'],
    [
      'MCell as typed, and wrapped by mail',
      '#MCell\n#Game generations\n#rule\t345/2/256\n#l A2X\naA$.jOAB\nBest wishes',
    ],
  ])('are read from %s', ([, text]) => {
    expect(statesOf(parsePattern(text))).toEqual(MANY_STATES);
  });

  test.for(['rle', 'macrocell'])('come back from %s', (format) => {
    const read = parsePattern(formatPattern(parsePattern(MANY), format));
    expect([read.rule, statesOf(read)]).toEqual(['345/2/256', MANY_STATES]);
  });

  test('that a format cannot hold earn a warning, and so do colours', () => {
    const pattern = parsePattern(MANY);
    expect(formatLoss(pattern, 'life106')).toMatch(/its states/);
    expect(formatPattern(pattern, 'life106')).toBe('#Life 1.06\n0 0\n2 1\n');
    expect(formatLoss(plainPattern(withColour(Cells.fromCells([[0, 0]]), 2)), 'plaintext')).toMatch(
      /colours/,
    );
  });

  test.for([
    ['x = 1, y = 1, rule = /2/3\nC!', /Line 2.*"C".*only 3 states/],
    ['[M2]\n#R /2/3\n1 0 3 0 0\n', /Line 3.*only 3 states/],
    ['#MCell\n#RULE /2/3\n#D Words\n#L A\n#L C\n', /Line 5.*only 3 states/],
    ['#MCell\n#GAME Margolus\n#L A\n', /Margolus/],
  ])('beyond the rule are refused: %j', ([text, message]) => {
    expect(() => parsePattern(text)).toThrow(message);
  });
});

describe('a History file', () => {
  test('keeps its rule and states, unless a two-state rule is asked for', () => {
    expect(formatPattern(parsePattern(MARKED))).toBe(`${MARKED}\n`);
    const state = patternToState(parsePattern(MARKED), { overrides: { rule: 'Life' } });
    expect(statesOf(state)).toEqual([0, 2, 4].map((x) => [x, 0, 1]));
  });

  test('is what a Super file becomes on request, with every live cell', () => {
    const pattern = parsePattern('x = 5, y = 1, rule = LifeSuper\nBp\nAXMF!');
    expect([formatPattern(pattern), pattern.warnings]).toEqual([
      'x = 5, y = 1, rule = LifeSuper\nBpAXMF!\n',
      [],
    ]);
    const state = patternToState(pattern, { overrides: { rule: 'LifeHistory' } });
    expect(
      statesOf(state)
        .map(([x, , each]) => `${x}=${each}`)
        .sort(),
    ).toEqual(['0=2', '1=1', '3=1', '4=6']);
  });

  test('keeps its states if it has a wall', () => {
    const pattern = parsePattern(MARKED.replace('E!', 'F!'));
    expect([formatPattern(pattern), pattern.warnings]).toEqual([
      'x = 5, y = 1, rule = LifeHistory\nABCDF!\n',
      [],
    ]);
  });
});

test('a plane comes from a file or from a rule, and is written as one', () => {
  const file = parsePattern('x = 3, y = 1, rule = B3/S23:P8,6\n3o!');
  expect(formatPattern(file)).toContain('rule = B3/S23:P8,6');
  const bare = parsePattern('3o!');
  for (const state of [patternToState(file), patternToState(bare, { overrides: { rule: 'B3/S23:P8,6' } })]) {
    expect(state).toMatchObject({ size: [8, 6], wrap: false, rule: 'B3/S23' });
  }
  const defaults = { size: [20, 20], wrap: false };
  expect(patternToState(bare, { defaults }).wrap).toBe(false);
  expect(patternToState(parsePattern('#r B3/S23:T9\n3o!'), { defaults }).wrap).toBeUndefined();
});

test('a pattern that is put on a plane stays in one piece', () => {
  const state = patternToState(parsePattern('#CXRLE Pos=3,-9\n3o!'), {
    overrides: { size: [8, 6], wrap: false },
  });
  expect(statesOf(state)).toEqual([5, 6, 7].map((x) => [x, 0, 1]));
});

test("a file that takes a room's rule or grid says so", () => {
  const said = (text, defaults) =>
    describeDefaults(parsePattern(text), patternToState(parsePattern(text), { defaults }));
  const room = { rule: 'B36/S23', size: [72, 48] };
  expect(said('3o!', room)).toEqual([
    "The file names no rule, so it takes the room's: B36/S23.",
    "The file names no grid, so it takes the room's: a torus of 72 x 48.",
  ]);
  expect(said('#r Life\n3o!', { ...room, wrap: false })).toEqual([
    expect.stringContaining('plane of 72 x 48'),
  ]);
  expect([said('#r Life:T9\n3o!', room), said('#r Life:T0\n3o!', room), said('3o!', {})].flat()).toEqual([]);
});

test('a rule may name a torus too', () => {
  const rule = 'B3/S23:T50,40';
  for (const life of [new Life({ rule }), Life.from(parsePattern('3o!'), { rule })])
    expect([life.rule, life.size, life.wrap]).toEqual(['B3/S23', [50, 40], true]);
});
