import { Cells } from '@colife/shared/cells/cells.ts';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { lettersOf } from '@colife/shared/rule/hensel.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listCells, pictured, shapeOf } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { fromGolly, runGolly } from '../support/golly.ts';
import { lifeLike, PlainLife } from '../support/plain-life.ts';

const FULL = 2 ** 32;
const SOUP = 'oo.o.oo/.oo.o../o..ooo./.o.o..o/ooo.oo.';

function plainWith(cells, size, fate) {
  const plain = new PlainLife(...(size ?? [FULL, FULL]), fate);
  for (const [x, y] of cells) plain.set(x, y, true);
  return plain;
}

function patternOf(plain, fields) {
  return { ...plainPattern(Cells.fromCells(plain.cells())), positioned: true, ...fields };
}

describeNeeding(['bgolly'], 'Golly and colife agree on files', () => {
  const places = [
    ['far from the origin', null, -1205, 70_037],
    ['round the origin', null, -3, -2],
    ['across both seams of an even torus', [20, 16], 17, 14],
    ['across both seams of an odd torus', [33, 9], 30, 7],
    ['filling a torus', [7, 5], 0, 0],
    ['across the seam of a level tube', [FULL, 11], -40, 9],
    ['across the seam of an upright tube', [12, FULL], 9, -3],
  ];
  const cases = ['rle', 'macrocell'].flatMap((format) => places.map((place) => [format, ...place]));

  test.each(cases)('%s %s has the same cells and future', async (format, _, size, left, top) => {
    const plain = plainWith(pictured(SOUP, left, top), size, lifeLike('B36/S23'));
    const text = formatPattern(patternOf(plain, { size, rule: 'B36/S23', generation: 1000 }), format);
    for (const generation of [1000, 1015]) {
      const golly = await runGolly(text, generation);
      expect(golly.generation).toBe(generation);
      expect(fromGolly(golly.cells, size)).toEqual(plain.cells());
      plain.step(15);
    }
  });

  test('macrocell keeps a pattern whole across the 2^32 seam', async () => {
    const cells = pictured(SOUP, 2 ** 31 - 3, 2 ** 31 - 2);
    expect((await runGolly(formatPattern(patternOf(plainWith(cells)), 'macrocell'), 0)).cells).toEqual(cells);
  });

  test('Life 1.06 keeps the position, and plaintext the shape', async () => {
    const cells = pictured(`${SOUP}//.o`, -9, 4);
    const pattern = patternOf(plainWith(cells), { name: 'Soup' });
    expect((await runGolly(formatPattern(pattern, 'life106'), 0)).cells).toEqual(cells);
    expect(shapeOf((await runGolly(formatPattern(pattern, 'plaintext'), 0)).cells)).toEqual(shapeOf(cells));
  });

  test('the widest plaintext is read whole', async () => {
    const cells = [
      [0, 0],
      [19_998, 0],
      [1, 1],
    ];
    const golly = await runGolly(formatPattern(patternOf(plainWith(cells)), 'plaintext'), 0);
    expect(shapeOf(golly.cells)).toEqual(cells);
  });

  test.each(['rle', 'plaintext', 'macrocell'])('notes stay text in %s', async (format) => {
    const notes = {
      name: 'a\nx = 9, y = 1, rule = B2/S\n9o!',
      author: 'b\r#r 1/1\rOOO\r***$',
      comments: ['XRLE Gen=5', '生'.repeat(9000) + 'oO*'.repeat(9000)],
    };
    const golly = await runGolly(formatPattern(patternOf(plainWith(pictured(SOUP)), notes), format), 0);
    expect({ ...golly, cells: shapeOf(golly.cells) }).toEqual({
      rule: 'B3/S23',
      generation: 0,
      cells: pictured(SOUP),
      states: [],
    });
  });

  test.each(['rle', 'plaintext', 'life106', 'macrocell'])('an empty %s opens', async (format) => {
    expect((await runGolly(formatPattern(patternOf(plainWith([])), format), 0)).cells).toEqual([]);
  });

  test.each([
    ...['3, y = 3', '4, y = 6', '0, y = 0', '30, y = 3', '3, y = 0'].flatMap((frame) =>
      ['T9,7', 'T8,6', 'T0,7', 'T8,0'].map((grid) => `x = ${frame}, rule = B3/S23:${grid}\nbo$2bo$3o!\n`),
    ),
    '#Life 1.05\n#P -4 2\n.*\n.\n***\n#P 7 -9\n**\n',
  ])('%j is read to the same place', async (text) => {
    const { cells, size } = parsePattern(text);
    expect(listCells(cells)).toEqual(fromGolly((await runGolly(text, 0)).cells, size));
  });

  test('every letter and neighbourhood of a rule means the same', async () => {
    const lettered = [1, 2, 3, 4, 5, 6, 7].flatMap((count) =>
      lettersOf(count).map((letter) => count + letter),
    );
    // Each class is in its own selection of the six rules, so any two that were swapped would show.
    const rules = [0, 1, 2, 3, 4, 5].map((bit) => {
      const list = lettered.filter((_, index) => ((index + 1) >> bit) & 1).join('');
      return `B${list}/S${list}`;
    });
    const field = fc.sample(fc.boolean(), { seed: 1, numRuns: 48 * 48 });
    const cells = field.flatMap((alive, index) => (alive ? [[index % 48, Math.floor(index / 48)]] : []));
    for (const spelling of [...rules, 'B13/S024V', 'B245/S136H']) {
      const { name, table } = parseRule(spelling);
      const bits = [0, 1, 2, 3, 4, 5, 6, 7, 8];
      const fate = (alive) =>
        table[bits.reduce((sum, bit) => sum | (alive((bit % 3) - 1, Math.floor(bit / 3) - 1) << bit), 0)] ===
        1;
      const plain = plainWith(cells, null, fate);
      const golly = await runGolly(formatPattern(patternOf(plain, { rule: name })), 1);
      plain.step();
      expect(golly.cells.join(' '), name).toBe(plain.cells().join(' '));
    }
  });
});
