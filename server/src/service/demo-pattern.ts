import { Cells } from '@colife/shared/cells/cells.ts';
import type { Size } from '@colife/shared/cells/torus.ts';
import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { type Pattern, plainPattern } from '@colife/shared/pattern/pattern.ts';

type Cell = [x: number, y: number];

/** Each convoy reaches the place of the next in 240 generations, which every other period here divides. */
const SIZE: Size = [240, 150];

/** A classic object with its first cell at (x, y), counted from the middle of the torus. */
function at(name: string, x: number, y: number): Cell[] {
  const cells: Cell[] = [];
  const rle = CLASSICS.find((classic) => classic.name === name)?.rle ?? '';
  parsePattern(rle).cells.forEachCell((dx, dy) => cells.push([x + dx, y + dy]));
  return cells;
}

function withHalfTurn(cells: Cell[]): Cell[] {
  return [...cells, ...cells.map(([x, y]): Cell => [-x, -y])];
}

function withQuarterTurns(cells: Cell[]): Cell[] {
  return withHalfTurn([...cells, ...cells.map(([x, y]): Cell => [-y, x])]);
}

function withMirrors(cells: Cell[]): Cell[] {
  return withHalfTurn([...cells, ...cells.map(([x, y]): Cell => [-x, y])]);
}

function convoy(x: number): Cell[] {
  return [
    ...at('Heavyweight spaceship', x, -67),
    ...at('Middleweight spaceship', x + 14, -72),
    ...at('Middleweight spaceship', x + 14, -62),
    ...at('Lightweight spaceship', x + 28, -66),
    ...at('Schick engine', x + 64, -71),
  ];
}

/** A pinwheel of guns and eaters round a galaxy, oscillators on both sides, and two lanes of ships. */
export function demoPattern(): Pattern {
  const cells = [
    ...at("Kok's galaxy", -4, -4),
    ...withQuarterTurns([
      ...at('Gosper glider gun', -22, -52),
      ...at('Eater 1', 34, -10),
      ...at('Pulsar', -6, -26),
      ...at('Figure eight', 42, 42),
    ]),
    ...withHalfTurn([...at('Queen bee shuttle', 76, -3), ...convoy(-100), ...convoy(20)]),
    ...withMirrors([
      ...at('Pentadecathlon', 82, 18),
      ...at('Octagon 2', 66, 30),
      ...at('Octagon 2', 100, 30),
      ...at('Pulsar', 80, 36),
    ]),
  ];
  return {
    ...plainPattern(Cells.fromCells(cells.map(([x, y]): Cell => [x + SIZE[0] / 2, y + SIZE[1] / 2]))),
    name: 'Pinwheel',
    comments: ['Four glider guns fire into four eaters, and ships sail round the torus. Draw something!'],
    size: SIZE,
    positioned: true,
  };
}
