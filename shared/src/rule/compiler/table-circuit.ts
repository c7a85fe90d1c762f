import { countBits } from '../../cells/cells.ts';
import { CENTRE, SHAPES } from '../neighbourhood.ts';
import type { TableRule } from '../rule-facts.ts';
import { isIsotropic, storedTables } from '../rule-table.ts';
import type { Around, Planes, RuleCircuit, Surroundings } from './circuit.ts';
import { type Circuit, fateCircuit, majorityCircuit } from './fate-circuit.ts';
import { type Logic, not, type Wire } from './logic.ts';

/** A two-state rule. Signal 0 is whether a cell counts as a neighbour, also in the circuits that extend this one. */
export class TableCircuit implements RuleCircuit {
  readonly planes: number = 1;
  readonly signals: number = 1;
  readonly phases: number;
  readonly isReversible: boolean;
  /** Bit n: some cell with n neighbours is born. */
  private readonly births: number;
  private readonly fates: Circuit[];
  private majority: Circuit | undefined;

  constructor(readonly rule: TableRule) {
    const { mask } = SHAPES[rule.neighbourhood];
    this.fates = storedTables(rule.table).map((table) => fateCircuit(table, rule.neighbourhood));
    this.phases = this.fates.length;
    this.isReversible = rule.neighbourhood !== 'hexagonal' && isIsotropic(rule.table);
    this.births = rule.table.reduce(
      (all, fate, bits) => (bits & CENTRE ? all : all | (fate << countBits(bits & mask))),
      0,
    );
  }

  get hasTies(): boolean {
    return (this.births & 0b101010100) !== 0;
  }

  signal(_logic: Logic, _number: number, planes: Planes): Wire {
    return planes(0);
  }

  next(logic: Logic, { signals, phase, pairsDown }: Surroundings): Wire[] {
    return [place(logic, this.fates[phase], [signals[0]], pairsDown)];
  }

  inherit(logic: Logic, alive: Around, coloured: Around, lives: Wire, pairsDown: boolean): Wire {
    this.majority ??= majorityCircuit(this.births, this.rule.neighbourhood);
    const isMajority = place(logic, this.majority, [alive, coloured], pairsDown);
    return logic.and(lives, logic.or(coloured(0, 0), logic.and(isMajority, not(alive(0, 0)))));
  }
}

function place(
  logic: Logic,
  { netlist, output, isReversible }: Circuit,
  squares: Around[],
  pairsDown: boolean,
): Wire {
  const down = pairsDown && isReversible ? -1 : 1;
  return netlist.copyInto(logic, output, (input) =>
    squares[Math.floor(input / 9)]((input % 3) - 1, down * (Math.floor((input % 9) / 3) - 1) + 0),
  );
}
