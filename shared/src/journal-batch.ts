import type { JournalEntry } from './moment.ts';

/** Consecutive edits in four arrays. As objects they would take many times their size, in every thread. */
export interface JournalBatch {
  generations: Float64Array;
  sequences: Float64Array;
  /** Where each edit ends in `bytes`. */
  ends: Uint32Array;
  bytes: Uint8Array;
}

export function packEdits(edits: JournalEntry[]): JournalBatch {
  const bytes = new Uint8Array(edits.reduce((sum, { edit }) => sum + edit.length, 0));
  let end = 0;
  return {
    generations: Float64Array.from(edits, ({ generation }) => generation),
    sequences: Float64Array.from(edits, ({ sequence }) => sequence),
    ends: Uint32Array.from(edits, ({ edit }) => {
      bytes.set(edit, end);
      end += edit.length;
      return end;
    }),
    bytes,
  };
}

/** Each edit is a view of the batch's bytes. */
export function editsOf({ generations, sequences, ends, bytes }: JournalBatch): JournalEntry[] {
  return Array.from(ends, (end, index) => ({
    generation: generations[index],
    sequence: sequences[index],
    edit: bytes.subarray(ends[index - 1] ?? 0, end),
  }));
}
