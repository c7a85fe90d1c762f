import type { Algorithm } from '../algorithms/algorithm.ts';
import { openUniverse, universeOpener } from '../algorithms/open-universe.ts';
import { FULL_SIZE, type Point } from '../cells/torus.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import type { Life } from '../engine/life.ts';
import { canonicalCode } from '../pattern/apgcode.ts';
import type { Identity } from '../pattern/identity.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { Refusal } from '../refusal.ts';
import { parseRule } from '../rule/rule.ts';
import { isPlainRule } from '../rule/rule-facts.ts';
import { isIsotropic } from '../rule/rule-table.ts';
import { bareState, checkMaxGenerations } from './isolated.ts';
import { ReturnSearch } from './return-search.ts';
import { displacementFrom, type Shape, shapeOf } from './shape.ts';

export interface IdentifyOptions {
  /** The longest period to look for. By default about four million, and less for patterns that are or grow large. */
  maxGenerations?: number;
  /** Gives up after this long. */
  budgetMs?: number;
  /** What HashLife's tables may take, as for `Life`. */
  memoryMiB?: number;
}

const MAX_CODE_CELLS = 200_000;
const MAX_CODE_SIDE = 4096;

/**
 * Tells whether the whole pattern is a still life, an oscillator or a spaceship. Null if it is empty, if it
 * only turns into one later, or if it does not come back within the limits.
 */
export function identify(source: Pattern | Life, options: IdentifyOptions = {}): Identity | null {
  const { maxGenerations, memoryMiB } = options;
  checkMaxGenerations(maxGenerations);
  const state = bareState(source);
  // Under B0 it matters whether a generation is odd.
  state.generation %= 2;
  const open = universeOpener({ cacheBytes: memoryMiB && memoryMiB * 2 ** 20 });
  return using(open(state), (universe) => {
    if (universe.population === 0) return null;
    const search = new ReturnSearch(universe, () => open(state), options);
    const { first } = search;
    const found = search.run();
    if (!found) return null;
    const { period, displacement } = found;
    const moves = displacement.x !== 0 || displacement.y !== 0;
    const prefix = moves ? `xq${period}` : period > 1 ? `xp${period}` : `xs${first.population}`;
    const code = codeOnPlane(
      { ...state, size: FULL_SIZE, wrap: true, cells: first.cells },
      period,
      displacement,
    );
    return {
      kind: moves ? 'spaceship' : period > 1 ? 'oscillator' : 'still-life',
      period,
      displacement,
      speed: moves ? speedOf(displacement, period) : null,
      apgcode: code && `${prefix}_${code}`,
      population: first.population,
    };
  });
}

/** Null also if the pattern outgrows the universe's limit. */
function using<Result>(universe: Algorithm, work: (universe: Algorithm) => Result): Result | null {
  try {
    return work(universe);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'too-large') return null;
    throw error;
  } finally {
    universe.dispose();
  }
}

/**
 * Null if the object is too large, or behaves otherwise once it is off its torus. A code holds no states and no
 * background, and stands for every orientation, so it is null also under rules where those matter.
 */
function codeOnPlane(state: UniverseState, period: number, displacement: Point): string | null {
  const rule = parseRule(state.rule);
  if (!isPlainRule(rule) || !(rule.totalistic || isIsotropic(rule.table))) return null;
  return using(openUniverse(state), (universe) => {
    const phases: Shape[] = [];
    for (let cells = 0; phases.length < period; universe.advance(1)) {
      cells += universe.population;
      if (universe.population === 0 || cells > MAX_CODE_CELLS) return null;
      const phase = shapeOf(universe);
      if (Math.max(phase.box.width, phase.box.height) > MAX_CODE_SIDE) return null;
      phases.push(phase);
    }
    const moved = displacementFrom(phases[0], universe);
    if (moved?.x !== displacement.x || moved.y !== displacement.y) return null;
    return canonicalCode(
      phases.map(({ cells }) => cells),
      rule.totalistic?.neighbourhood ?? 'moore',
    );
  });
}

export function speedOf({ x, y }: Point, period: number): string {
  const [near, far] = [Math.abs(x), Math.abs(y)].sort((a, b) => a - b);
  if (near !== 0 && near !== far) return `(${far},${near})c/${period} oblique`;
  const common = greatestCommonDivisor(far, period);
  const fraction = `${far === common ? '' : far / common}c${period === common ? '' : `/${period / common}`}`;
  return `${fraction} ${near === 0 ? 'orthogonal' : 'diagonal'}`;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
