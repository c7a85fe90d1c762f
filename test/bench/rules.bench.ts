// Usage: pnpm bench rules [ROUNDS [PART ...]]. The parts are lifeLike, isotropic, generations, ranges, colours and compiling.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { chunkProgram } from '@colife/shared/algorithms/chunks/chunk-program.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { familyOf, LIFE_RULE, parseRule } from '@colife/shared/rule/rule.ts';
import { isPlainRule } from '@colife/shared/rule/rule-facts.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';
import { scratchFolder } from '../support/colife-process.ts';
import { PROJECT_ROOT } from '../support/needs.ts';
import { soupFile } from '../support/range-soups.ts';
import {
  best,
  geometricMean,
  gollySteps,
  ms,
  pathOf,
  printHeading,
  printRow,
  repeat,
  runGolly,
  runLife,
  runParts,
  times,
} from './engine-harness.ts';

function besideGolly(file: string, generations: number, names: string[]): void {
  printHeading(
    `${file}, ${grouped(generations)} generations`,
    'Golly',
    'colife',
    'ratio',
    'ratio by CPU time',
  );
  const folder = scratchFolder();
  const soup = gunzipSync(readFileSync(pathOf(file))).toString();
  const ratios = names.map((name) => {
    const rule = parseRule(name).name;
    // Golly's Generations algorithm opens no file that names another kind of rule.
    const path = join(folder, 'soup.rle');
    writeFileSync(path, soup.replace(LIFE_RULE, rule));
    const samples = repeat(() => ({
      life: runLife(path, generations, rule),
      golly: gollySteps(path, generations, rule),
      gollyLoad: runGolly(path, 0, rule),
    }));
    if (samples.some(({ life, golly }) => life.population !== golly.population)) {
      throw new Error(`colife and bgolly end with different populations under ${rule}.`);
    }
    const life = best(samples.map((sample) => sample.life.run));
    const golly = best(samples.map((sample) => sample.golly));
    const gollyCpuMs = golly.cpuMs - best(samples.map((sample) => sample.gollyLoad)).cpuMs;
    const ratio = [golly.wallMs / life.wallMs, gollyCpuMs / life.cpuMs];
    printRow(name, ms(golly.wallMs), ms(life.wallMs), ...ratio.map(times));
    return ratio;
  });
  rmSync(folder, { recursive: true });
  const means = [0, 1].map((column) => times(geometricMean(ratios.map((ratio) => ratio[column]))));
  printRow('geometric mean', '', '', ...means);
}

/** Bosco's rule, and rules like it at other ranges, on a torus with seams. */
function ranges(): void {
  printHeading('a soup on a torus of 1000 x 1000, 1,000 generations', 'Golly', 'colife', 'ratio by CPU time');
  const folder = scratchFolder();
  const path = join(folder, 'soup.rle');
  for (const rule of [
    'R2,C0,M1,S7..11,B7..9,NM',
    'R5,C0,M1,S34..58,B34..45,NM',
    'R10,C0,M1,S123..212,B123..170,NM',
    'R25,C0,M1,S720..1258,B720..978,NM',
  ]) {
    writeFileSync(path, soupFile(`${rule}:T1000,1000`, 1000));
    const samples = repeat(() => ({
      life: runLife(path, 1000, ''),
      golly: gollySteps(path, 1000, LIFE_RULE, 'Larger than Life'),
      gollyLoad: runGolly(path, 0, LIFE_RULE, 'Larger than Life'),
    }));
    if (samples.some(({ life, golly }) => life.population !== golly.population))
      throw new Error(`colife and bgolly end with different populations under ${rule}.`);
    const life = best(samples.map((sample) => sample.life.run)).cpuMs;
    const [whole, load] = (['golly', 'gollyLoad'] as const).map(
      (part) => best(samples.map((sample) => sample[part])).cpuMs,
    );
    printRow(
      `${rule}, ending with ${grouped(samples[0].life.population)} cells`,
      ms(whole - load),
      ms(life),
      times((whole - load) / life),
    );
  }
  rmSync(folder, { recursive: true });
}

function colours(): void {
  printHeading('pattern', 'colours, mixed at random', 'plain', 'coloured', 'cost', 'cost by CPU time');
  const workloads: [file: string, generations: number, colours: number][] = [
    ['p416-gun.rle', 20_000, 1],
    ['soup-1024.rle.gz', 5000, 2],
    ['soup-2048.rle.gz', 2000, 2],
    ['soup-1024.rle.gz', 5000, 4],
  ];
  for (const [file, generations, count] of workloads) {
    const samples = repeat(() =>
      [0, count].map((each) => runLife(pathOf(file), generations, LIFE_RULE, PROJECT_ROOT, each)),
    );
    if (samples.some(([plain, coloured]) => plain.population !== coloured.population)) {
      throw new Error(`Colours change who lives in ${file}.`);
    }
    const [plain, coloured] = [0, 1].map((side) => best(samples.map((pair) => pair[side].run)));
    const costs = [coloured.wallMs / plain.wallMs, coloured.cpuMs / plain.cpuMs];
    printRow(file, String(count), ms(plain.wallMs), ms(coloured.wallMs), ...costs.map(times));
  }
}

/** From a rule's text to a module, with the code for colours where the rule allows them. */
function compiling(): void {
  const passes = repeat(() =>
    NAMED_RULES.map(({ rule: text }) => {
      const start = performance.now();
      const rule = parseRule(text);
      chunkProgram(familyOf(rule).circuit(rule), isPlainRule(rule));
      return performance.now() - start;
    }),
  );
  const spans = NAMED_RULES.map((_, at) => Math.min(...passes.map((pass) => pass[at]))).sort((a, b) => a - b);
  printHeading('compiling', 'first in the process', 'median', 'slowest');
  const figures = [passes[0][0], spans[spans.length >> 1], spans[spans.length - 1]];
  printRow(`${spans.length} named rules`, ...figures.map((span) => `${span.toFixed(1)} ms`));
}

runParts({
  compiling,
  lifeLike: () => besideGolly('soup-2048.rle.gz', 2000, ['HighLife', 'Day & Night', 'Morley', '2x2']),
  isotropic: () => besideGolly('soup-2048.rle.gz', 2000, ['tlife', 'Just Friends', 'LeapLife', 'Snowflakes']),
  generations: () => besideGolly('soup-1024.rle.gz', 128, ["Brian's Brain", 'Star Wars', 'Fireworks']),
  ranges,
  colours,
});
