import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';

export function badRule(text: string, fault: string): Refusal {
  return new Refusal('bad-rule', `The rule ${quoted(text)} ${fault}.`);
}
