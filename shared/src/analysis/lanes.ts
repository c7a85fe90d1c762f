// The lines along which ships fly, and those by which a part of a circuit is entered and left.
import type { Cells } from '../cells/cells.ts';
import type { Box, Point } from '../cells/torus.ts';
import { expanded } from '../cells/tree/cell-tree.ts';
import { CLASSICS, type Classic } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { translate } from '../pattern/transform.ts';
import { LIFE_RULE } from '../rule/rule.ts';
import { runAlone, type Specimen } from './isolated.ts';
import { envelopeOf } from './orbits.ts';
import { clusters, joined, type Part, partOf, shapeKey, sizeOf } from './parts.ts';
import { bare, bareRule, CLEARANCE, liesIn, ShipFinder } from './ships.ts';

/** From where a ship is first seen to where it is last. A whole number is the edge between two cells. */
export interface Lane {
  from: Point;
  to: Point;
  /** A ship is on it at the start. */
  comesIn: boolean;
  /** Its foremost ship still flies at the end. */
  goesOn: boolean;
}

/** What helps to place a piece. All of it counts from the piece's corner. */
export interface Guides {
  lanes: Lane[];
  /** The cells of what the piece takes in, and of a Herschel that it puts out. */
  signals: Point[];
}

const GENERATIONS = 256;
const LOOK_EVERY = 8;
/** In cells. What comes and goes within less is a spark of some reaction. */
const SHORTEST = 5;
/** Of more cells than this, only the ships of the first two looks are traced. */
const MOST_CELLS = 3000;
const HERSCHEL_CELLS = 7;
const LONGEST_PART_PERIOD = 30;

/** The lanes of the ships that there are or soon will be. The cells lie within `CLEARANCE` of (0, 0), on any side. */
export function lanesOf({ cells, rule, generation }: Specimen, generations: number = GENERATIONS): Lane[] {
  const finder = new ShipFinder(rule);
  const seen = new Map<string, Lane>();
  const start = { cells: translate(bare(cells), CLEARANCE, CLEARANCE), rule: bareRule(rule), generation };
  runAlone(start, (universe) => {
    for (let age = 0, isLast = false; !isLast; age += universe.advance(LOOK_EVERY)) {
      isLast = age + LOOK_EVERY > generations || (age > 0 && universe.population > MOST_CELLS);
      for (const { part, orbit } of finder.split(universe.cells(), universe.generation).ships) {
        const { x, y, width, height } = envelopeOf(part, orbit);
        const at = { x: x - CLEARANCE + width / 2, y: y - CLEARANCE + height / 2 };
        const { x: dx, y: dy } = orbit.displacement;
        const key = `${dx} ${dy} ${Math.round(16 * (at.x * dy - at.y * dx))}`;
        const along = (point: Point): number => point.x * dx + point.y * dy;
        const lane = seen.get(key) ?? { from: at, to: at, comesIn: age === 0, goesOn: false };
        if (along(at) < along(lane.from)) lane.from = at;
        if (along(at) > along(lane.to)) Object.assign(lane, { to: at, goesOn: isLast });
        seen.set(key, lane);
      }
    }
  });
  return [...seen.values()].filter(
    ({ from, to, comesIn, goesOn }) =>
      Math.hypot(to.x - from.x, to.y - from.y) > (comesIn || goesOn ? 0 : SHORTEST),
  );
}

/** A known part is recognised by its cells, however it is turned and in any phase. Any other piece is run alone. */
export function guidesOf(piece: Specimen): Guides {
  const cells = bare(piece.cells);
  const known = bareRule(piece.rule) === LIFE_RULE && cells.population() <= MOST_CELLS && recognised(cells);
  if (!known) return { lanes: lanesOf(piece).map((lane) => ({ ...lane, comesIn: false })), signals: [] };
  const { lanes, signals } = guidesOfPart(known.classic);
  const { place } = known;
  const middle = ({ x, y }: Point, by: number): Point => ({ x: x + by, y: y + by });
  return {
    lanes: lanes.map((lane) => ({ ...lane, from: place(lane.from), to: place(lane.to) })),
    signals: signals.map((cell) => middle(place(middle(cell, 0.5)), -0.5)),
  };
}

function guidesOfPart({ rle, input }: Classic): Guides {
  if (!input) return { lanes: [], signals: [] };
  const [own, signal] = [cellsOfRle(rle), translate(cellsOfRle(input.rle), input.x, input.y)];
  const specimen = { cells: own.copy().addAll(signal), rule: LIFE_RULE };
  const lanes = lanesOf(specimen, input.herschelAfter);
  const signals = pointsOf(signal);
  if (!input.herschelAfter) return { lanes, signals };
  const left = runAlone(specimen, (universe) => {
    universe.advance(input.herschelAfter as number);
    return translate(universe.cells().subtract(own), CLEARANCE, CLEARANCE);
  });
  const { points } = clusters(left, 1).find((part) => sizeOf(part) === HERSCHEL_CELLS) as Part;
  for (let at = 0; at < points.length; at += 2)
    signals.push({ x: points[at] - CLEARANCE, y: points[at + 1] - CLEARANCE });
  return { lanes, signals };
}

/** Each phase of each part by its shape, with the box that it has then. */
let phases: Map<string, { classic: Classic; box: Box }> | undefined;

function phasesOfParts(): NonNullable<typeof phases> {
  const found: typeof phases = new Map();
  for (const classic of CLASSICS.filter(({ input }) => input)) {
    const cells = translate(cellsOfRle(classic.rle), CLEARANCE, CLEARANCE);
    runAlone({ cells, rule: LIFE_RULE }, (universe) => {
      for (
        let now = cells;
        universe.generation < LONGEST_PART_PERIOD;
        universe.advance(1), now = universe.cells()
      ) {
        if (universe.generation > 0 && liesIn(now, cells) && liesIn(cells, now)) break;
        const whole = joined(clusters(now, 1));
        const box = { ...whole.box, x: whole.box.x - CLEARANCE, y: whole.box.y - CLEARANCE };
        found.set(shapeKey(whole, now), { classic, box });
      }
    });
  }
  return found;
}

/** `place` takes a point of the part as it is listed to where it lies for these cells. */
function recognised(cells: Cells): { classic: Classic; place(point: Point): Point } | null {
  phases ??= phasesOfParts();
  const points = pointsOf(cells);
  for (let turn = 0; turn < 8; turn++) {
    const [signX, signY, swaps] = [turn & 1 ? -1 : 1, turn & 2 ? -1 : 1, turn & 4];
    const turned = partOf(
      points.flatMap(({ x, y }) => (swaps ? [signY * y, signX * x] : [signX * x, signY * y])),
    );
    const phase = phases.get(shapeKey(turned, cells));
    if (!phase) continue;
    const place = (point: Point): Point => {
      // The turn is about the middles of cells.
      const [u, v] = [point.x - phase.box.x + turned.box.x - 0.5, point.y - phase.box.y + turned.box.y - 0.5];
      return { x: signX * (swaps ? v : u) + 0.5, y: signY * (swaps ? u : v) + 0.5 };
    };
    return { classic: phase.classic, place };
  }
  return null;
}

function cellsOfRle(rle: string): Cells {
  return expanded(parsePattern(rle).cells);
}

function pointsOf(cells: Cells): Point[] {
  const points: Point[] = [];
  cells.forEachCell((x, y) => points.push({ x: x | 0, y: y | 0 }));
  return points;
}
