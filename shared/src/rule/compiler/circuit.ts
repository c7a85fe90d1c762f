import type { Rule } from '../rule-facts.ts';
import type { Logic, Wire } from './logic.ts';
import type { Helper, Int, WasmFunction } from './wasm-function.ts';

/** A cell's bit in a plane. */
export type Planes = (plane: number) => Wire;

/** A bit of the neighbour at (dx, dy), each from -1 to 1. It is asked only about neighbours that matter. */
export type Around = (dx: number, dy: number) => Wire;

/**
 * How a rule sees further than `Around` does. It takes signal 0 of a chunk and the eight around it, row by row, as
 * eight vectors each. It gives eight vectors for each thing that it finds out about the chunk's cells.
 */
export interface Survey extends Helper {
  /** What a chunk takes, where a generation of B3/S23 takes 1. */
  cost: number;
  /** Writes a chunk's change as the kernel takes it, where one within range of an edge counts as on that edge. */
  storeChange(code: WasmFunction, address: Int, vectors: Wire[]): void;
}

export type Offset = readonly [dx: number, dy: number];

/** A rule as decisions on one state after the other. `rule-file/diagram.ts` builds and walks it. */
export interface Diagram {
  states: number;
  /** A round asks for all of these, in this order. The cell itself is among them. */
  cells: readonly Offset[];
  /**
   * A node is a number above `STAYS`, and the place of its branches: see `branchOf`. At the end of a round that is
   * the next state or `STAYS`. Only a table that is too large for one round has further ones.
   */
  branches: Int32Array;
  root: number;
}

export interface Surroundings {
  own: Planes;
  /** For each of the rule's signals, what `signal` gives for the neighbours. */
  signals: Around[];
  /** What the rule's survey, if it has one, has found out about these cells. */
  found?: Wire[];
  /** The present generation, modulo `phases`. */
  phase: number;
  /** Two rows next to each other share much of their work if this is true for the upper one and false for the other. */
  pairsDown: boolean;
}

/**
 * A rule as gates. An algorithm supplies the logic that takes them, usually a `WasmFunction`, and with it all
 * loads, shifts, stores and loops. Equal requests to `Around` must give the same wire, or no work is shared.
 */
export interface RuleCircuit {
  readonly rule: Rule;
  /** The planes of a cell's state. Colours are apart from these: see `inherit`. */
  readonly planes: number;
  /** How many bits a cell shows its neighbours. */
  readonly signals: number;
  /** 2 if even and odd generations follow different tables, and otherwise 1. */
  readonly phases: number;
  /** It gives the same for cells that lie upside down. */
  readonly isReversible: boolean;
  /** Whether two colours can be level around a newborn. If not, it has one of the two wherever there are just two. */
  readonly hasTies: boolean;
  /** What it holds in memory with its programs, if that can be much. */
  readonly bytes?: number;
  /** Only chunks run a rule that has one. */
  readonly survey?: Survey;
  /** What a chunk takes, where one of B3/S23 takes 1, if that is far more than its planes say. */
  readonly weight?: number;
  /** The same rule for single cells, which HashLife then uses. Its planes must be those of Generations. */
  readonly diagram?: Diagram;
  signal(logic: Logic, number: number, planes: Planes): Wire;
  /** A cell's planes in the next generation. */
  next(logic: Logic, surroundings: Surroundings): Wire[];
  /**
   * Asked only of a rule that allows colours. The next generation of one colour's plane, from that plane and the live cells now,
   * and from the cell's next life. Colours do not depend on each other, so a caller runs this once for each that is near.
   */
  inherit(logic: Logic, alive: Around, coloured: Around, lives: Wire, pairsDown: boolean): Wire;
}
