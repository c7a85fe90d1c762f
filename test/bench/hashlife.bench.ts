// Usage: pnpm bench hashlife [ROUNDS [PART ...]]. The parts are golly, gemini and auto.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { AlgorithmName } from '@colife/shared/algorithms/algorithm.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { outside } from '../support/needs.ts';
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
  type Run,
  repeat,
  runLife,
  runParts,
  times,
} from './engine-harness.ts';

type Workload = [file: string, generations: number];

const WORKLOADS: Workload[] = [
  ['p416-gun.rle', 2 ** 30],
  ['turing-machine.rle', 2 ** 24],
  ['soup-1024.rle.gz', 2 ** 14],
  ['gemini.mc.gz', 2 ** 16],
  ['HashLife/metapixel-galaxy.mc.gz', 2 ** 20],
  ['HashLife/demonoid-c512-hashlife-friendly.mc.gz', 2 ** 21],
  ['HashLife/metacatacryst.mc', 2 ** 28],
  ['caterpillar.mc.gz', 2 ** 8],
];

function placeOf(file: string): string {
  return file.startsWith('HashLife/') ? join(outside['golly patterns'] ?? '', file) : pathOf(file);
}

function run([file, generations]: Workload, algorithm: AlgorithmName, timeout?: number): Run {
  const life = runLife(placeOf(file), generations, undefined, undefined, 0, { algorithm, timeout });
  const known = ['jumps.json', 'populations.json']
    .map((list) => JSON.parse(readFileSync(pathOf(list), 'utf8'))[file]?.[generations])
    .find(Boolean);
  if (known && life.population !== known)
    throw new Error(`${algorithm} ends ${file} with ${life.population} cells, not ${known}.`);
  return life;
}

function nameOf([file, generations]: Workload): string[] {
  const exponent = Math.log2(generations);
  return [basename(file), Number.isInteger(exponent) ? `2^${exponent}` : grouped(generations)];
}

function besideGolly(workloads: Workload[]): void {
  printHeading('pattern', 'generations', "Golly's HashLife", 'colife', 'ratio', 'peak memory');
  const ratios = workloads.map((workload) => {
    const samples = repeat(() => ({
      life: run(workload, 'auto'),
      golly: gollySteps(placeOf(workload[0]), workload[1], undefined, 'HashLife'),
    }));
    if (samples.some(({ life, golly }) => life.population !== golly.population))
      throw new Error(`colife and bgolly end ${workload[0]} with different populations.`);
    const life = best(samples.map((sample) => sample.life.run)).wallMs;
    const golly = best(samples.map((sample) => sample.golly)).wallMs;
    const peak = Math.max(...samples.map((sample) => sample.life.peakBytes));
    printRow(...nameOf(workload), ms(golly), ms(life), times(golly / life), mb(peak));
    return golly / life;
  });
  if (ratios.length > 1) printRow('geometric mean', '', '', '', times(geometricMean(ratios)), '');
}

/** Chunks would take days over most jumps, so they are stopped once they have lost. */
function chunksUntilLost(workload: Workload, { load, run: step }: Run): number {
  try {
    return run(workload, 'chunks', Math.ceil(1000 + 1.5 * (load.wallMs + step.wallMs))).run.wallMs;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ETIMEDOUT') return Number.POSITIVE_INFINITY;
    throw error;
  }
}

function auto(): void {
  printHeading('pattern', 'generations', 'chunks', 'hashlife', 'auto', 'auto beside the better');
  for (const workload of [...CHUNK_WORKLOADS, ...WORKLOADS]) {
    const samples = repeat(() => {
      const tree = run(workload, 'hashlife');
      return [chunksUntilLost(workload, tree), tree.run.wallMs, run(workload, 'auto').run.wallMs];
    });
    const [chunks, tree, chosen] = [0, 1, 2].map((at) => Math.min(...samples.map((sample) => sample[at])));
    const shown = [Number.isFinite(chunks) ? ms(chunks) : 'stopped', ms(tree), ms(chosen)];
    printRow(...nameOf(workload), ...shown, times(chosen / Math.min(chunks, tree)));
  }
}

runParts({
  golly: () => besideGolly(WORKLOADS),
  gemini: () => besideGolly([['gemini.mc.gz', 2 ** 20]]),
  auto,
});
