import { Cells } from '@colife/shared/cells/cells.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { decodeState, encodeState } from '@colife/shared/cells/universe-state.ts';
import { cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import { expect, test } from 'vitest';
import { listCells } from '../../../../test/support/cell-lists.ts';
import { copyOrView } from './private-model.ts';

test('of a universe that is too large to copy, the view is taken, or else its middle', async () => {
  const cells = Cells.fromCells(Array.from({ length: 2 ** 18 + 1 }, (_, chunk) => [32 * chunk, 0]));
  const state = encodeState({
    size: FULL_SIZE,
    rule: 'B3/S23',
    generation: 0,
    areal: null,
    verdict: null,
    cells,
  });
  const board = { copy: async (request) => cutToRequest(state, request) };
  const view = { x: 10, y: -10, width: 60, height: 20 };
  const copy = await copyOrView(board, {}, view);
  expect([copy.cutTo, listCells(decodeState(copy.state).cells)]).toEqual([
    'what is in view',
    [
      [32, 0],
      [64, 0],
    ],
  ]);
  const middle = await copyOrView(board, {}, { ...view, x: 0, width: 2 ** 23 + 64 });
  expect([middle.cutTo, decodeState(middle.state).cells.population()]).toEqual([
    'the middle of the view',
    256,
  ]);
});
