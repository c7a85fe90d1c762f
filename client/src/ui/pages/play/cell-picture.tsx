import type { CellList } from '@colife/shared/protocol/game.ts';
import type { JSX } from 'preact';

/** So that a few cells are not drawn huge. */
const LEAST_SIDE = 5;

/** `given` cells are drawn fainter. */
export function CellPicture({ cells, given = [] }: { cells: CellList; given?: CellList }): JSX.Element {
  const all = [...cells, ...given];
  const [xs, ys] = [0, 1].map((axis) => (all.length > 0 ? all.map((cell) => cell[axis]) : [0]));
  const side = Math.max(LEAST_SIDE, ...[xs, ys].map((each) => Math.max(...each) - Math.min(...each) + 1));
  const [left, top] = [xs, ys].map((each) => (Math.min(...each) + Math.max(...each) + 1 - side) / 2);
  const path = (list: CellList): string => list.map(([x, y]) => `M${x} ${y}h.88v.88h-.88z`).join('');
  return (
    <svg class="cell-picture" viewBox={`${left} ${top} ${side} ${side}`} aria-hidden="true">
      <path d={path(given)} opacity={0.3} />
      <path d={path(cells)} />
    </svg>
  );
}
