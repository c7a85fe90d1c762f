// A rule file's text lies inside states and edits, which no mask reads. So a room's ids are hidden in it as it comes in.
import { peekState } from '@colife/shared/cells/universe-state.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { isRuleTitle, RULE_FILE_START } from '@colife/shared/rule/rule-facts.ts';
import type { Requester } from '../../memory/requester.ts';
import type { PatternJobs, Seed } from '../../patterns/pattern-jobs.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { withRule } from './uploads.ts';

export class RuleIntake {
  constructor(
    private readonly ledger: Ledger,
    private readonly jobs: PatternJobs,
  ) {}

  /** Whether a proposed rule must go through `read`. A file is expanded in a worker, since that can take a second. */
  mayBeFile(rule: string): boolean {
    return RULE_FILE_START.test(rule) || isRuleTitle(rule);
  }

  async read(rule: string, sender: Requester): Promise<string> {
    return this.masked(await this.jobs.ruleName(rule, this.ledger.engine.status.rule, sender));
  }

  maskedSeed<Given extends Seed>(seed: Given): Given {
    const { rule } = peekState(seed.state);
    const masked = this.masked(rule);
    return masked === rule ? seed : withRule(seed, masked);
  }

  /** Masks ids in a rule file's comments. An id may stand nowhere else, since masking it could change the rule. */
  private masked(rule: string): string {
    if (!RULE_FILE_START.test(rule)) return rule;
    const masked = this.ledger.records.mask.hide(rule, 'view');
    if (masked === rule) return rule;
    if (transitionsOf(masked) !== transitionsOf(rule))
      throw new Refusal('bad-rule', "The rule file holds one of this room's links outside its remarks.");
    return parseRule(masked).name;
  }
}

function transitionsOf(rule: string): string {
  const sections = rule.split(/^ *(?=@[A-Z])/m).filter((section) => /^@(TABLE|TREE)/.test(section));
  return sections.join('').replace(/#.*/g, '');
}
