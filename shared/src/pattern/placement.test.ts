import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { formatPattern } from './format-pattern.ts';
import { parsePattern } from './parse-pattern.ts';
import { notesOf, patternToState, resizedPattern, stateToPattern } from './placement.ts';

const FULL_SIZE = [2 ** 32, 2 ** 32];

test('overrides beat the file, and the file beats defaults', () => {
  const full = parsePattern('#CXRLE Gen=9\nx = 3, y = 1, rule = B36/S23:T8,6\n3o!');
  const setting = { rule: 'seeds', size: [20, 10] };
  expect(patternToState(full, { defaults: setting })).toMatchObject({
    rule: 'B36/S23',
    size: [8, 6],
    generation: 9,
  });
  expect(patternToState(full, { overrides: setting })).toMatchObject({ rule: 'B2/S', size: [20, 10] });
  expect(patternToState(parsePattern('3o!'), { defaults: setting })).toMatchObject({
    rule: 'B2/S',
    size: [20, 10],
  });
  expect(patternToState(parsePattern('3o!'))).toMatchObject({
    rule: 'B3/S23',
    size: FULL_SIZE,
    generation: 0,
  });
});

test.each([
  ['no position starts at the origin', '$b3o!', [20, 11], pictured('ooo', 1, 1)],
  ['a position counts from the middle', '#CXRLE Pos=-1,0\n3o!', [20, 11], pictured('ooo', 9, 5)],
  ['a far position wraps', '#CXRLE Pos=-1011,0\n3o!', [20, 11], pictured(`oo${'.'.repeat(17)}o`, 0, 5)],
  ['a torus is opened out', 'x = 3, y = 1, rule = Life:T8,6\n3o!', FULL_SIZE, pictured('ooo', -1, 0)],
  [
    'the old seam is joined only to make it fit',
    'x = 0, y = 0, rule = Life:T8,1\no6bo!',
    [4, 1],
    pictured('.oo'),
  ],
])('on another torus, %s', (_, text, size, cells) => {
  expect(listCells(patternToState(parsePattern(text), { overrides: { size } }).cells)).toEqual(cells);
});

test('what does not fit is refused, not wrapped onto itself', () => {
  expect(() => patternToState(parsePattern('5o!'), { overrides: { size: [4, 4] } })).toThrow(
    /5 x 1 .* 4 x 4/,
  );
  expect(() => patternToState(parsePattern('5o!'), { overrides: { size: [0, 4] } })).toThrow(/whole number/);
});

test('the full torus is no torus in a file', () => {
  const pattern = stateToPattern(patternToState(parsePattern('3o!')), { name: 'Blinker' });
  expect(pattern).toMatchObject({ size: null, positioned: true, name: 'Blinker', author: null });
});

test('a universe gets another size with its labels, and in one piece if it lay across the seam', () => {
  const tip = { text: 'tip', x: 1, y: 2, width: 1, height: 1 };
  const before = patternToState(
    parsePattern('#CXRLE Pos=-5,-3\nx = 10, y = 1, rule = B3/S23:T10,10\n2o7bo!'),
  );
  const resized = (size) => {
    const notes = { name: null, author: null, comments: [], labels: [tip] };
    const file = parsePattern(
      formatPattern(resizedPattern(before, notes, { size, wrap: true }), 'macrocell'),
    );
    const state = patternToState(file, { defaults: before });
    const [{ x, y }] = notesOf(file, state).labels;
    return [state.size, listCells(state.cells).map((cell) => [cell[0] - x, cell[1] - y])];
  };
  for (const size of [[40, 30], FULL_SIZE]) expect(resized(size)).toEqual([size, pictured('ooo', -2, 0)]);
  expect(() => resized([2, 9])).toThrow(/do not fit/);
});
