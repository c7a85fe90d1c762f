import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { Cells } from '../cells/cells.ts';
import { formatLoss, formatPattern } from './format-pattern.ts';
import { parsePattern } from './parse-pattern.ts';
import { plainPattern } from './pattern.ts';
import { translate } from './transform.ts';

const FULL = 2 ** 32;
const FORMATS = ['rle', 'plaintext', 'life106', 'macrocell'];

function patternOf(cells, fields = {}) {
  return { ...plainPattern(Cells.fromCells(cells)), ...fields };
}

test('a glider in each format', () => {
  const notes = { name: 'Glider', author: 'Richard Guy', comments: ['It glides.'] };
  const glider = patternOf(pictured('.o./..o/ooo', -1, -1), { ...notes, positioned: true, generation: 40 });
  const hashes = '#N Glider\n#O Richard Guy\n#C It glides.\n';
  expect(formatPattern(glider)).toBe(
    `#CXRLE Pos=-1,-1 Gen=40\n${hashes}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n`,
  );
  expect(formatPattern(glider, 'plaintext')).toBe(
    '!Name: Glider\n!Author: Richard Guy\n! It glides.\n.O.\n..O\nOOO\n',
  );
  expect(formatPattern(glider, 'life106')).toBe('#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n');
  expect(formatPattern(glider, 'macrocell')).toContain(`#R B3/S23\n#G 40\n${hashes}`);
});

test('an empty pattern reads back as empty', () => {
  expect(formatPattern(patternOf([]))).toBe('x = 0, y = 0, rule = B3/S23\n!\n');
  for (const format of FORMATS) {
    expect(parsePattern(formatPattern(patternOf([]), format)).cells.population()).toBe(0);
  }
});

test('RLE joins runs across chunks, and breaks lines only between items', () => {
  expect(formatPattern(parsePattern('5b100o$$$o!'))).toContain('\n5b100o3$o!\n');
  const lines = formatPattern(parsePattern(`${'10b11o'.repeat(100)}!`))
    .trim()
    .split('\n')
    .slice(1);
  expect(lines.filter((line) => line.length > 70 || /\d$/.test(line))).toEqual([]);
  expect(lines.join('')).toBe(`11o${'10b11o'.repeat(99)}!`);
});

test('RLE and macrocell keep cells, position, rule, torus and generation, across every seam', () => {
  const side = fc.constantFrom(1, 2, 7, 32, 33, 100, 2 ** 31 + 1, FULL - 1, FULL, FULL);
  const near = fc.integer({ min: -40, max: 40 });
  const place = fc.oneof(fc.constantFrom(0, 2 ** 31), fc.integer());
  const cluster = fc.tuple(place, place, fc.array(fc.tuple(near, near), { maxLength: 30 }));
  const patterns = fc
    .tuple(
      fc.array(cluster, { maxLength: 3 }),
      side,
      side,
      fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }),
    )
    .map(([clusters, width, height, generation]) => {
      const wrap = (value, by) => ((value % by) + by) % by;
      const cells = clusters.flatMap(([x, y, offsets]) =>
        offsets.map(([dx, dy]) => [wrap(x + dx, width), wrap(y + dy, height)]),
      );
      const size = width === FULL && height === FULL ? null : [width, height];
      return patternOf(cells, { size, generation, rule: 'B36/S23', positioned: true });
    });
  const property = fc.property(
    patterns,
    fc.constantFrom('rle', 'macrocell'),
    ({ cells, ...fields }, format) => {
      const {
        cells: read,
        warnings,
        ...readFields
      } = parsePattern(formatPattern({ cells, ...fields }, format));
      expect(listCells(read)).toEqual(listCells(cells));
      expect({ ...readFields, warnings: cells.count > 0 ? warnings : [] }).toEqual(fields);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('Life 1.06 keeps the position and plaintext the shape, across the 2^32 seam', () => {
  const shape = pictured('.o./..o//ooo');
  const pattern = { ...patternOf([]), cells: translate(Cells.fromCells(shape), 2 ** 31 - 1, -2) };
  expect(listCells(parsePattern(formatPattern(pattern, 'life106')).cells)).toEqual(listCells(pattern.cells));
  expect(listCells(parsePattern(formatPattern(pattern, 'plaintext')).cells)).toEqual(shape);
});

test('no name, author or comment can change the pattern', () => {
  const pieces = [
    '\n',
    '\r',
    '\u2028',
    '\0',
    'x = 1, y = 1, rule = B2/S',
    '9o!',
    'OOO',
    '[code]',
    '[/code]',
    '```',
    'XRLE Gen=5',
    '#r 1/1',
    '[M2]',
    '4 0 0 0 0',
    'Name:',
    'o'.repeat(21_000),
  ];
  const note = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
  const notes = fc.record({ name: note, author: note, comments: fc.array(note, { maxLength: 2 }) });
  const property = fc.property(notes, fc.constantFrom(...FORMATS), (fields, format) => {
    const read = parsePattern(formatPattern(patternOf(pictured('oo/o.'), fields), format));
    expect(listCells(read.cells)).toEqual(pictured('oo/o.'));
    expect([read.rule ?? 'B3/S23', read.generation]).toEqual(['B3/S23', null]);
  });
  fc.assert(property, { seed: 2, numRuns: 400 });
});

test.each(['rle', 'plaintext', 'macrocell'])('%s keeps notes in any script', (format) => {
  const notes = { name: null, author: 'Jörg 生命 🙂', comments: ['Name: not the name', '', 'x = 3'] };
  expect(parsePattern(formatPattern(patternOf([[0, 0]], notes), format))).toMatchObject(notes);
});

test('what would be absurd is refused', () => {
  const farApart = patternOf([
    [0, 0],
    [4_000_000, 4_000_000],
  ]);
  expect(() => formatPattern(farApart, 'plaintext')).toThrow(/too many for plaintext/);
  expect(() => formatPattern(parsePattern(`${'100000o$'.repeat(700)}!`), 'life106')).toThrow(/too large/);
  expect(() => formatPattern(farApart, 'constructor')).toThrow(/Unknown format/);
});

test('a format that would change the future says so', () => {
  const endingAt = (x) => patternOf(pictured('ooo', x - 2));
  expect(formatLoss(endingAt(2 ** 31), 'rle')).toMatch(/split/);
  expect(formatLoss(endingAt(2 ** 31 - 1), 'rle')).toBeNull();
  const pattern = patternOf([], { rule: 'B36/S23', size: [20, 10] });
  expect(formatLoss(pattern, 'plaintext')).toMatch(/rule B36\/S23 or the 20x10 torus/);
  expect(formatLoss({ ...pattern, size: null }, 'life106')).toMatch(/rule B36\/S23;/);
  expect(formatLoss(pattern, 'macrocell')).toBeNull();
  expect(formatLoss({ ...pattern, size: [3e9, 10] }, 'rle')).toMatch(/Golly/);
  expect(formatLoss(patternOf([], { rule: 'B3/S23' }), 'plaintext')).toBeNull();
});
