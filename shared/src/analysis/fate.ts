// When a pattern settles, and into what.
import type { Algorithm } from '../algorithms/algorithm.ts';
import { type Computation, finished } from '../algorithms/computation.ts';
import { type OpenOptions, openUniverse } from '../algorithms/open-universe.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import type { Life } from '../engine/life.ts';
import { Timeline } from '../engine/timeline.ts';
import { isFullSize } from '../pattern/golly-grid.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { grouped, Refusal } from '../refusal.ts';
import { type Body, separate } from './bodies.ts';
import { type CensusEntry, MOST_CELLS, objectsIn, type PlacedObject, Sorter, tally } from './census.ts';
import { bareState, checkMaxGenerations, type Specimen, specimenIn } from './isolated.ts';
import { OPENING_WORK, Orbits, workOfStep } from './orbits.ts';
import { partOf } from './parts.ts';
import { PopulationLog } from './population-log.ts';

export interface Fate {
  /** The first generation from which the population repeats for ever. */
  since: number;
  /** In that generation. */
  population: number;
  objects: CensusEntry[];
}

export interface FateOptions {
  /** How many generations it may run. Without it, the limit is one of work: about a second for a small pattern. */
  maxGenerations?: number;
}

/** A fate with its objects one by one, as they lie in `generation`, which is `since` or later. */
export interface Settlement extends Omit<Fate, 'objects'> {
  generation: number;
  objects: PlacedObject[];
  /** The highest population on the way. */
  peak: { generation: number; population: number };
}

export interface SettlementOptions extends FateOptions, OpenOptions {
  /** In chunks' generations. */
  maxWork?: number;
}

const DEFAULT_WORK = 50_000_000;
/** A large soup is given work for at least this many generations. */
const LEAST_GENERATIONS = 100_000;
/** Ships that fly for longer may come round the torus, which stands for an endless plane. */
const MOST_GENERATIONS = 2 ** 30;
/** A population that has repeated for this long is worth a proof. */
const LEAST_STEADY = 24;
/** Enough to prove a few dozen kinds of object. */
const LEAST_PROOF_WORK = 128 * OPENING_WORK;
/** Long periods hide a steady population, so a proof is tried at this age anyway, and at every fourfold one. */
const FIRST_BLIND_PROOF = 4096;

/**
 * Runs a pattern until it is proven to be separate repeating objects that never meet, or on a small torus or a plane
 * until it has a verdict. Null if that does not come within the limits.
 */
export function fate(source: Pattern | Life, { maxGenerations }: FateOptions = {}): Fate | null {
  checkMaxGenerations(maxGenerations);
  // A Life may have settled before its present generation.
  const start = 'toPattern' in source ? source.patternAtLastEdit() : source;
  const elapsed = (source.generation ?? 0) - (start.generation ?? 0);
  const limits = { maxGenerations: maxGenerations === undefined ? undefined : elapsed + maxGenerations };
  const found = finished(settlementOf(bareState(start), limits));
  return found && { since: found.since, population: found.population, objects: tally(found.objects) };
}

/** The same as work that can be put aside. The state is one that `bareState` gives. */
export function* settlementOf(
  state: UniverseState,
  options: SettlementOptions = {},
): Computation<Settlement | null> {
  if (state.cells.population() > 4 * MOST_CELLS)
    throw new Refusal('too-large', `A fate is found for at most ${grouped(4 * MOST_CELLS)} live cells.`);
  const isEndless = isFullSize(state.size) && state.wrap !== false;
  const run = isEndless ? openUniverse(state, options) : Timeline.start(state, options);
  try {
    const universe = run instanceof Timeline ? run.universe : run;
    const { maxGenerations } = options;
    const usualWork = Math.max(DEFAULT_WORK, LEAST_GENERATIONS * universe.chunkCount);
    const limits = {
      last: state.generation + Math.min(maxGenerations ?? MOST_GENERATIONS, MOST_GENERATIONS),
      work: options.maxWork ?? (maxGenerations === undefined ? usualWork : Number.POSITIVE_INFINITY),
    };
    return yield* run instanceof Timeline ? untilVerdict(run, limits) : untilSeparate(run, limits);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'too-large') return null;
    throw error;
  } finally {
    run.dispose();
  }
}

interface Limits {
  /** The last generation to run to. */
  last: number;
  work: number;
}

function* untilVerdict(timeline: Timeline, { last, work }: Limits): Computation<Settlement | null> {
  const { universe } = timeline;
  const log = new PopulationLog(universe.generation, universe.population);
  for (let left = work; universe.generation <= last && left > 0; left -= workOfStep(universe)) {
    const { verdict, generation } = timeline;
    if (verdict && generation >= verdict.since + verdict.period) {
      const settled = log.settledBy([
        { start: generation - verdict.period + 1, values: log.latest(verdict.period) },
      ]);
      return { ...settled, generation, peak: log.peak(), objects: objectsIn(specimenIn(universe)) };
    }
    timeline.advance(1);
    log.add(universe.population);
    yield;
  }
  return null;
}

function* untilSeparate(universe: Algorithm, { last, work }: Limits): Computation<Settlement | null> {
  const orbits = new Orbits(universe.rule);
  const log = new PopulationLog(universe.generation, universe.population);
  let workAtProof = 0;
  let blindProofAge = FIRST_BLIND_PROOF;
  /** A steady stretch that has failed a proof must be twice as long for the next. */
  let failed = { start: -1, length: 0 };
  for (;;) {
    const stop = Math.min(last, universe.generation + Math.max(LEAST_STEADY, Math.ceil(log.stepped / 16)));
    while (universe.generation < stop && orbits.work < work) {
      universe.advance(1);
      log.add(universe.population);
      orbits.work += workOfStep(universe);
      yield;
    }
    if (universe.population > 4 * MOST_CELLS) return null;
    const { generation } = universe;
    const steady = log.steadyLength();
    const isLast = generation === last || orbits.work >= work;
    const isNew =
      steady >= LEAST_STEADY && (generation - steady !== failed.start || steady >= 2 * failed.length);
    if (!isNew && !isLast && log.stepped < blindProofAge) continue;
    while (blindProofAge <= log.stepped) blindProofAge *= 4;
    const specimen = specimenIn(universe);
    const horizon = Math.max(2 * LEAST_STEADY, steady, isNew ? 0 : Math.ceil(log.stepped / 16));
    const mostWork = LEAST_PROOF_WORK + 128 * universe.population + (orbits.work - workAtProof) / 2;
    const found = yield* separate(specimen, orbits, horizon, mostWork);
    workAtProof = orbits.work;
    failed = { start: generation - steady, length: steady };
    const cycles = found?.bodies.map(({ orbit }) => ({ start: generation, values: orbit.populations })) ?? [];
    if (found?.quietFor === Number.POSITIVE_INFINITY)
      return {
        ...log.settledBy(cycles),
        generation,
        peak: log.peak(),
        objects: objectsOf(found.bodies, specimen, orbits),
      };
    if (isLast || generation + (found?.quietFor ?? 0) > last) return null;
    if (!found) continue;
    // Nothing happens until a ship arrives, however far it has to fly.
    yield* universe.advanceTo(generation + found.quietFor, {});
    log.skip(found.quietFor, cycles, universe.population);
  }
}

function objectsOf(bodies: Body[], specimen: Specimen, orbits: Orbits): PlacedObject[] {
  const longest = bodies.reduce((most, { orbit }) => Math.max(most, orbit.period), 64);
  const sorter = new Sorter(specimen, orbits, longest);
  return bodies.flatMap(({ part: { points } }) => {
    // A body also has the walls and marks of a History rule, which are no objects.
    const live = points.filter((_, at) => specimen.cells.has(points[at & ~1], points[at | 1]));
    return live.length > 0 ? sorter.objectsAt(partOf(live)) : [];
  });
}
