// Usage: pnpm bench engine [ROUNDS [PART ...]]. The parts are speed, rules, command, scaling and large;
// and baseline, if COLIFE_BASELINE names another built checkout.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cells } from '@colife/shared/cells/cells.ts';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import { missing, outside, PROJECT_ROOT, referencePath } from '../support/needs.ts';
import { soup } from '../support/random-worlds.ts';

interface Time {
  wallMs: number;
  cpuMs: number;
}

interface Run {
  load: Time;
  run: Time;
  population: number;
  idleBytes: number;
  peakBytes: number;
}

const WORKLOADS: [file: string, generations: number][] = [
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

function repeat<Sample>(measure: () => Sample): Sample[] {
  const rounds = Number(roundsText);
  const until = performance.now() + rounds * LEAST_MS_PER_ROUND;
  const samples = [measure()];
  while (samples.length < rounds || performance.now() < until) samples.push(measure());
  return samples;
}

const pathOf = (file: string): string => referencePath('patterns', file);
const ms = (time: number): string => `${grouped(Math.round(time))} ms`;
const mb = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
const times = (ratio: number): string => `${ratio.toFixed(2)}x`;

function geometricMean(ratios: number[]): number {
  return ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

/** Other work on the machine only ever adds time. */
function best(samples: Time[]): Time {
  return {
    wallMs: Math.min(...samples.map(({ wallMs }) => wallMs)),
    cpuMs: Math.min(...samples.map(({ cpuMs }) => cpuMs)),
  };
}

function checkPopulation(who: string, file: string, generations: number, population: number): void {
  const expected = JSON.parse(readFileSync(pathOf('populations.json'), 'utf8'))[file][generations];
  if (population !== expected)
    throw new Error(`${who} ends ${file} with ${population} cells, not ${expected}.`);
}

function runLife(path: string, generations: number, rule = LIFE_RULE, checkout = PROJECT_ROOT): Run {
  const library = join(checkout, 'dist/index.js');
  const script = join(PROJECT_ROOT, 'test/bench/engine-run.js');
  return JSON.parse(
    execFileSync(process.execPath, [script, library, path, String(generations), rule], { encoding: 'utf8' }),
  );
}

/** Node cannot read a child's CPU time, so the shell does. */
function runCommand(...command: string[]): Time & { output: string } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" 2>&1';
  const env = { ...process.env, LC_ALL: 'C' };
  const { stdout, stderr, status } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    encoding: 'utf8',
    env,
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stdout}${stderr}`);
  const [wall, user, system] = stderr.trim().split(' ').map(Number);
  return { wallMs: wall * 1000, cpuMs: (user + system) * 1000, output: stdout };
}

function runGolly(file: string, generations: number, rule = LIFE_RULE): Time & { output: string } {
  const ruleFlags = rule === LIFE_RULE ? [] : ['-r', rule];
  const steps = ['-m', String(generations), '-i', String(Math.max(generations, 1))];
  return runCommand(
    outside.bgolly ?? 'bgolly',
    '-a',
    'QuickLife',
    ...ruleFlags,
    '-b',
    ...steps,
    pathOf(file),
  );
}

/** By bgolly's own clock: from its first count of the population to the generation reached. */
function gollySteps(file: string, generations: number, rule = LIFE_RULE): Time & { population: number } {
  const { output, cpuMs } = runGolly(file, generations, rule);
  const [, loaded, reached, counted] = [...output.matchAll(/^([\d.e-]+) (?:pop )?([\d,]+)$/gm)];
  const population = Number(counted[2].replaceAll(',', ''));
  return { wallMs: (Number(reached[1]) - Number(loaded[1])) * 1000, cpuMs, population };
}

function speed(): void {
  printHeading('pattern', 'generations', 'QuickLife', 'colife', 'ratio', 'ratio by CPU time', 'peak memory');
  const ratios = WORKLOADS.map(([file, generations]) => {
    const samples = repeat(() => ({
      life: runLife(pathOf(file), generations),
      golly: gollySteps(file, generations),
      gollyLoad: runGolly(file, 0),
    }));
    for (const { life, golly } of samples) {
      checkPopulation('colife', file, generations, life.population);
      checkPopulation('bgolly', file, generations, golly.population);
    }
    const life = best(samples.map((sample) => sample.life.run));
    const golly = best(samples.map((sample) => sample.golly));
    const gollyCpuMs = golly.cpuMs - best(samples.map((sample) => sample.gollyLoad)).cpuMs;
    const ratio = [golly.wallMs / life.wallMs, gollyCpuMs / life.cpuMs];
    const peak = Math.max(...samples.map((sample) => sample.life.peakBytes));
    printRow(file, grouped(generations), ms(golly.wallMs), ms(life.wallMs), ...ratio.map(times), mb(peak));
    return ratio;
  });
  const mean = (column: number): number => geometricMean(ratios.map((ratio) => ratio[column]));
  printRow('geometric mean', '', '', '', times(mean(0)), times(mean(1)), '');
}

/** By CPU time, and in turns, so that other work on the machine weighs alike on both. */
function baseline(): void {
  const checkout = process.env.COLIFE_BASELINE;
  if (!checkout) return;
  printHeading('pattern', 'baseline', 'this checkout', 'time as a share of the baseline');
  const ratios = WORKLOADS.map(([file, generations]) => {
    const samples = repeat(() =>
      [checkout, PROJECT_ROOT].map((root) => runLife(pathOf(file), generations, LIFE_RULE, root)),
    );
    for (const { population } of samples.flat()) checkPopulation('colife', file, generations, population);
    const [theirs, ours] = [0, 1].map((side) => best(samples.map((pair) => pair[side].run)).cpuMs);
    printRow(file, ms(theirs), ms(ours), times(ours / theirs));
    return ours / theirs;
  });
  printRow('geometric mean', '', '', times(geometricMean(ratios)));
}

function rules(): void {
  const [file, generations] = WORKLOADS[2];
  printHeading(`${file}, ${grouped(generations)} generations`, 'QuickLife', 'colife', 'ratio');
  for (const rule of ['B36/S23', 'B3678/S34678', 'B2/S34H', 'B3/S2-i34q']) {
    const samples = repeat(() => ({
      life: runLife(pathOf(file), generations, rule),
      golly: gollySteps(file, generations, rule),
    }));
    if (samples.some(({ life, golly }) => life.population !== golly.population)) {
      throw new Error(`colife and bgolly end with different populations under ${rule}.`);
    }
    const life = best(samples.map((sample) => sample.life.run));
    const golly = best(samples.map((sample) => sample.golly));
    printRow(rule, ms(golly.wallMs), ms(life.wallMs), times(golly.wallMs / life.wallMs));
  }
}

function command(): void {
  const [file, generations] = WORKLOADS[0];
  const flags = ['--generations', String(generations), '--json'];
  const samples = repeat(() => ({
    life: runCommand(process.execPath, join(PROJECT_ROOT, 'dist/cli.js'), 'run', pathOf(file), ...flags),
    golly: runGolly(file, generations),
  }));
  for (const { life } of samples)
    checkPopulation('colife run', file, generations, JSON.parse(life.output).population);
  const life = best(samples.map((sample) => sample.life));
  const golly = best(samples.map((sample) => sample.golly));
  printHeading(`whole process, ${file}`, 'time', 'CPU time');
  printRow('colife run', ms(life.wallMs), ms(life.cpuMs));
  printRow('bgolly', ms(golly.wallMs), ms(golly.cpuMs));
}

function scaling(): void {
  const generations = 1000;
  const folder = mkdtempSync(join(tmpdir(), 'colife-bench-'));
  try {
    printHeading(
      `soup, ${grouped(generations)} generations`,
      'time',
      'CPU time',
      'memory above an idle process',
    );
    const [small, large] = [1296, 4098].map((side) => {
      const path = join(folder, `${side}.rle`);
      writeFileSync(path, formatPattern(plainPattern(Cells.fromCells(soup(side, side)))));
      const samples = repeat(() => runLife(path, generations));
      const { wallMs, cpuMs } = best(samples.map(({ run }) => run));
      const bytes = Math.min(...samples.map(({ peakBytes, idleBytes }) => peakBytes - idleBytes));
      printRow(`${side} x ${side}`, ms(wallMs), ms(cpuMs), mb(bytes));
      return [wallMs, cpuMs, bytes];
    });
    printRow('ten times the area', ...large.map((figure, column) => times(figure / small[column])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function large(): void {
  printHeading('pattern', 'parse and load', 'first generation', 'peak memory');
  for (const file of ['gemini.rle.gz', 'gemini.mc.gz', 'caterpillar.mc.gz']) {
    const samples = repeat(() => runLife(pathOf(file), 1));
    for (const { population } of samples) checkPopulation('colife', file, 1, population);
    const load = best(samples.map((sample) => sample.load));
    const run = best(samples.map((sample) => sample.run));
    printRow(
      file,
      ms(load.wallMs),
      ms(run.wallMs),
      mb(Math.max(...samples.map(({ peakBytes }) => peakBytes))),
    );
  }
}

const absent = missing('bgolly', '../shared');
if (absent.length > 0) console.log(`Skipped: needs ${absent.join(' and ')}.`);
else {
  for (const [name, part] of Object.entries({ speed, baseline, rules, command, scaling, large })) {
    if (askedParts.length === 0 || askedParts.includes(name)) part();
  }
}
