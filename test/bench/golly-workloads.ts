// The patterns of the benchmark beside Golly, and how far each runs. Nobody chooses either.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { gollyRuleFile, patternsWithRuleFiles } from '../support/golly-rule-files.ts';
import { outside, PROJECT_ROOT } from '../support/needs.ts';
import { pathOf, runCommand, type Time } from './engine-harness.ts';

export interface Workload {
  name: string;
  path: string;
  /** It runs for 2^exponent generations. */
  exponent: number;
  /** Golly's quicker algorithm at that length, and what it took when the length was found. */
  algorithm: GollyAlgorithm;
  golly: GollyRun;
  /** No run that fits on the torus costs Golly half a second. */
  isTrivial: boolean;
}

export type Half = 'tuned' | 'untuned';
type GollyAlgorithm = 'HashLife' | 'QuickLife' | 'RuleLoader';

export interface GollyRun extends Time {
  population: number;
}

const LEAST_MS = 500;
/** The files of Golly's `Life` folder that count as large. */
const LARGE_BYTES = 32 * 1024;
/** After more generations, ships would meet round the torus. */
const MOST_EXPONENT = 31;
const TRIVIAL_EXPONENT = 30;
/** QuickLife reads no macrocell, so it gets a copy as RLE, up to this population. */
const MOST_COPIED_CELLS = 2e7;
const CACHE = join(PROJECT_ROOT, 'node_modules/.cache/golly-workloads');
const RULE_FILES = join(CACHE, 'rule-files');

const nameOf = (path: string): string => basename(path).replace(/\.gz$/, '');
const digestOf = (data: string | Buffer): Buffer => createHash('sha256').update(data).digest();

function textOf(path: string): string {
  return (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
}

function filesIn(folder: string, leastBytes = 0): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((file) => join(folder, file))
    .filter((path) => /\.(rle|mc|lif)(\.gz)?$/.test(path) && statSync(path).size >= leastBytes)
    .sort();
}

/** Two files of one pattern, such as Gemini's, fall in the same half. */
function isIn(half: Half, path: string): boolean {
  return digestOf(nameOf(path).split('.')[0])[0] % 2 === Number(half === 'untuned');
}

/** Copies of the patterns that need a rule file, with that file beside them. */
export function ruleFilePatternsOf(half: Half): string[] {
  mkdirSync(RULE_FILES, { recursive: true });
  return patternsWithRuleFiles()
    .filter(({ name }) => isIn(half, name))
    .map(({ name, text, ownRule }) => {
      const path = join(RULE_FILES, nameOf(name));
      const { rule, ruleFile = '' } = parsePattern(text, {
        ruleFile: (wanted) => ownRule ?? gollyRuleFile(wanted),
      });
      writeFileSync(join(RULE_FILES, `${rule}.rule`), ruleFile);
      writeFileSync(path, text);
      return path;
    });
}

export function patternsOf(half: Half): string[] {
  const golly = outside['golly patterns'] ?? '';
  const all = [pathOf(''), join(golly, 'HashLife')].flatMap((folder) => filesIn(folder));
  all.push(...filesIn(join(golly, 'Life'), LARGE_BYTES));
  const distinct = new Map(all.toReversed().map((path) => [digestOf(readFileSync(path)).join(), path]));
  return [...distinct.values()]
    .toReversed()
    .filter((path) => isIn(half, path))
    .filter((path) => !/^#R w\d/m.test(textOf(path)));
}

function bgolly(flags: string[], mostSeconds = 3600): Time & { output: string } {
  const limited = ['bash', '-c', `ulimit -c 0 -t ${Math.ceil(mostSeconds)}; "$@" || true`, 'bash'];
  return runCommand(...limited, outside.bgolly ?? 'bgolly', '-M', '1024', '-s', `${RULE_FILES}/`, ...flags);
}

/** Times one algorithm on one file, with the loading taken off. */
export class GollyTimer {
  readonly population: number;
  private readonly start: number;
  private readonly loadMs: number;

  constructor(
    private readonly path: string,
    private readonly algorithm: GollyAlgorithm,
  ) {
    const { output, cpuMs } = bgolly(['-a', algorithm, '-b', '-m', '0', path]);
    [[, this.start], [, this.population]] = GollyTimer.figuresIn(output);
    this.loadMs = cpuMs;
  }

  /** The timer for a pattern of any format. Null if the algorithm cannot read it. */
  static of(path: string, algorithm: GollyAlgorithm): GollyTimer | null {
    if (algorithm !== 'QuickLife' || !nameOf(path).endsWith('.mc')) return new GollyTimer(path, algorithm);
    if (new GollyTimer(path, 'HashLife').population > MOST_COPIED_CELLS) return null;
    const copy = join(CACHE, `${nameOf(path)}.rle`);
    if (!existsSync(copy)) bgolly(['-a', 'HashLife', '-m', '0', '-o', copy, path]);
    return new GollyTimer(copy, algorithm);
  }

  /** Seconds by bgolly's own clock, with a generation and then with a population, before and after the step. */
  private static figuresIn(output: string): number[][] {
    return [...output.matchAll(/^([\d.e-]+) (?:pop )?([\d,]+)$/gm)].map((line) =>
      line.slice(1).map((figure) => Number(figure.replaceAll(',', ''))),
    );
  }

  /** One step and the count of its cells. A run that is stopped takes for ever. */
  run(exponent: number, mostMs = 3_600_000): GollyRun {
    const steps = ['-m', String(this.start + 2 ** exponent), '-i', String(2 ** exponent)];
    const flags = ['-a', this.algorithm, '-b', ...steps, this.path];
    const { output, cpuMs } = bgolly(flags, (this.loadMs + mostMs) / 1000);
    // On a bounded grid it reports every generation.
    const figures = GollyTimer.figuresIn(output);
    const [loaded, reached, counted] = [figures[1], ...figures.slice(-2)];
    if (figures.length % 2 === 1 || reached?.[1] !== this.start + 2 ** exponent)
      return { wallMs: Infinity, cpuMs: Infinity, population: Number.NaN };
    return { wallMs: 1000 * (counted[0] - loaded[0]), cpuMs: cpuMs - this.loadMs, population: counted[1] };
  }
}

function calibrate(path: string): Workload {
  const hashing = dirname(path) === RULE_FILES ? 'RuleLoader' : 'HashLife';
  const hashLife = new GollyTimer(path, hashing);
  const quickLife = hashing === 'HashLife' ? GollyTimer.of(path, 'QuickLife') : null;
  let [exponent, tooLong] = [0, MOST_EXPONENT + 1];
  while (exponent < tooLong) {
    const tried = Math.floor((exponent + tooLong) / 2);
    if (hashLife.run(tried, LEAST_MS).cpuMs < LEAST_MS) exponent = tried + 1;
    else tooLong = tried;
  }
  const isTrivial = exponent > MOST_EXPONENT;
  if (isTrivial) exponent = TRIVIAL_EXPONENT;
  let quick = isTrivial ? undefined : quickLife?.run(exponent, 3 * LEAST_MS);
  while (quick && quick.cpuMs < LEAST_MS) quick = quickLife?.run(++exponent, 3 * LEAST_MS);
  const hashed = hashLife.run(exponent, Math.min(quick?.cpuMs ?? Infinity, 3_600_000));
  const [algorithm, golly] =
    quick && quick.cpuMs < hashed.cpuMs ? (['QuickLife', quick] as const) : ([hashing, hashed] as const);
  return { name: nameOf(path), path, exponent, algorithm, golly, isTrivial };
}

/** Finding the length takes some seconds, so it is kept for the next run on this machine. */
export function workloadOf(path: string): Workload {
  const kept = join(CACHE, `${nameOf(path)}.json`);
  mkdirSync(CACHE, { recursive: true });
  if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(calibrate(path)));
  return JSON.parse(readFileSync(kept, 'utf8'));
}
