// From a rule's name to its file.
import { Refusal } from '../refusal.ts';
import { circuitOf } from '../rule/compiler/rule-circuit.ts';
import { LIFE_RULE, parseRule, type Rule } from '../rule/rule.ts';
import { isRuleTitle, RULE_FILE_START } from '../rule/rule-facts.ts';
import { ruleNamed } from '../rule/rule-names.ts';
import { hasTransitions } from './read/rule-texts.ts';

/** Gives the text of `NAME.rule`, if it has that. A name has no slash. */
export type RuleFinder = (name: string) => string | undefined;

/**
 * The rule of a spelling, a name or a rule file's text, with any file checked through. The files in `own` came with
 * the pattern, and win over everything. Those of `find` win over a well-known name, as they would in Golly.
 */
export function findRule(text: string, find?: RuleFinder, own: string[] = []): Rule {
  const file = RULE_FILE_START.test(text) ? text : fileFor(text.trim(), find, own);
  return file === undefined ? parseRule(text) : circuitOf(file).rule;
}

/** For the files at hand, such as that of a room's rule. */
export function finderOf(files: readonly string[]): RuleFinder {
  return (name) =>
    files.find((file) => /^@RULE\s+(\S+)/.exec(file)?.[1].toLowerCase() === name.toLowerCase());
}

/** The file of that name with any shared looks, unless it has no transitions or the name spells a rule. */
export function fileFor(name: string, find?: RuleFinder, own: string[] = []): string | undefined {
  const file = finderOf(own)(name);
  if (file || !find || !isRuleTitle(name) || isSpelling(name)) return file;
  const found = find(name);
  return found && hasTransitions(found) ? withSharedLooks(found, name, find) : undefined;
}

function isSpelling(name: string): boolean {
  try {
    return parseRule(name).name === LIFE_RULE || ruleNamed(name) === undefined;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** `Foo-1` takes the colours and icons that it lacks from `Foo-shared`. */
function withSharedLooks(file: string, name: string, find: RuleFinder): string {
  const lacking = ['@COLORS', '@ICONS'].filter((heading) => !file.includes(heading));
  const shared = lacking.length > 0 && name.includes('-') && find(name.replace(/[^-]*$/, 'shared'));
  const sections = shared ? shared.split(/^(?=@[A-Z])/m) : [];
  return [file, ...sections.filter((section) => lacking.some((heading) => section.startsWith(heading)))].join(
    '\n',
  );
}
