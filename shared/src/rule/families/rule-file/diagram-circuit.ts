// A small diagram runs as gates. Under a large one most cells are at rest, so a few gates only pick out those that
// may change, and a helper walks the diagram for each of these.
import { bitsOfState, planeCount } from '../../../cells/states.ts';
import type { Planes, RuleCircuit, Surroundings } from '../../compiler/circuit.ts';
import { FALSE, type Logic, type Wire } from '../../compiler/logic.ts';
import type { Helper, WasmFunction } from '../../compiler/wasm-function.ts';
import type { Rule } from '../../rule-facts.ts';
import { centreOf, type Diagram } from './diagram.ts';
import { DiagramGates, membership, type StateSet } from './diagram-gates.ts';
import { diagramWalker, stateBitsOf } from './diagram-walker.ts';

/** Gates for each vector of cells, and those that the helper may use where many cells of a vector change. */
const MOST_GATES = 250;
const MOST_HELPER_GATES = 3000;
/** What it may cost to know when the cells beside one more state are at rest. Wires and walls are mostly states 1 and 2. */
const mostGatesFor = (state: number): number => (state <= 2 ? 160 : 32);

export class DiagramCircuit implements RuleCircuit {
  readonly planes: number;
  readonly signals: number;
  readonly phases = 1;
  readonly isReversible = false;
  readonly hasTies = false;
  readonly weight: number;
  readonly bytes: number;
  private readonly gates: DiagramGates;
  /** Signals: those of the gates, and with a helper then the states that they do not know. The bits of the state follow. */
  private readonly sets: StateSet[];
  private readonly helper: Helper | undefined;

  constructor(
    readonly rule: Rule,
    readonly diagram: Diagram,
  ) {
    const { states } = diagram;
    const all = Array.from({ length: states }, (_, state) => state);
    this.planes = planeCount({ kind: 'generations', states });
    const planes = Array.from(
      { length: this.planes },
      (_, plane) => (next: number) => (planesOf(next) & (1 << plane)) !== 0,
    );
    const whole = DiagramGates.of(diagram, all, planes, MOST_HELPER_GATES);
    let { sets } = whole ?? { sets: [] };
    if (whole && whole.cost <= MOST_GATES) this.gates = whole;
    else {
      const { gates, known } = changeDetector(diagram);
      this.gates = gates;
      sets = [...gates.sets, { inside: all.filter((state) => !known.includes(state)), outside: known }];
      this.helper = diagramWalker(diagram, this.planes, whole);
    }
    this.sets = sets.map(({ inside, outside }) => ({
      inside: inside.map(planesOf),
      outside: outside.map(planesOf),
    }));
    this.signals = sets.length + (this.helper ? stateBitsOf(diagram) : 0);
    this.weight = Math.round(this.planes + this.gates.cost / 16 + (this.helper ? 10 : 0));
    // Each algorithm's program holds the helper's tables, and so does its instance. HashLife copies the diagram.
    this.bytes = 2 * rule.name.length + 2 * diagram.branches.byteLength + 5 * (this.helper?.data.length ?? 0);
  }

  signal(logic: Logic, number: number, planes: Planes): Wire {
    if (number < this.sets.length) return membership(logic, planes, this.planes, this.sets[number]);
    // The further planes hold the state less one, so plane 0 is added to them.
    const bit = number - this.sets.length;
    const carry = logic.all(...Array.from({ length: bit + 1 }, (_, plane) => planes(plane)));
    return logic.xor(carry, bit + 1 < this.planes ? planes(bit + 1) : FALSE);
  }

  next(code: WasmFunction, { own, signals }: Surroundings): Wire[] {
    const { diagram, sets } = this;
    const signalAt = (cell: number, signal: number): Wire =>
      cell === centreOf(diagram) ? this.signal(code, signal, own) : signals[signal](...diagram.cells[cell]);
    const outputs = this.gates.place(code, signalAt);
    if (!this.helper) return outputs;
    const mayChange = code.any(
      outputs[0],
      ...diagram.cells.map((_, cell) => signalAt(cell, sets.length - 1)),
    );
    const bits = diagram.cells.flatMap((_, cell) =>
      Array.from({ length: stateBitsOf(diagram) }, (_, bit) => signalAt(cell, sets.length + bit)),
    );
    return code.replaceWhere(
      mayChange,
      this.helper,
      bits,
      Array.from({ length: this.planes }, (_, plane) => own(plane)),
    );
  }

  inherit(): Wire {
    throw new Error('A rule file allows no colours.');
  }
}

function planesOf(state: number): number {
  return bitsOfState('generations', state);
}

/** Gates for whether a cell changes, among as many states as come cheaply. Those are mostly what lies still. */
function changeDetector(diagram: Diagram): { gates: DiagramGates; known: number[] } {
  const among = (states: number[]): DiagramGates | null =>
    DiagramGates.of(diagram, states, [(next, own) => next !== own], MOST_GATES);
  let best = { gates: among([0]) as DiagramGates, known: [0] };
  for (let state = 1; state < diagram.states; state++) {
    const known = [...best.known, state];
    const gates = among(known);
    if (gates && gates.cost <= Math.min(MOST_GATES, best.gates.cost + mostGatesFor(state)))
      best = { gates, known };
  }
  return best;
}
