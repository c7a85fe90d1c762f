// The search for places where a piece survives and changes what happens.
import { finished } from '../algorithms/computation.ts';
import type { Cells } from '../cells/cells.ts';
import type { Box, Point } from '../cells/torus.ts';
import { cellBounds, translate } from '../pattern/transform.ts';
import { grouped, Refusal } from '../refusal.ts';
import { forecast, runAlone } from './isolated.ts';
import { guidesOf } from './lanes.ts';
import { MEETS_BY, MOST_PIECE_CELLS, RECOVERY } from './limits.ts';
import { type Bench, type Comparison, isClean, type Meeting, onBench, type Setting } from './meeting.ts';
import { OPENING_WORK, workOfStep } from './orbits.ts';
import { clusters, joined } from './parts.ts';
import { CLEARANCE, liesIn } from './ships.ts';

/** How far the piece is moved each way. */
const REACH = 8;
/** The piece must be whole at each of these ages. Most places fail at the first, which keeps the search short. */
const STAGES = [96, 256, 512, 1024];
const LONGEST_PERIOD = 120;
const FORECAST_MS = 2000;

/**
 * `as-meant`: it takes or sends nothing but ships, and a part that has an output sends some.
 * `clean`: the same, but for the output. `catalyst`: it changes more, but harms nothing that stood still.
 */
export type Grade = 'as-meant' | 'clean' | 'catalyst';

/** How far to move the piece, and by how many generations to step it. */
export interface Place extends Setting {
  grade: Grade;
}

/** The nearest first. It stops after `maxWork`, counted as `Orbits` does. */
export function findPlaces(meeting: Meeting, maxWork: number): Place[] {
  if (meeting.piece.population() > MOST_PIECE_CELLS)
    throw new Refusal(
      'too-large',
      `A place is found for a piece of at most ${grouped(MOST_PIECE_CELLS)} cells.`,
    );
  return onBench(meeting, (bench) => {
    const { surroundings, corner, size } = bench;
    const search = new Search(bench, meeting);
    const stirred = spread(forecast(surroundings, MEETS_BY, FORECAST_MS).touched, bench);
    const phases = phasesOf(bench);
    const places: Place[] = [];
    for (const { x, y } of NEAREST_FIRST) {
      for (const phase of phases) {
        if (search.work > maxWork) return places;
        const setting = { x: corner.x + x, y: corner.y + y, phase };
        const own = bench.alone.at(phase);
        if (surroundings.wrap === false && !isInside(cellBounds(own) as Box, setting, size)) continue;
        const cells = bench.placed(own, setting);
        // A ship comes to its meeting, and any other piece must stand near it.
        const isNear = search.flies || meets(cells, stirred);
        const grade = isNear && !meets(cells, surroundings.cells.alive()) && search.gradeOf(cells, setting);
        if (grade) places.push({ x, y, phase, grade });
      }
    }
    return places;
  });
}

const NEAREST_FIRST: Point[] = Array.from({ length: (2 * REACH + 1) ** 2 }, (_, at) => ({
  x: (at % (2 * REACH + 1)) - REACH,
  y: Math.floor(at / (2 * REACH + 1)) - REACH,
})).sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));

class Search {
  work = 0;
  /** The piece is or sends ships. */
  readonly flies: boolean;
  private readonly hasOutput: boolean;
  /** The cells of the surroundings that live at the start and at every stage. */
  private readonly standing: Cells;

  constructor(
    private readonly bench: Bench,
    { piece, surroundings }: Meeting,
  ) {
    const { lanes, signals } = guidesOf({ ...surroundings, cells: piece });
    this.hasOutput = lanes.some(({ goesOn }) => goesOn);
    this.flies = this.hasOutput && signals.length === 0;
    // Odd ages too, or half of a blinker would count.
    const ages = STAGES.flatMap((age) => [age, age + 1, age + 7]);
    this.standing = ages.reduce(
      (all, age) => all.intersect(bench.without.at(age)),
      bench.without.at(0).alive(),
    );
  }

  gradeOf(piece: Cells, setting: Setting): Grade | null {
    const { surroundings } = this.bench;
    this.work += OPENING_WORK;
    return runAlone({ ...surroundings, cells: surroundings.cells.copy().addAll(piece) }, (universe) => {
      const first = universe.generation;
      let grade: Grade | null = null;
      for (const stage of STAGES) {
        this.work +=
          (universe.advance(first + stage - universe.generation) + RECOVERY) * workOfStep(universe);
        const age = this.bench.recover(universe, stage, setting);
        if (age === null) return null;
        if (stage < MEETS_BY) continue;
        grade = this.judge(this.bench.observe(universe, age, setting), setting);
        if (!grade) return null;
      }
      return grade;
    });
  }

  private judge(comparison: Comparison, setting: Setting): Grade | null {
    const { bench } = this;
    const { age, cells, made } = comparison;
    const apart = bench.placed(bench.alone.at(age + setting.phase), setting).addAll(bench.without.at(age));
    if (liesIn(cells, apart) && liesIn(bench.without.at(age), cells)) return null;
    if (isClean(comparison)) return this.hasOutput && made.ships.length === 0 ? 'clean' : 'as-meant';
    return liesIn(this.standing, cells) ? 'catalyst' : null;
  }
}

/** Every phase of a piece that repeats, and otherwise the one that it has. */
function phasesOf({ alone, finder: { orbits }, surroundings }: Bench): number[] {
  const cells = alone.at(0);
  const orbit = finished(orbits.of(joined(clusters(cells, 1)), { ...surroundings, cells }, LONGEST_PERIOD));
  const stride = orbits.rule.background === 'alternating' ? 2 : 1;
  return typeof orbit === 'string'
    ? [0]
    : Array.from({ length: orbit.period / stride }, (_, at) => at * stride);
}

/** The cells, and all that share a neighbour with one. */
function spread(cells: Cells, { size, finder }: Bench): Cells {
  const all = cells.alive();
  for (const [dx, dy] of [
    [1, 0],
    [0, 1],
  ]) {
    for (let done = 0; done < 2 * finder.orbits.rule.range; done++)
      all.addAll(translate(all, dx, dy, size).addAll(translate(all, -dx, -dy, size)));
  }
  return all;
}

function meets(cells: Cells, others: Cells): boolean {
  return cells.alive().intersect(others).population() > 0;
}

function isInside(own: Box, { x, y }: Point, [width, height]: readonly number[]): boolean {
  const [left, top] = [own.x - CLEARANCE + x, own.y - CLEARANCE + y];
  return left >= 0 && top >= 0 && left + own.width <= width && top + own.height <= height;
}
