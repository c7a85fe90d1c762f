// Ready-made universes for a new room, built from classic objects and from chance.

import { emptyCells, paint, setState } from '../cells/states.ts';
import type { Size } from '../cells/torus.ts';
import { expanded } from '../cells/tree/cell-tree.ts';
import { CLASSICS } from './classics.ts';
import type { Label } from './labels.ts';
import { parsePattern } from './parse-pattern.ts';
import { type Pattern, plainPattern } from './pattern.ts';
import { wireCircuits } from './wire-circuits.ts';

/** Counted from the middle of the universe. In a start without colours, the third is its state. */
type Cell = [x: number, y: number, colour?: number];

export interface Start {
  title: string;
  description: string;
  /** The largest by default. */
  size?: Size;
  rule?: string;
  /** Whether cells take the colours of those who draw them. */
  colours: boolean;
  cells(random: () => number): Cell[];
  labels?(): Label[];
}

const [SKY, ORANGE, PINK, GREEN] = [0, 1, 2, 3];
const TEAMS = [SKY, ORANGE, GREEN, PINK];

/** A classic object with the corner of its box at (x, y). */
function at(name: string, x: number, y: number, colour?: number): Cell[] {
  const cells: Cell[] = [];
  const rle = CLASSICS.find((classic) => classic.name === name)?.rle ?? '';
  expanded(parsePattern(rle).cells).forEachCell((dx, dy) => cells.push([x + dx, y + dy, colour]));
  return cells;
}

function turned(cells: Cell[], quarters: number): Cell[] {
  return quarters === 0
    ? cells
    : turned(
        cells.map(([x, y, colour]) => [-y, x, colour]),
        quarters - 1,
      );
}

function withHalfTurn(cells: Cell[]): Cell[] {
  return [...cells, ...turned(cells, 2)];
}

/** One for each team, each a quarter turn further round the middle. */
function forEachTeam(cells: (colour: number) => Cell[]): Cell[] {
  return TEAMS.flatMap((colour, quarters) => turned(cells(colour), quarters));
}

function randomSquare(from: number, to: number, density: number, random: () => number): Cell[] {
  const range = Array.from({ length: to - from + 1 }, (_, index) => from + index);
  return range.flatMap((x) => range.filter(() => random() < density).map((y): Cell => [x, y]));
}

/** The guns fit a phone's screen, and the galaxy sets off the reaction between them. A wider one also shows the oscillators and ships beside them. */
function pinwheel(): Cell[] {
  const lane = [-27, -3, 21].flatMap((x) => at('Heavyweight spaceship', x, -60));
  return [
    ...at("Kok's galaxy", -4, -4),
    ...forEachTeam((colour) => at('Gosper glider gun', -31, -23, colour)),
    ...withHalfTurn([
      ...at('Pulsar', 37, -30),
      ...at('Pulsar', 37, 18),
      ...turned([...at('Pentadecathlon', -5, -44), ...lane], 1),
    ]),
  ];
}

function regatta(): Cell[] {
  const ships = ['Heavyweight spaceship', 'Weekender', 'Copperhead', 'Loafer'];
  const lanes = [-30, -19, 5, 20];
  return ships.flatMap((name, lane) =>
    [-44, -4, 36].flatMap((x) => {
      // These two sail north as they are written, and the others west.
      const sailsNorth = name === 'Weekender' || name === 'Copperhead';
      const ship = turned(at(name, 0, 0, TEAMS[lane]), sailsNorth ? 1 : 2);
      const top = Math.min(...ship.map(([, y]) => y));
      return ship.map(([dx, dy, colour]): Cell => [x + dx + 10, lanes[lane] + dy - top, colour]);
    }),
  );
}

function kaleidoscope(random: () => number): Cell[] {
  const eighth = randomSquare(0, 14, 0.45, random).filter(([x, y]) => y <= x);
  const quarter = [...eighth, ...eighth.map(([x, y]): Cell => [y, x])];
  return [0, 1, 2, 3].flatMap((quarters) => turned(quarter, quarters));
}

export const STARTS = {
  pinwheel: {
    title: 'Pinwheel',
    description: 'Four guns fire gliders into a firework. Draw something in their way!',
    size: [128, 72],
    colours: true,
    cells: pinwheel,
  },
  kaleidoscope: {
    title: 'Kaleidoscope',
    description: 'A random figure that keeps its symmetry, under a rule whose cells fade as they die.',
    size: [75, 75],
    rule: 'B2/S345/C4',
    colours: false,
    cells: kaleidoscope,
  },
  regatta: {
    title: 'Regatta',
    description: 'Spaceships of four speeds sail round the torus.',
    size: [120, 72],
    colours: true,
    cells: regatta,
  },
  soups: {
    title: 'Soup channel',
    description:
      'Random soups, one after another. The chronicle counts what they leave, and keeps the records.',
    colours: false,
    cells: (random): Cell[] => randomSquare(-8, 7, 0.5, random),
  },
  acorn: {
    title: 'Acorn',
    description: 'Seven cells that grow for 5,206 generations, with all the room there is.',
    colours: true,
    cells: (): Cell[] => at('Acorn', -3, -1),
  },
  wireworld: {
    title: 'WireWorld',
    description: 'Clocks send electrons through logic gates. Lay wire, and build on.',
    rule: 'WireWorld',
    colours: false,
    cells: (): Cell[] => wireCircuits().cells,
    labels: (): Label[] => wireCircuits().labels,
  },
} satisfies Record<string, Start>;

export type StartName = keyof typeof STARTS;

export const START_NAMES = Object.keys(STARTS) as StartName[];

export function startPattern(name: StartName, random: () => number = Math.random): Pattern {
  const { title, description, size, rule, colours, cells: build, labels }: Start = STARTS[name];
  const [middleX, middleY] = (size ?? [0, 0]).map((side) => Math.floor(side / 2));
  const cells = emptyCells(colours ? 'colours' : 'generations');
  for (const [x, y, colour] of build(random)) {
    if (colours) paint(cells, middleX + x, middleY + y, colour ?? null);
    else setState(cells, middleX + x, middleY + y, colour ?? 1);
  }
  return {
    ...plainPattern(cells),
    name: title,
    comments: [description],
    size: size ?? null,
    rule: rule ?? null,
    positioned: true,
    ...(labels && { labels: labels() }),
  };
}
