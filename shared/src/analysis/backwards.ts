// Life cannot be run backwards, but objects that repeat can: a whole number of periods forward, less the way back.
import { Cells } from '../cells/cells.ts';
import { convertCells, differingCells } from '../cells/states.ts';
import { type Box, FULL_SIDE, readable } from '../cells/torus.ts';
import type { Identity } from '../pattern/identity.ts';
import { plainPattern } from '../pattern/pattern.ts';
import { cellBounds, translate } from '../pattern/transform.ts';
import { Refusal } from '../refusal.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';
import { objectsIn } from './census.ts';
import { identify } from './identify.ts';
import { runAlone, type Specimen } from './isolated.ts';
import { bare, bareRule, CLEARANCE, liesIn, type Ship, ShipFinder } from './ships.ts';

const LONGEST_GUN_PERIOD = 1000;
/** Of the search for a gun's period, summed over its generations. */
const MOST_GUN_CELLS = 1_000_000;

type Motion = Pick<Identity, 'period' | 'displacement'>;

/** Refuses if it takes longer than the budget. */
export function advanced(specimen: Specimen, generations: number, budgetMs?: number): Cells {
  return runAlone(specimen, (universe) => {
    if (universe.advance(generations, budgetMs) < generations)
      throw new Refusal('too-large', 'Running it for so many generations takes too long.');
    return universe.cells();
  });
}

/**
 * Cells that become the specimen's after so many generations, which is checked by running them. Each object has gone
 * back along its own way, and a gun has taken its last ships in again. Marks stay where they are.
 */
export function steppedBack(specimen: Specimen, generations: number, budgetMs: number): Cells {
  const { x, y } = cellBounds(specimen.cells) as Box;
  const [dx, dy] = [x, y].map((at) => CLEARANCE - readable(at, FULL_SIDE));
  const cells = translate(bare(specimen.cells), dx, dy);
  const now = { ...specimen, cells, rule: bareRule(specimen.rule) };
  const ofGuns = withGuns(now, generations, budgetMs);
  const earlier = ofGuns ?? eachAlone(now, generations) ?? asWhole(now, generations, budgetMs);
  if (!earlier)
    throw new Refusal(
      'bad-request',
      'Only ships, guns and objects that repeat can be stepped back, and some of this is none of them.',
    );
  // Under B0, only whether a generation is odd matters.
  const start = { ...now, cells: earlier, generation: (now.generation ?? 0) + generations };
  if (areEqual(advanced(start, generations, budgetMs), cells))
    return withMarksOf(specimen, translate(earlier, -dx, -dy));
  const reason = ofGuns
    ? 'a gun would have fired a ship that is missing, or a ship would have met something'
    : 'its objects would have met on the way';
  throw new Refusal('bad-request', `It cannot have come from there: ${reason}.`);
}

function back(object: Specimen, { period, displacement }: Motion, generations: number): Cells {
  const periods = Math.ceil(generations / period);
  const phase = advanced(object, periods * period - generations);
  return translate(phase, -periods * displacement.x, -periods * displacement.y);
}

function eachAlone(now: Specimen, generations: number): Cells | null {
  const earlier = new Cells();
  const byShape = new Map<object, Cells>();
  for (const { found, example, box } of objectsIn(now)) {
    if (!found || !('apgcode' in found)) return null;
    const own = byShape.get(example) ?? back({ ...now, cells: example.cells as Cells }, found, generations);
    byShape.set(example, own);
    earlier.addAll(translate(own, box.x, box.y));
  }
  return earlier;
}

/** For a pattern that repeats but for the ships that it fires. It is run forward, and then given the ships that it should have. */
function withGuns(now: Specimen, generations: number, budgetMs: number): Cells | null {
  const finder = new ShipFinder(now.rule);
  const generation = now.generation ?? 0;
  const { ships, rest } = finder.split(now.cells, generation);
  const period = runAlone(now, (universe) => {
    for (let age = 1, work = 0; age <= LONGEST_GUN_PERIOD && work < MOST_GUN_CELLS; age++) {
      universe.advance(1);
      work += universe.population;
      const later = universe.cells();
      if (!liesIn(rest, later)) continue;
      const found = finder.split(later, universe.generation);
      if (areEqual(found.rest, rest)) return found.ships.length > ships.length ? age : 0;
    }
    return 0;
  });
  if (period === 0) return null;
  const span = Math.ceil(generations / period) * period;
  const [earlier, later] = [span - generations, span].map((ahead) => advanced(now, ahead, budgetMs));
  const backOf = ({ cells, orbit }: Ship): Cells => back({ ...now, cells }, orbit, generations);
  for (const ship of finder.split(later, generation + span).ships)
    if (!liesIn(ship.cells, now.cells) && liesIn(backOf(ship), earlier)) earlier.subtract(backOf(ship));
  for (const ship of ships) if (!liesIn(ship.cells, later)) earlier.addAll(backOf(ship));
  return earlier;
}

/** This finds longer periods than a census looks for. */
function asWhole(now: Specimen, generations: number, budgetMs: number): Cells | null {
  const { cells, rule, generation = 0 } = now;
  const identity = identify({ ...plainPattern(cells), rule, generation }, { budgetMs: budgetMs / 4 });
  return identity && back(now, identity, generations);
}

function areEqual(a: Cells, b: Cells): boolean {
  return differingCells(a, b).population() === 0 && differingCells(b, a).population() === 0;
}

function withMarksOf({ cells, rule }: Specimen, earlier: Cells): Cells {
  const marks = cells.copy().subtract(cells.alive());
  if (marks.occupied().population() === 0) return earlier;
  return marks.addAll(convertCells(earlier, cellFormatOf(parseRule(rule), false)));
}
