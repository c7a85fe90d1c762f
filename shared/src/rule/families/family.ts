import type { CellColours } from '../../cells/cell-colours.ts';
import type { Cells, PlaneKind } from '../../cells/cells.ts';
import type { RuleCircuit } from '../compiler/circuit.ts';
import type { Rule } from '../rule-facts.ts';

/** The state of the cell at (dx, dy) from the one in question, within the rule's range. */
export type StateAt = (dx: number, dy: number) => number;

/** What becomes of one cell in the next generation. */
export interface Fate {
  lives: boolean;
  willLive: boolean;
  /** Such as "4 neighbours: dies". */
  explain(): string;
}

/** All that depends on a rule's family. `Own` is a rule as this family reads it, with any facts that it adds. */
export interface Family<Own extends Rule = Rule> {
  /** The `family` of its rules. */
  name: string;
  /** How more than two states lie in planes. A change of rule keeps states only within one layout. */
  planes: PlaneKind;
  /** Those that can run its rules. Chunks run every rule. */
  algorithms: readonly ('chunks' | 'hashlife')[];
  /** Null for text that is not spelt as one of its rules. Throws a `Refusal` for one that is, but has a fault. */
  read(text: string): Own | null;
  /** The step program. */
  circuit(rule: Own): RuleCircuit;
  /** The same one cell at a time, for the page to show and explain. */
  fates(rule: Own, generation: number): (stateAt: StateAt) => Fate;
  /** A few short sentences, for someone who has never heard of Life. */
  describe(rule: Own): string[];
  /** Of a state from 1 on. */
  stateName(rule: Own, state: number): string;
  stateColour(rule: Own, state: number, colours: CellColours): string;
  /** A sentence on a change to a rule with fewer states or, for null, with another layout. */
  describeLoss(keptStates: number | null): string;
  /** A two-state rule under which these live cells have the same future, if there is one. */
  twoStateRule?(rule: Own, cells: Cells): string | null;
}
