import { FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { expect, test } from 'vitest';
import { foldIntoRuns } from './runs.ts';

/** Edits in the order made. Each is a dot by Ann, a second after the last, but for what it says. */
function fold(edits, size = FULL_SIZE) {
  const entries = edits.map(({ by = 'Ann', x = 0, ...rest }, id) => ({
    id,
    author: by && { id: by, name: by },
    time: 1000 * id,
    box: { x, y: 0, width: 1, height: 1 },
    added: 1,
    removed: 0,
    reverted: false,
    ...rest,
  }));
  return foldIntoRuns(entries.toReversed(), size);
}

const idsOf = (edits) => fold(edits).map((run) => run.edits.map(({ id }) => id).join(' '));

test('people who draw at the same time each have one line, the latest first', () => {
  expect(idsOf([{}, { by: 'Bob' }, {}, { by: 'Bob' }, {}])).toEqual(['4 2 0', '3 1']);
});

test.for([
  ['is late', { time: 40_000 }],
  ['is far away', { x: 100 }],
  ['is large', { removed: 5000 }],
  ['changes the rule', { box: null, rule: 'B36/S23' }],
  ['is reverted', { reverted: true }],
])('an edit that %s has its own line', ([, odd]) => {
  expect(idsOf([{}, {}, odd])).toEqual(['2', '1 0']);
});

test('edits with no author are not taken for one person’s', () => {
  expect(idsOf([{ by: null }, { by: null }])).toEqual(['1', '0']);
});

test('the place of a run lies across the seam, if that is the short way', () => {
  expect(fold([{ x: 998 }, { x: 2 }], [1000, 1000])[0].box).toEqual({ x: 998, y: 0, width: 5, height: 1 });
});
