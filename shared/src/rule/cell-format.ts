// What a rule's cells can be, and what becomes of them when the rule changes.
import { type CellFormat, PLAIN } from '../cells/states.ts';
import type { Rule } from './rule.ts';

/** Colours need a two-state rule without B0. */
export function allowsColours({ family, background }: Rule): boolean {
  return family === 'two-state' && background === 'dead';
}

/** `colours` is the universe's setting, which rests while its rule allows none. */
export function cellFormatOf(rule: Rule, colours = false): CellFormat {
  if (rule.family !== 'two-state') return { kind: rule.family, states: rule.states };
  return colours && allowsColours(rule) ? { kind: 'colours', states: 2 } : PLAIN;
}

/** What `convertCells` does at this change of rule, in sentences for people. Null if every cell stays as it is. */
export function describeRuleChange(from: Rule, to: Rule, colours = false): string | null {
  const [before, after] = [cellFormatOf(from, colours), cellFormatOf(to, colours)];
  const sentences = [describeLoss(before, after)];
  if (to.background !== from.background) sentences.push(BACKGROUNDS[to.background]);
  return sentences.filter(Boolean).join(' ') || null;
}

const BACKGROUNDS: Record<Rule['background'], string> = {
  dead: 'Empty space becomes dead, and the cells shown are the live ones.',
  alive: 'Empty space becomes alive, and the cells shown are the holes in it.',
  alternating:
    'Empty space is alive at every odd generation, and the cells shown are those that differ from it.',
};

function describeLoss(before: CellFormat, after: CellFormat): string {
  if (before.kind === after.kind) {
    return after.states < before.states ? `Dying cells of state ${after.states} and above are removed.` : '';
  }
  if (before.kind === 'generations') return 'Dying cells are removed, and only those of state 1 stay alive.';
  if (before.kind === 'history') return 'Trails, marks and walls are removed, and the live cells stay alive.';
  return before.kind === 'colours' ? 'The cells lose their colours, since this rule has none.' : '';
}
