import { Cells } from '@colife/shared/cells/cells.ts';
import { rootLevel } from '@colife/shared/cells/tree/cell-tree.ts';
import { PlainNodeStore, plant, treeOf } from '@colife/shared/cells/tree/node-store.ts';
import { encodeState } from '@colife/shared/cells/universe-state.ts';
import { expect, test } from 'vitest';
import { fingerprintOf } from './fingerprint.ts';

const SIZE = [2 ** 32, 2 ** 32];
const MANY = Array.from({ length: 120_000 }, (_, at) => [(at % 400) - 200, 2 * Math.floor(at / 400) - 300]);

function fingerprint(cells) {
  const state = { rule: 'B3/S23', size: SIZE, wrap: true, generation: 0, areal: null, verdict: null, cells };
  return fingerprintOf({ picture: { generation: 0 }, copy: async () => encodeState(state) });
}

test('a fingerprint tells one moved cell among many, and is the same for a tree as for its chunks', async () => {
  const cells = Cells.fromCells(MANY);
  const [store, level] = [new PlainNodeStore(1), rootLevel(SIZE)];
  expect(await fingerprint(treeOf(store, plant(store, cells, level), level, 'plain'))).toBe(
    await fingerprint(cells),
  );
  const moved = [1, 32, 2 ** 31].map((by) => Cells.fromCells([[-200 - by, -300], ...MANY.slice(1)]));
  expect(new Set(await Promise.all([cells, ...moved].map(fingerprint))).size).toBe(4);
});
