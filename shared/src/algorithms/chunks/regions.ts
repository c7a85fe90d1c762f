// Reading the part of a universe that lies in a rectangle, which may cross the seam.

import { Cells, CHUNK_SIDE } from '../../cells/cells.ts';
import type { TileWindow } from '../../cells/tile-window.ts';
import { type Box, clipToPlane } from '../../cells/torus.ts';
import { type TileVisitor, tooMuchInArea } from '../algorithm.ts';
import { cutAtSeams, tileBoxes } from '../pyramid.ts';
import { type ChunkStore, TILE_WORDS } from './chunk-store.ts';

export function visitTiles(store: ChunkStore, window: TileWindow, visit: TileVisitor, plane: number): void {
  // Copied out first, so that the visitor is free to use any universe.
  const batches: Uint32Array[] = [];
  for (const part of tileBoxes(window, store.size)) {
    store.readTiles(plane, window.level, part, (batch) => batches.push(batch.slice()));
  }
  for (const batch of batches) {
    for (let at = 0; at < batch.length; at += TILE_WORDS) visit(batch[at], batch[at + 1], batch, at + 2);
  }
}

/** The cells in a box, with their states or colours. */
export function collectCells(store: ChunkStore, box: Box, expectedChunks: number, maxChunks: number): Cells {
  const cells = Object.assign(new Cells(expectedChunks), { kind: store.format.kind });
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

/** Clears the cells outside the box, and says whether any are left. */
function clipChunk(batch: Uint32Array, at: number, box: Box): boolean {
  const left = box.x - batch[at] * CHUNK_SIDE;
  const top = box.y - batch[at + 1] * CHUNK_SIDE;
  const columns = (-1 << Math.max(left, 0)) & (-1 >>> Math.max(CHUNK_SIDE - left - box.width, 0));
  let any = 0;
  for (let row = 0; row < CHUNK_SIDE; row++) {
    batch[at + 2 + row] &= row >= top && row < top + box.height ? columns : 0;
    any |= batch[at + 2 + row];
  }
  return any !== 0;
}
