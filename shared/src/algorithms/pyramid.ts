// How an algorithm shows its cells, and the geometry that both algorithms use.
import type { Projection } from '../cells/arcs.ts';
import { type Cells, CHUNK_SIDE } from '../cells/cells.ts';
import { type TileWindow, tilesAlong } from '../cells/tile-window.ts';
import { type Box, type Size, wrap } from '../cells/torus.ts';
import { grouped, Refusal } from '../refusal.ts';

/** A chunk or a branch, with the box of its live cells as they are stored. */
export interface Square {
  address: number;
  /** The square is 2^level chunks wide. */
  level: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Gets what `Cells.addChunk` takes. */
export type TileVisitor = (tileX: number, tileY: number, source: Uint32Array, offset: number) => void;

export interface Pyramid {
  readonly size: Size;
  readonly wraps: boolean;
  readonly population: number;
  readonly scores: number[];
  readonly liveChunks: number;
  /** The numbers of the planes that may have cells. */
  readonly planes: number[];
  /** The highest level that `addProjection` takes. */
  readonly projectionLevel: number;
  /** A search that has opened so many squares makes do with what it has. */
  readonly mostSquares: number;
  /** The squares right under a branch that have life; by default, under the root. */
  children(branch?: Square): Square[];
  /** Adds the live columns or rows of a square. */
  addProjection(projection: Projection, square: Square, axis: 0 | 1): void;
  /** The plane's rows come first in the result, which lasts until the next call. By default it is plane 0. */
  readChunk(chunkX: number, chunkY: number, plane?: number): Uint32Array;
  /** The visitor is free to use any universe. */
  visitTiles(window: TileWindow, visit: TileVisitor, plane: number): void;
}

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
export function cutAtSeams(box: Box, size: Size): Box[] {
  return cutArc(box.y, box.height, size[1]).flatMap(([y, height]) =>
    cutArc(box.x, box.width, size[0]).map(([x, width]) => ({ x, y, width, height })),
  );
}

/** A window as boxes of tiles, of which none crosses the seam. */
export function tileBoxes({ level, x, y, columns, rows }: TileWindow, size: Size): Box[] {
  const tiles: Size = [tilesAlong(size[0], level), tilesAlong(size[1], level)];
  return cutAtSeams({ x, y, width: columns, height: rows }, tiles);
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
