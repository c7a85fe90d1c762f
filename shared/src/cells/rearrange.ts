// Moving cells about a word at a time. They keep their states and colours.
import { Cells, CHUNK_SIDE, lowestBit } from './cells.ts';
import { FULL_SIDE, type Size, wrap } from './torus.ts';

// Flips take a box with its corner at (0, 0), and leave its corner there.

export function flipX(cells: Cells, width: number): Cells {
  return cells.mapPlanes((plane) => flipPlaneX(plane, width));
}

export function flipY(cells: Cells, height: number): Cells {
  return cells.mapPlanes((plane) => flipPlaneY(plane, height));
}

function flipPlaneX(cells: Cells, width: number): Cells {
  const flipped = new Cells(cells.count);
  for (let index = 0; index < cells.count; index++) {
    const left = width - (cells.xs[index] + 1) * CHUNK_SIDE;
    const top = cells.ys[index] * CHUNK_SIDE;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      addBits(flipped, left, top + row, reverseBits(cells.rows[index * CHUNK_SIDE + row]));
    }
  }
  return flipped;
}

function flipPlaneY(cells: Cells, height: number): Cells {
  const flipped = new Cells(cells.count);
  for (let index = 0; index < cells.count; index++) {
    const left = cells.xs[index] * CHUNK_SIDE;
    const bottom = height - 1 - cells.ys[index] * CHUNK_SIDE;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      addBits(flipped, left, bottom - row, cells.rows[index * CHUNK_SIDE + row]);
    }
  }
  return flipped;
}

/** A box at (0, 0) in which each cell lives with the chance `density`, from 0 to 1. */
export function randomCells(width: number, height: number, density: number, random: () => number): Cells {
  const cells = new Cells();
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += CHUNK_SIDE) {
      let bits = 0;
      for (let bit = 0; bit < CHUNK_SIDE && left + bit < width; bit++) {
        if (random() < density) bits |= 1 << bit;
      }
      addBits(cells, left, y, bits);
    }
  }
  return cells;
}

/** Adds up to 32 cells of a row, with bit 0 at (x, y), modulo 2^32. It opens no chunk in vain. */
export function addBits(cells: Cells, x: number, y: number, bits: number): void {
  const shift = x & 31;
  addAlignedBits(cells, x, y, bits << shift);
  if (shift !== 0) addAlignedBits(cells, x + CHUNK_SIDE, y, bits >>> (CHUNK_SIDE - shift));
}

/** A word with its lowest `count` bits set, for 1 to 32. */
export function lowBits(count: number): number {
  return -1 >>> (CHUNK_SIDE - count);
}

function addAlignedBits(cells: Cells, x: number, y: number, bits: number): void {
  if (bits === 0) return;
  const index = cells.open(x >>> 5, y >>> 5);
  cells.rows[index * CHUNK_SIDE + (y & 31)] |= bits;
}

/** Moves the cells on a torus, and drops those that land outside the box `keep` at (0, 0). */
export function moveAndClip(cells: Cells, dx: number, dy: number, size: Size, keep: Size): Cells {
  return cells.mapPlanes((plane) => movePlane(plane, dx, dy, size, keep));
}

function movePlane(cells: Cells, dx: number, dy: number, [width, height]: Size, keep: Size): Cells {
  const moved = new Cells();
  for (let index = 0; index < cells.count; index++) {
    const left = chunkStart(cells.xs[index], width) + wrap(dx, width);
    const top = wrap(chunkStart(cells.ys[index], height) + wrap(dy, height), height);
    // A chunk lands in more than one piece where it meets the seam.
    for (let column = 0; column < CHUNK_SIDE; ) {
      const x = wrap(left + column, width);
      const length = Math.min(CHUNK_SIDE - column, width - x);
      const mask = x < keep[0] ? lowBits(Math.min(length, keep[0] - x)) : 0;
      for (let row = 0, y = top; mask !== 0 && row < CHUNK_SIDE; row++, y = y + 1 === height ? 0 : y + 1) {
        const bits = (cells.rows[index * CHUNK_SIDE + row] >>> column) & mask;
        if (bits !== 0 && y < keep[1]) addBits(moved, x, y, bits);
      }
      column += length;
    }
  }
  return moved;
}

/** Far beyond a finite side, a coordinate stands for a negative one. */
function chunkStart(chunk: number, side: number): number {
  const start = chunk * CHUNK_SIDE;
  return start >= side && start >= FULL_SIDE / 2 ? start - FULL_SIDE : start;
}

export function transpose(cells: Cells): Cells {
  return cells.mapPlanes(transposePlane);
}

function transposePlane(cells: Cells): Cells {
  const turned = new Cells(cells.count);
  for (let index = 0; index < cells.count; index++) {
    const start = turned.open(cells.ys[index], cells.xs[index]) * CHUNK_SIDE;
    for (let row = 0; row < CHUNK_SIDE; row++) {
      for (let bits = cells.rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
        turned.rows[start + lowestBit(bits)] |= 1 << row;
      }
    }
  }
  return turned;
}

function reverseBits(word: number): number {
  const pairs = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  const nibbles = ((pairs >>> 2) & 0x33333333) | ((pairs & 0x33333333) << 2);
  const bytes = ((nibbles >>> 4) & 0x0f0f0f0f) | ((nibbles & 0x0f0f0f0f) << 4);
  const halves = ((bytes >>> 8) & 0x00ff00ff) | ((bytes & 0x00ff00ff) << 8);
  return (halves >>> 16) | (halves << 16);
}
