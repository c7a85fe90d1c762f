// Age colours and trails: both show how long ago each cell last changed.
import { Cells, CHUNK_SIDE } from '@colife/shared/cells/cells.ts';
import { type TileWindow, windowTest } from '@colife/shared/cells/tile-window.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { GRADE_BITS } from '../raster.ts';
import { GRADE_WORDS, type GradedTiles, gradedGround, gradedLife } from './grades.ts';
import type { Look } from './look.ts';

/** A word for each bit of a count from 0 to 63, and one for the cells whose count still runs. */
const COUNT_BITS = 6;
const ROW_WORDS = COUNT_BITS + 1;
const TILE_WORDS = CHUNK_SIDE * ROW_WORDS;

type Seen = Pick<Picture, 'tiles' | 'size' | 'generation'> & { window: TileWindow };

/**
 * Counts, for 32 cells at a time, the pictures since each last changed. Grade 7 is a change in this picture, then come
 * 1, 2 to 3, 4 to 7 and so on, and grade 0 is 64 or more, or no change since the cell came into view.
 */
export class Changes implements GradedTiles {
  /** The last picture's, and those where something has lived before. */
  tiles = new Cells();
  grades = new Uint32Array(0);
  private counts = new Uint32Array(0);
  private last: Seen | null = null;

  see(picture: Seen): void {
    if (picture === this.last) return;
    const { tiles, window, size, generation } = picture;
    const { last } = this;
    const goesOn = last?.window.level === window.level && generation >= last.generation;
    if (!goesOn) this.keepOnly(() => false);
    else if (JSON.stringify(window) !== JSON.stringify(last.window)) this.keepOnly(windowTest(window, size));
    const wasInView = goesOn ? windowTest(last.window, size) : () => false;
    for (let index = 0; index < tiles.count; index++) {
      const [x, y] = [tiles.xs[index], tiles.ys[index]];
      if (wasInView(x, y)) this.tiles.open(x, y);
      else this.tiles.addChunk(x, y, tiles.rows, index * CHUNK_SIDE);
    }
    const capacity = this.tiles.xs.length;
    if (this.grades.length < capacity * GRADE_WORDS) this.grades = new Uint32Array(capacity * GRADE_WORDS);
    if (this.counts.length < capacity * TILE_WORDS) {
      const { counts } = this;
      this.counts = new Uint32Array(capacity * TILE_WORDS);
      this.counts.set(counts);
    }
    const timePassed = goesOn && generation > last.generation ? -1 : 0;
    for (let index = 0; index < this.tiles.count; index++) this.count(index, tiles, timePassed);
    this.last = picture;
  }

  /** `timePassed` is a mask. Without it a cell that has gone was erased, and leaves no trail. */
  private count(index: number, now: Cells, timePassed: number): void {
    const { counts, grades } = this;
    const { rows, xs, ys } = this.tiles;
    const source = now.indexOf(xs[index], ys[index]) * CHUNK_SIDE;
    for (let row = index * CHUNK_SIDE; row < (index + 1) * CHUNK_SIDE; row++) {
      const alive = source < 0 ? 0 : now.rows[source + (row & 31)] | 0;
      const changed = rows[row] ^ alive;
      const at = row * ROW_WORDS;
      let running = counts[at + COUNT_BITS] | 0;
      let [low, middle, high] = [0, 0, 0];
      if ((changed | running) !== 0) {
        let carry = timePassed;
        low = middle = high = -1;
        for (let bit = 0; bit < COUNT_BITS; bit++) {
          const sum = (counts[at + bit] ^ carry) & ~changed;
          carry &= counts[at + bit];
          counts[at + bit] = sum;
          // The highest bit that is set decides.
          const grade = COUNT_BITS - bit;
          low ^= (low ^ -(grade & 1)) & sum;
          middle ^= (middle ^ -((grade >> 1) & 1)) & sum;
          high ^= (high ^ -(grade >> 2)) & sum;
        }
        running = (running & ~carry & ~changed) | (changed & (alive | timePassed));
      }
      rows[row] = alive;
      counts[at + COUNT_BITS] = running;
      grades[row * GRADE_BITS] = low & running;
      grades[row * GRADE_BITS + 1] = middle & running;
      grades[row * GRADE_BITS + 2] = high & running;
    }
  }

  private keepOnly(keeps: (tileX: number, tileY: number) => boolean): void {
    const { tiles, counts } = this;
    this.tiles = new Cells(tiles.count);
    this.counts = new Uint32Array(tiles.count * TILE_WORDS);
    for (let index = 0; index < tiles.count; index++) {
      if (!keeps(tiles.xs[index], tiles.ys[index])) continue;
      const to = this.tiles.addChunk(tiles.xs[index], tiles.ys[index], tiles.rows, index * CHUNK_SIDE);
      this.counts.set(counts.subarray(index * TILE_WORDS, (index + 1) * TILE_WORDS), to * TILE_WORDS);
    }
  }
}

export function changesLook(kind: 'age' | 'trails'): Look {
  const changes = new Changes();
  return {
    layers(picture, { ground, ages, trail }, plain) {
      if (!picture.window) return plain;
      changes.see(picture as Picture & Seen);
      const graded = { tiles: changes.tiles, grades: changes.grades };
      return kind === 'age'
        ? gradedLife(graded, picture.window.level, ground, ages)
        : gradedGround(graded, [ground, trail], plain);
    },
  };
}
