import { type Cells, CHUNK_SIDE, lowestBit } from '../../cells/cells.ts';
import { stateAt } from '../../cells/states.ts';
import { type Box, FULL_SIZE } from '../../cells/torus.ts';
import { parseRule } from '../../rule/rule.ts';
import { joinRule } from '../../rule/rule-facts.ts';
import { unbrokenBounds } from '../bounds.ts';
import { listed } from '../contents.ts';
import { gollyOrigin } from '../golly-grid.ts';
import type { Pattern } from '../pattern.ts';
import { crop } from '../transform.ts';

/** A pattern as a file shows it. */
export interface Frame {
  /** The box of the live cells in Golly's coordinates; all 0 if there are none. */
  box: Box;
  /** The cells, moved so that the box's corner is (0, 0). */
  cells(): Cells;
}

export function frameOf(pattern: Pattern): Frame {
  const size = pattern.size ?? FULL_SIZE;
  const cells = listed(pattern.cells);
  const box = unbrokenBounds(cells, size);
  if (!box) return { box: { x: 0, y: 0, width: 0, height: 0 }, cells: () => cells };
  return {
    box: { ...box, x: box.x - gollyOrigin(size[0]), y: box.y - gollyOrigin(size[1]) },
    cells: () => crop(cells, box, size),
  };
}

/** Whether Golly expects the multi-state form of a format. */
export function hasStates(pattern: Pattern): boolean {
  const rule = joinRule(pattern);
  return rule !== null && parseRule(rule).states > 2;
}

/** Visits each longest run of one state but 0, in reading order. */
export function forEachStateRun(
  cells: Cells,
  visit: (x: number, y: number, length: number, state: number) => void,
): void {
  forEachRun(cells.occupied(), (left, y, length) => {
    for (let start = left, end = left; start < left + length; start = end) {
      const state = stateAt(cells, start, y);
      while (++end < left + length && stateAt(cells, end, y) === state);
      visit(start, y, end - start, state);
    }
  });
}

/** Visits each longest run of live cells, in reading order. */
export function forEachRun(cells: Cells, visit: (x: number, y: number, length: number) => void): void {
  const { xs, ys, rows } = cells;
  const order = Uint32Array.from({ length: cells.count }, (_, index) => index);
  order.sort((a, b) => ys[a] - ys[b] || xs[a] - xs[b]);
  for (let first = 0, last = 0; first < order.length; first = last) {
    while (last < order.length && ys[order[last]] === ys[order[first]]) last++;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      const y = ys[order[first]] * CHUNK_SIDE + row;
      let start = 0;
      let end = 0;
      for (let place = first; place < last; place++) {
        const index = order[place];
        for (let bits = rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
          const x = xs[index] * CHUNK_SIDE + lowestBit(bits);
          if (x !== end) {
            if (end > start) visit(start, y, end - start);
            start = x;
          }
          end = x + 1;
        }
      }
      if (end > start) visit(start, y, end - start);
    }
  }
}
