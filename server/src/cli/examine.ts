// The commands that say what a pattern is: identify, census and fate.

import type { CensusEntry } from '@colife/shared/analysis/census.ts';
import { fateInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { Growth } from '@colife/shared/analysis/growth.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { type PatternOptions, parseCount, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings, type ReportRow } from './report.ts';

type Flags = PatternOptions & { maxGenerations?: number };

/** The same findings for programs and for people. */
type Report = [result: object | null, rows: ReportRow[]];

export function addExaminingCommands(program: Command): void {
  const add = (name: string, examine: (pattern: Pattern, flags: Flags) => Promise<Report>): Command =>
    withPatternOptions(program.command(name)).action(async (file: string, flags: Flags) => {
      const pattern = await (await import('./read-input.ts')).readInput(file, flags);
      const report = await examine(pattern, flags);
      printWarnings(pattern.warnings);
      printResult(flags.json, ...report);
    });
  add('identify', identify)
    .description('tell whether a pattern is a still life, an oscillator, a spaceship, a gun or a puffer')
    .option('--max-generations <n>', 'the longest period to look for (default: up to 100,000)', parseCount);
  add('census', countObjects).description('count the separate objects of a pattern by name');
  add('fate', findFate)
    .description('tell when a pattern settles, and into what')
    .option('--max-generations <n>', 'how far to run it (default: by work, a few seconds)', parseCount);
}

async function identify(pattern: Pattern, { maxGenerations }: Flags): Promise<Report> {
  const found = (await import('@colife/shared/analysis/recognise.ts')).recognise(pattern, { maxGenerations });
  const name: ReportRow = ['Name', pattern.name];
  if (found && found.kind !== 'becoming') return [found, [name, ...describe(found)]];
  const unknown =
    pattern.cells.population() === 0
      ? 'none: nothing lives'
      : 'unknown: it did not come back to its first shape';
  return [null, [name, ['Kind', found ? `none: it ${fateInWords(found)}` : unknown]]];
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

async function countObjects(pattern: Pattern): Promise<Report> {
  return listed((await import('@colife/shared/analysis/census.ts')).census(pattern));
}

async function findFate(pattern: Pattern, { maxGenerations }: Flags): Promise<Report> {
  const found = (await import('@colife/shared/analysis/fate.ts')).fate(pattern, { maxGenerations });
  if (!found) return [null, [['Settles', 'unknown: it was not seen to settle']]];
  const [objects, objectRows] = listed(found.objects);
  const rows: ReportRow[] = [
    ['Name', pattern.name],
    [found.objects.length > 0 ? 'Settles' : 'Dies', `at generation ${grouped(found.since)}`],
    ['Population', grouped(found.population)],
  ];
  return [{ ...found, objects }, [...rows, ...objectRows]];
}

function listed(entries: CensusEntry[]): Report {
  return [
    entries.map(({ example: _, ...entry }) => entry),
    entries.map(({ count, name, apgcode }) => [grouped(count), apgcode ? `${name} (${apgcode})` : name]),
  ];
}
