import { Refusal } from '@colife/shared/refusal.ts';
import { describeRuleChange } from '@colife/shared/rule/cell-format.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';

/** Null also for text that is no rule, which the board refuses in its own words. */
export function effectOfChange(from: string, to: string, colours: boolean): string | null {
  try {
    return describeRuleChange(parseRule(from), parseRule(to), colours);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
