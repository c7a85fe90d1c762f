import type { Cells } from '../cells/cells.ts';
import { type Neighbourhood, SQUARE_SYMMETRIES, type Symmetry } from '../rule/neighbourhood.ts';
import { encodeWechsler } from './wechsler.ts';

/** On the skewed grid of hexagonal rules, (x, y) to (x - y, x) is a sixth of a turn. */
const HEXAGON_SYMMETRIES: readonly Symmetry[] = [0, 1, 2, 3, 4, 5].flatMap((sixths) => {
  const turn: Symmetry = (x, y) => {
    let point: [number, number] = [x, y];
    for (let done = 0; done < sixths; done++) point = [point[0] - point[1], point[0]];
    return point;
  };
  return [turn, (x, y) => turn(y, x)];
});

/**
 * The part of an apgcode after "_": the shortest code, then the first, of all phases in every orientation
 * that the rule cannot tell apart. Each phase has its box's corner at (0, 0).
 */
export function canonicalCode(phases: Cells[], neighbourhood: Neighbourhood): string {
  let best = '';
  for (const phase of phases) {
    for (const symmetry of neighbourhood === 'hexagonal' ? HEXAGON_SYMMETRIES : SQUARE_SYMMETRIES) {
      const code = encodeTurned(phase, symmetry);
      if (best === '' || code.length < best.length || (code.length === best.length && code < best))
        best = code;
    }
  }
  return best;
}

function encodeTurned(phase: Cells, symmetry: Symmetry): string {
  const cells: [number, number][] = [];
  phase.forEachCell((x, y) => cells.push(symmetry(x, y)));
  const [left, top] = [0, 1].map((axis) =>
    cells.reduce((least, cell) => Math.min(least, cell[axis]), cells[0][axis]),
  );
  return encodeWechsler(cells.map(([x, y]) => [x - left, y - top]));
}
