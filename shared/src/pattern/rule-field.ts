import type { Size } from '../cells/torus.ts';
import { parseRule } from '../rule/rule.ts';
import { isFullSize, parseGrid } from './golly-grid.ts';

/** A rule as files give it, such as `LifeHistory:T40,30`. */
export interface RuleField {
  rule: string;
  size: Size | null;
  /** False for a bounded plane. */
  wrap: boolean;
  /** Whether a suffix such as `:T0,0` asks for an endless grid. */
  unbounded: boolean;
  /** How many states cells may have. */
  states: number;
  /** For a History or Super rule, the History rule. `rule` is then its two-state one. */
  historyRule?: string;
}

const MARKING_STATES: Record<string, number> = { history: 7, super: 26 };
const MAX_LENGTH = 300;

export function parseRuleField(text: string): RuleField {
  const field = text.slice(0, MAX_LENGTH).replace(/[\s,;]+$/, '');
  const colon = field.includes(':') ? field.indexOf(':') : field.length;
  const name = field.slice(0, colon).trim();
  const marking = /^(.+)(history|super)$/i.exec(name);
  const parsed = parseRule(marking ? `${marking[1]}History` : name);
  const grid = parseGrid(field.slice(colon + 1));
  const unbounded = grid !== null && isFullSize(grid.size);
  return {
    rule: (marking && parsed.base) || parsed.name,
    size: unbounded ? null : (grid?.size ?? null),
    wrap: grid?.wrap ?? true,
    unbounded,
    states: marking ? MARKING_STATES[marking[2].toLowerCase()] : parsed.states,
    ...(marking && { historyRule: parsed.name }),
  };
}
