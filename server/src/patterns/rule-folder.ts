import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PATTERN_LIMITS } from '@colife/shared/pattern/pattern-limits.ts';
import { decodeText } from '@colife/shared/pattern/read/decode-text.ts';
import type { RuleFinder } from '@colife/shared/pattern/rule-files.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { isRuleTitle } from '@colife/shared/rule/rule-facts.ts';

const statusOf = (path: string): ReturnType<typeof statSync> => statSync(path, { throwIfNoEntry: false });

/** The folder of `--rules`, or else `Rules` beside that of `--patterns`, as in Golly. */
export function ruleFolderOf({ rules, patterns }: { rules?: string; patterns?: string }): string | undefined {
  const folder = rules ?? (patterns && join(patterns, '../Rules'));
  if (folder && statusOf(folder)?.isDirectory()) return folder;
  if (rules !== undefined) throw new Refusal('not-found', `There is no folder of rule files at ${rules}.`);
}

export function finderIn(folder: string | undefined): RuleFinder {
  return (name) => {
    const path = folder && isRuleTitle(name) && join(folder, `${name}.rule`);
    return path && statusOf(path)?.isFile() ? decodeText(readFileSync(path), PATTERN_LIMITS) : undefined;
  };
}
