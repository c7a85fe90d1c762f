import { CHUNK_SIDE, lowestBit } from '@colife/shared/cells/cells.ts';
import { type Box, type Point, shortWay, wrap } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

/** One direction of a box, in bits of the picture. */
class Stretch {
  /** The point's offset from the start of the box. */
  readonly goal: number;
  private readonly side: number;
  private readonly first: number;
  private readonly corner: number;
  readonly length: number;
  private readonly gaps = new Map<number, number>();

  constructor(
    start: number,
    length: number,
    to: number,
    side: number,
    private readonly span: number,
  ) {
    this.side = Math.ceil(side / span);
    this.first = Math.floor(wrap(start, side) / span);
    this.corner = start - (wrap(start, side) % span);
    this.length = Math.ceil(length / span);
    this.goal = (to + 0.5 - this.corner) / span - 0.5;
  }

  offsetOf(bit: number): number {
    return wrap(bit - this.first, this.side);
  }

  cellAt(offset: number): number {
    return this.corner + Math.floor((offset + 0.5) * this.span);
  }

  /** No bit of the tile is nearer to the point than this. Infinite for a tile outside the box. */
  gapTo(tile: number): number {
    const known = this.gaps.get(tile);
    if (known !== undefined) return known;
    const offset = this.offsetOf(tile * CHUNK_SIDE);
    const outside = offset >= this.length && offset + CHUNK_SIDE <= this.side;
    const toMiddle = Math.abs(shortWay(this.goal, offset + CHUNK_SIDE / 2, this.side));
    const gap = outside ? Number.POSITIVE_INFINITY : Math.max(0, toMiddle - CHUNK_SIDE / 2);
    this.gaps.set(tile, gap);
    return gap;
  }
}

/** The live cell of a box that is nearest to a point, as exactly as the picture has it. None of them is wrapped. */
export function nearestCell({ tiles, window, size }: Picture, box: Box, to: Point): Point | null {
  if (!window) return null;
  const across = new Stretch(box.x, box.width, to.x, size[0], 2 ** window.level);
  const down = new Stretch(box.y, box.height, to.y, size[1], 2 ** window.level);
  const { xs, ys, rows } = tiles;
  const candidates: { index: number; least: number }[] = [];
  for (let index = 0; index < tiles.count; index++) {
    const least = across.gapTo(xs[index]) ** 2 + down.gapTo(ys[index]) ** 2;
    if (Number.isFinite(least)) candidates.push({ index, least });
  }
  // The order of the tiles must not decide a tie.
  candidates.sort((a, b) => a.least - b.least || ys[a.index] - ys[b.index] || xs[a.index] - xs[b.index]);

  let nearest: Point | null = null;
  let best = Number.POSITIVE_INFINITY;
  for (const { index, least } of candidates) {
    if (least >= best) break;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      const y = down.offsetOf(ys[index] * CHUNK_SIDE + row);
      if (y >= down.length) continue;
      for (let bits = rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
        const x = across.offsetOf(xs[index] * CHUNK_SIDE + lowestBit(bits));
        const squared = (x - across.goal) ** 2 + (y - down.goal) ** 2;
        if (x >= across.length || squared >= best) continue;
        best = squared;
        nearest = { x: across.cellAt(x), y: down.cellAt(y) };
      }
    }
  }
  return nearest;
}
