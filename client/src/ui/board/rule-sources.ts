// Where the page finds a rule file that a pattern or a person only names: on the board, or in the server's folder.
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { finderOf } from '@colife/shared/pattern/rule-files.ts';
import { MissingRule } from '@colife/shared/rule/bad-rule.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { request } from '../common/api.ts';

/** The name of the rule file that a pattern lacks, if any. A rule comes before the cells, so few of those are read. */
export function ruleMissingFrom(text: string): string | undefined {
  return missing(() => text.includes('@RULE') || parsePattern(text, { maxChunks: 1 }));
}

export async function fetchRuleFile(name: string, present = ''): Promise<string | undefined> {
  const fetched = async (): Promise<string> =>
    (await request(`/api/rules/${encodeURIComponent(name)}.rule`)).text();
  return finderOf([present])(name) ?? fetched().catch(() => undefined);
}

/** The rule as it was typed, or the file that its name needs. */
export async function ruleOrFile(rule: string, present: string): Promise<string> {
  const name = finderOf([present])(rule) ? rule : missing(() => parseRule(rule));
  return (name && (await fetchRuleFile(name, present))) || rule;
}

/** Any other fault is reported where the text is put to use. */
function missing(read: () => unknown): string | undefined {
  try {
    read();
  } catch (error) {
    if (error instanceof MissingRule) return error.title;
  }
}
