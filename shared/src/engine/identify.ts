import type { Algorithm } from '../algorithms/algorithm.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { Cells } from '../cells/cells.ts';
import { convertCells, statesFrom, WALL } from '../cells/states.ts';
import { type Box, FULL_SIZE, type Point, shortWay } from '../cells/torus.ts';
import { expanded } from '../cells/tree/cell-tree.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import { canonicalCode } from '../pattern/apgcode.ts';
import type { Identity } from '../pattern/identity.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { patternToState } from '../pattern/placement.ts';
import { cellBounds, crop } from '../pattern/transform.ts';
import { Refusal } from '../refusal.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';
import { isIsotropic } from '../rule/rule-table.ts';
import type { Sample } from './isolated.ts';
import type { Life } from './life.ts';

export interface IdentifyOptions {
  /** The longest period to look for. By default 100,000, and less for patterns that are or grow large. */
  maxGenerations?: number;
  /** Gives up after this long. */
  budgetMs?: number;
}

const DEFAULT_GENERATIONS = 100_000;
/** Without `maxGenerations`, the search ends after this many chunks summed over its generations... */
const DEFAULT_WORK = 20_000_000;
/** ...but not before this generation, unless the pattern grows. */
const LEAST_GENERATIONS = 500;

const MAX_CODE_CELLS = 200_000;
const MAX_CODE_SIDE = 4096;

/** The live cells of one generation, apart from where they lie. */
interface Shape {
  generation: number;
  population: number;
  box: Box;
  cells: Cells;
}

/**
 * Tells whether the whole pattern is a still life, an oscillator or a spaceship. Null if it is empty, if it
 * only turns into one later, or if it does not come back within the limits.
 */
export function identify(source: Pattern | Life, options: IdentifyOptions = {}): Identity | null {
  const { maxGenerations = 0 } = options;
  if (!Number.isSafeInteger(maxGenerations) || maxGenerations < 0) {
    throw new RangeError(`maxGenerations is a whole number, not ${maxGenerations}.`);
  }
  const state = withoutMarks(patternToState('toPattern' in source ? source.toPattern() : source));
  // Under B0 it matters whether a generation is odd.
  state.generation %= 2;
  return using(state, (universe) => {
    if (universe.population === 0) return null;
    const first = shapeOf(universe);
    const displacement = runUntilReturn(universe, first, options);
    if (!displacement) return null;
    const period = universe.generation - first.generation;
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

/** The cells with their box's corner at (0, 0), off their torus and without colours or marks. */
export function sampleOf(source: Pattern | Life): Sample {
  const state = withoutMarks(patternToState('toPattern' in source ? source.toPattern() : source));
  const { rule, generation, size } = state;
  const cells = convertCells(expanded(state.cells), cellFormatOf(parseRule(rule), false));
  const bounds = cellBounds(cells, size);
  return { rule, generation, cells: bounds ? crop(cells, bounds, size) : cells };
}

/** The marks of a History rule change nothing, unless one is a wall. */
function withoutMarks(state: UniverseState): UniverseState {
  const { family, base } = parseRule(state.rule);
  const hasWalls = state.cells.kind === 'history' && statesFrom(expanded(state.cells), WALL).population() > 0;
  return family === 'history' && !hasWalls ? { ...state, rule: base } : state;
}

/** Null also if the pattern outgrows the universe's limit. */
function using<Result>(state: UniverseState, work: (universe: Algorithm) => Result): Result | null {
  const universe = openUniverse(state);
  try {
    return work(universe);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'too-large') return null;
    throw error;
  } finally {
    universe.dispose();
  }
}

/** Stops where `first` comes back, and gives how far it has moved. */
function runUntilReturn(
  universe: Algorithm,
  first: Shape,
  { maxGenerations, budgetMs }: IdentifyOptions,
): Point | null {
  const deadline = performance.now() + (budgetMs ?? Number.POSITIVE_INFINITY);
  let work =
    maxGenerations === undefined
      ? Math.max(DEFAULT_WORK, universe.chunkCount * LEAST_GENERATIONS)
      : Number.POSITIVE_INFINITY;
  // As in Brent's method: meeting this shape again proves a cycle that the first is no part of.
  let milestone: Shape | null = null;
  const { background } = parseRule(universe.rule);
  const stride = background === 'alternating' ? 2 : 1;
  while (
    universe.generation + stride - first.generation <= (maxGenerations ?? DEFAULT_GENERATIONS) &&
    work > 0
  ) {
    universe.advance(stride);
    if (universe.population === 0) return null;
    const displacement = displacementFrom(first, universe);
    if (displacement) return displacement;
    if ((milestone && displacementFrom(milestone, universe)) || performance.now() > deadline) return null;
    if (universe.generation >= (milestone?.generation ?? 32) * 2) milestone = shapeOf(universe);
    work -= universe.chunkCount;
  }
  return null;
}

function shapeOf(universe: Algorithm): Shape {
  const { size, generation, population } = universe;
  const cells = universe.format.kind === 'history' ? universe.cells().alive() : universe.cells();
  const box = universe.bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  return { generation, population, box, cells: crop(cells, box, size) };
}

/** How far the earlier shape has moved, or null if the universe has another shape now. */
function displacementFrom(earlier: Shape, universe: Algorithm): Point | null {
  if (universe.population !== earlier.population) return null;
  const { bounds, size } = universe;
  if (bounds?.width !== earlier.box.width || bounds.height !== earlier.box.height) return null;
  const now = shapeOf(universe);
  if (!hasEqualPlanes(now.cells, earlier.cells)) return null;
  const way = (from: number, to: number, side: number): number =>
    universe.wrap ? shortWay(from, to, side) : to - from;
  const x = way(earlier.box.x, now.box.x, size[0]);
  const y = way(earlier.box.y, now.box.y, size[1]);
  // Where a pattern repeats round a torus, its box can jump from one copy to another.
  return Math.max(Math.abs(x), Math.abs(y)) <= now.generation - earlier.generation ? { x, y } : null;
}

function hasEqualPlanes(a: Cells, b: Cells): boolean {
  const [ours, theirs] = [a, b].map((cells) => [cells, ...cells.further]);
  return (ours.length > theirs.length ? ours : theirs).every((_, plane) => {
    const [one = new Cells(), other = new Cells()] = [ours[plane], theirs[plane]];
    return one.population() === other.population() && one.alive().subtract(other).population() === 0;
  });
}

/**
 * Null if the object is too large, or behaves otherwise once it is off its torus. A code holds no states and no
 * background, and stands for every orientation, so it is null also under rules where those matter.
 */
function codeOnPlane(state: UniverseState, period: number, displacement: Point): string | null {
  const { states, background, totalistic, table, neighbourhood } = parseRule(state.rule);
  if (states > 2 || background !== 'dead' || !(totalistic || isIsotropic(table))) return null;
  return using(state, (universe) => {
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
      totalistic ? neighbourhood : 'moore',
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
