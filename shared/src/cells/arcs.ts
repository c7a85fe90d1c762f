// One axis of the torus at a time: where life lies along it, and the shortest stretch that holds it all.
import { type Cells, CHUNK_SIDE, lowestBit } from './cells.ts';
import { readable } from './torus.ts';

/** Both ends count. */
export type Span = [first: number, last: number];

/** For each column of chunks, a bit for each of its columns of cells that has life; likewise for rows. */
export type Projection = Map<number, number>;

export function addProjection(projection: Projection, chunk: number, bits: number): void {
  projection.set(chunk, (projection.get(chunk) ?? 0) | bits);
}

export function projectionsOf(cells: Cells): [columns: Projection, rows: Projection] {
  const columns: Projection = new Map();
  const rows: Projection = new Map();
  for (let index = 0; index < cells.count; index++) {
    let columnBits = 0;
    let rowBits = 0;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      const bits = cells.rows[index * CHUNK_SIDE + row];
      columnBits |= bits;
      if (bits !== 0) rowBits |= 1 << row;
    }
    if (rowBits === 0) continue;
    addProjection(columns, cells.xs[index], columnBits);
    addProjection(rows, cells.ys[index], rowBits);
  }
  return [columns, rows];
}

/** The stretches that have life, in order of their readable coordinates. */
export function occupiedSpans(projection: Projection, side: number): Span[] {
  const spans: Span[] = [];
  const starts = Float64Array.from(projection.keys(), (chunk) => readable(chunk * CHUNK_SIDE, side)).sort();
  for (const start of starts) {
    for (let bits = projection.get(start >>> 5) ?? 0; bits !== 0; bits &= bits - 1) {
      const at = start + lowestBit(bits);
      const previous = spans.at(-1);
      if (previous?.[1] === at - 1) previous[1] = at;
      else spans.push([at, at]);
    }
  }
  return spans;
}

/** In order and without overlap. The given spans are used up. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && span[0] <= previous[1] + 1) previous[1] = Math.max(previous[1], span[1]);
    else merged.push(span);
  }
  return merged;
}

/** Leaves out the widest gap between ordered spans; of equals, the one at the seam. */
export function smallestArc(spans: Span[], side: number): Span {
  let best: Span = [spans[0][0], spans[spans.length - 1][1]];
  for (let index = 1; index < spans.length; index++) {
    const first = spans[index][0];
    const last = spans[index - 1][1] + side;
    if (last - first < best[1] - best[0]) best = [first, last];
  }
  return best;
}
