import { grouped } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { censusRows, withoutExamples } from './census.ts';
import { type PatternOptions, parseCount, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings } from './report.ts';

interface FateFlags extends PatternOptions {
  maxGenerations?: number;
}

export function addFateCommand(program: Command): void {
  withPatternOptions(program.command('fate'))
    .description('tell when a pattern settles, and into what')
    .option('--max-generations <n>', 'how far to run it (default: by work, a few seconds)', parseCount)
    .action(findFate);
}

async function findFate(file: string, options: FateFlags): Promise<void> {
  const [{ readInput }, { fate }] = await Promise.all([
    import('./read-input.ts'),
    import('@colife/shared/analysis/fate.ts'),
  ]);
  const pattern = await readInput(file, options);
  const found = fate(pattern, { maxGenerations: options.maxGenerations });
  printWarnings(pattern.warnings);
  if (!found) return printResult(options.json, null, [['Settles', 'unknown: it was not seen to settle']]);
  printResult(options.json, { ...found, objects: withoutExamples(found.objects) }, [
    ['Name', pattern.name],
    [found.objects.length > 0 ? 'Settles' : 'Dies', `at generation ${grouped(found.since)}`],
    ['Population', grouped(found.population)],
    ...censusRows(found.objects),
  ]);
}
