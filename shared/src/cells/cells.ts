export const CHUNK_SIDE = 32;

// Chosen per process, so that nobody can prepare coordinates that all land in one bucket.
const HASH_SEED = (Math.random() * 2 ** 32) | 0;

/**
 * A sparse bitmap of 32x32 chunks in plain memory: the form in which cells travel between files, the
 * kernel, the store and the screen.
 *
 * Chunk `index` lies at (`xs[index]`, `ys[index]`), counted in chunks, and its row `r` is
 * `rows[index * 32 + r]` with bit 0 leftmost. Cell coordinates are taken modulo 2^32; on a smaller torus
 * the caller wraps them first. A chunk may be empty. The three arrays are replaced when the set grows.
 *
 * Only this folder, the algorithms, the file formats and the raster read `rows`. All else uses the
 * operations on whole values, which do not depend on how many bits a cell has.
 */
export class Cells {
  count = 0;
  xs: Uint32Array;
  ys: Uint32Array;
  rows: Uint32Array;
  /** Open addressing; a slot holds a chunk's index plus one. */
  private slots: Int32Array;

  constructor(capacity = 2) {
    const room = Math.max(2, capacity);
    this.xs = new Uint32Array(room);
    this.ys = new Uint32Array(room);
    this.rows = new Uint32Array(room * CHUNK_SIDE);
    this.slots = emptySlots(room);
  }

  static fromCells(cells: Iterable<readonly [x: number, y: number]>): Cells {
    const set = new Cells();
    for (const [x, y] of cells) set.add(x, y);
    return set;
  }

  /** A set from its structured clone, which has lost its class and was hashed with another thread's seed. */
  static revive({ count, xs, ys, rows }: Cells): Cells {
    const set = Object.assign(new Cells(), { count, xs, ys, rows });
    set.rehash();
    return set;
  }

  /** The memory that this value holds. */
  get bytes(): number {
    return this.rows.byteLength + 2 * this.xs.byteLength + this.slots.byteLength;
  }

  /** The chunk's index, or -1. */
  indexOf(chunkX: number, chunkY: number): number {
    return this.slots[this.slotOf(chunkX, chunkY)] - 1;
  }

  /** The chunk's index; an empty chunk is added if there is none. Read `rows` only after this call. */
  open(chunkX: number, chunkY: number): number {
    const slot = this.slotOf(chunkX, chunkY);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    if (this.count === this.xs.length) {
      this.grow();
      return this.open(chunkX, chunkY);
    }
    this.xs[this.count] = chunkX;
    this.ys[this.count] = chunkY;
    this.slots[slot] = ++this.count;
    return this.count - 1;
  }

  has(x: number, y: number): boolean {
    const index = this.indexOf(x >>> 5, y >>> 5);
    return index >= 0 && ((this.rows[index * CHUNK_SIDE + (y & 31)] >>> (x & 31)) & 1) === 1;
  }

  add(x: number, y: number): void {
    const index = this.open(x >>> 5, y >>> 5);
    this.rows[index * CHUNK_SIDE + (y & 31)] |= 1 << (x & 31);
  }

  remove(x: number, y: number): void {
    const index = this.indexOf(x >>> 5, y >>> 5);
    if (index >= 0) this.rows[index * CHUNK_SIDE + (y & 31)] &= ~(1 << (x & 31));
  }

  /** Adds the live cells of the 32 rows at `offset` in `source`, and returns the chunk's index. */
  addChunk(chunkX: number, chunkY: number, source: Uint32Array, offset = 0): number {
    const index = this.open(chunkX, chunkY);
    const { rows } = this;
    for (let row = 0; row < CHUNK_SIDE; row++) rows[index * CHUNK_SIDE + row] |= source[offset + row];
    return index;
  }

  /** Adds every cell that `other` holds. */
  addAll(other: Cells): this {
    for (let index = 0; index < other.count; index++) {
      this.addChunk(other.xs[index], other.ys[index], other.rows, index * CHUNK_SIDE);
    }
    return this;
  }

  /** Removes every cell that `other` holds. */
  subtract(other: Cells): this {
    return this.mask(other, false);
  }

  /** Keeps only the cells that `other` holds too. */
  intersect(other: Cells): this {
    return this.mask(other, true);
  }

  /** A value of its own, of the chunks that have life and, if there is a test, pass it. */
  copy(keepsChunk?: (chunkX: number, chunkY: number) => boolean): Cells {
    const kept = new Cells(this.count);
    for (let index = 0; index < this.count; index++) {
      const [x, y] = [this.xs[index], this.ys[index]];
      if (keepsChunk?.(x, y) === false || this.isChunkEmpty(index)) continue;
      kept.addChunk(x, y, this.rows, index * CHUNK_SIDE);
    }
    return kept;
  }

  /** How many chunks have life in them. */
  liveChunks(): number {
    let live = 0;
    for (let index = 0; index < this.count; index++) if (!this.isChunkEmpty(index)) live++;
    return live;
  }

  isChunkEmpty(index: number): boolean {
    for (let row = index * CHUNK_SIDE; row < (index + 1) * CHUNK_SIDE; row++) {
      if (this.rows[row] !== 0) return false;
    }
    return true;
  }

  population(): number {
    let total = 0;
    for (let row = 0; row < this.count * CHUNK_SIDE; row++) total += countBits(this.rows[row]);
    return total;
  }

  /** Visits each live cell once, with coordinates from 0 to 2^32 - 1. */
  forEachCell(visit: (x: number, y: number) => void): void {
    for (let index = 0; index < this.count; index++) {
      const left = this.xs[index] * CHUNK_SIDE;
      const top = this.ys[index] * CHUNK_SIDE;
      for (let row = 0; row < CHUNK_SIDE; row++) {
        for (let bits = this.rows[index * CHUNK_SIDE + row] | 0; bits !== 0; bits &= bits - 1) {
          visit(left + lowestBit(bits), top + row);
        }
      }
    }
  }

  private mask(other: Cells, keepsCommon: boolean): this {
    const flip = keepsCommon ? 0 : -1;
    for (let index = 0; index < this.count; index++) {
      const match = other.indexOf(this.xs[index], this.ys[index]);
      if (match < 0 && !keepsCommon) continue;
      for (let row = 0; row < CHUNK_SIDE; row++) {
        this.rows[index * CHUNK_SIDE + row] &= match < 0 ? 0 : other.rows[match * CHUNK_SIDE + row] ^ flip;
      }
    }
    return this;
  }

  private slotOf(chunkX: number, chunkY: number): number {
    const { slots, xs, ys } = this;
    const mask = slots.length - 1;
    let hash = Math.imul(chunkX ^ HASH_SEED, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15) ^ chunkY, 0x85ebca6b);
    let slot = (hash ^ (hash >>> 16)) & mask;
    while (slots[slot] !== 0 && (xs[slots[slot] - 1] !== chunkX || ys[slots[slot] - 1] !== chunkY)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private grow(): void {
    const capacity = this.count * 2;
    this.xs = resized(this.xs, capacity);
    this.ys = resized(this.ys, capacity);
    this.rows = resized(this.rows, capacity * CHUNK_SIDE);
    this.rehash();
  }

  private rehash(): void {
    this.slots = emptySlots(this.xs.length);
    for (let index = 0; index < this.count; index++) {
      this.slots[this.slotOf(this.xs[index], this.ys[index])] = index + 1;
    }
  }
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest set bit of a word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function emptySlots(capacity: number): Int32Array {
  return new Int32Array(2 ** Math.ceil(Math.log2(capacity * 2)));
}

function resized(values: Uint32Array, length: number): Uint32Array {
  const grown = new Uint32Array(length);
  grown.set(values);
  return grown;
}
