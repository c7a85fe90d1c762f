import { expect, test } from 'vitest';
import { FULL_SIZE } from '../cells/torus.ts';
import { Life } from '../engine/life.ts';
import { formatLoss, formatPattern } from './format-pattern.ts';
import { relabelled } from './labels.ts';
import { parsePattern } from './parse-pattern.ts';
import { notesOf, patternToState, selectionToPattern, stateToPattern } from './placement.ts';

const pin = (text, x, y) => ({ text, x, y, width: 1, height: 1 });

function opened(text, overrides = {}) {
  const pattern = parsePattern(text);
  const state = patternToState(pattern, { overrides });
  return { state, notes: notesOf(pattern, state) };
}

test("labels count from the RLE's first cell, alive or not, and other comments stay", () => {
  const file = [
    '#CXRLE Pos=-10,20',
    '#C A LABEL 1 1 1 "outside a script" is prose',
    '#C [[ LABEL 3 1 4 "one" ]]',
    '#C [[ ZOOM 4',
    '#C LABEL -2.4 0 4 2 8 FIXED "two\\nlines" ]]',
    'x = 4, y = 2\n$3bo!',
  ].join('\n');
  const { state, notes } = opened(file);
  expect(notes.labels).toEqual([pin('one', -7, 21), pin('two lines', -12, 20)]);
  expect(state.cells.has(-7, 21)).toBe(true);
  expect(notes.comments).toEqual(['A LABEL 1 1 1 "outside a script" is prose', '[[ ZOOM 4', ' ]]']);
  expect(parsePattern(file).comments).toHaveLength(4);
});

test.each([
  ['', {}],
  ['', { size: [30, 20] }],
  ['', { size: [8, 8], wrap: false }],
  [':T30,20', {}],
  [':T30,20', { size: [100, 7] }],
  [':P30,20', { size: FULL_SIZE }],
])('a label stays on its cell from "%s" onto %o, and through a file again', (grid, overrides) => {
  const file = `#CXRLE Pos=-9,-5\n#C [[ LABEL 2 1 8 "a \\"b\\" ]] \\\\" ]]\nx = 3, y = 2, rule = B3/S23${grid}\no$2bo!`;
  const { state, notes } = opened(file, overrides);
  const [{ x, y, text }] = notes.labels;
  expect([state.cells.has(x, y), state.cells.has(x + 2, y + 1), text]).toEqual([true, false, 'a "b" ]] \\']);
  const labels = [...notes.labels, { text: 'box', x: 1, y: 2, width: 5, height: 3 }];
  for (const format of ['rle', 'macrocell']) {
    const written = formatPattern(stateToPattern(state, { labels }), format);
    expect(opened(written).notes).toMatchObject({ comments: [], labels });
  }
});

test('a file that is run and written again has its labels in their places, and as written if nothing moved', () => {
  const script = '#C [[ LABEL 1 0 4 FIXED "top" ]]';
  const life = Life.from(parsePattern(`${script}\nx = 3, y = 3\nbo$2bo$3o!`));
  expect(formatPattern(life.toPattern())).toContain(script);
  life.step(40);
  expect(formatPattern(life.toPattern())).toContain('Pos=10,10 Gen=40\n#C [[ LABEL -9 -10 8 "top" ]]\nx =');
  expect(formatPattern(parsePattern(`${script}\nx = 3, y = 3\n2$bo!`))).toContain('LABEL 0 -2 8 "top"');
});

test('labels pass from RLE through macrocell, and the other formats warn that they lose them', () => {
  const pattern = parsePattern('#C [[ LABEL 0 0 8 "corner" ]]\n2$3bo!');
  expect(opened(formatPattern(pattern, 'macrocell')).notes.labels).toEqual([pin('corner', 0, 0)]);
  expect(formatLoss(pattern, 'plaintext')).toMatch(/cannot hold its labels/);
  expect(formatPattern(pattern, 'plaintext')).not.toContain('LABEL');
});

test('a selection takes the labels in it', () => {
  const { state } = opened('o5bo!');
  const box = { x: 4, y: -2, width: 9, height: 9 };
  const file = formatPattern(selectionToPattern(state, box, 'rle', [pin('out', 0, 0), pin('in', 5, 1)]));
  expect(file).toBe('#CXRLE Pos=6,0\n#C [[ LABEL -1 1 8 "in" ]]\nx = 1, y = 1, rule = B3/S23\no!\n');
});

test('a change made twice is made once, and 200 labels are the most', () => {
  const change = { add: [pin('b', 11, 1)], remove: [pin('a', 0, 0)] };
  const once = relabelled([pin('a', 0, 0)], change, [10, 10]);
  expect([once, relabelled(once, change, [10, 10])]).toEqual([[pin('b', 1, 1)], [pin('b', 1, 1)]]);
  const add = Array.from({ length: 200 }, (_, at) => pin('n', at, 0));
  expect(() => relabelled(once, { add }, FULL_SIZE)).toThrow('at most 200 labels');
});
