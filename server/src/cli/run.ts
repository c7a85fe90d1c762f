import type { AlgorithmName } from '@colife/shared/algorithms/algorithm.ts';
import type { Summary, Verdict } from '@colife/shared/cells/summary.ts';
import { FULL_SIDE } from '@colife/shared/cells/torus.ts';
import type { Life } from '@colife/shared/engine/life.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type GifFlags, hasGifFlags, withGifOptions } from './gif-options.ts';
import { OUTPUT_EXTENSIONS, type OutputFile, parseOutputFile } from './output-file.ts';
import { type PatternOptions, parseCount, withPatternOptions } from './pattern-options.ts';
import { printResult, printWarnings, type ReportRow } from './report.ts';

interface RunOptions extends PatternOptions, GifFlags {
  generations: number;
  out?: OutputFile;
  algorithm: AlgorithmName;
  memoryMib?: number;
  threads?: number;
}

export function addRunCommand(program: Command): void {
  const command = withPatternOptions(program.command('run'))
    .description('advance a pattern, describe it, and save or convert it')
    .option('--generations <n>', 'how many generations to advance', parseCount, 0)
    .option(
      '--out <file>',
      `write the result; the extension picks the format: ${OUTPUT_EXTENSIONS}`,
      parseOutputFile,
    )
    .addOption(
      new Option('--algorithm <name>', 'how to compute; auto takes whichever is quicker')
        .choices(['auto', 'chunks', 'hashlife'])
        .default('auto'),
    )
    .option('--memory-mib <n>', "the memory for HashLife's tables (default: 1024)", parseFromOne)
    .option('--threads <n>', 'the most threads to compute on (default: one for each core)', parseFromOne)
    .action(run);
  withGifOptions(command);
}

function parseFromOne(text: string): number {
  if (/^0*$/.test(text)) throw new InvalidArgumentError('Expected a whole number from 1.');
  return parseCount(text);
}

async function run(file: string, options: RunOptions, command: Command): Promise<void> {
  const { generations, out } = options;
  if (out?.format !== 'gif' && hasGifFlags(options))
    command.error('error: --from, --step, --fps, --theme, --time-lapse and --whole need --out FILE.gif');
  const { readInput } = await import('./read-input.ts');
  const { Life } = await import('@colife/shared/engine/life.ts');
  if (out) (await import('./write-output.ts')).checkOutput(out);
  const pattern = await readInput(file, options);
  const life = Life.from(pattern, {
    algorithm: options.algorithm,
    memoryMiB: options.memoryMib,
    threads: options.threads,
  });
  const gif = out?.format === 'gif' && (await import('./make-gif.ts')).makeGif(life, generations, options);
  await advance(life, generations);

  const loss = out ? await write(out, life, gif) : null;
  printWarnings([...pattern.warnings, loss]);
  const summary = life.summary();
  const rows: ReportRow[] = options.json
    ? []
    : [['Name', pattern.name], ...describe(summary), ['Written to', out?.path ?? null]];
  printResult(options.json, summary, rows);
}

async function write(
  { format, ...out }: OutputFile,
  life: Life,
  gif: Uint8Array | false,
): Promise<string | null> {
  const { replaceFile, writeOutput } = await import('./write-output.ts');
  if (format !== 'gif') return writeOutput({ ...out, format }, life.toPattern());
  if (gif) replaceFile(out.path, gif);
  return null;
}

async function advance(life: Life, generations: number): Promise<void> {
  try {
    if (process.stderr.isTTY && generations > 0)
      (await import('./progress.ts')).stepWithProgress(life, generations);
    else life.step(generations);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, `Stopped at generation ${grouped(life.generation)}. ${error.message}`);
  }
}

function describe({ rule, size, wrap, generation, population, bounds, verdict }: Summary): ReportRow[] {
  return [
    ['Rule', rule],
    [wrap ? 'Torus' : 'Plane', size.map((side) => (side === FULL_SIDE ? '2^32' : grouped(side))).join(' x ')],
    ['Generation', grouped(generation)],
    ['Population', grouped(population)],
    [
      'Bounds',
      bounds && `${grouped(bounds.width)} x ${grouped(bounds.height)} at (${bounds.x}, ${bounds.y})`,
    ],
    ['Verdict', verdict ? describeVerdict(verdict) : 'no repeat found'],
  ];
}

function describeVerdict({ kind, since, period }: Verdict): string {
  return `${kind}${kind === 'periodic' ? ` with period ${grouped(period)}` : ''} since generation ${grouped(since)}`;
}
