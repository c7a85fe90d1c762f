import { countBits } from '../../cells/cells.ts';
import { planeCount } from '../../cells/states.ts';
import { cellFormatOf } from '../cell-format.ts';
import { CENTRE, SHAPES } from '../neighbourhood.ts';
import { parseRule, type Rule } from '../rule.ts';
import { isIsotropic, storedTables } from '../rule-table.ts';
import { type Circuit, fateCircuit, majorityCircuit } from './fate-circuit.ts';
import { type Logic, not, type Wire } from './logic.ts';

/** A cell's bit in a plane. */
export type Planes = (plane: number) => Wire;

/** A bit of the neighbour at (dx, dy), each from -1 to 1. It is asked only about neighbours that matter. */
export type Around = (dx: number, dy: number) => Wire;

export interface Surroundings {
  own: Planes;
  /** For each of the rule's signals, what `signal` gives for the neighbours. */
  signals: Around[];
  /** The present generation, modulo `phases`. */
  phase: number;
  /** Two rows next to each other share much of their work if this is true for the upper one and false for the other. */
  pairsDown: boolean;
}

/**
 * A rule as gates. An algorithm supplies the logic that takes them, usually a `WasmFunction`, and with it all
 * loads, shifts, stores and loops. Equal requests to `Around` must give the same wire, or no work is shared.
 */
export class RuleCircuit {
  /** The planes of a cell's state. Colours are apart from these: see `inherit`. */
  readonly planes: number;
  /** How many bits a cell shows its neighbours: whether it counts, and under a History rule whether it is a wall. */
  readonly signals: number;
  /** 2 if even and odd generations follow different tables, and otherwise 1. */
  readonly phases: number;
  /** It gives the same for cells that lie upside down. */
  readonly isReversible: boolean;
  /** Bit n: some cell with n neighbours is born. */
  private readonly births: number;
  private readonly fates: Circuit[];
  private majority: Circuit | undefined;

  constructor(readonly rule: Rule) {
    const { mask } = SHAPES[rule.neighbourhood];
    this.planes = planeCount(cellFormatOf(rule));
    this.signals = rule.family === 'history' ? 2 : 1;
    this.fates = storedTables(rule.table).map((table) => fateCircuit(table, rule.neighbourhood));
    this.phases = this.fates.length;
    this.isReversible = rule.neighbourhood !== 'hexagonal' && isIsotropic(rule.table);
    this.births = rule.table.reduce(
      (all, fate, bits) => (bits & CENTRE ? all : all | (fate << countBits(bits & mask))),
      0,
    );
  }

  /** Whether two colours can be level around a newborn. If not, it has one of the two wherever there are just two. */
  get hasTies(): boolean {
    return (this.births & 0b101010100) !== 0;
  }

  signal(logic: Logic, number: number, planes: Planes): Wire {
    if (number === 1) return logic.all(planes(1), planes(2));
    if (this.rule.family !== 'generations') return planes(0);
    return logic.and(planes(0), not(logic.any(...this.ageOf(planes))));
  }

  /** A cell's planes in the next generation. */
  next(logic: Logic, { own, signals, phase, pairsDown }: Surroundings): Wire[] {
    const lives = place(logic, this.fates[phase], [signals[0]], pairsDown);
    if (this.rule.family === 'generations') return this.age(logic, own, lives);
    return this.rule.family === 'history' ? this.mark(logic, own, lives, signals[1]) : [lives];
  }

  /**
   * The next generation of one colour's plane, from that plane and the live cells now, and from the cell's
   * next life. Colours do not depend on each other, so a caller runs this once for each that is near.
   */
  inherit(logic: Logic, alive: Around, coloured: Around, lives: Wire, pairsDown: boolean): Wire {
    this.majority ??= majorityCircuit(this.births, this.rule.neighbourhood);
    const isMajority = place(logic, this.majority, [alive, coloured], pairsDown);
    return logic.and(lives, logic.or(coloured(0, 0), logic.and(isMajority, not(alive(0, 0)))));
  }

  private ageOf(planes: Planes): Wire[] {
    return Array.from({ length: this.planes - 1 }, (_, bit) => planes(1 + bit));
  }

  private age(logic: Logic, own: Planes, lives: Wire): Wire[] {
    const age = this.ageOf(own);
    const isYoung = logic.and(lives, not(logic.any(...age)));
    // No age is above the last, so only the last has all of these bits.
    const isLast = logic.all(...age.filter((_, bit) => ((this.rule.states - 2) >> bit) & 1));
    const getsOlder = logic.all(own(0), not(isLast), not(isYoung));
    const older = age.map((wire, bit) =>
      logic.and(getsOlder, logic.xor(wire, logic.all(...age.slice(0, bit)))),
    );
    return [logic.or(isYoung, getsOlder), ...older];
  }

  /**
   *   state             0  1  2  3  4  5  6
   *   if it lives next  1  1  1  3  3  5
   *   if not            0  2  2  4  4  4  6
   */
  private mark(logic: Logic, own: Planes, byTable: Wire, walls: Around): Wire[] {
    const [alive, twos, fours] = [own(0), own(1), own(2)];
    const { mask } = SHAPES[this.rule.neighbourhood];
    const rows = [-1, 0, 1].map((dy) =>
      logic.any(
        ...[-1, 0, 1].filter((dx) => ((mask | CENTRE) >> (3 * dy + dx + 4)) & 1).map((dx) => walls(dx, dy)),
      ),
    );
    const isWall = walls(0, 0);
    const lives = logic.all(byTable, not(isWall), not(logic.and(alive, logic.any(...rows))));
    const isMarked = logic.or(fours, logic.and(alive, twos));
    const isStart = logic.and(alive, fours);
    const isTrail = logic.or(isWall, logic.and(logic.or(alive, twos), not(isMarked)));
    return [
      lives,
      logic.select(lives, logic.and(isMarked, not(isStart)), isTrail),
      logic.select(lives, isStart, isMarked),
    ];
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

// Every replay opens a universe, and a rule takes milliseconds.
const recent = new Map<string, RuleCircuit>();
const MOST_RECENT = 64;

/** Refuses what `parseRule` does. What is compiled from the result can be kept in a `WeakMap` by it. */
export function circuitOf(text: string): RuleCircuit {
  const circuit = recent.get(text) ?? new RuleCircuit(parseRule(text));
  recent.delete(text);
  recent.set(text, circuit).set(circuit.rule.name, circuit);
  for (const oldest of recent.keys()) if (recent.size > MOST_RECENT) recent.delete(oldest);
  return circuit;
}
