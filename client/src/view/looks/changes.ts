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
  private counts = new Int32Array(0);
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
      this.counts = new Int32Array(capacity * TILE_WORDS);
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
    const nowRows = now.rows;
    for (let row = index * CHUNK_SIDE; row < (index + 1) * CHUNK_SIDE; row++) {
      const alive = source < 0 ? 0 : nowRows[source + (row & 31)] | 0;
      const kept = ~(rows[row] ^ alive);
      const at = row * ROW_WORDS;
      // Written out for speed: this runs for every row on the screen.
      const carry1 = timePassed & counts[at];
      const carry2 = carry1 & counts[at + 1];
      const carry3 = carry2 & counts[at + 2];
      const carry4 = carry3 & counts[at + 3];
      const carry5 = carry4 & counts[at + 4];
      const hasEnded = carry5 & counts[at + 5];
      const bit0 = (counts[at] ^ timePassed) & kept;
      const bit1 = (counts[at + 1] ^ carry1) & kept;
      const bit2 = (counts[at + 2] ^ carry2) & kept;
      const bit3 = (counts[at + 3] ^ carry3) & kept;
      const bit4 = (counts[at + 4] ^ carry4) & kept;
      const bit5 = (counts[at + 5] ^ carry5) & kept;
      const running = (counts[at + COUNT_BITS] & ~hasEnded & kept) | (~kept & (alive | timePassed));
      rows[row] = alive;
      counts[at] = bit0;
      counts[at + 1] = bit1;
      counts[at + 2] = bit2;
      counts[at + 3] = bit3;
      counts[at + 4] = bit4;
      counts[at + 5] = bit5;
      counts[at + COUNT_BITS] = running;
      // The grade is 6 less the highest bit that is set, or 7 without one.
      grades[row * GRADE_BITS] = (bit5 | (~bit4 & (bit3 | (~bit2 & (bit1 | ~bit0))))) & running;
      grades[row * GRADE_BITS + 1] = ~bit5 & (bit4 | bit3 | ~(bit2 | bit1)) & running;
      grades[row * GRADE_BITS + 2] = ~(bit5 | bit4 | bit3) & running;
    }
  }

  private keepOnly(keeps: (tileX: number, tileY: number) => boolean): void {
    const { tiles, counts } = this;
    this.tiles = new Cells(tiles.count);
    this.counts = new Int32Array(tiles.count * TILE_WORDS);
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
