import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';

export function badRule(text: string, fault: string): Refusal {
  return new Refusal('bad-rule', `The rule ${quoted(text)} ${fault}.`);
}

/** A name that only a rule file can give a meaning. */
export class MissingRule extends Refusal {
  constructor(
    readonly title: string,
    /** Where a pattern names it. */
    line?: number,
  ) {
    const fault = `Unknown rule ${quoted(title)}: it needs the rule file ${title}.rule.`;
    const advice = "Paste that file's text below the pattern, or put both files in one ZIP archive.";
    super('bad-rule', line === undefined ? fault : `Line ${line}: ${fault} ${advice}`);
  }
}
