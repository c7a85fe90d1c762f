// The little of WebAssembly that compiled rules need: functions over addresses and vectors, with loops.
import { type Gate, Logic, TRUE, type Wire } from './logic.ts';

/** A 32-bit integer, as the number of the local that holds it. */
export type Int = number & { readonly brand: 'Int' };

const I32 = 0x7f;
const V128 = 0x7b;
const [LOOP, END, BR_IF, GET, SET, I32_LOAD, I32_CONST] = [0x03, 0x0b, 0x0d, 0x20, 0x21, 0x28, 0x41];
const SIMD = 0xfd;
const [LOAD, STORE, CONST, SHUFFLE, NOT] = [0x00, 0x0b, 0x0c, 0x0d, 0x4d];
/** For lanes of 32 bits. Those for 64 bits are 32 further on. */
const [SHIFT_LEFT, SHIFT_RIGHT, ADD_LANES] = [0xab, 0xad, 0xae];
/** The opcodes of the gates follow one another from here. */
const FIRST_GATE = 0x4e;

const INT_OPCODES = { '!=': 0x47, '<': 0x49, '+': 0x6a, '-': 0x6b, '&': 0x71, '^': 0x73 } as const;

/**
 * A function of integers that returns nothing. Each call emits its code at once, and each result has a local of
 * its own; the engine that runs it sorts out the registers. A wire is a vector of 128 cells.
 */
export class WasmFunction extends Logic {
  readonly parameters: Int[];
  private readonly types: number[];
  private readonly code: number[] = [];

  constructor(parameterCount: number) {
    super();
    this.types = new Array(parameterCount).fill(I32);
    this.parameters = this.types.map((_, local) => local as Int);
  }

  int(value: number): Int {
    this.pushConstant(value);
    return this.keep(I32) as Int;
  }

  /** Comparisons are unsigned. */
  compute(a: Int, operator: keyof typeof INT_OPCODES, b: Int): Int {
    this.emit(GET, a);
    this.emit(GET, b);
    this.code.push(INT_OPCODES[operator]);
    return this.keep(I32) as Int;
  }

  loadInt(address: Int, offset = 0): Int {
    this.emit(GET, address);
    this.code.push(I32_LOAD);
    this.emit(2, offset);
    return this.keep(I32) as Int;
  }

  /** Adds a constant to an integer in place. */
  increase(variable: Int, step: number): void {
    this.emit(GET, this.compute(variable, '+', this.int(step)));
    this.emit(SET, variable);
  }

  /** Runs the body once, and again while what it returns is not 0. Wires do not carry over between rounds. */
  repeat(body: () => Int): void {
    this.code.push(LOOP, 0x40);
    this.emit(GET, body());
    this.code.push(BR_IF, 0, END);
  }

  load(address: Int, offset = 0): Wire {
    this.emit(GET, address);
    this.emit(SIMD, LOAD);
    this.emit(4, offset);
    return this.keepVector();
  }

  store(address: Int, offset: number, wire: Wire): void {
    this.emit(GET, address);
    this.push(wire);
    this.emit(SIMD, STORE);
    this.emit(4, offset);
  }

  /** Shifts each lane toward its high end, or toward the low end by a negative distance. */
  shift(wire: Wire, distance: number, laneBits: 32 | 64 = 32): Wire {
    // More of the processor's ports add than shift.
    if (distance === 1) return this.instruction(ADD_LANES + laneBits - 32, wire, wire);
    this.push(wire);
    this.pushConstant(Math.abs(distance));
    return this.instruction((distance < 0 ? SHIFT_RIGHT : SHIFT_LEFT) + laneBits - 32);
  }

  /** Picks four 32-bit lanes: 0 to 3 are those of `a`, and 4 to 7 those of `b`. */
  shuffle(a: Wire, b: Wire, lanes: readonly number[]): Wire {
    this.push(a);
    this.push(b);
    this.emit(SIMD, SHUFFLE);
    for (const lane of lanes) this.code.push(4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3);
    return this.keepVector();
  }

  /** Any SIMD instruction that takes vectors and gives one, by its number. */
  instruction(opcode: number, ...operands: Wire[]): Wire {
    for (const operand of operands) this.push(operand);
    this.emit(SIMD, opcode);
    return this.keepVector();
  }

  /** Its entry in a module's code section, without the length. */
  body(): number[] {
    const runs: [count: number, type: number][] = [];
    for (const type of this.types.slice(this.parameters.length)) {
      const run = runs.at(-1);
      if (run?.[1] === type) run[0]++;
      else runs.push([1, type]);
    }
    return list(runs.map(([count, type]) => [...unsigned(count), type])).concat(this.code, END);
  }

  protected addGate(gate: Gate, a: Wire, b: Wire): Wire {
    this.push(a);
    this.push(b);
    this.code.push(SIMD, FIRST_GATE + gate);
    return this.keepVector();
  }

  private push(wire: Wire): void {
    if (wire <= TRUE) this.code.push(SIMD, CONST, ...new Array(16).fill(0));
    else this.emit(GET, (wire >> 1) - 1);
    if (wire & 1) this.code.push(SIMD, NOT);
  }

  private pushConstant(value: number): void {
    this.code.push(I32_CONST);
    let rest = value | 0;
    for (; rest < -64 || rest > 63; rest >>= 7) this.code.push((rest & 0x7f) | 0x80);
    this.code.push(rest & 0x7f);
  }

  private emit(byte: number, value: number): void {
    this.code.push(byte);
    unsigned(value, this.code);
  }

  private keep(type: number): number {
    this.emit(SET, this.types.length);
    return this.types.push(type) - 1;
  }

  private keepVector(): Wire {
    return 2 * (this.keep(V128) + 1);
  }
}

/** A module that exports the functions by these names, and imports `{ host: { memory } }`. */
export function assemble(functions: Record<string, WasmFunction>): WebAssembly.Module {
  const entries = Object.entries(functions);
  const sections: [id: number, items: number[][]][] = [
    [1, entries.map(([, { parameters }]) => [0x60, ...list(parameters.map(() => [I32])), 0])],
    [2, [[...name('host'), ...name('memory'), 2, 0, 0]]],
    [3, entries.map((_, index) => unsigned(index))],
    [7, entries.map(([exported], index) => [...name(exported), 0, ...unsigned(index)])],
    [10, entries.map(([, each]) => sized(each.body()))],
  ];
  const magic = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const bytes = magic.concat(...sections.map(([id, items]) => [id].concat(sized(list(items)))));
  return new WebAssembly.Module(new Uint8Array(bytes));
}

function unsigned(value: number, bytes: number[] = []): number[] {
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

function sized(bytes: number[]): number[] {
  return unsigned(bytes.length).concat(bytes);
}

function list(items: number[][]): number[] {
  return unsigned(items.length).concat(...items);
}

function name(text: string): number[] {
  return sized([...new TextEncoder().encode(text)]);
}
