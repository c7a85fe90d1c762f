import { holdsStates, LAYOUTS, type PlaneKind } from './plane-layouts.ts';

export { COLOURS, type PlaneKind } from './plane-layouts.ts';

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
 * That bitmap is plane 0, and `has`, `population`, `forEachCell` and the calls on chunks see only it. States
 * and colours lie in further planes, each a plain value of its own; `states.ts` reads and writes them.
 *
 * Only code that needs the speed reads `rows`; docs/engine.md lists it. Other code uses the
 * operations on whole values, which do not depend on how many bits a cell has.
 */
export class Cells {
  count = 0;
  xs: Uint32Array;
  ys: Uint32Array;
  rows: Uint32Array;
  kind: PlaneKind = 'plain';
  /** The planes from 1 on. Those past the end are empty. */
  further: Cells[] = [];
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

  /** Mends a structured clone in place: it has lost its class, and was hashed with another thread's seed. */
  static revive(clone: Cells): Cells {
    Object.setPrototypeOf(clone, Cells.prototype);
    clone.further.forEach(Cells.revive);
    clone.rehash();
    return clone;
  }

  /** The memory that this value holds. */
  get bytes(): number {
    const own = this.rows.byteLength + 2 * this.xs.byteLength + this.slots.byteLength;
    return this.further.reduce((total, plane) => total + plane.bytes, own);
  }

  /** The bitmap to read or write for a plane, which is added if need be. For plane 0 it is this value. */
  plane(number: number): Cells {
    while (this.further.length < number) this.further.push(new Cells());
    return number === 0 ? this : this.further[number - 1];
  }

  /** A value of the same kind, made by a function that reads one bitmap and returns a new one. */
  mapPlanes(map: (plane: Cells) => Cells): Cells {
    return Object.assign(map(this), { kind: this.kind, further: this.further.map((plane) => map(plane)) });
  }

  /** A plain copy of plane 0. */
  alive(): Cells {
    return new Cells(this.count).addBitmap(this);
  }

  /** A value whose plane 0 has every cell of a state other than 0. It may be this one, so only read it. */
  occupied(): Cells {
    if (!LAYOUTS[this.kind].marksDeadCells) return this;
    return this.further.reduce((all, plane) => all.addBitmap(plane), this.alive());
  }

  /** A plain value of the cells that count as neighbours: the live ones, less those that are dying. */
  firing(): Cells {
    const ages = holdsStates(this.kind) && !LAYOUTS[this.kind].marksDeadCells ? this.further : [];
    return ages.reduce((rest, age) => rest.subtract(age), this.alive());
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

  /** The cell gets state 1 and no colour. */
  add(x: number, y: number): void {
    if (this.further.length > 0) this.remove(x, y);
    const index = this.open(x >>> 5, y >>> 5);
    this.rows[index * CHUNK_SIDE + (y & 31)] |= 1 << (x & 31);
  }

  remove(x: number, y: number): void {
    const index = this.indexOf(x >>> 5, y >>> 5);
    if (index >= 0) this.rows[index * CHUNK_SIDE + (y & 31)] &= ~(1 << (x & 31));
    for (const plane of this.further) plane.remove(x, y);
  }

  /** Adds the live cells of the 32 rows at `offset` in `source`, and returns the chunk's index. */
  addChunk(chunkX: number, chunkY: number, source: Uint32Array, offset = 0): number {
    const index = this.open(chunkX, chunkY);
    const { rows } = this;
    for (let row = 0; row < CHUNK_SIDE; row++) rows[index * CHUNK_SIDE + row] |= source[offset + row];
    return index;
  }

  /** Adds every cell that `other` holds, with its state or colour unless the two are of different kinds. */
  addAll(other: Cells): this {
    if (this.kind === 'plain') this.kind = other.kind;
    const added = other.kind === this.kind || other.kind === 'plain' ? other : other.firing();
    if (this.kind !== 'plain') this.subtract(added);
    for (const [at, plane] of added.further.entries()) this.plane(at + 1).addBitmap(plane);
    return this.addBitmap(added);
  }

  /** Removes every cell that `other` holds, whatever their states. */
  subtract(other: Cells): this {
    return this.mask(other.occupied(), false);
  }

  /** Keeps only the cells that `other` holds too, with the states that they have here. */
  intersect(other: Cells): this {
    return this.mask(other.occupied(), true);
  }

  /** A value of its own, of the chunks that are not empty and, if there is a test, pass it. */
  copy(keepsChunk?: (chunkX: number, chunkY: number) => boolean): Cells {
    return this.mapPlanes((plane) => new Cells(plane.count).addBitmap(plane, keepsChunk));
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

  /** Adds plane 0 of `other` to plane 0. */
  addBitmap(other: Cells, keepsChunk?: (chunkX: number, chunkY: number) => boolean): this {
    for (let index = 0; index < other.count; index++) {
      const [x, y] = [other.xs[index], other.ys[index]];
      if (keepsChunk?.(x, y) === false || other.isChunkEmpty(index)) continue;
      this.addChunk(x, y, other.rows, index * CHUNK_SIDE);
    }
    return this;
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
    for (const plane of this.further) plane.mask(other, keepsCommon);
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
