import { AND, AND_NOT, FALSE, type Gate, Logic, not, OR, type Wire, XOR } from './logic.ts';

/** Gates over numbered inputs, kept as data: to be measured, tried out, and copied into other logic. */
export class Netlist extends Logic {
  /** Node 0 is the constant, then come the inputs, and then these. */
  private readonly gates: [gate: Gate, a: number, b: number][] = [];

  constructor(readonly inputs: number) {
    super();
  }

  get nodes(): number {
    return 1 + this.inputs + this.gates.length;
  }

  input(number: number): Wire {
    return 2 * (1 + number);
  }

  /** The nodes of the gates that these wires need. */
  gatesFor(...wires: Wire[]): number[] {
    const found = new Set<number>();
    const visit = (node: number): void => {
      if (node <= this.inputs || found.has(node)) return;
      found.add(node);
      const gate = this.gates[node - this.inputs - 1];
      visit(gate[1]);
      visit(gate[2]);
    };
    for (const wire of wires) visit(wire >> 1);
    return [...found];
  }

  /** Each node's value in up to 32 cases, one to a bit. Bit i of a case is input i. */
  evaluate(cases: readonly number[]): Int32Array {
    const values = new Int32Array(this.nodes);
    cases.forEach((inputs, place) => {
      for (let input = 0; input < this.inputs; input++) values[1 + input] |= ((inputs >> input) & 1) << place;
    });
    this.gates.forEach((gate, at) => {
      const a = values[gate[1]];
      const b = gate[0] === AND_NOT ? ~values[gate[2]] : values[gate[2]];
      values[1 + this.inputs + at] = gate[0] === XOR ? a ^ b : gate[0] === OR ? a | b : a & b;
    });
    return values;
  }

  /** Builds what a wire needs in other logic. `input` is asked only for those that matter. */
  copyInto(logic: Logic, output: Wire, input: (number: number) => Wire): Wire {
    const copies = new Int32Array(this.nodes).fill(-1);
    copies[0] = FALSE;
    const copy = (node: number): Wire => {
      if (copies[node] < 0) copies[node] = node <= this.inputs ? input(node - 1) : copyGate(node);
      return copies[node];
    };
    const copyGate = (node: number): Wire => {
      const gate = this.gates[node - this.inputs - 1];
      const a = copy(gate[1]);
      const b = copy(gate[2]);
      if (gate[0] === XOR) return logic.xor(a, b);
      return gate[0] === OR ? logic.or(a, b) : logic.and(a, gate[0] === AND ? b : not(b));
    };
    return copy(output >> 1) ^ (output & 1);
  }

  protected addGate(gate: Gate, a: Wire, b: Wire): Wire {
    this.gates.push([gate, a >> 1, b >> 1]);
    return 2 * (this.nodes - 1);
  }
}
