import { readdirSync, readFileSync } from 'node:fs';
import { Life, parsePattern, parseRule, Refusal } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { fromGolly, runGolly } from '../support/golly.ts';
import { referencePath } from '../support/needs.ts';

const read = (...parts) => readFileSync(referencePath(...parts));

function resultOrRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

describeNeeding(['../shared'], 'the dialects of other programs', () => {
  const cases = Object.entries(JSON.parse(read('dialects', 'expected.json')));

  test('every file has an expectation', () => {
    const files = readdirSync(referencePath('dialects')).filter((file) => file !== 'expected.json');
    expect(cases.map(([file]) => file).sort()).toEqual(files.sort());
  });

  test.each(cases)('%s gives its result', (file, expected) => {
    const { rule, population, orRefuse, orWarn, comment } = expected;
    const pattern = orRefuse
      ? resultOrRefusal(() => parsePattern(read('dialects', file)))
      : parsePattern(read('dialects', file));
    if (pattern instanceof Refusal) return expect(pattern.message).toMatch(new RegExp(orRefuse, 'i'));
    if (orWarn && pattern.warnings.length > 0)
      return expect(pattern.warnings.join()).toMatch(new RegExp(orWarn, 'i'));
    expect(pattern.warnings).toEqual([]);
    if (comment) expect(pattern.comments).toContain(comment);
    const life = Life.from(pattern);
    expect(life.summary()).toMatchObject({ rule, population });
    life.step(100);
    expect(life.population).toBe(expected.populationAfter100);
  });

  test("no name in LifeViewer's list gives another rule than its own, alone or in a file", () => {
    const readers = [
      (name) => parseRule(name).name,
      (name) => parsePattern(`x = 1, y = 1, rule = ${name}\no!`).rule,
      (name) => parsePattern(`[M2]\n#R ${name}\n*$`).rule,
    ];
    for (const ruleOf of readers) {
      const known = Object.entries(JSON.parse(read('rules', 'names.json'))).filter(
        ([name]) => !(resultOrRefusal(() => ruleOf(name)) instanceof Refusal),
      );
      expect(known.length).toBeGreaterThan(45);
      for (const [name, rule] of known) expect(ruleOf(name), name).toBe(parseRule(rule).name);
    }
  });
});

describeNeeding(['bgolly'], 'a dialect runs as in bgolly', () => {
  const under = (rule) => `x = 3, y = 3, rule = ${rule}\nb2o$2o$bo!\n`;

  test.each([
    ...['B3-/S23', '2-3/36-', 'B3/S0-2-3'].map(under),
    ...['T12,10+0', 'T12-0,10', 'T12+0', 'T12+24,10', 'T0,10-10', 'P0,0', 'P', 'K'].map((grid) =>
      under(`B3/S23:${grid}`),
    ),
    `x = 9, y = 9, rule = B2/S:T20,20\n${under('B36/S23')}`,
    'x = 9, y = 9, rule = B36/S23\n#C again\nx = 3, y = 3\nb2o$2o$bo!\n',
    '! counts\n3.2O\n2.2O40.3O\n2k3h@!\n\n! between\n3.O\n12O\n',
    '.XX\nXX\n.X\n',
  ])('%j', async (text) => {
    const pattern = parsePattern(text);
    const life = Life.from(pattern);
    life.step(40);
    const golly = await runGolly(text, 40);
    expect(listCells(life)).toEqual(fromGolly(golly.cells, pattern.size));
  });
});
