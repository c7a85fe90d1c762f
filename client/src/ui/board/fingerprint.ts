import { forEachState } from '@colife/shared/cells/states.ts';
import { wrap } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Board } from '../../board/board.ts';

/** A larger universe would take too long to fetch and count through, so its population stands for it. */
const MOST_CELLS = 100_000;

/**
 * A short text that differs if the cells of a picture's generation do. Links hold it, so it must be the same on
 * every device and in every release.
 */
export async function fingerprintOf(
  board: Board,
  { generation, population, size }: Picture = board.picture,
): Promise<string> {
  if (population > MOST_CELLS) return population.toString(36);
  const copy = await board.copy({ generation, maxChunks: MOST_CELLS, maxNodes: MOST_CELLS });
  // A sum does not depend on the order in which the cells are stored.
  let sum = 0;
  forEachState(expanded(decodeState(copy).cells), (x, y, state) => {
    sum = (sum + mix(mix(mix(state) ^ wrap(x, size[0])) ^ wrap(y, size[1]))) >>> 0;
  });
  return sum.toString(36);
}

function mix(word: number): number {
  const product = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x9e3779b1);
}
