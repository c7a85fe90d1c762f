// What a file asks for and the readers do not carry out. None of it may pass in silence.
import { quoted } from '../../quoted.ts';
import { Refusal } from '../../refusal.ts';
import { LIFE_RULE, parseRule } from '../../rule/rule.ts';
import { ruleNamed } from '../../rule/rule-names.ts';
import type { Pattern } from '../pattern.ts';

/** `#I :block 0 0`, `#I file.l` or `#I file 0 0`, but not a comment such as `#I found 3`. */
const XLIFE_INCLUDE =
  /^#I\s+(?:(?:[^\s:]*:\S+|\S+\.l(?:ife?)?)(?:\s+[-+]?\d+)*|\S+(?:\s+[-+]?\d+){2,})\s*(?:#|$)/;

const RULE_SPELLINGS =
  /\bB\d[\w-]{0,60}\/S[\w-]*|\bB\d+S\d+\b|\bS\d*\/B\d+\b|(?<=\brule\b\W{1,3})\d*\/\d+\b/gi;
/** Names such as Seeds and Move are plain words too, and count only after "rule". */
const RULE_NAMES = /\b\w+Life\b|\bDay (?:&|and) Night\b|\bLife without Death\b|(?<=\brule ?[:=] ?).{1,40}/gi;
const MAX_MENTIONS = 100;

export function refuseXlifeInclude(line: string): void {
  if (!XLIFE_INCLUDE.test(line)) return;
  throw new Refusal(
    'bad-pattern',
    `XLife's #I lines, which place cells, cannot be followed: ${quoted(line)}. Save the pattern from XLife as one picture.`,
  );
}

/** A comment may only compare the pattern with another rule, so it never sets one. */
export function commentRuleWarning({ rule, name, comments }: Pattern): string | null {
  if (rule !== null) return null;
  const notes = [name, ...comments].join('\n');
  const mentioned = [
    ...(notes.match(RULE_SPELLINGS) ?? []),
    ...(notes.match(RULE_NAMES) ?? []).flatMap((words) => ruleNamed(words) ?? []),
  ];
  const other = [...new Set(mentioned)].slice(0, MAX_MENTIONS).find((text) => !isLife(text));
  return other
    ? `A comment names the rule ${quoted(other)}, but the file does not set it. Choose that rule if the pattern needs it.`
    : null;
}

function isLife(text: string): boolean {
  try {
    return parseRule(text.replace(/(history|super)$/i, '')).name === LIFE_RULE;
  } catch {
    return false;
  }
}
