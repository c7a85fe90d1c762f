import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { listCells } from '../../../test/support/cell-lists.ts';
import { sortCells } from '../../../test/support/plain-life.ts';
import { seededRandom } from '../../../test/support/seeded-random.ts';
import { Cells } from '../cells/cells.ts';
import { FULL_SIZE, wrap } from '../cells/torus.ts';
import { rootLevel } from '../cells/tree/cell-tree.ts';
import { plant, treeOf } from '../cells/tree/node-store.ts';
import { cellBounds, unbrokenBounds } from './bounds.ts';
import { boundsOfContents, differingParts, listed, movedPart, storeFor } from './contents.ts';
import { parsePattern } from './parse-pattern.ts';
import { patternToPng } from './picture.ts';

const SIZES = [FULL_SIZE, [300, 1000], [4096, 256], [2 ** 32, 500]];

function asTree(list, size) {
  const cells = Cells.fromCells(list);
  const store = storeFor(cells);
  return treeOf(store, plant(store, cells, rootLevel(size)), rootLevel(size), 'plain');
}

test('a tree is measured, cut and moved like its cells, across seams and between tori', () => {
  const random = seededRandom(16);
  const below = (limit) => Math.floor(random() * limit);
  for (let round = 0; round < 32; round++) {
    const [from, size] = [SIZES[round % 4], SIZES[(round >> 2) % 4]];
    const list = Array.from({ length: 30 }, () => from.map((side) => wrap(below(120) - 60, side)));
    const [tree, cells] = [asTree(list, from), Cells.fromCells(list)];
    expect(boundsOfContents(tree, from)).toEqual(cellBounds(cells, from));
    expect(boundsOfContents(tree, from, true)).toEqual(unbrokenBounds(cells, from));

    const box = { x: below(50) - 70, y: below(50) - 70, width: 50 + below(70), height: 50 + below(70) };
    const to = { x: below(200) - 100, y: below(200) - 100 };
    const expected = list
      .map(([x, y]) => [wrap(x - box.x, from[0]), wrap(y - box.y, from[1])])
      .filter(([x, y]) => x < box.width && y < box.height)
      .map(([x, y]) => [wrap(x + to.x, size[0]), wrap(y + to.y, size[1])]);
    expect(listCells(listed(movedPart(tree, box, from, to, size)))).toEqual(
      listCells(Cells.fromCells(expected)),
    );
  }
});

test('of two trees, only the chunks that differ are kept', () => {
  const common = [
    [5, 5],
    [4000, 70],
  ];
  const parts = differingParts(
    asTree([...common, [100, 100]], FULL_SIZE),
    Cells.fromCells([...common, [6, 5]]),
    FULL_SIZE,
  );
  expect(parts.map((part) => listCells(listed(part)))).toEqual([
    [
      [5, 5],
      [100, 100],
    ],
    sortCells([
      [5, 5],
      [6, 5],
    ]),
  ]);
});

test('the picture of a tree is dark where it lives', () => {
  // Three solid quarters of a square of 2^20 cells a side.
  const nodes = Array.from({ length: 16 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  const file = ['[M2]', '********$'.repeat(8), ...nodes, '20 17 0 17 17'].join('\n');
  const { width, height, data } = decode(patternToPng(parsePattern(file)));
  const at = (x, y) => data[y * width + x];
  expect([width, height, at(512, 1), at(513, 512), at(1024, 513), at(0, 0)]).toEqual([
    1026, 1026, 1, 0, 1, 0,
  ]);
  expect(data.filter(Boolean).length).toBe(3 * 512 * 512);
});
