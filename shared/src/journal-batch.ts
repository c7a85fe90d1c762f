import type { JournalEntry } from './moment.ts';

/** Consecutive edits in four arrays. As objects they would take many times their size, in every thread. */
export interface JournalBatch {
  generations: Float64Array;
  sequences: Float64Array;
  /** Where each edit ends in `bytes`. */
  ends: Uint32Array;
  bytes: Uint8Array;
}

/** In one buffer. If that is a `SharedArrayBuffer`, the batch goes from thread to thread without a copy. */
export function packEdits(
  edits: JournalEntry[],
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): JournalBatch {
  const count = edits.length;
  const buffer = new Memory(edits.reduce((sum, { edit }) => sum + edit.length, 20 * count));
  const batch = {
    generations: new Float64Array(buffer, 0, count),
    sequences: new Float64Array(buffer, 8 * count, count),
    ends: new Uint32Array(buffer, 16 * count, count),
    bytes: new Uint8Array(buffer, 20 * count),
  };
  let end = 0;
  for (const [index, { generation, sequence, edit }] of edits.entries()) {
    batch.generations[index] = generation;
    batch.sequences[index] = sequence;
    batch.bytes.set(edit, end);
    end += edit.length;
    batch.ends[index] = end;
  }
  return batch;
}

/** Each edit is a view of the batch's bytes. */
export function editsOf({ generations, sequences, ends, bytes }: JournalBatch): JournalEntry[] {
  return Array.from(ends, (end, index) => ({
    generation: generations[index],
    sequence: sequences[index],
    edit: bytes.subarray(ends[index - 1] ?? 0, end),
  }));
}

/** What a journal row costs beyond its edit, in the store and in memory. */
const ROW_OVERHEAD = 200;

/** What edits count against a journal's budget. */
export function journalBytesOf(entries: readonly { edit: Uint8Array }[]): number {
  return entries.reduce((sum, { edit }) => sum + edit.length + ROW_OVERHEAD, 0);
}
