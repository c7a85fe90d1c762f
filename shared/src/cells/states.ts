// The states and colours of single cells, and of whole values. `LAYOUTS` says how they lie in planes.
import { Cells, CHUNK_SIDE, COLOURS, lowestBit, type PlaneKind } from './cells.ts';
import { holdsStates, LAYOUTS } from './plane-layouts.ts';

/** What the cells of a universe can be. */
export interface CellFormat {
  kind: PlaneKind;
  states: number;
}

export const PLAIN: CellFormat = { kind: 'plain', states: 2 };

/** With plane 0. */
export function planeCount({ kind, states }: CellFormat): number {
  return 32 - Math.clz32(bitsOfState(kind, states - 1)) + LAYOUTS[kind].colours;
}

/** Tiles have colours at every level, and states only at level 0. */
export function tilePlaneCount(format: CellFormat, level: number): number {
  return level === 0 ? planeCount(format) : 1 + LAYOUTS[format.kind].colours;
}

export function emptyCells(kind: PlaneKind): Cells {
  return Object.assign(new Cells(), { kind });
}

/** Bit p says whether a cell of this state is in plane p. */
export function bitsOfState(kind: PlaneKind, state: number): number {
  return LAYOUTS[kind].bitsOf(state);
}

export function stateOfBits(kind: PlaneKind, bits: number): number {
  return LAYOUTS[kind].stateOf(bits);
}

export function colourOfBits(kind: PlaneKind, bits: number): number | null {
  return kind === 'colours' && bits > 1 ? lowestBit(bits >> 1) : null;
}

export function stateAt(cells: Cells, x: number, y: number): number {
  return stateOfBits(cells.kind, bitsAt(cells, x, y));
}

/** Null for a dead cell, and for a live one without a colour. */
export function colourAt(cells: Cells, x: number, y: number): number | null {
  return colourOfBits(cells.kind, bitsAt(cells, x, y));
}

/** The kind of `cells` must have that state. */
export function setState(cells: Cells, x: number, y: number, state: number): void {
  cells.remove(x, y);
  for (let bits = bitsOfState(cells.kind, state); bits !== 0; bits &= bits - 1) {
    cells.plane(lowestBit(bits)).add(x, y);
  }
}

/** Makes a cell of a value of the kind `colours` alive. */
export function paint(cells: Cells, x: number, y: number, colour: number | null): void {
  cells.add(x, y);
  if (colour !== null) cells.plane(1 + colour).add(x, y);
}

/** The cells that `shape` holds, all in one state from 1 on. */
export function withState(shape: Cells, kind: PlaneKind, state: number): Cells {
  const cells = emptyCells(kind);
  for (let bits = bitsOfState(kind, state); bits !== 0; bits &= bits - 1) {
    cells.plane(lowestBit(bits)).addAll(shape.occupied().alive());
  }
  return cells;
}

/** The cells of `shape` that count as neighbours, all in one colour. */
export function withColour(shape: Cells, colour: number): Cells {
  const cells = Object.assign(shape.firing(), { kind: 'colours' as const });
  cells.plane(1 + colour).addAll(cells.alive());
  return cells;
}

/** The live cells of each colour. */
export function scoresOf({ kind, further }: Cells): number[] {
  return Array.from({ length: COLOURS }, (_, at) => (kind === 'colours' && further[at]?.population()) || 0);
}

/** Fills `states` with those of a chunk's 1,024 cells, row by row. */
export function readChunkStates(cells: Cells, chunkX: number, chunkY: number, states: Uint8Array): void {
  states.fill(0);
  const planes = holdsStates(cells.kind) ? [cells, ...cells.further] : [cells];
  planes.forEach((plane, number) => {
    const index = plane.indexOf(chunkX, chunkY);
    const weight = number === 0 ? 1 : stateOfBits(cells.kind, 1 | (1 << number)) - 1;
    for (let row = 0; index >= 0 && row < CHUNK_SIDE; row++) {
      for (let bits = plane.rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
        states[row * CHUNK_SIDE + lowestBit(bits)] += weight;
      }
    }
  });
}

/** Visits each cell whose state is not 0, with coordinates from 0 to 2^32 - 1. */
export function forEachState(cells: Cells, visit: (x: number, y: number, state: number) => void): void {
  const { count, xs, ys } = cells.occupied();
  const states = new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
  for (let index = 0; index < count; index++) {
    readChunkStates(cells, xs[index], ys[index], states);
    states.forEach((state, at) => {
      if (state !== 0) visit(xs[index] * CHUNK_SIDE + (at & 31), ys[index] * CHUNK_SIDE + (at >> 5), state);
    });
  }
}

/** A plain value of the cells whose state is `least` or more, for a `least` from 2. */
export function statesFrom(cells: Cells, least: number): Cells {
  if (!holdsStates(cells.kind)) return new Cells();
  const bound = bitsOfState(cells.kind, least);
  const top = 31 - Math.clz32(bound);
  const above = cells.further.slice(top).reduce((all, plane) => all.addAll(plane), new Cells());
  // Compares from the highest bit down, since those planes have the fewest cells.
  const equal = cells.further[top - 1]?.copy() ?? new Cells();
  for (let number = top - 1; number >= 0; number--) {
    const plane = number > 0 ? (cells.further[number - 1] ?? new Cells()) : livingPlane(cells);
    if ((bound >> number) & 1) equal.intersect(plane);
    else above.addAll(equal.copy().intersect(plane));
  }
  return above.addAll(equal);
}

/** Plane 0, to be read as a plain value. Where no dead cell has a state, that needs no copy. */
function livingPlane(cells: Cells): Cells {
  return LAYOUTS[cells.kind].marksDeadCells ? cells.alive() : cells;
}

/** A plain value of the cells that `cells` holds, and that have another state or colour in `other`. */
export function differingCells(cells: Cells, other: Cells): Cells {
  const differing = new Cells();
  for (let number = 0; number <= Math.max(cells.further.length, other.further.length); number++) {
    const [ours, theirs] = [cells, other].map(
      (each) => [each, ...each.further][number]?.alive() ?? new Cells(),
    );
    differing.addAll(ours.copy().subtract(theirs)).addAll(theirs.subtract(ours));
  }
  return differing.intersect(cells);
}

/**
 * The cells as a universe of that format takes them; the same value if they fit. Cells that count as neighbours
 * stay alive. A state or colour that the format lacks is lost, and a cell that had nothing else is dead.
 */
export function convertCells(cells: Cells, { kind, states }: CellFormat): Cells {
  if (cells.kind === 'plain') return cells;
  if (cells.kind !== kind) return cells.firing();
  const beyond = statesFrom(cells, states);
  if (beyond.liveChunks() === 0) return cells;
  return cells.copy().subtract(beyond).addAll(cells.firing().intersect(beyond));
}

function bitsAt(cells: Cells, x: number, y: number): number {
  return cells.further.reduce(
    (bits, plane, at) => bits | (Number(plane.has(x, y)) << (at + 1)),
    Number(cells.has(x, y)),
  );
}
