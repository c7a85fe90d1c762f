// A diagram as gates, whose inputs say whether a cell is in some set of states.
import { FALSE, type Gate, type Logic, not, TRUE, type Wire } from '../../compiler/logic.ts';
import { Netlist } from '../../compiler/netlist.ts';
import { branchOf, centreOf, type Diagram, STAYS } from './diagram.ts';

const MOST_SETS = 128;
/** A diagram can be large and still need few gates, so the search for them has a limit of its own. */
const VISITS_PER_GATE = 200;
const OVER_BUDGET = Symbol('over budget');

/** One bit of what becomes of a cell. */
export type Output = (next: number, own: number) => boolean;

/** States that are in neither list may count as either. */
export interface StateSet {
  inside: number[];
  outside: number[];
}

export class DiagramGates extends Netlist {
  readonly sets: StateSet[] = [];
  private outputs: Wire[] = [];
  private readonly setNumbers = new Map<string, number>();
  private visits = 0;

  private constructor(
    private readonly diagram: Diagram,
    private readonly states: number[],
    private readonly mostGates: number,
  ) {
    super(MOST_SETS * diagram.cells.length);
  }

  /** Right wherever all cells have one of these states, the first of which is 0. Null if it takes too many gates. */
  static of(diagram: Diagram, states: number[], outputs: Output[], mostGates: number): DiagramGates | null {
    const gates = new DiagramGates(diagram, states, mostGates);
    try {
      gates.outputs = outputs.map((output) => gates.build(output));
      return gates;
    } catch (error) {
      if (error === OVER_BUDGET) return null;
      throw error;
    }
  }

  /** About how many operations it takes, with those that find the sets. */
  get cost(): number {
    return (
      this.gatesFor(...this.outputs).length + this.sets.length * 2 * (2 + Math.log2(this.diagram.states))
    );
  }

  /** The outputs in other logic. `isIn` takes the numbers of a cell of the diagram and of a set. */
  place(logic: Logic, isIn: (cell: number, set: number) => Wire): Wire[] {
    return this.outputs.map((output) =>
      this.copyInto(logic, output, (input) => isIn(Math.floor(input / MOST_SETS), input % MOST_SETS)),
    );
  }

  protected override addGate(gate: Gate, a: Wire, b: Wire): Wire {
    if (this.nodes - this.inputs > this.mostGates) throw OVER_BUDGET;
    return super.addGate(gate, a, b);
  }

  private build(output: Output): Wire {
    const { states, cells, root } = this.diagram;
    const centre = centreOf(this.diagram);
    const known = new Map<number, Wire>();
    const wireOf = (node: number, cell: number, own: number): Wire => {
      if (node <= STAYS) return output(node === STAYS ? own : node, own) ? TRUE : FALSE;
      const key = node * states + own;
      if (!known.has(key)) {
        this.visits += this.states.length;
        if (this.visits > VISITS_PER_GATE * this.mostGates) throw OVER_BUDGET;
        const below = this.states.map((state) =>
          wireOf(
            branchOf(this.diagram, node, state),
            (cell + 1) % cells.length,
            cell === centre ? state : own,
          ),
        );
        known.set(key, this.choice(cell, below));
      }
      return known.get(key) as Wire;
    };
    return wireOf(root, 0, 0);
  }

  /** The wire at the place of the cell's state. A constant is the cheapest to fall back on. */
  private choice(cell: number, wires: Wire[]): Wire {
    const fallback = [FALSE, TRUE].find((wire) => wires.includes(wire)) ?? wires[0];
    let chosen = fallback;
    for (const wire of new Set(wires)) {
      if (wire === fallback) continue;
      const isIn = this.isIn(
        cell,
        wires.map((each) => each === wire),
      );
      if (fallback === FALSE) chosen = this.or(chosen, this.and(isIn, wire));
      else if (fallback === TRUE) chosen = this.and(chosen, this.or(not(isIn), wire));
      else chosen = this.select(isIn, wire, chosen);
    }
    return chosen;
  }

  /** A set and all that is not in it share one input. */
  private isIn(cell: number, members: boolean[]): Wire {
    const inside = this.states.filter((_, at) => members[at] !== members[0]);
    const key = inside.join();
    if (!this.setNumbers.has(key)) {
      if (this.sets.length === MOST_SETS) throw OVER_BUDGET;
      this.setNumbers.set(key, this.sets.length);
      this.sets.push({ inside, outside: this.states.filter((_, at) => members[at] === members[0]) });
    }
    const input = this.input(cell * MOST_SETS + (this.setNumbers.get(key) as number));
    return members[0] ? not(input) : input;
  }
}

/** Whether a number is in a set, from those of its lowest `bits` bits that it takes to tell. */
export function membership(
  logic: Logic,
  bitOf: (bit: number) => Wire,
  bits: number,
  { inside, outside }: StateSet,
): Wire {
  if (inside.length === 0) return FALSE;
  if (outside.length === 0) return TRUE;
  const top = 1 << (bits - 1);
  const below = (keeps: (number: number) => boolean): StateSet => {
    const cut = (numbers: number[]): number[] => numbers.filter(keeps).map((number) => number & ~top);
    return { inside: cut(inside), outside: cut(outside) };
  };
  const either = below(() => true);
  if (!either.inside.some((number) => either.outside.includes(number)))
    return membership(logic, bitOf, bits - 1, either);
  const [whereSet, whereClear] = [top, 0].map((value) =>
    membership(
      logic,
      bitOf,
      bits - 1,
      below((number) => (number & top) === value),
    ),
  );
  return logic.select(bitOf(bits - 1), whereSet, whereClear);
}
