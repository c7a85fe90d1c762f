import type { Algorithm } from '../algorithms/algorithm.ts';
import { deadlineIn, finished } from '../algorithms/computation.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import { FULL_SIDE, type Point } from '../cells/torus.ts';
import { parseRule } from '../rule/rule.ts';
import { byVelocity, separate } from './bodies.ts';
import { specimenIn } from './isolated.ts';
import { OPENING_WORK, Orbits } from './orbits.ts';
import { displacementFrom, type Shape, shapeOf } from './shape.ts';

/** Without `maxGenerations`, a search covers this many generations... */
const DEFAULT_GENERATIONS = 100_000;
/** ...unless their chunks add up to this first. Jumps go on while the work that they really take is less... */
const DEFAULT_WORK = 20_000_000;
/** ...up to this generation. */
const DEFAULT_JUMPED_GENERATIONS = 2 ** 22;
/** The work is always enough for this many generations, unless the pattern grows. */
const LEAST_GENERATIONS = 500;
const [SHORTEST_JUMP, LONGEST_JUMP] = [2 ** 10, 2 ** 16];
/** What has grown past this is not copied to be compared with. */
const MILESTONE_CHUNKS = 16_384;
/** The limits of a proof that the pattern has fallen into pieces. */
const [MOST_PARTING_CELLS, PARTING_PERIOD, PARTING_WORK] = [10_000, 64, 64 * OPENING_WORK];

export interface Return {
  period: number;
  displacement: Point;
}

/**
 * Finds when a pattern has its first shape again. It takes B single steps, and then jumps of B: the first jump that
 * lands on the shape of one of those steps gives the period.
 */
export class ReturnSearch {
  readonly first: Shape;
  private readonly deadline: number;
  private readonly maxGenerations?: number;
  /** The single steps, by their `outline`. */
  private readonly steps = new Map<string, number[]>();
  /** Of the steps that have had to be computed again. */
  private readonly digests = new Map<number, number>();
  /** As in Brent's method: meeting this shape again proves a cycle that the first is no part of. */
  private milestone: Shape | null = null;
  private chunksLeft: number;

  /** `openAgain` gives another universe as this one is now. */
  constructor(
    private readonly universe: Algorithm,
    private readonly openAgain: () => Algorithm,
    limits: { maxGenerations?: number; budgetMs?: number },
  ) {
    this.first = shapeOf(universe);
    this.deadline = deadlineIn(limits.budgetMs ?? Number.POSITIVE_INFINITY);
    this.maxGenerations = limits.maxGenerations;
    this.chunksLeft = Math.max(DEFAULT_WORK, universe.chunkCount * LEAST_GENERATIONS);
  }

  run(): Return | null {
    const { universe, first, jump } = this;
    const stride = parseRule(universe.rule).background === 'alternating' ? 2 : 1;
    while (this.age < jump) {
      if (!this.covers(this.age + stride)) return null;
      if (Number.isFinite(jump)) this.noteStep();
      if (!this.advance(stride)) return null;
      const displacement = displacementFrom(first, universe);
      if (displacement) return { period: this.age, displacement };
      if (this.meetsMilestone()) return null;
    }
    while (this.covers(this.age + stride) || this.mayJumpOn) {
      if (!this.advance(jump)) return null;
      const step = this.stepWithPresentShape();
      if (step !== null) return this.confirmed(this.age - step);
      if (this.meetsMilestone() || this.fliesApart()) return null;
    }
    return null;
  }

  /** Objects that part for ever cannot come back. The proof is tried at each new milestone. */
  private fliesApart(): boolean {
    const { universe } = this;
    if (this.milestone?.generation !== universe.generation || universe.population > MOST_PARTING_CELLS)
      return false;
    const found = finished(
      separate(specimenIn(universe), new Orbits(universe.rule), PARTING_PERIOD, PARTING_WORK),
    );
    return found?.quietFor === Number.POSITIVE_INFINITY && byVelocity(found.bodies).length > 1;
  }

  private get age(): number {
    return this.universe.generation - this.first.generation;
  }

  /** Infinite where a shape does not decide what follows: beside walls and edges, and round a small torus. */
  private get jump(): number {
    const { wrap, size, format } = this.universe;
    if (!wrap || LAYOUTS[format.kind].marksDeadCells || size.some((side) => side < FULL_SIDE))
      return Number.POSITIVE_INFINITY;
    const even = 2 ** Math.ceil(Math.log2(this.maxGenerations ?? DEFAULT_JUMPED_GENERATIONS) / 2);
    return Math.min(LONGEST_JUMP, Math.max(SHORTEST_JUMP, even));
  }

  private covers(period: number): boolean {
    const { maxGenerations } = this;
    return maxGenerations === undefined
      ? period <= DEFAULT_GENERATIONS && this.chunksLeft > 0
      : period <= maxGenerations;
  }

  private get mayJumpOn(): boolean {
    const { maxGenerations, age, universe } = this;
    return maxGenerations === undefined && age < DEFAULT_JUMPED_GENERATIONS && universe.work < DEFAULT_WORK;
  }

  /** False if nothing lives any more, or if the time has run out. A single step is always finished. */
  private advance(generations: number): boolean {
    const { universe, deadline } = this;
    if (this.age > 0 && performance.now() > deadline) return false;
    const budgetMs = generations < SHORTEST_JUMP ? undefined : deadline - performance.now();
    const chunks = universe.chunkCount;
    if (universe.advance(generations, budgetMs) < generations) return false;
    this.chunksLeft -= generations * Math.min(chunks, universe.chunkCount);
    return universe.population > 0;
  }

  private noteStep(): void {
    const key = outline(this.universe);
    const alike = this.steps.get(key);
    if (alike) alike.push(this.age);
    else this.steps.set(key, [this.age]);
  }

  private meetsMilestone(): boolean {
    const { universe, milestone } = this;
    if (milestone && displacementFrom(milestone, universe)) return true;
    const isSmall = universe.chunkCount <= Math.max(MILESTONE_CHUNKS, 2 * this.first.cells.count);
    if (isSmall && universe.generation >= (milestone?.generation ?? 32) * 2)
      this.milestone = shapeOf(universe);
    return false;
  }

  /** The steps kept only their outlines, so those that may match are computed again. */
  private stepWithPresentShape(): number | null {
    const alike = this.steps.get(outline(this.universe));
    if (!alike) return null;
    const present = shapeOf(this.universe);
    const digest = digestOf(present);
    const candidates = alike.filter((step) => (this.digests.get(step) ?? digest) === digest);
    if (candidates.length === 0) return null;
    return this.fromStart((again) => {
      const matches = (step: number): boolean => {
        again.advance(this.first.generation + step - again.generation);
        this.digests.set(step, digestOf(shapeOf(again)));
        return displacementFrom(present, again) !== null;
      };
      return candidates.find(matches) ?? null;
    });
  }

  /** The cycle may have begun only after the first generation. */
  private confirmed(period: number): Return | null {
    if (period > (this.maxGenerations ?? period)) return null;
    return this.fromStart((again) => {
      if (again.advance(period, this.deadline - performance.now()) < period) return null;
      const displacement = displacementFrom(this.first, again);
      return displacement && { period, displacement };
    });
  }

  private fromStart<Result>(work: (universe: Algorithm) => Result): Result {
    const universe = this.openAgain();
    try {
      return work(universe);
    } finally {
      universe.dispose();
    }
  }
}

/** Equal shapes have equal outlines, which cost no copy of the cells. */
function outline({ population, bounds }: Algorithm): string {
  return `${population} ${bounds?.width} ${bounds?.height}`;
}

function digestOf({ cells }: Shape): number {
  let sum = 0;
  cells.forEachCell((x, y) => {
    const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) | 0;
  });
  return sum;
}
