// The little of WebAssembly that compiled rules need: functions over addresses and vectors, with loops.
import { type Gate, Logic, not, TRUE, type Wire } from './logic.ts';

/** A 32-bit integer, as the number of the local that holds it. */
export type Int = number & { readonly brand: 'Int' };

export const I32 = 0x7f;
const V128 = 0x7b;
const [IF, CALL, SELECT] = [0x04, 0x10, 0x1b];
const ANY_TRUE = 0x53;
const [LOOP, END, BR_IF, GET, SET, I32_LOAD, I32_CONST] = [0x03, 0x0b, 0x0d, 0x20, 0x21, 0x28, 0x41];
export const SIMD = 0xfd;
const [LOAD, STORE, CONST, SHUFFLE, NOT] = [0x00, 0x0b, 0x0c, 0x0d, 0x4d];
/** For lanes of 32 bits. Those for 64 bits are 32 further on. */
const [SHIFT_LEFT, SHIFT_RIGHT, ADD_LANES] = [0xab, 0xad, 0xae];
/** The opcodes of the gates follow one another from here. */
const FIRST_GATE = 0x4e;

/** The limits of a memory that threads share: its flags, 0 pages at least, and 2^16 at most. */
const THREADED_MEMORY = [3, 0, 0x80, 0x80, 4];

const INT_OPCODES = {
  '!=': 0x47,
  '<': 0x49,
  '+': 0x6a,
  '-': 0x6b,
  '*': 0x6c,
  '&': 0x71,
  '^': 0x73,
  '<<': 0x74,
  '>>': 0x76,
} as const;

export type Operator = keyof typeof INT_OPCODES;

/** A function of vectors with a memory of its own, for tables that have no place in a kernel's. */
export interface Helper {
  code: WasmFunction;
  /** What its memory starts as. */
  data: Uint8Array;
}

/**
 * A function of integers, and then vectors. Each call emits its code at once, and each result has a local of
 * its own; the engine that runs it sorts out the registers. A wire is a vector of 128 cells.
 */
export class WasmFunction extends Logic {
  readonly parameters: Int[];
  readonly vectorParameters: Wire[];
  /** The one that it calls, if any. */
  helper: Helper | undefined;
  protected results = 0;
  private readonly types: number[];
  protected readonly code: number[] = [];

  constructor(parameterCount: number, vectorCount = 0) {
    super();
    this.types = new Array(parameterCount).fill(I32);
    this.parameters = this.types.map((_, local) => local as Int);
    this.vectorParameters = Array.from({ length: vectorCount }, () => 2 * this.types.push(V128));
  }

  int(value: number): Int {
    this.pushConstant(value);
    return this.keep(I32) as Int;
  }

  /** Comparisons are unsigned. */
  compute(a: Int, operator: Operator, b: Int): Int {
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
    this.set(variable, this.compute(variable, '+', this.int(step)));
  }

  set(variable: Int, value: Int): void {
    this.emit(GET, value);
    this.emit(SET, variable);
  }

  /** Runs the body once, and again while what it returns is not 0. Wires do not carry over between rounds. */
  repeat(body: () => Int): void {
    this.code.push(LOOP, 0x40);
    this.emit(GET, body());
    this.code.push(BR_IF, 0, END);
  }

  choose(condition: Int, unlessZero: Int, ifZero: Int): Int {
    return this.scalar(I32, [SELECT], unlessZero, ifZero, condition);
  }

  /** A wire that is made in the body has no value after it, unless it is assigned to a variable. */
  when(condition: Int, body: () => void): void {
    this.emit(GET, condition);
    this.code.push(IF, 0x40);
    body();
    this.code.push(END);
  }

  variable(wire: Wire): Wire {
    this.push(wire);
    return this.keepVector();
  }

  assign(variable: Wire, wire: Wire): void {
    this.push(wire);
    this.emit(SET, (variable >> 1) - 1);
  }

  call(helper: Helper, inputs: Wire[]): Wire[] {
    this.helper = helper;
    for (const wire of inputs) this.push(wire);
    this.emit(CALL, 0);
    return Array.from({ length: helper.code.results }, () => this.keepVector()).reverse();
  }

  /** The wires, with the cells of `mask` as the helper gives them. It is called with the mask, unless that is empty. */
  replaceWhere(mask: Wire, helper: Helper, inputs: Wire[], wires: Wire[]): Wire[] {
    const variables = wires.map((wire) => this.variable(wire));
    this.push(mask);
    this.when(this.scalar(I32, [SIMD, ANY_TRUE]), () => {
      const given = this.call(helper, [mask, ...inputs]);
      for (const [at, each] of variables.entries())
        this.assign(each, this.or(given[at], this.and(each, not(mask))));
    });
    return variables;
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

  /** Picks four 32-bit lanes, or 16 bytes. They are numbered through `a`, and on through `b`. */
  shuffle(a: Wire, b: Wire, lanes: readonly number[]): Wire {
    this.push(a);
    this.push(b);
    this.emit(SIMD, SHUFFLE);
    const width = 16 / lanes.length;
    for (const lane of lanes) for (let byte = 0; byte < width; byte++) this.code.push(width * lane + byte);
    return this.keepVector();
  }

  /** Any SIMD instruction that takes vectors and gives one, by its number. */
  instruction(opcode: number, ...operands: Wire[]): Wire {
    for (const operand of operands) this.push(operand);
    this.emit(SIMD, opcode);
    return this.keepVector();
  }

  /** Its entry in a module's type section. */
  signature(): number[] {
    const parameters = this.types.slice(0, this.parameters.length + this.vectorParameters.length);
    return [0x60, ...sized(parameters), ...sized(new Array(this.results).fill(V128))];
  }

  /** Its entry in a module's code section, without the length. */
  body(): number[] {
    const runs: [count: number, type: number][] = [];
    for (const type of this.types.slice(this.parameters.length + this.vectorParameters.length)) {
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

  protected scalar(type: number, opcodes: number[], ...operands: number[]): Int {
    for (const operand of operands) this.emit(GET, operand);
    this.code.push(...opcodes);
    return this.keep(type) as Int;
  }

  protected push(wire: Wire): void {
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

  protected emit(byte: number, value: number): void {
    this.code.push(byte);
    unsigned(value, this.code);
  }

  protected keep(type: number): number {
    this.emit(SET, this.types.length);
    return this.types.push(type) - 1;
  }

  protected keepVector(): Wire {
    return 2 * (this.keep(V128) + 1);
  }
}

/** A module that exports the functions by these names. It carries their helper, so that it can be sent to a thread. */
export function assemble(functions: Record<string, WasmFunction>, isThreaded = false): WebAssembly.Module {
  const helper = Object.values(functions).find((each) => each.helper)?.helper;
  const code = moduleBytes(functions, helper?.code, isThreaded);
  if (!helper) return new WebAssembly.Module(new Uint8Array(code));
  const start = code.concat(
    [0],
    sized(name('helper').concat(moduleBytes({ help: helper.code }))),
    [0],
    unsigned(name('data').length + helper.data.length),
    name('data'),
  );
  const bytes = new Uint8Array(start.length + helper.data.length);
  bytes.set(start);
  bytes.set(helper.data, start.length);
  return new WebAssembly.Module(bytes);
}

const startedHelpers = new WeakMap<WebAssembly.Module, WebAssembly.Exports>();

/**
 * The functions of what `assemble` made, working on this memory. Threads get this function as text, so its body
 * must name nothing outside itself.
 */
export function link(
  program: WebAssembly.Module,
  memory: WebAssembly.Memory,
  helpers: WeakMap<WebAssembly.Module, WebAssembly.Exports> = startedHelpers,
): WebAssembly.Exports {
  const [code] = helpers.has(program) ? [] : WebAssembly.Module.customSections(program, 'helper');
  if (code) {
    const [data] = WebAssembly.Module.customSections(program, 'data');
    const pages = Math.ceil(data.byteLength / 2 ** 16);
    const tables = new WebAssembly.Memory({ initial: pages, maximum: pages });
    new Uint8Array(tables.buffer).set(new Uint8Array(data));
    helpers.set(
      program,
      new WebAssembly.Instance(new WebAssembly.Module(code), { host: { memory: tables } }).exports,
    );
  }
  return new WebAssembly.Instance(program, { host: { memory, ...helpers.get(program) } }).exports;
}

function moduleBytes(
  functions: Record<string, WasmFunction>,
  imported?: WasmFunction,
  isThreaded = false,
): number[] {
  const entries = Object.entries(functions);
  const imports = imported ? [[...name('host'), ...name('help'), 0, entries.length]] : [];
  const sections: [id: number, items: number[][]][] = [
    [1, [...Object.values(functions), imported].flatMap((each) => (each ? [each.signature()] : []))],
    [2, [[...name('host'), ...name('memory'), 2, ...(isThreaded ? THREADED_MEMORY : [0, 0])], ...imports]],
    [3, entries.map((_, index) => unsigned(index))],
    [7, entries.map(([exported], index) => [...name(exported), 0, ...unsigned(imports.length + index)])],
    [10, entries.map(([, each]) => sized(each.body()))],
  ];
  const magic = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  return magic.concat(...sections.map(([id, items]) => [id].concat(sized(list(items)))));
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
