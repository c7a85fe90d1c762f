// What a rule's cells can be, and what becomes of them when the rule changes.
import type { CellColours } from '../cells/cell-colours.ts';
import { type CellFormat, PLAIN } from '../cells/states.ts';
import { familyOf } from './loaded-rules.ts';
import { isPlainRule, type Rule } from './rule-facts.ts';

/** `colours` is the universe's setting, which rests while its rule allows none. */
export function cellFormatOf(rule: Rule, colours = false): CellFormat {
  if (rule.states > 2) return { kind: familyOf(rule).planes, states: rule.states };
  return colours && isPlainRule(rule) ? { kind: 'colours', states: 2 } : PLAIN;
}

/** What `convertCells` does at this change of rule, in sentences for people. Null if every cell stays as it is. */
export function describeRuleChange(from: Rule, to: Rule, colours = false): string | null {
  const [before, after] = [cellFormatOf(from, colours), cellFormatOf(to, colours)];
  const isAlike = before.kind === after.kind;
  const losesSome = isAlike ? after.states < before.states : before.kind !== 'plain';
  const sentences = losesSome ? [familyOf(from).describeLoss(isAlike ? after.states : null)] : [];
  if (to.background !== from.background) sentences.push(BACKGROUNDS[to.background]);
  return sentences.join(' ') || null;
}

const BACKGROUNDS: Record<Rule['background'], string> = {
  dead: 'Empty space becomes dead, and the cells shown are the live ones.',
  alive: 'Empty space becomes alive, and the cells shown are the holes in it.',
  alternating:
    'Empty space is alive at every odd generation, and the cells shown are those that differ from it.',
};

/** The colour of each state, from state 0 on. */
export function stateColours(rule: Rule, colours: CellColours): string[] {
  return Array.from({ length: rule.states }, (_, state) =>
    state === 0 ? colours.ground : familyOf(rule).stateColour(rule, state, colours),
  );
}
