// What a piece does to its surroundings. They are run with it and without it, and the two are compared.
import type { Algorithm } from '../algorithms/algorithm.ts';
import { Cells } from '../cells/cells.ts';
import { FULL_SIZE, type Point, type Size } from '../cells/torus.ts';
import { crop, translate } from '../pattern/transform.ts';
import { type PlacedObject, Sorter } from './census.ts';
import { openAlone, runAlone, type Specimen } from './isolated.ts';
import { RECOVERY } from './limits.ts';
import { bare, CLEARANCE, liesIn, type Ship, ShipFinder } from './ships.ts';

/** In generations. */
const FADING = 20;
/** More changed cells than this are not told apart. */
const MOST_NAMED_CELLS = 1500;
const LONGEST_NAMED_PERIOD = 128;
const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

export interface Meeting {
  /** Without the piece. */
  surroundings: Specimen;
  /** Its cells count from `corner`. */
  piece: Cells;
  corner: Point;
}

export interface Counted {
  /** As a census has it. */
  name: string;
  count: number;
  /** Which way they fly, as signs. */
  heading?: Point;
}

export interface Effect {
  piece: 'survives' | 'is-destroyed' | 'dies-anyway';
  /** What would be there without the piece, and is not. */
  gone: Counted[];
  /** What is there only with it. */
  made: Counted[];
}

/** What one of the two runs has that the other lacks. */
export interface Surplus {
  ships: Ship[];
  /** The cells of anything else. */
  others: Cells;
  /** All of the run's cells but for its ships. */
  rest: Cells;
}

export interface Comparison {
  age: number;
  /** Of the run with the piece. */
  cells: Cells;
  gone: Surplus;
  made: Surplus;
}

/** The two runs differ in nothing but ships. */
export function isClean({ gone, made }: Comparison): boolean {
  return gone.others.population() + made.others.population() === 0;
}

/** A specimen's bare cells at any age. Each age is worked out once. */
export class Course {
  private readonly frames = new Map<number, Cells>();
  private universe: Algorithm | null = null;
  private age = 0;

  constructor(private readonly specimen: Specimen) {}

  at(age: number): Cells {
    const known = this.frames.get(age);
    if (known) return known;
    if (age < this.age) this.dispose();
    this.universe ??= openAlone(this.specimen);
    this.age += this.universe.advance(age - this.age);
    const cells = bare(this.universe.cells());
    this.frames.set(age, cells);
    return cells;
  }

  dispose(): void {
    this.universe?.dispose();
    [this.universe, this.age] = [null, 0];
  }
}

/** Where the piece is set down in one trial, and how far it has been stepped first. */
export interface Setting extends Point {
  phase: number;
}

/** The two runs that every trial of a meeting is compared with. A torus is turned so that its seam is far away. */
export class Bench {
  readonly surroundings: Specimen;
  readonly size: Size;
  readonly corner: Point;
  readonly without: Course;
  /** The piece on an endless plane, with its corner at (`CLEARANCE`, `CLEARANCE`). */
  readonly alone: Course;
  readonly finder: ShipFinder;
  private readonly shift: Point;
  private readonly bodies = new Map<number, { cells: Cells; points: Point[] }>();

  constructor({ surroundings, piece, corner }: Meeting) {
    const { size = FULL_SIZE, wrap = true, rule, generation } = surroundings;
    const [x, y] = wrap
      ? size.map((side) => Math.min(CLEARANCE, Math.floor(side / 2)))
      : [corner.x, corner.y];
    this.size = size;
    this.corner = { x, y };
    this.shift = { x: x - corner.x, y: y - corner.y };
    this.surroundings = { ...surroundings, cells: this.shifted(surroundings.cells) };
    this.without = new Course(this.surroundings);
    this.alone = new Course({ cells: translate(piece, CLEARANCE, CLEARANCE), rule, generation });
    this.finder = new ShipFinder(rule);
  }

  shifted(cells: Cells): Cells {
    return translate(cells.kind === 'colours' ? cells.alive() : cells, this.shift.x, this.shift.y, this.size);
  }

  /** Some cells of `alone`, where they lie in that setting. */
  placed(cells: Cells, { x, y }: Point): Cells {
    return translate(cells, x - CLEARANCE, y - CLEARANCE, this.size);
  }

  /** The piece by itself at that age, without the ships that it has sent out. */
  body(age: number): { cells: Cells; points: Point[] } {
    const known = this.bodies.get(age);
    if (known) return known;
    const all = this.alone.at(age);
    const { rest } = this.finder.split(all, this.generationAt(age));
    const body = { cells: rest.population() > 0 ? rest : all, points: [] as Point[] };
    body.cells.forEachCell((x, y) => body.points.push({ x, y }));
    this.bodies.set(age, body);
    return body;
  }

  /** Whether the piece is in the universe just as it would be alone, with nothing touching it. */
  private isWhole(universe: Algorithm, age: number, { x, y, phase }: Setting): boolean {
    const { cells, points } = this.body(age + phase);
    const lives = (u: number, v: number): boolean => universe.get(u - CLEARANCE + x, v - CLEARANCE + y);
    return (
      points.every((cell) => lives(cell.x, cell.y)) &&
      points.every((cell) =>
        AROUND.every(([dx, dy]) => lives(cell.x + dx, cell.y + dy) === cells.has(cell.x + dx, cell.y + dy)),
      )
    );
  }

  /** Runs from `age` until the piece is whole, and returns the age then. Null if it does not recover. */
  recover(universe: Algorithm, age: number, setting: Setting): number | null {
    for (let now = age; now <= age + RECOVERY; now += universe.advance(1))
      if (this.isWhole(universe, now, setting)) return now;
    return null;
  }

  /** For a piece that is whole at `age`. It may run a little further, for the last sparks of a bite to fade. */
  observe(universe: Algorithm, age: number, setting: Setting): Comparison {
    const look = (now: number): Comparison =>
      this.compare(
        bare(universe.cells()).subtract(this.placed(this.body(now + setting.phase).cells, setting)),
        now,
      );
    const first = look(age);
    for (let now = age; !isClean(first) && now < age + FADING; ) {
      now += universe.advance(FADING / 4);
      const later = this.isWhole(universe, now, setting) && look(now);
      if (later && isClean(later)) return later;
    }
    return first;
  }

  /** `cells` are those of the run with the piece, less the piece if it is whole. */
  compare(cells: Cells, age: number): Comparison {
    const usual = this.without.at(age);
    const surplus = (own: Cells, other: Cells): Surplus => {
      if (liesIn(own, other)) return { ships: [], others: new Cells(), rest: own };
      const { ships, rest } = this.finder.split(own, this.generationAt(age));
      return {
        ships: ships.filter((ship) => !liesIn(ship.cells, other)),
        others: rest.alive().subtract(other),
        rest,
      };
    };
    return { age, cells, gone: surplus(usual, cells), made: surplus(cells, usual) };
  }

  generationAt(age: number): number {
    return (this.surroundings.generation ?? 0) + age;
  }
}

export function onBench<Result>(meeting: Meeting, work: (bench: Bench) => Result): Result {
  const bench = new Bench(meeting);
  try {
    return work(bench);
  } finally {
    bench.without.dispose();
    bench.alone.dispose();
  }
}

/** `together` is the surroundings with the piece set down. It is judged after so many generations, or a little later. */
export function effectOf(meeting: Meeting, together: Cells, generations: number): Effect {
  return onBench(meeting, (bench) =>
    runAlone({ ...bench.surroundings, cells: bench.shifted(together) }, (universe) => {
      const setting = { ...bench.corner, phase: 0 };
      universe.advance(generations);
      const cells = bare(universe.cells());
      const diesAnyway = bench.body(generations).points.length === 0;
      const age = diesAnyway ? null : bench.recover(universe, generations, setting);
      const found = age === null ? bench.compare(cells, generations) : bench.observe(universe, age, setting);
      return {
        piece: diesAnyway ? 'dies-anyway' : age === null ? 'is-destroyed' : 'survives',
        gone: counted(bench, found.gone, found.age),
        made: counted(bench, found.made, found.age),
      };
    }),
  );
}

function counted(bench: Bench, { ships, others, rest }: Surplus, age: number): Counted[] {
  const { orbits } = bench.finder;
  const sorterOf = (cells: Cells): Sorter =>
    new Sorter(
      { cells, rule: orbits.rule.name, generation: bench.generationAt(age) },
      orbits,
      LONGEST_NAMED_PERIOD,
    );
  const fleet = sorterOf(ships.reduce((all, { cells }) => all.addAll(cells), new Cells()));
  const objects: Pick<PlacedObject, 'name' | 'found'>[] = ships.flatMap(({ part }) => fleet.objectsAt(part));
  if (others.population() > MOST_NAMED_CELLS) objects.push({ name: 'Unsettled', found: null });
  else if (others.population() > 0) {
    const sorter = sorterOf(rest);
    const differs = ({ box }: Pick<PlacedObject, 'box'>): boolean => crop(others, box).population() > 0;
    objects.push(
      ...sorter
        .sites()
        .filter(differs)
        .flatMap((site) => sorter.objectsAt(site))
        .filter(differs),
    );
  }
  const counts = new Map<string, Counted>();
  for (const { name, found } of objects) {
    const [x, y] = [found?.displacement.x ?? 0, found?.displacement.y ?? 0].map(Math.sign);
    const entry = counts.get(`${name} ${x} ${y}`) ?? {
      name,
      count: 0,
      ...((x || y) && { heading: { x, y } }),
    };
    counts.set(`${name} ${x} ${y}`, { ...entry, count: entry.count + 1 });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}
