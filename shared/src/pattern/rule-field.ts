import type { Size } from '../cells/torus.ts';
import { parseRule, type Rule } from '../rule/rule.ts';
import { LONGEST_RULE } from '../rule/rule-facts.ts';
import { isFullSize, parseGrid } from './golly-grid.ts';

/** A rule as files give it, such as `LifeHistory:T40,30`. */
export interface RuleField {
  rule: Rule;
  size: Size | null;
  /** False for a bounded plane. */
  wrap: boolean;
  /** Whether a suffix such as `:T0,0` asks for an endless grid. */
  unbounded: boolean;
}

/** With room for a grid. */
const MAX_LENGTH = LONGEST_RULE + 100;

export function parseRuleField(text: string, ruleOf: (name: string) => Rule = parseRule): RuleField {
  const field = text.slice(0, MAX_LENGTH).replace(/[\s,;]+$/, '');
  const colon = field.includes(':') ? field.indexOf(':') : field.length;
  const name = field.slice(0, colon).trim();
  const rule = ruleOf(name);
  const grid = parseGrid(field.slice(colon + 1));
  const unbounded = grid !== null && isFullSize(grid.size);
  return {
    rule,
    size: unbounded ? null : (grid?.size ?? null),
    wrap: grid?.wrap ?? true,
    unbounded,
  };
}
