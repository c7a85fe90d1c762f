import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';
import { badRule, MissingRule } from './bad-rule.ts';
import { FAMILIES } from './families/families.ts';
import type { Family } from './families/family.ts';
import { isRuleTitle, LIFE_RULE, type Rule } from './rule-facts.ts';
import { compacted, LONGEST_SPELLING } from './table-spelling.ts';

export { LIFE_RULE, type Rule } from './rule-facts.ts';

const OTHER_FAMILIES: [spelling: RegExp, family: string][] = [
  [/^r\d+,?[cbst]\d/, 'a Larger than Life rule'],
  [/^w\d+$/, 'a one-dimensional rule'],
  [/\|/, 'a pair of alternating rules'],
  [/^m\/?d?\d+([,;]\d+){15}$/, 'a Margolus rule'],
  [/^[bs\d/][bs\dxyz/]*(\/[cg]?\d+)?l[eiov]?(\/[cg]?\d+|history|super)?$/, 'a triangular rule'],
  [/^(jvn[-/]?29|nobili[-/]?32|hutton[-/]?32|modjvn-32)$/, "one of von Neumann's automata"],
  [/investigator$/, 'a multi-state Investigator rule'],
  [/^b[-\dmop]*\/?s[-\dmop]*h(\/[cg]?\d+|history|super)?$/, 'a non-totalistic hexagonal rule'],
];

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
  for (const family of FAMILIES) {
    const rule = family.read(text);
    if (rule) return rule;
  }
  throw unknownRule(text);
}

export function familyOf(rule: Rule): Family {
  return FAMILIES.find(({ name }) => name === rule.family) as Family;
}

function unknownRule(text: string): Refusal {
  if (text.length > LONGEST_SPELLING) return badRule(text, 'is too long');
  const compact = compacted(text);
  if (compact === '') return new Refusal('bad-rule', `The rule is empty. Conway's Life is ${LIFE_RULE}.`);
  if (compact.includes(':')) return badRule(text, 'has a grid suffix; give the size separately');
  if (/^map[a-z\d+/=]{5,}$/.test(compact)) {
    return badRule(text, 'is no whole MAP rule, which has 86, 22 or 6 characters of base64');
  }
  const family = OTHER_FAMILIES.find(([spelling]) => spelling.test(compact))?.[1];
  if (family) return badRule(text, `is ${family}, which is not supported`);
  if (isRuleTitle(text.trim())) return new MissingRule(text.trim());
  return new Refusal(
    'bad-rule',
    `Unknown rule ${quoted(text)}: a rule is written like ${LIFE_RULE} or 345/2/4.`,
  );
}
