import { expect, test } from 'vitest';
import { patternWork } from './pattern-work.ts';

const MAX_CHUNKS = 100_000;
const FULL = 2 ** 32;

test.each([
  [[3000, 2000], MAX_CHUNKS, 3000 * 2000, []],
  [[40_000, 10], MAX_CHUNKS, 40_000 * 10, []],
  [[3000, 2000], 1000, 256 * 2000, [/only 256 x 2,000 cells/]],
  [[5000, 5000], MAX_CHUNKS, 256 * 256, [/only 256 x 256 cells/]],
  [[FULL, 20], MAX_CHUNKS, 256 * 20, [/only 256 x 20 cells/]],
  [[FULL, FULL], MAX_CHUNKS, 256 * 256, []],
])(
  'a random start of %j, within %d chunks, is filled or says what was',
  (size, maxChunks, population, warnings) => {
    expect(patternWork.seed({ size, density: 1 }, maxChunks)).toMatchObject({
      summary: { population, size },
      warnings: warnings.map((warning) => expect.stringMatching(warning)),
    });
  },
);

test.each([':T0,0', ':T', ':P0,0'])(
  'a file with %s is too wide for a small room, and takes the full torus',
  (suffix) => {
    const load = (grid) =>
      patternWork.seed(
        { pattern: `x = 50, y = 1, rule = B3/S23${grid}\n50o!`, defaults: { size: [20, 20] } },
        MAX_CHUNKS,
      );
    expect(load(suffix).summary).toMatchObject({ size: [FULL, FULL], population: 50 });
    expect(() => load('')).toThrow(/do not fit/);
  },
);

function saved(body, box, format) {
  const pattern = `#CXRLE Pos=-5,-4\nx = 10, y = 8, rule = B3/S23:T10,8\n${body}`;
  const { state, notes } = patternWork.seed({ pattern }, MAX_CHUNKS);
  return new TextDecoder().decode(patternWork.format(state, notes, { format, box }));
}

test.each([
  { x: 8, y: 6, width: 5, height: 5 },
  { x: -2, y: -2, width: 5, height: 5 },
])('a glider across both seams is saved whole from the box %j', (box) => {
  const glider = 'bo$2o7bo6$o!';
  expect(saved(glider, box, 'plaintext')).toBe('!Name:\n.O.\n..O\nOOO\n');
  expect(saved(glider, box, 'life106')).toBe('#Life 1.06\n5 3\n6 4\n4 5\n5 5\n6 5\n');
  expect(saved(glider, box, 'rle')).toContain(`:T10,8\n${glider}`);
});

test.each([
  { x: -2, y: -2, width: 6, height: 6 },
  { x: -28, y: -28, width: 99, height: 99 },
])('cells on one side of the seam keep their place in the box %j', (box) => {
  expect(saved('$b2o!', box, 'life106')).toBe('#Life 1.06\n-4 -3\n-3 -3\n');
});
