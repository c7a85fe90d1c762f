import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';
import { badRule, MissingRule } from './bad-rule.ts';
import { FAMILIES } from './families/families.ts';
import { loadFamilies } from './loaded-rules.ts';
import { isRuleTitle, LIFE_RULE } from './rule-facts.ts';
import { compacted, LONGEST_SPELLING } from './table-spelling.ts';

export { familyOf, parseRule } from './loaded-rules.ts';
export { LIFE_RULE, type Rule } from './rule-facts.ts';

const OTHER_FAMILIES: [spelling: RegExp, family: string][] = [
  [/^r\d+[bs]\d+t\d/, "in Catagolue's spelling of Larger than Life"],
  [/^w\d+$/, 'a one-dimensional rule'],
  [/\|/, 'a pair of alternating rules'],
  [/^m\/?d?\d+([,;]\d+){15}$/, 'a Margolus rule'],
  [/^[bs\d/][bs\dxyz/]*(\/[cg]?\d+)?l[eiov]?(\/[cg]?\d+|history|super)?$/, 'a triangular rule'],
  [/^(jvn[-/]?29|nobili[-/]?32|hutton[-/]?32|modjvn-32)$/, "one of von Neumann's automata"],
  [/investigator$/, 'a multi-state Investigator rule'],
  [/^b[-\dmop]*\/?s[-\dmop]*h(\/[cg]?\d+|history|super)?$/, 'a non-totalistic hexagonal rule'],
];

loadFamilies(FAMILIES, unknownRule);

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
