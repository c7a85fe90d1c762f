import { joinRule, LIFE_RULE, splitRule } from '../../rule/rule-facts.ts';
import type { Pattern } from '../pattern.ts';

/** The rule's name for a header, and its file if it has one, with a prefix before each line. */
export function ruleLines(pattern: Pattern, prefix = ''): { title: string; file: string } {
  const { rule, ruleFile = '' } = splitRule(joinRule(pattern) ?? LIFE_RULE);
  return { title: rule, file: ruleFile.replace(/^(?=.*\n)/gm, prefix) };
}
