import type { Size } from '../cells/torus.ts';
import { parseRule } from '../rule/rule.ts';
import { isFullSize, parseGrid } from './golly-grid.ts';

/** A rule as files give it, such as `LifeHistory:T40,30`. */
export interface RuleField {
  rule: string;
  size: Size | null;
  /** Whether a suffix such as `:T0,0` asks for an endless grid. */
  unbounded: boolean;
  /** How many states cells may have. Beyond two they only mark cells, and the odd ones are alive. */
  states: number;
}

const MARKING_STATES: Record<string, number> = { history: 7, super: 26 };
const MAX_LENGTH = 300;

export function parseRuleField(text: string): RuleField {
  const field = text.slice(0, MAX_LENGTH).replace(/[\s,;]+$/, '');
  const colon = field.includes(':') ? field.indexOf(':') : field.length;
  const name = field.slice(0, colon).trim();
  const marking = /^(.+)(history|super)$/i.exec(name);
  const rule = parseRule(marking ? marking[1] : name).name;
  const grid = parseGrid(field.slice(colon + 1));
  const unbounded = grid !== null && isFullSize(grid);
  return {
    rule,
    size: unbounded ? null : grid,
    unbounded,
    states: marking ? MARKING_STATES[marking[2].toLowerCase()] : 2,
  };
}
