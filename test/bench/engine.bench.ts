// Usage: pnpm bench engine [ROUNDS [PART ...]]. The parts are speed, command, scaling and large;
// and baseline, if COLIFE_BASELINE names another built checkout.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cells } from '@colife/shared/cells/cells.ts';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { plainPattern } from '@colife/shared/pattern/pattern.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import { PROJECT_ROOT } from '../support/needs.ts';
import { soup } from '../support/random-worlds.ts';
import {
  best,
  CHUNK_WORKLOADS,
  geometricMean,
  gollySteps,
  mb,
  ms,
  pathOf,
  printHeading,
  printRow,
  repeat,
  runCommand,
  runGolly,
  runLife,
  runParts,
  times,
} from './engine-harness.ts';

function checkPopulation(who: string, file: string, generations: number, population: number): void {
  const expected = JSON.parse(readFileSync(pathOf('populations.json'), 'utf8'))[file][generations];
  if (population !== expected)
    throw new Error(`${who} ends ${file} with ${population} cells, not ${expected}.`);
}

function speed(): void {
  printHeading('pattern', 'generations', 'QuickLife', 'colife', 'ratio', 'ratio by CPU time', 'peak memory');
  const ratios = CHUNK_WORKLOADS.map(([file, generations]) => {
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
  const ratios = CHUNK_WORKLOADS.map(([file, generations]) => {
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

function command(): void {
  const [file, generations] = CHUNK_WORKLOADS[0];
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

runParts({ speed, baseline, command, scaling, large });
