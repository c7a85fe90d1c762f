import { expect, test } from 'vitest';
import { seededRandom } from '../../../test/support/seeded-random.ts';
import { Cells } from './cells.ts';
import { cellsInBox } from './cells-in-box.ts';
import { boxContains, FULL_SIDE, wrap } from './torus.ts';

test.each([[[FULL_SIDE, FULL_SIDE]], [[100, 70]], [[33, FULL_SIDE]]])(
  'finds the cells of a box as a test of each cell does, on a torus of %j',
  (size) => {
    const random = seededRandom(5);
    const near = (span) => Math.floor((random() - 0.5) * span);
    for (let round = 0; round < 60; round++) {
      const list = Array.from({ length: 300 }, () => [wrap(near(200), size[0]), wrap(near(200), size[1])]);
      const side = () => (random() < 0.1 ? FULL_SIDE : 61 + near(120));
      const box = { x: near(200), y: near(200), width: side(), height: side() };
      const found = new Set();
      cellsInBox(Cells.fromCells(list), box, size).forEachCell((x, y) => found.add(`${x},${y}`));
      expect(found).toEqual(new Set(list.filter(([x, y]) => boxContains(box, x, y, size)).map(String)));
    }
  },
);
