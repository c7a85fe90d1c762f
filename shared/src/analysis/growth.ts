import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Cells } from '../cells/cells.ts';
import { cellsInBox } from '../cells/cells-in-box.ts';
import { type Box, FULL_SIDE, FULL_SIZE, type Point, readable } from '../cells/torus.ts';
import type { Life } from '../engine/life.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { cellBounds, crop, translate } from '../pattern/transform.ts';
import { Refusal } from '../refusal.ts';
import { type IdentifyOptions, speedOf } from './identify.ts';
import { runAlone, specimenOf } from './isolated.ts';
import { cellsOf, clusters, widened } from './parts.ts';

/** A pattern that grows for ever, from a part that repeats. */
export interface Growth {
  /** A gun stays where it is, and a puffer moves. A rake is a puffer. */
  kind: 'gun' | 'puffer';
  period: number;
  /** How far that part moves in one period. */
  displacement: { x: number; y: number };
  /** Such as `c/2 orthogonal`; null for a gun. */
  speed: string | null;
}

const FIRST_ROUND = 512;
const DEFAULT_GENERATIONS = 32_768;
const DEFAULT_BUDGET_MS = 5000;
/** How far beyond the pattern's first box its repeating part is looked for. */
const MARGIN = 16;
const WIDEST = 2 ** 22;
const REPEATS = 3;
const LEAST_PROOF_GENERATIONS = 200;

/** Where a part that may repeat is just now. */
type Locate = (universe: Algorithm) => Box;

/**
 * Tells whether a pattern is or becomes a gun or a puffer, if it has an endless plane to itself. It must grow
 * steadily, and either its first place or its front must repeat, and go on growing when cut off from the rest.
 */
export function identifyGrowth(source: Pattern | Life, options: IdentifyOptions = {}): Growth | null {
  const { maxGenerations = DEFAULT_GENERATIONS, budgetMs = DEFAULT_BUDGET_MS } = options;
  const deadline = performance.now() + budgetMs;
  const specimen = specimenOf(source);
  const home = cellBounds(specimen.cells);
  if (!home || Math.max(home.width, home.height) > WIDEST) return null;
  const places = [() => widened(home, MARGIN), ...fronts(Math.max(home.width, home.height) + MARGIN)];
  try {
    return runAlone(specimen, (universe) => {
      for (let round = FIRST_ROUND; round <= maxGenerations && performance.now() < deadline; round *= 2) {
        if (!growsSteadily(universe, round, deadline)) continue;
        for (const locate of places) {
          const growth = repetitionOf(universe, locate, round, deadline);
          if (growth && growsAlone(universe, locate(universe), growth.period, deadline)) return growth;
        }
      }
      return null;
    });
  } catch (error) {
    if (error instanceof Refusal && error.code === 'too-large') return null;
    throw error;
  }
}

/** The squares around the outermost cell on each side. */
function fronts(reach: number): Locate[] {
  const edges: ((bounds: Box) => Box)[] = [
    (bounds) => ({ ...bounds, width: 1 }),
    (bounds) => ({ ...bounds, height: 1 }),
    (bounds) => ({ ...bounds, x: bounds.x + bounds.width - 1, width: 1 }),
    (bounds) => ({ ...bounds, y: bounds.y + bounds.height - 1, height: 1 }),
  ];
  return edges.map((edgeOf) => (universe) => {
    const { bounds } = universe;
    const tip = bounds && cellBounds(universe.cellsIn(edgeOf(bounds)).alive());
    const [x, y] = [tip?.x ?? 0, tip?.y ?? 0].map((at) => readable(at, FULL_SIDE));
    return widened({ x, y, width: 1, height: 1 }, reach);
  });
}

/** The gains in population over three stretches. Null if the time ran out. */
function gains(universe: Algorithm, stretch: number, deadline: number): number[] | null {
  const found: number[] = [];
  while (found.length < 3) {
    const before = universe.population;
    if (universe.advance(stretch, deadline - performance.now()) < stretch) return null;
    found.push(universe.population - before);
  }
  return found;
}

/** What fills the plane, as a breeder or an explosion does, gains ever more. */
function growsSteadily(universe: Algorithm, stretch: number, deadline: number): boolean {
  const found = gains(universe, stretch, deadline);
  return found !== null && Math.min(...found) > 0 && found[2] < 1.5 * found[0];
}

function partIn(universe: Algorithm, box: Box): Cells {
  return crop(universe.cellsIn(box).alive(), box);
}

/** Runs on until the part has come back several times, at equal intervals. */
function repetitionOf(universe: Algorithm, locate: Locate, longest: number, deadline: number): Growth | null {
  const start = locate(universe);
  const first = partIn(universe, start);
  if (first.population() === 0) return null;
  // A cell that differed once is likely to differ again, and is far cheaper to look at than the whole.
  const telltales: Point[] = [];
  const isBackAt = (box: Box): boolean => {
    if (telltales.some(({ x, y }) => universe.get(box.x + x, box.y + y) !== first.has(x, y))) return false;
    const now = partIn(universe, box);
    const [changed] = clusters(now.copy().subtract(first).addAll(first.copy().subtract(now)), 1);
    if (changed) telltales.push({ x: changed.points[0], y: changed.points[1] });
    return !changed;
  };
  for (let period = 1; period <= longest && performance.now() < deadline; period++) {
    universe.advance(1);
    const box = locate(universe);
    if (!isBackAt(box)) continue;
    for (let repeat = 1; repeat < REPEATS; repeat++) {
      universe.advance(period);
      if (!isBackAt(locate(universe))) return null;
    }
    const displacement = { x: box.x - start.x, y: box.y - start.y };
    return displacement.x === 0 && displacement.y === 0
      ? { kind: 'gun', period, displacement, speed: null }
      : { kind: 'puffer', period, displacement, speed: speedOf(displacement, period) };
  }
  return null;
}

/** A puffer's ash and a gun's first glider repeat too, but make nothing. Objects on the box's edge stay whole. */
function growsAlone(universe: Algorithm, box: Box, period: number, deadline: number): boolean {
  const outer = widened(box, MARGIN);
  const cells = crop(universe.cellsIn(outer), outer);
  const inner = { ...box, x: MARGIN, y: MARGIN };
  for (const part of clusters(cells, 2 * universe.setting.circuit.rule.range)) {
    const own = translate(cellsOf(part), part.box.x, part.box.y);
    if (cellsInBox(own, inner, FULL_SIZE).population() === 0) cells.subtract(own);
  }
  const stretch = 4 * period * Math.ceil(LEAST_PROOF_GENERATIONS / (4 * period));
  return runAlone({ cells, rule: universe.rule, generation: universe.generation }, (alone) => {
    alone.advance(stretch, deadline - performance.now());
    return gains(alone, stretch, deadline)?.every((gain) => gain > 0) ?? false;
  });
}
