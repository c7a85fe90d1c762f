import { readdirSync, readFileSync } from 'node:fs';
import { formatPattern, Life, parsePattern, Refusal } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { fromGolly } from '../support/golly.ts';
import { referencePath } from '../support/needs.ts';

const read = (...parts) => readFileSync(referencePath(...parts));

/** The cells of a clean RLE body, read without the product. */
function bodyCells(body, left, top) {
  const expanded = body.replace(/(\d+)(\D)/g, (_, count, tag) => tag.repeat(count));
  return expanded
    .split('$')
    .flatMap((row, y) => [...row.matchAll(/o/g)].map(({ index }) => [left + index, top + y]));
}

describeNeeding(['../shared'], 'files as people save and paste them', () => {
  const cases = Object.entries(JSON.parse(read('inputs', 'expected.json')));

  test('every file has an expectation', () => {
    expect([...cases.map(([file]) => file), 'expected.json'].sort()).toEqual(
      readdirSync(referencePath('inputs')).sort(),
    );
  });

  test.each(cases.filter(([, { refuse }]) => refuse))('%s is refused', (file, { refuse }) => {
    expect(() => parsePattern(read('inputs', file))).toThrow(Refusal);
    expect(() => parsePattern(read('inputs', file))).toThrow(new RegExp(refuse, 'i'));
  });

  test.each(cases.filter(([, { refuse }]) => !refuse))('%s is read', (file, expected) => {
    const pattern = parsePattern(read('inputs', file));
    const life = Life.from(pattern);
    const { rule, population, width, height, torus, generation = 0 } = expected;
    const holdsTwo = file === 'text-after-bang.rle';
    expect(pattern.warnings).toEqual(holdsTwo ? [expect.stringContaining('2 patterns')] : []);
    expect(life.summary()).toMatchObject({
      rule,
      population,
      generation,
      size: torus ?? [2 ** 32, 2 ** 32],
      bounds: { width, height },
    });
    const { x, y } = 'x' in expected ? expected : life.bounds;
    expect(listCells(life)).toEqual(fromGolly(bodyCells(expected.cells, x, y), torus ?? null));
    life.step(100);
    expect(life.population).toBe(expected.populationAfter100);
  });
});

describeNeeding(['../shared'], 'the largest patterns', () => {
  const populations = JSON.parse(read('patterns', 'populations.json'));

  function expectSameCells(pattern, other) {
    expect(other.cells.population()).toBe(pattern.cells.population());
    other.cells.subtract(pattern.cells);
    expect(other.cells.population()).toBe(0);
  }

  test('gemini.mc.gz has the populations that Golly computes', () => {
    const life = Life.from(parsePattern(read('patterns', 'gemini.mc.gz')));
    expect(life.population).toBe(populations['gemini.mc.gz'][0]);
    life.step(1);
    expect(life.population).toBe(populations['gemini.mc.gz'][1]);
    life.dispose();
  });

  test('Caterpillar goes through 31 MB of RLE unchanged', () => {
    const pattern = parsePattern(read('patterns', 'caterpillar.mc.gz'));
    const text = formatPattern(pattern);
    expect(text.slice(0, 5000)).toContain('x = 4195, y = 330721, rule = B3/S23');
    expectSameCells(pattern, parsePattern(text));
  });

  test('Gemini goes through macrocell unchanged, and is refused as plaintext', () => {
    const pattern = parsePattern(read('patterns', 'gemini.rle.gz'));
    expectSameCells(pattern, parsePattern(formatPattern(pattern, 'macrocell')));
    expect(() => formatPattern(pattern, 'plaintext')).toThrow(/4,217,807 x 4,220,191/);
  });
});
