// Rules of the families that are loaded. A page's first load has only the two-state ones, and importing `rule.ts` adds
// the rest. So import that file, except in code of the first load.
import { Refusal } from '../refusal.ts';
import { badRule } from './bad-rule.ts';
import type { Family } from './families/family.ts';
import { TWO_STATE } from './families/two-state/two-state.ts';
import { LIFE_RULE, type Rule } from './rule-facts.ts';
import { LONGEST_SPELLING } from './table-spelling.ts';

let families: readonly Family[] = [TWO_STATE];
let unknownRule = (text: string): Refusal => badRule(text, 'is of a family that is not loaded');

export function loadFamilies(all: readonly Family[], refusalOf: typeof unknownRule): void {
  [families, unknownRule] = [all, refusalOf];
}

/** For a rule's canonical name. */
export function isLoaded(name: string): boolean {
  return recent.has(name) || families.length > 1 || TWO_STATE.read(name) !== null;
}

// Every universe and every file reads its rule several times, and to compile one takes milliseconds.
const recent = new Map<string, Rule>();
const MOST_RECENT = 64;
const MOST_RECENT_CHARACTERS = 2 ** 22;

/**
 * Reads a rule in any usual spelling: `B3/S23`, `23/3`, `HighLife`, `B2/S34H`, `B2-a/S12`, `B03/S23`, `MAP...`,
 * `345/2/4`, `Brian's Brain`, `LifeHistory`. Throws a `Refusal` that names the cause for anything else.
 */
export function parseRule(text: string): Rule {
  if (typeof text !== 'string') throw new Refusal('bad-rule', `A rule is text, such as "${LIFE_RULE}".`);
  const rule = recent.get(text) ?? readRule(text);
  const same = recent.get(rule.name) ?? rule;
  for (const key of [text, rule.name]) recent.delete(key);
  recent.set(text, same).set(rule.name, same);
  if (recent.size > MOST_RECENT || text.length > LONGEST_SPELLING) forgetOldest();
  return same;
}

function forgetOldest(): void {
  let characters = 0;
  for (const [age, key] of [...recent.keys()].reverse().entries()) {
    characters += key.length;
    if (age >= MOST_RECENT || characters > MOST_RECENT_CHARACTERS) recent.delete(key);
  }
}

function readRule(text: string): Rule {
  for (const family of families) {
    const rule = family.read(text);
    if (rule) return rule;
  }
  throw unknownRule(text);
}

export function familyOf(rule: Rule): Family {
  return families.find(({ name }) => name === rule.family) as Family;
}
