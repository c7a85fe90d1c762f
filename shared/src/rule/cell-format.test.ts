import { expect, test } from 'vitest';
import { describeRuleChange } from './cell-format.ts';
import { parseRule } from './rule.ts';

const describe = (from, to, colours) => describeRuleChange(parseRule(from), parseRule(to), colours);

test.each([
  ['345/2/9', '345/2/4', false, /state 4 and above/],
  ['345/2/4', 'LifeHistory', false, /only those of state 1 stay/],
  ['LifeHistory', 'Life', false, /marks and walls are removed/],
  ['Life', 'B03/S23', true, /lose their colours.*every odd generation/],
  ['AntiLife', 'Life', false, /becomes dead/],
])('a change from %s to %s says what it does', (from, to, colours, words) => {
  expect(describe(from, to, colours)).toMatch(words);
});

test('a change that keeps every cell says nothing', () => {
  const changes = [describe('Life', 'HighLife', true), describe('Life', '/2/3'), describe('/2/3', '/2/9')];
  expect(changes).toEqual([null, null, null]);
});
