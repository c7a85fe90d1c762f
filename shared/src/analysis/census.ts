import { Cells } from '../cells/cells.ts';
import { cellsInBox } from '../cells/cells-in-box.ts';
import { encodeEdit } from '../cells/edit.ts';
import { type Box, FULL_SIZE } from '../cells/torus.ts';
import type { Life } from '../engine/life.ts';
import type { Identity } from '../pattern/identity.ts';
import { type Pattern, plainPattern } from '../pattern/pattern.ts';
import { cellBounds, crop } from '../pattern/transform.ts';
import { grouped, Refusal } from '../refusal.ts';
import { familyOf, parseRule } from '../rule/rule.ts';
import { isPlainRule } from '../rule/rule-facts.ts';
import { type Growth, identifyGrowth } from './growth.ts';
import { identify, specimenOf } from './identify.ts';
import type { Specimen } from './isolated.ts';
import { nameOf } from './object-names.ts';
import { cellOf, clusters, independentGroups, type Spot, spotsOf, stepsWithin, WIDEST } from './separate.ts';

/** The objects of one kind. */
export interface CensusEntry {
  /** Such as `Block`, or `Oscillator, period 8` where it has no name here. `Unsettled` is all that does not repeat. */
  name: string;
  apgcode: string | null;
  count: number;
  /** One of them. */
  example: Pattern;
}

const MOST_CELLS = 100_000;
/** Parts that meet within the first are tried as one object. If they are none, the second separates them. */
const HORIZONS = [32, 2];
const LONGEST_PERIOD = 1000;
/** How far a spark may lie from its object: first as is usual, then as in a shuttle. */
const SPARK_REACHES = [3, 8];
/** A wall kills the cells beside it, so an object is run with the walls that lie this close. */
const WALL_REACH = 2;
/** More cells than this that do not repeat are a soup, where sparks are not worth a search. */
const MOST_LOOSE_CELLS = 10_000;
/** After this long, a shape gets no more than a glance. */
const THOROUGH_MS = 3000;

type Kind = Omit<CensusEntry, 'count'> & { repeats: boolean };

/** Counts the separate objects of a pattern, the commonest first. */
export function census(source: Pattern | Life): CensusEntry[] {
  const specimen = specimenOf(source);
  const bounds = cellBounds(specimen.cells);
  if (!bounds) return [];
  if (specimen.cells.population() > MOST_CELLS || Math.max(bounds.width, bounds.height) > WIDEST) {
    const limit = `${grouped(MOST_CELLS)} live cells, within ${grouped(WIDEST)} cells of each other`;
    throw new Refusal('too-large', `A census takes at most ${limit}.`);
  }
  const kindOf = classifier(specimen);
  const entries = new Map<string, CensusEntry>();
  for (const object of objectsOf(spotsOf(specimen.cells), specimen.rule, (spots) => kindOf(spots).repeats)) {
    const { name, apgcode, example } = kindOf(object);
    const entry = entries.get(apgcode ?? name) ?? { name, apgcode, count: 0, example };
    entries.set(apgcode ?? name, { ...entry, count: entry.count + 1 });
  }
  return [...entries.values()].sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

function objectsOf(all: Spot[], rule: string, repeats: (spots: Spot[]) => boolean): Spot[][] {
  const parsed = parseRule(rule);
  if (!isPlainRule(parsed)) return withSparks(clusters(all, 2), repeats);
  const split = (spots: Spot[], [horizon, ...shorter]: number[]): Spot[][] => {
    if (horizon === undefined) return clusters(spots, SPARK_REACHES[0]);
    const groups = withSparks(independentGroups(spots, parsed.table, horizon), repeats);
    return [...groups.filter(repeats), ...split(groups.filter((group) => !repeats(group)).flat(), shorter)];
  };
  return split(all, HORIZONS);
}

/** A spark dies without touching its ship, and yet the ship repeats only with it. */
function withSparks(groups: Spot[][], repeats: (spots: Spot[]) => boolean): Spot[][] {
  return SPARK_REACHES.reduce((found, reach) => joinLoose(found, reach, repeats), groups);
}

function joinLoose(groups: Spot[][], reach: number, repeats: (spots: Spot[]) => boolean): Spot[][] {
  const loose = groups.filter((group) => !repeats(group));
  if (loose.flat().length > MOST_LOOSE_CELLS) return groups;
  const groupAt = new Map(loose.flatMap((group) => group.map((spot) => [spot, group] as const)));
  const steps = stepsWithin(reach);
  const left = new Set(loose);
  const joined: Spot[][] = [];
  for (const first of left) {
    const near = new Set([first]);
    for (const group of near) {
      left.delete(group);
      for (const spot of group) for (const step of steps) near.add(groupAt.get(spot + step) ?? group);
    }
    const whole = [...near].flat();
    joined.push(...(repeats(whole) ? [whole] : near));
  }
  return [...groups.filter(repeats), ...joined];
}

/** Each shape is run once, however often it occurs. */
function classifier({ cells, rule, generation = 0 }: Specimen): (spots: Spot[]) => Kind {
  const byShape = new Map<string, Kind>();
  const byGroup = new WeakMap<Spot[], Kind>();
  const deadline = performance.now() + THOROUGH_MS;
  const classify = (shape: Cells): Kind => {
    const example = { ...plainPattern(shape), rule, generation };
    const isThorough = performance.now() < deadline;
    const found: Identity | Growth | null =
      identify(example, { maxGenerations: isThorough ? LONGEST_PERIOD : 4 }) ??
      (isThorough ? identifyGrowth(example, { maxGenerations: 512, budgetMs: 1000 }) : null);
    const apgcode = found && 'apgcode' in found ? found.apgcode : null;
    return { name: found ? nameOf(found, rule) : 'Unsettled', apgcode, example, repeats: found !== null };
  };
  const parsed = parseRule(rule);
  const marks = cells.copy().subtract(cells.alive());
  const wallsNear = (own: Cells): Cells => {
    const { x, y, width, height } = cellBounds(own) as Box;
    const near = {
      x: x - WALL_REACH,
      y: y - WALL_REACH,
      width: width + 2 * WALL_REACH,
      height: height + 2 * WALL_REACH,
    };
    const found = marks.mapPlanes((plane) => cellsInBox(plane, near, FULL_SIZE));
    return familyOf(parsed).twoStateRule?.(parsed, found) ? new Cells() : found;
  };
  return (spots) => {
    const known = byGroup.get(spots);
    if (known) return known;
    const own = Cells.fromCells(spots.map(cellOf));
    const object = cells.kind === 'plain' ? own : cells.copy().intersect(own).addAll(wallsNear(own));
    const shape = crop(object, cellBounds(object) as Box);
    const key = encodeEdit({ kind: 'cells', clear: new Cells(), set: shape }).join();
    const kind = byShape.get(key) ?? classify(shape);
    byShape.set(key, kind);
    byGroup.set(spots, kind);
    return kind;
  };
}
