// The helper that walks a diagram for some of a vector's 128 cells. It takes a mask, and a vector for each bit of
// each state that the diagram asks for. It returns the next planes of those cells.
//
// Up to 16 of those vectors are transposed as bytes, so that one shift and one `bitmask` read a cell's bits in all.
//
//   its memory   transposed vectors | each cell alone | each state's planes, as full or empty vectors | the diagram
import { bitsOfState } from '../../../cells/states.ts';
import { CellFunction } from '../../compiler/cell-function.ts';
import { FALSE, type Wire } from '../../compiler/logic.ts';
import type { Helper, Int, Operator, WasmFunction } from '../../compiler/wasm-function.ts';
import { centreOf, type Diagram, MANY_STATES, STAYS } from './diagram.ts';
import { type DiagramGates, membership } from './diagram-gates.ts';

const [ALONE_AT, PLANES_AT] = [2048, 4096];
/** Each of 256 states has 256 bytes for its planes. */
const DIAGRAM_AT = PLANES_AT + 256 * 256;

const INTERLEAVINGS = [0, 8].map((first) =>
  Array.from({ length: 16 }, (_, at) => first + (at >> 1) + 16 * (at & 1)),
);

export function stateBitsOf({ states }: Diagram): number {
  return 32 - Math.clz32(states - 1);
}

/** With `gates` for all planes, it uses those wherever they are quicker than so many walks. */
export function diagramWalker(diagram: Diagram, planes: number, gates: DiagramGates | null): Helper {
  const [bits, { cells }] = [stateBitsOf(diagram), diagram];
  const code = new CellFunction(0, 1 + cells.length * bits);
  const [mask, ...inputs] = code.vectorParameters;
  const cellsPerGroup = Math.floor(16 / bits);
  const groups = Math.ceil(cells.length / cellsPerGroup);
  if (gates) {
    const walks = (gates.cost - 100 * groups) / (5 * cells.length + 3 * planes + 12);
    code.when(code.compute(code.int(Math.max(0, Math.floor(walks))), '<', code.countBits(mask)), () =>
      code.give(byGates(code, diagram, gates, inputs)),
    );
  }
  const zero = code.int(0);
  for (let group = 0; group < groups; group++) {
    const vectors = Array.from({ length: 16 }, (_, at) => inputs[group * cellsPerGroup * bits + at] ?? mask);
    for (const [byte, vector] of transposed(code, vectors).entries())
      code.store(zero, 256 * group + 16 * byte, vector);
  }
  const nextPlanes = Array.from({ length: planes }, () => code.variable(FALSE));
  const by = (value: Int, operator: Operator, constant: number): Int =>
    code.compute(value, operator, code.int(constant));
  code.forEachBit(mask, (place) => {
    const [byte, shift] = [by(by(place, '&', 120), '<<', 1), by(by(place, '&', 7), '^', 7)];
    const words = Array.from({ length: groups }, (_, group) =>
      by(code.topBits(code.load(byte, 256 * group), shift), '<<', 2),
    );
    const states = cells.map((_, cell) =>
      by(
        by(words[Math.floor(cell / cellsPerGroup)], '>>', (cell % cellsPerGroup) * bits),
        '&',
        (4 << bits) - 4,
      ),
    );
    const outcome = code.int(4 * diagram.root);
    code.repeat(() => {
      for (const state of states) {
        const branch = diagram.states < MANY_STATES ? state : code.choose(by(outcome, '&', 4), state, zero);
        code.set(outcome, code.loadInt(code.compute(outcome, '+', branch), DIAGRAM_AT));
      }
      return code.compute(code.int(4 * STAYS), '<', outcome);
    });
    const next = code.choose(by(outcome, '!=', 4 * STAYS), outcome, states[centreOf(diagram)]);
    const [alone, row] = [code.load(by(place, '<<', 4), ALONE_AT), by(next, '<<', 6)];
    for (const [plane, wire] of nextPlanes.entries())
      code.assign(wire, code.or(wire, code.and(alone, code.load(row, PLANES_AT + 16 * plane))));
  });
  code.give(nextPlanes);
  return { code, data: tablesOf(diagram, planes) };
}

function byGates(code: WasmFunction, diagram: Diagram, gates: DiagramGates, inputs: Wire[]): Wire[] {
  const bits = stateBitsOf(diagram);
  return gates.place(code, (cell, set) =>
    membership(code, (bit) => inputs[cell * bits + bit], bits, gates.sets[set]),
  );
}

/** Byte j of vector i becomes byte i of vector j. */
function transposed(code: WasmFunction, vectors: Wire[], rounds = 4): Wire[] {
  if (rounds === 0) return vectors;
  const shuffled = vectors.map((_, at) =>
    code.shuffle(vectors[at >> 1], vectors[8 + (at >> 1)], INTERLEAVINGS[at & 1]),
  );
  return transposed(code, shuffled, rounds - 1);
}

/** Nodes and states are kept as byte offsets, ready to be added. */
function tablesOf({ states, branches }: Diagram, planes: number): Uint8Array {
  const data = new Uint8Array(DIAGRAM_AT + branches.byteLength);
  for (let place = 0; place < 128; place++) data[ALONE_AT + 16 * place + (place >> 3)] = 1 << (place & 7);
  for (let state = 0; state < states; state++) {
    for (let plane = 0; plane < planes; plane++) {
      const at = PLANES_AT + 256 * state + 16 * plane;
      if ((bitsOfState('generations', state) >> plane) & 1) data.fill(255, at, at + 16);
    }
  }
  new Int32Array(data.buffer, DIAGRAM_AT).set(branches.map((branch) => 4 * branch));
  return data;
}
