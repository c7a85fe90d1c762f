import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import { type CellEdit, decodeEdit, encodeEdit } from '@colife/shared/cells/edit.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';

const KEPT_BYTES = 4 * 2 ** 20;
const ENTRY_OVERHEAD = 1000;
const KEPT_AUTHORS = 1000;

export type Intent = 'edit' | 'undo' | 'redo';

interface Entry {
  author: string;
  /** The edit as it was made. It claims its cells, also those that it did not change. */
  edit: Uint8Array;
  /** Reverses the last change that this entry made, be that the edit, its undo or its redo. */
  reversal: Uint8Array;
  undone: boolean;
}

/** Plain data, so that it can move to another worker with its room. */
export interface UndoRecord {
  generation: number;
  /** The edits of that generation. Each author's undone entries come after their others. */
  entries: Entry[];
  /** For those who edited before that generation, when they last did. */
  earlier: Map<string, number>;
}

/** Lets each player take back their own edits, for as long as the generation stays the same. */
export class UndoLog {
  private bytes: number;

  constructor(readonly record: UndoRecord = { generation: 0, entries: [], earlier: new Map() }) {
    this.bytes = record.entries.reduce((sum, entry) => sum + weight(entry), 0);
  }

  /** The edit that undoes or redoes, sparing the cells that others have drawn on since. */
  reversal(author: string, intent: 'undo' | 'redo', generation: number): CellEdit {
    const { entries, earlier, generation: editedAt } = this.record;
    const entry = this.next(author, intent);
    if (!entry || editedAt !== generation) {
      const when = entry ? editedAt : earlier.get(author);
      if (when === undefined || intent === 'redo')
        throw new Refusal('nothing-to-undo', `You have nothing to ${intent}.`);
      throw new Refusal(
        'time-passed',
        `You last edited at generation ${grouped(when)}. Rewind there instead.`,
      );
    }
    const reversal = decodeEdit(entry.reversal) as CellEdit;
    for (const later of entries.slice(entries.indexOf(entry) + 1)) {
      if (later.author === author || later.undone) continue;
      const { clear, set } = decodeEdit(later.edit) as CellEdit;
      for (const claimed of [clear, set]) {
        reversal.clear.subtract(claimed);
        reversal.set.subtract(claimed);
      }
    }
    return reversal;
  }

  /** Call just before the edit is applied. */
  note(author: string, intent: Intent, edit: CellEdit, bytes: Uint8Array, universe: Algorithm): void {
    this.moveTo(universe.generation);
    const reversal = encodeEdit(reverse(edit, universe));
    const entry = intent === 'edit' ? undefined : this.next(author, intent);
    if (entry) {
      this.bytes += reversal.length - entry.reversal.length;
      Object.assign(entry, { reversal, undone: !entry.undone });
      return;
    }
    const { entries } = this.record;
    for (let stale = this.next(author, 'redo'); stale; stale = this.next(author, 'redo')) this.drop(stale);
    entries.push({ author, edit: bytes, reversal, undone: false });
    this.bytes += weight(entries[entries.length - 1]);
    while (this.bytes > KEPT_BYTES && entries.length > 1) this.drop(entries[0]);
  }

  /** The edits after this generation are gone. Those made at it are still there, and can be undone again. */
  rewound(generation: number): void {
    const { record } = this;
    if (record.generation > generation) this.forgetEntries(generation);
    for (const [author, when] of record.earlier) if (when >= generation) record.earlier.delete(author);
  }

  private next(author: string, intent: 'undo' | 'redo'): Entry | undefined {
    const { entries } = this.record;
    return intent === 'undo'
      ? entries.findLast((entry) => entry.author === author && !entry.undone)
      : entries.find((entry) => entry.author === author && entry.undone);
  }

  private drop(entry: Entry): void {
    this.record.entries.splice(this.record.entries.indexOf(entry), 1);
    this.bytes -= weight(entry);
  }

  private moveTo(generation: number): void {
    const { record } = this;
    if (record.generation === generation) return;
    if (record.earlier.size > KEPT_AUTHORS) record.earlier.clear();
    for (const { author, undone } of record.entries)
      if (!undone) record.earlier.set(author, record.generation);
    this.forgetEntries(generation);
  }

  private forgetEntries(generation: number): void {
    Object.assign(this.record, { generation, entries: [] });
    this.bytes = 0;
  }
}

function weight({ edit, reversal }: Entry): number {
  return edit.length + reversal.length + ENTRY_OVERHEAD;
}

/** Clears the cells that `edit` would bring to life, and sets those that it would kill. */
function reverse({ clear, set }: CellEdit, universe: Algorithm): CellEdit {
  const born = set.copy().subtract(universe.liveAmong(set));
  return { kind: 'cells', clear: born, set: universe.liveAmong(clear).subtract(set) };
}
