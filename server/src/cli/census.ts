import { grouped } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { type PatternOptions, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings } from './report.ts';

export function addCensusCommand(program: Command): void {
  withPatternOptions(program.command('census'))
    .description('count the separate objects of a pattern by name')
    .action(countObjects);
}

async function countObjects(file: string, options: PatternOptions): Promise<void> {
  const [{ readInput }, { census }] = await Promise.all([
    import('./read-input.ts'),
    import('@colife/shared/analysis/census.ts'),
  ]);
  const pattern = await readInput(file, options);
  const entries = census(pattern).map(({ example: _, ...entry }) => entry);
  printWarnings(pattern.warnings);
  printResult(
    options.json,
    entries,
    entries.map(({ count, name, apgcode }) => [grouped(count), apgcode ? `${name} (${apgcode})` : name]),
  );
}
