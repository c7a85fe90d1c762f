// WireWorld's start: four small circuits, each driven by clocks. A clock is a loop with one electron in it.
import type { Label } from './labels.ts';

type Cell = [x: number, y: number, state: number];

const STATES: Record<string, number> = { H: 1, t: 2, '#': 3 };
const [GATE_AT, WIRE_END] = [-2, 22];

function drawn(picture: string, left: number, top: number): Cell[] {
  return picture
    .split('/')
    .flatMap((row, y) =>
      [...row].flatMap((mark, x): Cell[] => (STATES[mark] ? [[left + x, top + y, STATES[mark]]] : [])),
    );
}

/** With its wire up to the gate. All clocks fire together at the start. */
function clock(period: number, y: number): Cell[] {
  const side = period / 2 - 1;
  const picture = `.${'#'.repeat(side - 2)}tH/#${'.'.repeat(side)}${'#'.repeat(10)}/.${'#'.repeat(side)}`;
  return drawn(picture, GATE_AT - 11 - side, y - 1);
}

/** Its first input is one row below its top. */
const CIRCUITS: [name: string, top: number, gate: string, periods: number[]][] = [
  ['Diode', -19, '..##/###.#/..##', [12]],
  ['Diode, turned round', -13, '..##/##.##/..##', [12]],
  ['OR', -6, '/####/....#/...##/....#/####', [12, 18]],
  ['XOR', 5, '/####/....#/...####/...#..#/...####/....#/####', [12, 18]],
];

/** Counted from the middle. Each label lies just above its circuit's output. */
export function wireCircuits(): { cells: Cell[]; labels: Label[] } {
  const labels: Label[] = [];
  const cells = CIRCUITS.flatMap(([text, top, gate, periods]) => {
    const rows = gate.split('/');
    const inputs = [1, rows.length - 1].slice(0, periods.length);
    const output = (1 + inputs[inputs.length - 1]) / 2;
    const start = GATE_AT + rows[output].length;
    labels.push({ x: GATE_AT + 10, y: top + output - 1, width: 1, height: 1, text });
    return [
      ...periods.flatMap((period, at) => clock(period, top + inputs[at])),
      ...drawn(gate, GATE_AT, top),
      ...drawn('#'.repeat(WIRE_END - start), start, top + output),
    ];
  });
  return { cells, labels };
}
