import { finished } from '../algorithms/computation.ts';
import type { Cells } from '../cells/cells.ts';
import { cellsInBox } from '../cells/cells-in-box.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import { type Box, FULL_SIZE } from '../cells/torus.ts';
import type { Life } from '../engine/life.ts';
import type { Identity } from '../pattern/identity.ts';
import { type Pattern, plainPattern } from '../pattern/pattern.ts';
import { grouped, Refusal } from '../refusal.ts';
import { isPlainRule } from '../rule/rule-facts.ts';
import { type Growth, identifyGrowth } from './growth.ts';
import { identify } from './identify.ts';
import { independentGroups } from './independent-groups.ts';
import { type Specimen, specimenOf } from './isolated.ts';
import { nameOf } from './object-names.ts';
import { envelopeOf, isMoving, type Orbit, Orbits } from './orbits.ts';
import { cellsOf, clusters, gather, joined, type Part, partOf, shapeKey, sizeOf, widened } from './parts.ts';

/** The objects of one kind. */
export interface CensusEntry {
  /** Such as `Block`, or `Oscillator, period 8` where it has no name here. `Unsettled` is all that does not repeat. */
  name: string;
  apgcode: string | null;
  count: number;
  /** One of them. */
  example: Pattern;
}

/** What is the same for all objects of one shape. */
interface Kind extends Omit<CensusEntry, 'count'> {
  /** Null if it is unsettled. */
  found: Identity | Growth | null;
}

/** One object of a pattern. The cells of `example` lie in `box`, with their (0, 0) on its corner. */
export interface PlacedObject extends Kind {
  box: Box;
}

export const MOST_CELLS = 1_000_000;
/** Parts that meet within the first are tried as one object. If they are none, the second separates them. */
const HORIZONS = [32, 2];
const LONGEST_PERIOD = 1000;
/** How far a spark may lie from its object: first as is usual, then as in a shuttle. */
const SPARK_REACHES = [3, 8];
/** A wall kills the cells beside it, so an object is run with the walls that lie this close. */
const WALL_REACH = 2;
/** More cells than this that do not repeat are a soup, where sparks and meetings are not worth a search. */
const MOST_LOOSE_CELLS = 10_000;
/** After this much work, a new shape gets no more than a glance. */
const THOROUGH_WORK = 30_000_000;
const GLANCE = 4;
/** About what the search for a gun or a puffer takes. */
const GROWTH_WORK = 300_000;

/** An orbit stands for one shape under one rule, and a common one is met again in later searches. */
const identities = new WeakMap<Orbit, Identity | null>();

/** Counts the separate objects of a pattern, the commonest first. */
export function census(source: Pattern | Life): CensusEntry[] {
  return tally(objectsIn(specimenOf(source)));
}

export function tally(objects: PlacedObject[]): CensusEntry[] {
  const entries = new Map<string, CensusEntry>();
  for (const { name, apgcode, example } of objects) {
    const entry = entries.get(apgcode ?? name) ?? { name, apgcode, count: 0, example };
    entry.count++;
    entries.set(apgcode ?? name, entry);
  }
  return [...entries.values()].sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

/** The separate objects of a specimen whose cells lie from (0, 0) on, as those of `specimenOf` do. */
export function objectsIn(specimen: Specimen): PlacedObject[] {
  if (specimen.cells.population() > MOST_CELLS)
    throw new Refusal('too-large', `A census takes at most ${grouped(MOST_CELLS)} live cells.`);
  const sorter = new Sorter(specimen, new Orbits(specimen.rule));
  return sorter.sites().flatMap((site) => sorter.objectsAt(site));
}

/** Tells the objects of a specimen apart and names them. It works on each shape once. */
export class Sorter {
  private readonly kinds = new Map<string, Kind>();
  private readonly kindsOfParts = new WeakMap<Part, Kind>();
  /** How the first site of each shape was split. */
  private readonly splits = new Map<string, { site: Part; parts: Part[] }>();
  private readonly marks: Cells;
  private readonly lastThoroughWork: number;

  constructor(
    private readonly specimen: Specimen,
    private readonly orbits: Orbits,
    private readonly longestPeriod = LONGEST_PERIOD,
  ) {
    this.marks = specimen.cells.occupied().alive().subtract(specimen.cells.alive()).copy();
    this.lastThoroughWork = orbits.work + THOROUGH_WORK;
  }

  /** Parts that lie too far apart to belong to one object. */
  sites(): Part[] {
    const { specimen, orbits } = this;
    const reach = 2 * orbits.rule.range;
    const [horizon] = HORIZONS;
    const sweep = (part: Part): Box => {
      const orbit = finished(orbits.of(part, specimen, GLANCE));
      const stays = typeof orbit !== 'string' && !isMoving(orbit);
      return stays ? envelopeOf(part, orbit) : widened(part.box, (orbits.rule.range * horizon) / 2);
    };
    return gather(clusters(specimen.cells, reach), sweep, reach).map(joined);
  }

  objectsAt(site: Part): PlacedObject[] {
    const key = shapeKey(this.withWalls(site), this.specimen.cells);
    const first = this.splits.get(key) ?? { site, parts: this.split(site) };
    this.splits.set(key, first);
    const [dx, dy] = [site.box.x - first.site.box.x, site.box.y - first.site.box.y];
    return first.parts.map((part) => {
      const { name, apgcode, example, found } = this.kindOf(part);
      const { x, y, width, height } = this.withWalls(part).box;
      return { name, apgcode, example, found, box: { x: x + dx, y: y + dy, width, height } };
    });
  }

  private split(site: Part): Part[] {
    const { rule } = this.orbits;
    if (!isPlainRule(rule)) return this.withSparks(clustersOf(site, 2 * rule.range));
    const orbit = finished(this.orbits.of(site, this.specimen, GLANCE));
    const isSoup = sizeOf(site) > MOST_LOOSE_CELLS;
    const horizons = typeof orbit === 'string' ? HORIZONS.slice(isSoup ? 1 : 0) : [orbit.period];
    const objects: Part[][] = [];
    let rest: Part | null = site;
    for (const horizon of horizons) {
      if (!rest) break;
      const groups = this.withSparks(independentGroups(rest, rule.table, horizon));
      const loose = groups.filter((group) => !this.repeats(group));
      objects.push(groups.filter((group) => this.repeats(group)));
      rest = loose.length > 0 ? joined(loose) : null;
    }
    if (!rest) return objects.flat();
    // The pieces of a loop meet less often than the horizon sees.
    const { found } = isSoup ? { found: null } : this.kindOf(site);
    if (found && 'apgcode' in found) return [site];
    return [...objects.flat(), ...clustersOf(rest, SPARK_REACHES[0])];
  }

  /** A spark dies without touching its ship, and yet the ship repeats only with it. */
  private withSparks(parts: Part[]): Part[] {
    return SPARK_REACHES.reduce((found, reach) => {
      const loose = found.filter((part) => !this.repeats(part));
      if (loose.reduce((cells, part) => cells + sizeOf(part), 0) > MOST_LOOSE_CELLS) return found;
      const tried = gather(loose, ({ box }) => box, reach).flatMap((near) => {
        const whole = joined(near);
        return this.repeats(whole) ? [whole] : near;
      });
      return [...found.filter((part) => this.repeats(part)), ...tried];
    }, parts);
  }

  private repeats(part: Part): boolean {
    return this.kindOf(part).found !== null;
  }

  private kindOf(part: Part): Kind {
    const known = this.kindsOfParts.get(part);
    if (known) return known;
    const walled = this.withWalls(part);
    const key = shapeKey(walled, this.specimen.cells);
    const kind = this.kinds.get(key) ?? this.classify(walled);
    this.kinds.set(key, kind);
    this.kindsOfParts.set(part, kind);
    return kind;
  }

  private classify(part: Part): Kind {
    const { specimen, orbits } = this;
    const { rule, generation = 0 } = specimen;
    const example = { ...plainPattern(cellsOf(part, specimen.cells)), rule, generation };
    const horizon = orbits.work < this.lastThoroughWork ? this.longestPeriod : GLANCE;
    // An orbit counts the trail that cells leave in the marks as a change, and `identify` looks past it.
    const leavesMarks = LAYOUTS[specimen.cells.kind].marksDeadCells;
    const orbit = finished(orbits.of(part, specimen, horizon));
    const search = (): Identity | null => identify(example, { maxGenerations: horizon });
    let found: Kind['found'] = null;
    if (typeof orbit !== 'string' && orbit.period <= horizon) {
      found = identities.get(orbit) ?? search();
      identities.set(orbit, found);
    } else if (leavesMarks || typeof orbit !== 'string') found = search();
    if (!found && orbit === 'goes-on' && horizon > GLANCE) {
      orbits.work += GROWTH_WORK;
      found = identifyGrowth(example, { maxGenerations: 512, budgetMs: Number.POSITIVE_INFINITY });
    }
    const apgcode = found && 'apgcode' in found ? found.apgcode : null;
    return { name: found ? nameOf(found, rule) : 'Unsettled', apgcode, example, found };
  }

  private withWalls(part: Part): Part {
    if (this.marks.count === 0) return part;
    const points = [...part.points];
    cellsInBox(this.marks, widened(part.box, WALL_REACH), FULL_SIZE).forEachCell((x, y) => points.push(x, y));
    return partOf(points);
  }
}

function clustersOf(whole: Part, reach: number): Part[] {
  const { x, y } = whole.box;
  return clusters(cellsOf(whole), reach).map(({ points }) =>
    partOf(points.map((value, at) => value + (at % 2 === 0 ? x : y))),
  );
}
