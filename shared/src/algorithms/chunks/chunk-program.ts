// A rule's circuit in the loops that the kernel calls. assembly/compiled.ts says what they do, and
// assembly/layout.ts how a chunk lies in memory.
import { FALSE, not, type Wire } from '../../rule/compiler/logic.ts';
import type { Around, RuleCircuit } from '../../rule/compiler/rule-circuit.ts';
import { type Int, WasmFunction } from '../../rule/compiler/wasm-function.ts';
import { type ProgramOf, programCache, remembered } from '../program.ts';

const VECTORS = 8;
const NEIGHBOURS_AT = 16;
const CHANGE_BYTES = 48;
const [BEFORE_AT, COLOUR_CHANGES_AT, ANY_COLOURED_AT, REST_AT] = [36, 48, 96, 128];
const HERE = 8;
/** The number of the direction to each of the nine chunks, row by row. */
const DIRECTIONS = [4, 0, 6, 2, HERE, 3, 7, 1, 5];

/** Reads a vector of the chunk in a direction. */
type Reader = (direction: number, vector: number) => Wire;

function offsetOf(plane: number, vector: number): number {
  return (plane === 0 ? 64 : 128 + 256 * plane) + 16 * vector;
}

/** The neighbours of each vector's cells. Nothing is loaded before it is needed, which spares registers. */
function surroundings(code: WasmFunction, read: Reader): (vector: number) => Around {
  const columns = [0, 1, 2].map((column) => {
    const [north, middle, south] = [0, 3, 6].map((row) => DIRECTIONS[row + column]);
    return remembered((vector) => {
      if (vector < 0) return code.shuffle(read(north, VECTORS - 1), read(middle, VECTORS - 1), [3, 4, 5, 6]);
      return vector < VECTORS
        ? read(middle, vector)
        : code.shuffle(read(middle, 0), read(south, 0), [1, 2, 3, 4]);
    });
  });
  const shifted = [-1, 0, 1].map((dx) =>
    remembered((vector) => {
      const rows = columns[1](vector);
      return dx === 0 ? rows : code.or(code.shift(rows, -dx), code.shift(columns[1 + dx](vector), 31 * dx));
    }),
  );
  return (vector) => (dx, dy) => shifted[1 + dx](vector + dy);
}

/** The address of a chunk or of its neighbour, plus `copy`. */
function copiesAround(code: WasmFunction, chunk: Int, copy: Int): (direction: number) => Int {
  return remembered((direction) =>
    code.compute(direction === HERE ? chunk : code.loadInt(chunk, NEIGHBOURS_AT + 4 * direction), '+', copy),
  );
}

/** Writes where a chunk differs from two generations ago: in any vector, in the first, in the last. */
class Changes {
  private all = FALSE;

  constructor(
    private readonly code: WasmFunction,
    private readonly address: Int,
    private readonly offset: number,
  ) {}

  add(vector: number, change: Wire): void {
    const { code, address, offset } = this;
    this.all = code.or(this.all, change);
    if (vector === 0) code.store(address, offset + 16, change);
    // V8 puts every calculation off until a store needs it. Without those on the way it would run out of registers.
    if (vector % 2 === 1) code.store(address, offset, this.all);
    if (vector === VECTORS - 1) code.store(address, offset + 32, change);
  }
}

function stepFunction(circuit: RuleCircuit, phase: number): WasmFunction {
  const code = new WasmFunction(5);
  const [entry, end, from, to, changesAt] = code.parameters;
  code.repeat(() => {
    const chunk = code.loadInt(entry);
    const source = copiesAround(code, chunk, from);
    const target = code.compute(chunk, '+', to);
    const planesAt = (direction: number, vector: number): ((plane: number) => Wire) =>
      remembered((plane) => code.load(source(direction), offsetOf(plane, vector)));
    const around = Array.from({ length: circuit.signals }, (_, signal) =>
      surroundings(code, (direction, vector) => circuit.signal(code, signal, planesAt(direction, vector))),
    );
    const { survey } = circuit;
    const signalsOf = (direction: number): Wire[] =>
      Array.from({ length: VECTORS }, (_, vector) => circuit.signal(code, 0, planesAt(direction, vector)));
    const found = survey && code.call(survey, DIRECTIONS.flatMap(signalsOf));
    const changes = new Changes(code, changesAt, 0);
    const farChange: Wire[] = [];
    for (let vector = 0; vector < VECTORS; vector++) {
      const signals = around.map((each) => each(vector));
      const next = circuit.next(code, {
        own: planesAt(HERE, vector),
        signals,
        found: found?.filter((_, at) => at % VECTORS === vector),
        phase,
        pairsDown: vector % 2 === 0,
      });
      const change = next.reduce((sum, rows, plane) => {
        const before = code.load(target, offsetOf(plane, vector));
        code.store(target, offsetOf(plane, vector), rows);
        return code.or(sum, code.xor(rows, before));
      }, FALSE);
      if (survey) farChange.push(change);
      else changes.add(vector, change);
    }
    survey?.storeChange(code, changesAt, farChange);
    code.increase(changesAt, CHANGE_BYTES);
    code.increase(entry, 4);
    return code.compute(entry, '<', end);
  });
  return code;
}

function inheritFunction(circuit: RuleCircuit): WasmFunction {
  const code = new WasmFunction(5);
  const [chunk, from, sources, lives, target] = code.parameters;
  const source = copiesAround(code, chunk, from);
  const planes = remembered((direction) => code.loadInt(sources, 4 * direction));
  const alive = surroundings(code, (direction, vector) => code.load(source(direction), offsetOf(0, vector)));
  const coloured = surroundings(code, (direction, vector) => code.load(planes(direction), 16 * vector));
  const before = code.loadInt(sources, BEFORE_AT);
  const changes = new Changes(code, sources, COLOUR_CHANGES_AT);
  let [anyColoured, anyRest] = [FALSE, FALSE];
  for (let vector = 0; vector < VECTORS; vector++) {
    const next = code.load(lives, 16 * vector);
    const rows = circuit.inherit(code, alive(vector), coloured(vector), next, vector % 2 === 0);
    const rest = code.and(next, not(rows));
    const change = code.xor(rows, code.load(before, 16 * vector));
    code.store(target, 16 * vector, rows);
    code.store(sources, REST_AT + 16 * vector, rest);
    [anyColoured, anyRest] = [code.or(anyColoured, rows), code.or(anyRest, rest)];
    changes.add(vector, change);
    if (vector % 2 === 0) continue;
    code.store(sources, ANY_COLOURED_AT, anyColoured);
    code.store(sources, ANY_COLOURED_AT + 16, anyRest);
  }
  return code;
}

export const chunkProgram: ProgramOf = programCache(stepFunction, inheritFunction);
