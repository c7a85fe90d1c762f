import { type Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { readChunkStates } from '@colife/shared/cells/states.ts';
import { CellTree, LEAF_LEVEL, rootLevel } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Board } from '../../board/board.ts';
import { hasCode } from '../../tools/notify.ts';
import { COPY_LIMITS } from './private-model.ts';

/**
 * A short text that differs if the cells of a picture's generation do; null if they are too many to copy. Links hold
 * it, so it must be the same on every device, in every release, and for a tree as for its chunks.
 */
export async function fingerprintOf(
  board: Pick<Board, 'copy' | 'picture'>,
  { generation }: Picture = board.picture,
): Promise<string | null> {
  try {
    const { cells, size } = decodeState(await board.copy({ generation, ...COPY_LIMITS }));
    const hash = cells instanceof CellTree ? hashOfTree(cells) : hashOfChunks(cells, rootLevel(size));
    return (hash >>> 0).toString(36);
  } catch (error) {
    if (hasCode(error, 'too-large')) return null;
    throw error;
  }
}

function hashOfTree({ leaves, leafCount, nodeCount, branches, root }: CellTree): number {
  const hashes = new Int32Array(1 + nodeCount);
  forEachChunkHash(leaves, (x, _, hash) => (hashes[1 + x] = hash));
  for (let at = 0; at < branches.length; at++)
    hashes[1 + leafCount + (at >> 2)] += placed(hashes[branches[at]], at & 3);
  return hashes[root];
}

/** Each chunk is passed up through the squares that hold it, which are sums of their placed quarters. */
function hashOfChunks(cells: Cells, level: number): number {
  let squares = new Map<string, { x: number; y: number; hash: number }>();
  forEachChunkHash(cells, (x, y, hash) => squares.set(`${x},${y}`, { x, y, hash }));
  for (let height = LEAF_LEVEL; height < level; height++) {
    const parents: typeof squares = new Map();
    for (const { x, y, hash } of squares.values()) {
      const key = `${x >>> 1},${y >>> 1}`;
      const sum = (parents.get(key)?.hash ?? 0) + placed(hash, (x & 1) + 2 * (y & 1));
      parents.set(key, { x: x >>> 1, y: y >>> 1, hash: sum | 0 });
    }
    squares = parents;
  }
  return squares.get('0,0')?.hash ?? 0;
}

function forEachChunkHash(cells: Cells, visit: (x: number, y: number, hash: number) => void): void {
  const { count, xs, ys } = cells.occupied();
  const states = new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
  for (let index = 0; index < count; index++) {
    readChunkStates(cells, xs[index], ys[index], states);
    let hash = 0;
    for (let at = 0; at < states.length; at++) hash = (hash + placed(states[at], at)) | 0;
    visit(xs[index], ys[index], hash);
  }
}

/** What is empty counts for nothing, wherever it lies. */
function placed(hash: number, place: number): number {
  return hash === 0 ? 0 : mix(mix(hash) + place);
}

function mix(word: number): number {
  const product = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x9e3779b1);
}
