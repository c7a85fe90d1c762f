// Reading the part of a universe that lies in a rectangle, which may cross the seam.

import { Cells, CHUNK_SIDE } from '../../cells/cells.ts';
import { type Box, clipToPlane } from '../../cells/torus.ts';
import { tooMuchInArea } from '../algorithm.ts';
import { cutAtSeams } from '../pyramid.ts';
import { type ChunkStore, TILE_WORDS } from './chunk-store.ts';

/** The cells in a box, with their states or colours. */
export function collectCells(store: ChunkStore, box: Box, maxChunks: number): Cells {
  const isAll = box.width >= store.size[0] && box.height >= store.size[1];
  const cells = Object.assign(new Cells(isAll ? Math.min(store.liveChunks, maxChunks) : 0), {
    kind: store.format.kind,
  });
  const within = store.wraps ? box : clipToPlane(box, store.size);
  for (const plane of store.planes) collectPlane(store, plane, within, cells.plane(plane), maxChunks);
  return cells;
}

function collectPlane(store: ChunkStore, plane: number, box: Box, cells: Cells, maxChunks: number): void {
  for (const part of cutAtSeams(box, store.size)) {
    const x = Math.floor(part.x / CHUNK_SIDE);
    const y = Math.floor(part.y / CHUNK_SIDE);
    const width = Math.ceil((part.x + part.width) / CHUNK_SIDE) - x;
    const height = Math.ceil((part.y + part.height) / CHUNK_SIDE) - y;
    store.readTiles(plane, 0, { x, y, width, height }, (batch) => {
      for (let at = 0; at < batch.length; at += TILE_WORDS) {
        if (clipChunk(batch, at, part)) cells.addChunk(batch[at], batch[at + 1], batch, at + 2);
      }
      if (cells.count > maxChunks) throw tooMuchInArea(maxChunks);
    });
  }
}

/** Clears the cells of a live chunk that lie outside the box, and says whether any are left. */
function clipChunk(batch: Uint32Array, at: number, box: Box): boolean {
  const left = box.x - batch[at] * CHUNK_SIDE;
  const top = box.y - batch[at + 1] * CHUNK_SIDE;
  const isInside = Math.max(left, top) <= 0 && Math.min(left + box.width, top + box.height) >= CHUNK_SIDE;
  if (isInside) return true;
  const columns = (-1 << Math.max(left, 0)) & (-1 >>> Math.max(CHUNK_SIDE - left - box.width, 0));
  let any = 0;
  for (let row = 0; row < CHUNK_SIDE; row++) {
    batch[at + 2 + row] &= row >= top && row < top + box.height ? columns : 0;
    any |= batch[at + 2 + row];
  }
  return any !== 0;
}
