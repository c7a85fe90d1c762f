import type { Neighbourhood } from './neighbourhood.ts';
import type { Background } from './rule-table.ts';

export const LIFE_RULE = 'B3/S23';

/** What a rule has if it is built on a table of the nine cells, as two-state, Generations and History rules are. */
export interface TableFacts {
  /**
   * 512 entries, 1 where the cell lives next. Bit (dy + 1) * 3 + (dx + 1) of the index is that neighbour. Under a
   * Generations rule it is about state 1, and under a History rule about the odd states.
   */
  table: Uint8Array;
  /** Null if the arrangement of the neighbours matters. Bit n of `birth` and `survival` stands for n neighbours. */
  totalistic: { neighbourhood: Neighbourhood; birth: number; survival: number } | null;
  neighbourhood: Neighbourhood;
  /** The two-state rule with the same table, in its canonical spelling. */
  base: string;
}

export interface Rule extends Partial<TableFacts> {
  /** The canonical spelling, such as `B3/S23`, `345/2/4` or `LifeHistory`, or a rule file's whole text. It is all that a universe keeps of its rule. */
  name: string;
  /** Such as `two-state`, `generations` or `history`. */
  family: string;
  states: number;
  /** How far away a cell's farthest neighbours are. */
  range: number;
  /** Of empty space. Under a rule with B0 it is not dead, and a universe holds the cells that differ from it. */
  background: Background;
}

/** A neighbourhood of its own takes a rule of range 32 over a thousand digits. */
export const LONGEST_RULE = 1500;
/** So that it fits into a socket's message. */
export const LONGEST_RULE_FILE = 800_000;
export const RULE_FILE_START: RegExp = /^\s*@RULE\b/;

/** Whether a rule file may have this name, which must fit into a pattern's header and a file's name. */
export function isRuleTitle(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_+.()'~^&%-]{0,99}$/u.test(name);
}

/** What to call a rule in front of people, and in a file's header. Only a rule file's differs from its `name`. */
export function ruleTitle(name: string): string {
  return /^@RULE (\S+)/.exec(name)?.[1] ?? name;
}

/** A rule as outside programs are given it: by its title, with the text of its file if it has one. */
export function splitRule(name: string): { rule: string; ruleFile?: string } {
  const rule = ruleTitle(name);
  return rule === name ? { rule } : { rule, ruleFile: name };
}

/** The reverse. A file counts only while it is that of the rule beside it. */
export function joinRule<Title extends string | null>({
  rule,
  ruleFile,
}: {
  rule: Title;
  ruleFile?: string;
}): Title | string {
  return ruleFile && ruleTitle(ruleFile) === rule ? ruleFile : rule;
}

export type TableRule = Rule & TableFacts;

/** Two states, a table and no B0. Colours, apgcodes and some shortcuts need such a rule. */
export function isPlainRule(rule: Rule): rule is TableRule {
  return rule.table !== undefined && rule.states === 2 && rule.background === 'dead';
}
