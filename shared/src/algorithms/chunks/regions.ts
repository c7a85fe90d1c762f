// Reading the part of a universe that lies in a rectangle, which may cross the seam.

import { Cells, CHUNK_SIDE } from '../../cells/cells.ts';
import { type TileWindow, tilesAlong } from '../../cells/tile-window.ts';
import { type Box, clipToPlane, type Size, wrap } from '../../cells/torus.ts';
import { grouped, Refusal } from '../../refusal.ts';
import type { TileVisitor } from '../algorithm.ts';
import { type ChunkStore, TILE_WORDS } from './chunk-store.ts';

function cutArc(start: number, length: number, side: number): [start: number, length: number][] {
  const first = wrap(start, side);
  const whole = Math.min(length, side);
  const beforeSeam = Math.min(whole, side - first);
  const parts: [number, number][] = [
    [first, beforeSeam],
    [0, whole - beforeSeam],
  ];
  return parts.filter((part) => part[1] > 0);
}

/** Up to four boxes, of which none crosses the seam. */
function cutAtSeams(box: Box, size: Size): Box[] {
  return cutArc(box.y, box.height, size[1]).flatMap(([y, height]) =>
    cutArc(box.x, box.width, size[0]).map(([x, width]) => ({ x, y, width, height })),
  );
}

export function visitTiles(store: ChunkStore, window: TileWindow, visit: TileVisitor, plane: number): void {
  const { level, x, y, columns, rows } = window;
  const tiles: Size = [tilesAlong(store.size[0], level), tilesAlong(store.size[1], level)];
  // Copied out first, so that the visitor is free to use any universe.
  const batches: Uint32Array[] = [];
  for (const part of cutAtSeams({ x, y, width: columns, height: rows }, tiles)) {
    store.readTiles(plane, level, part, (batch) => batches.push(batch.slice()));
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
      if (cells.count > maxChunks) {
        throw new Refusal('too-large', `That area has life in more than ${grouped(maxChunks)} chunks.`);
      }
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

/** Refuses cells that lie outside a finite torus or plane. */
export function checkFits(cells: Cells, [width, height]: Size, wraps: boolean): void {
  for (let index = 0; index < cells.count; index++) {
    const columns = width - cells.xs[index] * CHUNK_SIDE;
    const rows = height - cells.ys[index] * CHUNK_SIDE;
    if (columns >= CHUNK_SIDE && rows >= CHUNK_SIDE) continue;
    const outside = columns >= CHUNK_SIDE ? 0 : -1 << Math.max(columns, 0);
    for (let row = 0; row < CHUNK_SIDE; row++) {
      if ((cells.rows[index * CHUNK_SIDE + row] & (row < rows ? outside : -1)) === 0) continue;
      const field = `${wraps ? 'torus' : 'plane'} of ${grouped(width)} x ${grouped(height)}`;
      throw new Refusal('bad-request', `Some cells lie outside the ${field}.`);
    }
  }
}
