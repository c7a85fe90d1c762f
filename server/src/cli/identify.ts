import { fateInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { Growth } from '@colife/shared/analysis/growth.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { type PatternOptions, parseCount, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings, type ReportRow } from './report.ts';

interface IdentifyFlags extends PatternOptions {
  maxGenerations?: number;
}

export function addIdentifyCommand(program: Command): void {
  withPatternOptions(program.command('identify'))
    .description('tell whether a pattern is a still life, an oscillator, a spaceship, a gun or a puffer')
    .option('--max-generations <n>', 'the longest period to look for (default: up to 100,000)', parseCount)
    .action(identifyFile);
}

async function identifyFile(file: string, options: IdentifyFlags): Promise<void> {
  const [{ readInput }, { recognise }] = await Promise.all([
    import('./read-input.ts'),
    import('@colife/shared/analysis/recognise.ts'),
  ]);
  const pattern = await readInput(file, options);
  const found = recognise(pattern, { maxGenerations: options.maxGenerations });
  printWarnings(pattern.warnings);
  const name: ReportRow = ['Name', pattern.name];
  if (found && found.kind !== 'becoming') return printResult(options.json, found, [name, ...describe(found)]);
  const unknown =
    pattern.cells.population() === 0
      ? 'none: nothing lives'
      : 'unknown: it did not come back to its first shape';
  printResult(options.json, null, [name, ['Kind', found ? `none: it ${fateInWords(found)}` : unknown]]);
}

function describe(found: Identity | Growth): ReportRow[] {
  const { kind, period, displacement, speed } = found;
  const identity = 'apgcode' in found ? found : null;
  return [
    ['Kind', kind.replace('-', ' ')],
    ['Period', grouped(period)],
    ['Displacement', speed && `(${displacement.x}, ${displacement.y})`],
    ['Speed', speed],
    ['Population', identity && grouped(identity.population)],
    ['Apgcode', identity?.apgcode ?? null],
  ];
}
