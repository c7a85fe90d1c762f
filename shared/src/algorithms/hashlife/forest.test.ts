import { expect, test } from 'vitest';
import { editOf, stateOf } from '../../../../test/support/random-worlds.ts';
import { seededRandom } from '../../../../test/support/seeded-random.ts';
import { Cells } from '../../cells/cells.ts';
import { emptyCells, setState } from '../../cells/states.ts';
import { MemoryRefusal } from '../memory.ts';
import { Forests } from './forest.ts';
import { TreeUniverse } from './universe.ts';

/** No two of its patches are alike, which is the most that a tree can need. */
const noise = emptyCells('generations');
const random = seededRandom(1);
for (let at = 0; at < 512 * 512; at++) setState(noise, at % 512, at >> 9, Math.floor(4 * random()));

function budgetOf(most) {
  return {
    held: 0,
    peak: 0,
    take(bytes) {
      if (this.held + bytes > most) return false;
      this.count(bytes);
      return true;
    },
    count(bytes) {
      this.held += bytes;
      this.peak = Math.max(this.peak, this.held);
    },
    refusal: () => new MemoryRefusal('full', 'There is no memory.'),
  };
}

test.each([
  ['a load', noise, () => {}],
  ['an edit', emptyCells('generations'), (tree) => tree.apply({ ...editOf([], []), set: noise })],
  ['a survey', noise, (tree) => expect(tree.restlessChunks).toBeGreaterThan(100)],
])('under a rule file, %s stays within the budget, and a refusal holds nothing back', (_, cells, use) => {
  const outcomes = new Set();
  for (let most = 2 ** 19; most <= 2 ** 23; most *= Math.SQRT2) {
    const memory = budgetOf(most);
    let tree = null;
    try {
      tree = TreeUniverse.from(
        { ...stateOf({ rule: 'WireWorld' }), cells },
        { forests: new Forests({ memory }) },
      );
      use(tree);
      outcomes.add('done');
    } catch (error) {
      if (!(error instanceof MemoryRefusal)) throw error;
      outcomes.add('refused');
    }
    tree?.dispose();
    expect(memory.peak).toBeLessThanOrEqual(most);
    expect(memory.held).toBe(0);
  }
  expect([...outcomes]).toEqual(['refused', 'done']);
});

test('a read that outgrows a table with no memory to spare takes little more than it needs', () => {
  const [cells, place] = [new Cells(), seededRandom(1)];
  for (let count = 0; count < 3000; count++)
    setState(cells, Math.floor(2 ** 24 * place()), Math.floor(2 ** 24 * place()), 1);
  const tree = TreeUniverse.from({ ...stateOf({}), cells }, { forests: new Forests({ cacheBytes: 1 }) });
  const { forest, root, level, bytes } = tree;
  forest.overview(root, level, 0);
  expect(tree.bytes).toBeGreaterThan(bytes);
  expect(tree.bytes).toBeLessThan(1.4 * bytes);
  expect(tree.population).toBe(3000);
  tree.dispose();
});
