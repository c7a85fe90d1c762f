import type { CensusEntry } from '@colife/shared/analysis/census.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { type PatternOptions, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings, type ReportRow } from './report.ts';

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
  const entries = census(pattern);
  printWarnings(pattern.warnings);
  printResult(options.json, withoutExamples(entries), censusRows(entries));
}

export function withoutExamples(entries: CensusEntry[]): Omit<CensusEntry, 'example'>[] {
  return entries.map(({ example: _, ...entry }) => entry);
}

export function censusRows(entries: CensusEntry[]): ReportRow[] {
  return entries.map(({ count, name, apgcode }) => [grouped(count), apgcode ? `${name} (${apgcode})` : name]);
}
