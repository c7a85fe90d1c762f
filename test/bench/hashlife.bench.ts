// Usage: pnpm bench hashlife [ROUNDS [PART ...]]. The parts are tuned, untuned, files-tuned, files-untuned, gemini and auto.
import type { AlgorithmName } from '@colife/shared/algorithms/algorithm.ts';
import {
  best,
  geometricMean,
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
import { GollyTimer, patternsOf, ruleFilePatternsOf, type Workload, workloadOf } from './golly-workloads.ts';

const SHORT_STEP = 64;

function run(path: string, generations: number, algorithm: AlgorithmName, timeout?: number): Run {
  return runLife(path, generations, '', undefined, 0, { algorithm, timeout });
}

/** Prints a row, and returns colife's speed as a multiple of Golly's: by default, on one thread, and that by CPU time. */
function besideGolly({ name, path, exponent, algorithm }: Omit<Workload, 'golly' | 'isTrivial'>): number[] {
  const timer = GollyTimer.of(path, algorithm) as GollyTimer;
  const samples = repeat(() => ({
    usual: runLife(path, 2 ** exponent, '', undefined, 0, { algorithm: 'auto', threads: 'default' }),
    single: run(path, 2 ** exponent, 'auto'),
    golly: timer.run(exponent),
  }));
  if (
    samples.some(({ usual, single, golly }) =>
      [usual, single].some((life) => life.population !== golly.population),
    )
  )
    throw new Error(`colife and bgolly end ${name} with different populations.`);
  const usual = best(samples.map((sample) => sample.usual.run));
  const single = best(samples.map((sample) => sample.single.run));
  const golly = best(samples.map((sample) => sample.golly));
  const ratios = [golly.wallMs / usual.wallMs, golly.wallMs / single.wallMs, golly.cpuMs / single.cpuMs];
  const peak = mb(Math.max(...samples.map((sample) => sample.usual.peakBytes)));
  printRow(name, `2^${exponent}`, algorithm, ms(golly.wallMs), ms(usual.wallMs), ...ratios.map(times), peak);
  return ratios;
}

function printGollyHeading(): void {
  const ratios = ['ratio', 'on one thread', 'that by CPU time'];
  printHeading('pattern', 'generations', "Golly's", 'Golly', 'colife', ...ratios, 'peak memory');
}

function half(paths: string[]): void {
  const all = paths.map(workloadOf);
  printGollyHeading();
  const ratios = all.filter(({ isTrivial }) => !isTrivial).map(besideGolly);
  const columns = [0, 1, 2].map((at) => ratios.map((row) => row[at]));
  printRow('geometric mean', '', '', '', '', ...columns.map((each) => times(geometricMean(each))), '');
  printRow('worst', '', '', '', '', ...columns.map((each) => times(Math.min(...each))), '');
  const trivial = all.filter(({ isTrivial }) => isTrivial).map(({ name }) => name);
  console.log(`\nNo run costs Golly half a second on: ${trivial.join(', ')}.`);
}

/** Chunks would take days over most jumps, so they are stopped once they have lost. */
function chunksUntilLost(path: string, generations: number, { load, run: step }: Run): number {
  try {
    return run(path, generations, 'chunks', Math.ceil(2000 + 1.5 * (load.wallMs + step.wallMs))).run.wallMs;
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr?: string };
    if (code === 'ETIMEDOUT' || stderr?.includes('too-large')) return Number.POSITIVE_INFINITY;
    throw error;
  }
}

function auto(): void {
  printHeading('pattern', 'generations', 'chunks', 'hashlife', 'auto', 'auto beside the better');
  const all = [...patternsOf('tuned'), ...patternsOf('untuned')].map(workloadOf);
  for (const { name, path, exponent } of all) {
    for (const generations of [SHORT_STEP, 2 ** exponent]) {
      const samples = repeat(() => {
        const tree = run(path, generations, 'hashlife');
        return [
          chunksUntilLost(path, generations, tree),
          tree.run.wallMs,
          run(path, generations, 'auto').run.wallMs,
        ];
      });
      const [chunks, tree, chosen] = [0, 1, 2].map((at) => Math.min(...samples.map((sample) => sample[at])));
      const shown = [Number.isFinite(chunks) ? ms(chunks) : 'stopped', ms(tree), ms(chosen)];
      printRow(name, `2^${Math.log2(generations)}`, ...shown, times(chosen / Math.min(chunks, tree)));
    }
  }
}

runParts({
  tuned: () => half(patternsOf('tuned')),
  untuned: () => half(patternsOf('untuned')),
  'files-tuned': () => half(ruleFilePatternsOf('tuned')),
  'files-untuned': () => half(ruleFilePatternsOf('untuned')),
  gemini: () => {
    printGollyHeading();
    besideGolly({ name: 'gemini.mc', path: pathOf('gemini.mc.gz'), exponent: 20, algorithm: 'HashLife' });
  },
  auto,
});
