import { Cells } from '@colife/shared/cells/cells.ts';
import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { decodeState, encodeState } from '@colife/shared/cells/universe-state.ts';
import { cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import { expect, test } from 'vitest';
import { listCells } from '../../../../test/support/cell-lists.ts';
import { copyOrView } from './private-model.ts';

test('of a universe that is too large to copy, the view is taken, unless that is too large as well', async () => {
  const cells = Cells.fromCells(Array.from({ length: 2 ** 17 + 1 }, (_, chunk) => [32 * chunk, 0]));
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
  expect([copy.isViewOnly, listCells(decodeState(copy.state).cells)]).toEqual([
    true,
    [
      [32, 0],
      [64, 0],
    ],
  ]);
  await expect(copyOrView(board, {}, { ...view, x: 0, width: 2 ** 30 })).rejects.toThrow(/Zoom in/);
});
