/** The hashes of consecutive generations, and how many of them are known to repeat no earlier one. */
export interface HashLogRecord {
  start: number;
  /** Empty once no generation will be added and all are cleared. */
  hashes: Float64Array;
  cleared: number;
}

/** Indexing a hash costs about as much as reading this many, before the compiler has warmed up. */
const SCANS_PER_INSERT = 256;

/** Hashes of consecutive generations, with an index that finds the earlier generations with a hash. */
export class HashLog {
  length: number;
  readonly start: number;
  private hashes: Float64Array;
  private cleared: number;
  /** Open addressing over the first `indexed` hashes; a slot holds a position plus one. */
  private slots: Int32Array | null = null;
  private indexed = 0;
  /** How many hashes have been read one by one since the index was last brought up to date. */
  private scanned = 0;

  constructor({ start, hashes, cleared }: HashLogRecord) {
    this.start = start;
    this.hashes = hashes;
    this.length = Math.max(hashes.length, cleared);
    this.cleared = cleared;
  }

  /** The generation after the last one logged. */
  get end(): number {
    return this.start + this.length;
  }

  get bytes(): number {
    return this.hashes.byteLength + (this.slots?.byteLength ?? 0);
  }

  /** The memory that the log takes with its index, including its next growth if that is near. */
  get comingBytes(): number {
    const isNearlyFull = this.length > this.hashes.length * 0.9;
    return this.hashes.byteLength * (isNearlyFull ? 4 : 2);
  }

  append(hashes: Float64Array): void {
    if (hashes.length === 0) return;
    const length = this.length + hashes.length;
    if (length > this.hashes.length) {
      const grown = new Float64Array(2 ** Math.ceil(Math.log2(length)));
      grown.set(this.hashes);
      this.hashes = grown;
    }
    this.hashes.set(hashes, this.length);
    this.length = length;
  }

  /** No generation up to this one repeats an earlier one, whatever their hashes. */
  clearThrough(generation: number): void {
    this.cleared = Math.max(this.cleared, Math.min(this.length, generation - this.start + 1));
  }

  /** Clears generations up to `last` whose hash is new. Returns the first whose hash is not, if any. */
  nextSuspect(last: number): number | null {
    const count = Math.min(this.length, last - this.start + 1);
    if (this.cleared >= count) return null;
    const { hashes } = this;
    // A universe that keeps growing leaves so few generations to check that they need no index.
    this.scanned += (count - this.cleared) * count;
    if (this.scanned < SCANS_PER_INSERT * (count - this.indexed)) {
      while (this.cleared < count && hashes.indexOf(hashes[this.cleared]) === this.cleared) this.cleared++;
    } else {
      const slots = this.updateIndex(count);
      while (this.cleared < count && !this.isKnown(slots, hashes[this.cleared])) {
        this.insert(slots);
        this.cleared++;
      }
    }
    return this.cleared < count ? this.start + this.cleared : null;
  }

  /** The earlier generations that have the suspect's hash. */
  lookalikes(): number[] {
    const { hashes, cleared } = this;
    const generations: number[] = [];
    for (
      let at = hashes.indexOf(hashes[cleared]);
      at < cleared;
      at = hashes.indexOf(hashes[cleared], at + 1)
    ) {
      generations.push(this.start + at);
    }
    return generations;
  }

  /** Frees the index, which is built again when needed. */
  dropIndex(): void {
    this.slots = null;
    this.indexed = 0;
  }

  /** Frees the hashes too, if the log has this many and all are cleared: nothing will be looked up again. */
  retireAt(capacity: number): void {
    if (this.cleared < capacity || this.hashes.length === 0) return;
    this.hashes = new Float64Array(0);
    this.dropIndex();
  }

  record(last: number = this.end - 1): HashLogRecord {
    const hashes = this.hashes.slice(0, Math.max(0, Math.min(this.length, last - this.start + 1)));
    const isRetired = this.hashes.length < this.length;
    return {
      start: this.start,
      hashes,
      cleared: isRetired ? this.cleared : Math.min(this.cleared, hashes.length),
    };
  }

  /** Indexes every cleared hash, with room for `count`. */
  private updateIndex(count: number): Int32Array {
    if (!this.slots || this.slots.length < 2 * count) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count)));
      this.indexed = 0;
    }
    while (this.indexed < this.cleared) this.insert(this.slots);
    this.scanned = 0;
    return this.slots;
  }

  private isKnown(slots: Int32Array, hash: number): boolean {
    const mask = slots.length - 1;
    for (let slot = hash & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.hashes[slots[slot] - 1] === hash) return true;
    }
    return false;
  }

  /** Indexes one more hash. */
  private insert(slots: Int32Array): void {
    const mask = slots.length - 1;
    let slot = this.hashes[this.indexed] & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = ++this.indexed;
  }
}
