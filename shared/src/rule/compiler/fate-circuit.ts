// From a table of fates to gates over the nine cells, and likewise for who inherits a colour.
import { countBits } from '../../cells/cells.ts';
import { exampleOf, lettersOf } from '../hensel.ts';
import { CENTRE, type Neighbourhood, SHAPES } from '../neighbourhood.ts';
import { countsOf, isIsotropic } from '../rule-table.ts';
import { FALSE, not, TRUE, type Wire } from './logic.ts';
import { minimise } from './minimise.ts';
import { Netlist } from './netlist.ts';
import { arrangementSignals, sumsOf } from './signals.ts';

export interface Circuit {
  netlist: Netlist;
  output: Wire;
  /** It gives the same for a square that is upside down. */
  isReversible: boolean;
}

const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Input i is cell i of the square. */
export function fateCircuit(table: Uint8Array, neighbourhood: Neighbourhood): Circuit {
  const netlist = new Netlist(9);
  const square = NINE.map((at) => netlist.input(at));
  const { shared, ofCount, partial } = sumsOf(netlist, square, neighbourhood);
  const from = (signals: Wire[], cases: number[], isReversible: boolean): Circuit => ({
    netlist,
    output: minimise({ netlist, signals, free: shared, cases, outcome: (bits) => table[bits] }),
    isReversible,
  });
  const { mask } = SHAPES[neighbourhood];
  if (neighbourhood !== 'moore') {
    const cases = [...table.keys()].filter((bits) => (bits & ~(mask | CENTRE)) === 0);
    return from([...ofCount, ...partial], cases, false);
  }
  if (countsOf(table, SHAPES.moore)) return from([...ofCount, ...partial], rowSumCases(), true);
  if (isIsotropic(table))
    return from([...ofCount, ...arrangementSignals(netlist, square)], letterCases(), true);
  return { netlist, output: decisionDiagram(netlist, table), isReversible: false };
}

/**
 * For a cell that is born: whether more than half of its live neighbours have some colour. Inputs 0 to 8 are
 * the live cells of the square, and 9 to 17 those of that colour. Bit n of `births` allows n neighbours.
 */
export function majorityCircuit(births: number, neighbourhood: Neighbourhood): Circuit {
  const netlist = new Netlist(18);
  const { mask } = SHAPES[neighbourhood];
  const places = NINE.filter((at) => (mask >> at) & 1);
  const some = (count: number): number => places.slice(0, count).reduce((bits, at) => bits | (1 << at), 0);
  const cases = NINE.filter((live) => (births >> live) & 1).flatMap((live) =>
    NINE.slice(0, live + 1).map((coloured) => some(live) | (some(coloured) << 9)),
  );
  const [live, coloured] = [0, 9].map((first) =>
    sumsOf(
      netlist,
      NINE.map((at) => netlist.input(first + at)),
      neighbourhood,
    ),
  );
  const output = minimise({
    netlist,
    signals: [...coloured.ofCount, ...live.ofCount],
    free: coloured.shared,
    cases,
    outcome: (bits) => Number(2 * countBits(bits >> 9) > countBits(bits & mask)),
  });
  return { netlist, output, isReversible: neighbourhood === 'moore' };
}

/** A square for each choice of the cell and the sums of the three rows. */
function rowSumCases(): number[] {
  const [outer, middle] = [
    [0, 1, 3, 7],
    [0, 1, 5, 2, 3, 7],
  ];
  return outer.flatMap((top) =>
    middle.flatMap((row) => outer.map((bottom) => top | (row << 3) | (bottom << 6))),
  );
}

function letterCases(): number[] {
  const lettered = NINE.flatMap((count) => lettersOf(count).map((letter) => exampleOf(count, letter)));
  return [0, SHAPES.moore.mask, ...lettered].flatMap((bits) => [bits, bits | CENTRE]);
}

/** For any table. It splits on one cell after another, into the two halves or into one and their difference. */
function decisionDiagram(netlist: Netlist, table: Uint8Array): Wire {
  const [byHalves, byDifference] = [false, true].map((takesDifference) => {
    const known = new Map<string, Wire>();
    const build = (fates: Uint8Array): Wire => {
      if (fates[0] === 1) return fates.length === 1 ? TRUE : not(build(fates.map((fate) => fate ^ 1)));
      if (!fates.includes(1)) return FALSE;
      const key = fates.join('');
      const wire = known.get(key) ?? split(fates);
      known.set(key, wire);
      return wire;
    };
    const split = (fates: Uint8Array): Wire => {
      const half = fates.length / 2;
      const [cell, dead, alive] = [
        netlist.input(Math.log2(half)),
        fates.subarray(0, half),
        fates.subarray(half),
      ];
      if (!takesDifference) return netlist.select(cell, build(alive), build(dead));
      return netlist.xor(build(dead), netlist.and(cell, build(alive.map((fate, at) => fate ^ dead[at]))));
    };
    return build(table);
  });
  return netlist.gatesFor(byHalves).length < netlist.gatesFor(byDifference).length ? byHalves : byDifference;
}
