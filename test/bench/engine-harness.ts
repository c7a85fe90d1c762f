// Runs the built library and bgolly in fresh processes, for benchmarks whose arguments are [ROUNDS [PART ...]].
import { execFileSync, spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import type { AlgorithmName } from '@colife/shared/algorithms/algorithm.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { LIFE_RULE, parseRule } from '@colife/shared/rule/rule.ts';
import { missing, outside, PROJECT_ROOT, referencePath } from '../support/needs.ts';

export interface Time {
  wallMs: number;
  cpuMs: number;
}

export interface Run {
  load: Time;
  run: Time;
  population: number;
  idleBytes: number;
  peakBytes: number;
}

interface RunOptions {
  algorithm?: AlgorithmName;
  timeout?: number;
  threads?: number | 'default';
}

export const CHUNK_WORKLOADS: [file: string, generations: number][] = [
  ['p416-gun.rle', 20_000],
  ['soup-1024.rle.gz', 5000],
  ['soup-2048.rle.gz', 2000],
  ['lidka.rle', 30_000],
  ['breeder.lif', 6000],
  ['turing-machine.rle', 10_000],
  ['gemini.rle.gz', 200],
];

const [roundsText = '3', ...askedParts] = process.argv.slice(2);

/** Short runs are the noisiest, so they are repeated until they too have taken this long for each round. */
const LEAST_MS_PER_ROUND = 2000;

export function repeat<Measurement>(measure: () => Measurement): Measurement[] {
  const rounds = Number(roundsText);
  const until = performance.now() + rounds * LEAST_MS_PER_ROUND;
  const samples = [measure()];
  while (samples.length < rounds || performance.now() < until) samples.push(measure());
  return samples;
}

export const pathOf = (file: string): string => resolve(referencePath('patterns'), file);
export const ms = (time: number): string => `${grouped(Math.round(time))} ms`;
export const mb = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;

export function geometricMean(ratios: number[]): number {
  return ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

/** Other work on the machine only ever adds time. */
export function best(samples: Time[]): Time {
  return {
    wallMs: Math.min(...samples.map(({ wallMs }) => wallMs)),
    cpuMs: Math.min(...samples.map(({ cpuMs }) => cpuMs)),
  };
}

export function runLife(
  path: string,
  generations: number,
  rule = LIFE_RULE,
  checkout = PROJECT_ROOT,
  colours = 0,
  { algorithm = 'chunks', timeout, threads = 1 }: RunOptions = {},
): Run {
  const library = join(checkout, 'dist/index.js');
  const script = join(PROJECT_ROOT, 'test/bench/engine-run.js');
  const parameters = [script, library, path, generations, rule, colours, algorithm, threads].map(String);
  return JSON.parse(execFileSync(process.execPath, parameters, { encoding: 'utf8', timeout }));
}

/** Node cannot read a child's CPU time, so the shell does. */
export function runCommand(...command: string[]): Time & { output: string } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" 2>&1';
  const env = { ...process.env, LC_ALL: 'C' };
  const { stdout, stderr, status } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    encoding: 'utf8',
    env,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stdout}${stderr}`);
  const [wall, user, system] = stderr.trim().split(' ').map(Number);
  return { wallMs: wall * 1000, cpuMs: (user + system) * 1000, output: stdout };
}

/** HashLife gets the memory that colife's has by default. */
export function runGolly(
  file: string,
  generations: number,
  rule = LIFE_RULE,
  algorithm = parseRule(rule).family === 'generations' ? 'Generations' : 'QuickLife',
): Time & { output: string } {
  const flags = [
    ...['-a', algorithm, '-b', '-m', String(generations), '-i', String(Math.max(generations, 1))],
    ...(rule === LIFE_RULE ? [] : ['-r', rule]),
    ...(algorithm === 'HashLife' ? ['-M', '1024'] : []),
  ];
  return runCommand(outside.bgolly ?? 'bgolly', ...flags, pathOf(file));
}

/** By bgolly's own clock: from its first count of the population to the generation reached. */
export function gollySteps(
  file: string,
  generations: number,
  rule = LIFE_RULE,
  algorithm?: string,
): Time & { population: number } {
  const { output, cpuMs } = runGolly(file, generations, rule, algorithm);
  const [, loaded, reached, counted] = [...output.matchAll(/^([\d.e-]+) (?:pop )?([\d,]+)$/gm)];
  const population = Number(counted[2].replaceAll(',', ''));
  return { wallMs: (Number(reached[1]) - Number(loaded[1])) * 1000, cpuMs, population };
}

export function runParts(parts: Record<string, () => void>): void {
  const absent = missing('bgolly', '../shared');
  if (absent.length > 0) console.log(`Skipped: needs ${absent.join(' and ')}.`);
  for (const [name, part] of Object.entries(parts)) {
    if (absent.length === 0 && (askedParts.length === 0 || askedParts.includes(name))) part();
  }
}
