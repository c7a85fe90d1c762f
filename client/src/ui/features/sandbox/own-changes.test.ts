import { Cells } from '@colife/shared/cells/cells.ts';
import { emptyCells, setState, stateAt } from '@colife/shared/cells/states.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../../../test/support/cell-lists.ts';
import { changesBetween } from './own-changes.ts';

test('only the cells that were added or erased are in the piece, across the seam too', () => {
  const [before, after] = ['ooo./o..o', 'o.oo/o..o'].map((picture) =>
    Cells.fromCells(pictured(picture, -2, -1)),
  );
  const { cells, erases, box } = changesBetween(before, after, FULL_SIZE);
  expect([listCells(cells), listCells(erases), box]).toEqual([
    [[2, 0]],
    [[0, 0]],
    { x: -1, y: -1, width: 3, height: 1 },
  ]);
  expect(changesBetween(before, before.copy(), FULL_SIZE)).toBeNull();
});

test('a change of state is a change, also of a History mark where nothing lives', () => {
  const [before, after] = [
    [1, 2, 6, 3],
    [3, 0, 6, 4],
  ].map((states) => {
    const cells = emptyCells('history');
    for (const [x, state] of states.entries()) setState(cells, x, 0, state);
    return cells;
  });
  const { cells, erases } = changesBetween(before, after, FULL_SIZE);
  expect([[0, 1, 2, 3].map((x) => stateAt(cells, x, 0)), listCells(erases)]).toEqual([
    [3, 0, 0, 4],
    [[1, 0]],
  ]);
});
