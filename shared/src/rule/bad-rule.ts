import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';

export function badRule(text: string, fault: string): Refusal {
  return new Refusal('bad-rule', `The rule ${quoted(text)} ${fault}.`);
}

/** A name that only a rule file can give a meaning. */
export class MissingRule extends Refusal {
  constructor(
    readonly title: string,
    prefix = '',
  ) {
    super('bad-rule', `${prefix}Unknown rule ${quoted(title)}: it needs the rule file ${title}.rule.`);
  }
}
