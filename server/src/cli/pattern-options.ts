import { FULL_SIDE, type Size } from '@colife/shared/cells/torus.ts';
import { type Command, InvalidArgumentError } from 'commander';

/** The flags of every command that reads a pattern file. */
export interface PatternOptions {
  rule?: string;
  rules?: string;
  size?: Size;
  json?: boolean;
}

export function withPatternOptions(command: Command): Command {
  return command
    .argument('<file>', 'a pattern file in any format, or - for standard input')
    .option('--rule <rule>', "the rule, in place of the file's")
    .option('--rules <dir>', 'a folder of rule files')
    .option('--size <WxH>', "the torus, such as 100x80, in place of the file's", parseSize)
    .option('--json', 'print the result as JSON');
}

/** Also takes 1,000,000, 1_000_000 and 1e6. */
export function parseCount(text: string): number {
  const count = Number(text.replace(/[,_]/g, ''));
  if (/^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/i.test(text) && Number.isSafeInteger(count)) return count;
  throw new InvalidArgumentError('Expected a whole number from 0 to 2^53 - 1.');
}

function parseSize(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= FULL_SIDE) return [width, height];
  throw new InvalidArgumentError(`Expected WxH, such as 100x80, with sides from 1 to ${FULL_SIDE}.`);
}
