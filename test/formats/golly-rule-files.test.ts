import { differingCells } from '@colife/shared/cells/states.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { formatPattern, Life, parsePattern } from '@colife/shared/index.ts';
import { differingParts } from '@colife/shared/pattern/contents.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { gollyOutput, runGolly } from '../support/golly.ts';
import { gollyRuleFile, patternsWithRuleFiles } from '../support/golly-rule-files.ts';
import { seededRandom } from '../support/seeded-random.ts';

/** Some of these patterns have millions of cells, so they are compared as trees. */
function expectSameStates(one, other) {
  const [ours, theirs] = differingParts(one.cells, other.cells, one.size ?? FULL_SIZE);
  expect(differingCells(expanded(ours), expanded(theirs)).population()).toBe(0);
  expect(one.cells.population()).toBe(other.cells.population());
}

describeNeeding(['bgolly', 'golly patterns'], "Golly's rule files", () => {
  const patterns = patternsWithRuleFiles();

  test('have all their patterns here', () => {
    expect(patterns.length).toBeGreaterThan(90);
  });

  test.each(patterns.map((each) => [each.name, each]))(
    '%s runs as in bgolly',
    async (_, { text, ownRule }) => {
      const ruleFile = (name) => ownRule ?? gollyRuleFile(name);
      const life = Life.from(parsePattern(text, { ruleFile }));
      life.step(200);
      const golly = parsePattern(await gollyOutput(text, life.generation, 'RuleLoader', ownRule), {
        ruleFile,
      });
      expectSameStates(life.toPattern(), golly);
      life.dispose();
    },
  );

  test.each(['WireWorld', 'Langtons-Ant'])('the built-in %s is the same as theirs', (name) => {
    const rules = [name, gollyRuleFile(name)].map((text) => parseRule(text));
    const random = seededRandom(1);
    const soups = rules.map((rule) => new Life({ rule: rule.name, width: 200, height: 200 }));
    for (let cell = 0; cell < 200 * 200; cell++) {
      const state = Math.floor(random() * rules[0].states);
      for (const life of soups) life.setState(cell % 200, Math.floor(cell / 200), state);
    }
    for (const life of soups) life.step(2);
    expect(soups.map((life) => life.toPattern().ruleFile)).toEqual([undefined, rules[1].name]);
    expectSameStates(soups[0].toPattern(), soups[1].toPattern());
  });

  test.each(['rle', 'macrocell'])('Golly opens the %s that is written under one', async (format) => {
    const { text } = patterns.find(({ name }) => name.endsWith('Langtons-Loops.rle'));
    const life = Life.from(parsePattern(text, { ruleFile: gollyRuleFile }));
    const golly = await runGolly(formatPattern(life.toPattern(), format), 200, 'RuleLoader');
    life.step(200);
    const states = [];
    life.visit((x, y) => states.push(`${x},${y}=${life.stateAt(x, y)}`));
    expect(states.sort()).toEqual(golly.states);
  });
});
