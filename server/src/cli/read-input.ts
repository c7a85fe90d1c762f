import { createReadStream, statSync } from 'node:fs';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import { PATTERN_LIMITS, tooManyBytes } from '@colife/shared/pattern/pattern-limits.ts';
import { patternToState, stateToPattern, verbatimNotes } from '@colife/shared/pattern/placement.ts';
import { parseRuleField } from '@colife/shared/pattern/rule-field.ts';
import { findRule } from '@colife/shared/pattern/rule-files.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { finderIn, ruleFolderOf } from '../patterns/rule-folder.ts';
import type { PatternOptions } from './pattern-options.ts';
import { fileRefusal } from './report.ts';

/** The pattern in a file, under the rule and on the grid that the flags ask for. */
export async function readInput(file: string, options: PatternOptions): Promise<Pattern> {
  const ruleFile = finderIn(ruleFolderOf(options));
  const field =
    options.rule === undefined ? undefined : parseRuleField(options.rule, (name) => findRule(name, ruleFile));
  const gridSize = options.rule?.includes(':') ? (field?.size ?? FULL_SIZE) : undefined;
  const name = file === '-' ? 'standard input' : file;
  try {
    const pattern = parsePattern(await readBytes(file), { ruleFile });
    const overrides = {
      rule: field?.rule.name,
      size: options.size ?? gridSize,
      wrap: gridSize && field?.wrap,
    };
    const state = patternToState(pattern, { overrides });
    return { ...stateToPattern(state, verbatimNotes(pattern, state)), warnings: pattern.warnings };
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(error.code, `${name}: ${error.message}`);
    throw fileRefusal(error, `read ${name}`);
  }
}

async function readBytes(file: string): Promise<Uint8Array> {
  const { maxBytes } = PATTERN_LIMITS;
  if (file !== '-' && statSync(file).size > maxBytes) throw tooManyBytes('The file is', maxBytes);
  const pieces: Buffer[] = [];
  let length = 0;
  // A pipe has no size to check beforehand.
  for await (const piece of file === '-'
    ? process.stdin
    : createReadStream(file, { highWaterMark: 2 ** 20 })) {
    length += piece.length;
    if (length > maxBytes) throw tooManyBytes('The file is', maxBytes);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}
