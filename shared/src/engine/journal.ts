import { countWhile } from '../count-while.ts';
import { editsOf, type JournalBatch, packEdits } from '../journal-batch.ts';
import type { JournalEntry } from '../moment.ts';

/** Loose entries are packed once they weigh this much, which takes at most about a thousand. */
const LOOSE_BYTES = 256 * 1024;
/** What an entry takes beyond its edit, as objects and in a batch. */
export const LOOSE_OVERHEAD = 256;
const PACKED_OVERHEAD = 20;

/** Consecutive edits, oldest first. All but the latest are in batches, which never change and can be shared. */
export class Journal {
  private batches: JournalBatch[];
  private loose: JournalEntry[] = [];
  private packedBytes = 0;
  private looseBytes = 0;

  /** The batches may begin before `after`, the sequence that precedes the first entry. */
  constructor(
    readonly after: number,
    batches: JournalBatch[] = [],
    loose: JournalEntry[] = [],
  ) {
    this.batches = batches.filter(({ sequences }) => sequences[sequences.length - 1] > after);
    for (const batch of this.batches) this.packedBytes += weightOf(batch);
    for (const entry of loose) if (entry.sequence > after) this.push(entry);
  }

  /** The sequence of the latest entry. */
  get last(): number {
    return this.loose.at(-1)?.sequence ?? this.batches.at(-1)?.sequences.at(-1) ?? this.after;
  }

  get bytes(): number {
    return this.packedBytes + this.looseBytes;
  }

  /** Whether every sequence from `after` to `last` is there. */
  get isWhole(): boolean {
    let count = this.loose.length;
    for (const { sequences } of this.batches)
      for (const sequence of sequences) if (sequence > this.after) count++;
    return count === this.last - this.after;
  }

  /** The constructor's last two arguments. */
  get parts(): { batches: JournalBatch[]; journal: JournalEntry[] } {
    return { batches: [...this.batches], journal: [...this.loose] };
  }

  push(entry: JournalEntry): void {
    this.loose.push(entry);
    this.looseBytes += entry.edit.length + LOOSE_OVERHEAD;
    if (this.looseBytes < LOOSE_BYTES) return;
    const batch = packEdits(this.loose.splice(0));
    this.batches.push(batch);
    this.packedBytes += weightOf(batch);
    this.looseBytes = 0;
  }

  at(sequence: number): JournalEntry | undefined {
    if (sequence <= this.after || sequence > this.last) return undefined;
    const { loose, batches } = this;
    if (sequence >= loose[0]?.sequence) return loose[sequence - loose[0].sequence];
    const { sequences, generations, ends, bytes } =
      batches[countWhile(batches.length, (index) => batches[index].sequences[0] <= sequence) - 1];
    const at = sequence - sequences[0];
    return { sequence, generation: generations[at], edit: bytes.subarray(ends[at - 1] ?? 0, ends[at]) };
  }

  /** The sequence of the last entry made up to a generation. */
  lastAt(generation: number): number {
    const isMade = (index: number): boolean =>
      (this.at(this.after + 1 + index)?.generation ?? 0) <= generation;
    return this.after + countWhile(this.last - this.after, isMade);
  }

  /** A journal of its own, of the entries that follow `after`, up to `last`. */
  slice(after: number, last: number): Journal {
    if (last <= after) return new Journal(after);
    const whole = this.batches.filter(({ sequences }) => sequences[sequences.length - 1] <= last);
    const cut = this.batches[whole.length];
    const rest = (cut ? editsOf(cut) : this.loose).filter(({ sequence }) => sequence <= last);
    return new Journal(after, whole, rest);
  }
}

function weightOf({ bytes, ends }: JournalBatch): number {
  return bytes.length + ends.length * PACKED_OVERHEAD;
}
