// A rule's circuit in the loops that assembly/base-case.ts calls, which also says how the cells lie.
import type { Wire } from '../../rule/compiler/logic.ts';
import type { Around, RuleCircuit } from '../../rule/compiler/rule-circuit.ts';
import { type Int, WasmFunction } from '../../rule/compiler/wasm-function.ts';
import { type ProgramOf, programCache, remembered } from '../program.ts';

const PLANE_BYTES = 512;
/** The outer vectors are computed in a loop, as far as they still matter, and the inner ones in one go. */
const OUTER_VECTORS = 4;
const INNER_VECTORS = 16;

interface Band {
  code: WasmFunction;
  source: Int;
  target: Int;
  vectors: number;
  /** Where a colour's plane lies, counted from plane 0. */
  colourAt: Int;
  /** The neighbours of each vector's cells, from a function that reads vectors. */
  surround(read: (vector: number) => Wire): (vector: number) => Around;
}

/** A function of the source, the target, the source's first inner vector, and the place of a colour. */
function generation(circuit: RuleCircuit, computeBand: (band: Band) => void): WasmFunction {
  const code = new WasmFunction(4);
  const [source, target, inner, colourAt] = code.parameters;
  const band = (vectors: number): void => {
    const surround: Band['surround'] = (read) => {
      const folded = remembered((vector) =>
        vector < INNER_VECTORS
          ? read(vector)
          : code.shuffle(read(vector - 1), read(vector - 1), [2, 3, 0, 1]),
      );
      // The high halves lie upside down, which only some rules can tell.
      const rows = [-1, 0, 1].map((dy) =>
        remembered((vector) =>
          dy === 0 || circuit.isReversible
            ? folded(vector + dy)
            : code.shuffle(folded(vector + dy), folded(vector - dy), [0, 1, 6, 7]),
        ),
      );
      const shifted = [-1, 0, 1].map((dx) =>
        remembered((row) => (dx === 0 ? row : code.shift(row, -dx, 64))),
      );
      return (vector) => (dx, dy) => shifted[1 + dx](rows[1 + dy](vector));
    };
    computeBand({ code, source, target, vectors, colourAt, surround });
  };
  code.repeat(() => {
    band(OUTER_VECTORS);
    for (const address of [source, target]) code.increase(address, 16 * OUTER_VECTORS);
    return code.compute(source, '<', inner);
  });
  band(INNER_VECTORS);
  return code;
}

/** Offsets cannot be negative, so this counts from the vector before. */
function reader(code: WasmFunction, address: Int, plane = 0): (vector: number) => Wire {
  const before = code.compute(address, '-', code.int(16));
  return remembered((vector) => code.load(before, plane * PLANE_BYTES + 16 * (vector + 1)));
}

function stepFunction(circuit: RuleCircuit, phase: number): WasmFunction {
  return generation(circuit, ({ code, source, target, vectors, surround }) => {
    const planes = Array.from({ length: circuit.planes }, (_, plane) => reader(code, source, plane));
    const around = Array.from({ length: circuit.signals }, (_, signal) =>
      surround((vector) => circuit.signal(code, signal, (plane) => planes[plane](vector))),
    );
    for (let vector = 0; vector < vectors; vector++) {
      const next = circuit.next(code, {
        own: (plane) => planes[plane](vector),
        signals: around.map((each) => each(vector)),
        phase,
        pairsDown: vector % 2 === 0,
      });
      for (const [plane, rows] of next.entries()) code.store(target, plane * PLANE_BYTES + 16 * vector, rows);
    }
  });
}

function inheritFunction(circuit: RuleCircuit): WasmFunction {
  return generation(circuit, ({ code, source, target, vectors, colourAt, surround }) => {
    const alive = surround(reader(code, source));
    const coloured = surround(reader(code, code.compute(source, '+', colourAt)));
    const colourTarget = code.compute(target, '+', colourAt);
    for (let vector = 0; vector < vectors; vector++) {
      const lives = code.load(target, 16 * vector);
      const rows = circuit.inherit(code, alive(vector), coloured(vector), lives, vector % 2 === 0);
      code.store(colourTarget, 16 * vector, rows);
    }
  });
}

export const leafProgram: ProgramOf = programCache(stepFunction, inheritFunction);
