import type { ChronicleEntry } from '@colife/shared/protocol/chronicle.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';

interface StoredEntry extends ChronicleEntry {
  /** The number of the latest edit that led to it. */
  sequence: number;
  /** The owner of the file whose name it quotes. */
  by?: string;
}

export type Note = Pick<StoredEntry, 'kind' | 'generation' | 'text' | 'seed' | 'by'>;

/** Of each kind, so that a week of loads pushes out no record. */
const KEPT = 25;

/** What a room has noted of its runs. It names no player, so every kind of link may read it. */
export class Chronicle {
  private readonly document: RoomDocument<{ entries: StoredEntry[] }>;

  constructor(
    private readonly ledger: Ledger,
    private readonly changed: () => void,
  ) {
    this.document = new RoomDocument(ledger, 'chronicle', { entries: [] });
  }

  get latestTime(): number {
    return this.document.value.entries[0]?.time ?? 0;
  }

  /** Newest first. */
  list(): ChronicleEntry[] {
    return this.document.value.entries.map(({ sequence: _, by, ...entry }) =>
      by && this.ledger.records.removed.has(by) ? { ...entry, text: 'Loaded a pattern.' } : entry,
    );
  }

  /** About the present timeline, in the order in which it happened. What has been noted before is left out. */
  note(notes: Note[], timeline = this.ledger.standing.timeline): Promise<void> {
    const { sequence } = this.ledger.engine.status;
    return this.update((entries) =>
      notes.reduce((list, note) => {
        const isAlike = (entry: StoredEntry): boolean =>
          entry.timeline === timeline && entry.kind === note.kind && !entry.replaced;
        const isSame = (entry: StoredEntry): boolean =>
          isAlike(entry) && entry.generation === note.generation && entry.text === note.text;
        if (list.some(isSame)) return list;
        // A run has one peak.
        const others = list.filter((entry) => !(note.kind === 'peak' && isAlike(entry)));
        const oldest = others.filter(({ kind }) => kind === note.kind)[KEPT - 1];
        const time = Math.max(this.ledger.clock.date(), (list[0]?.time ?? 0) + 1);
        const entry = { ...note, time, timeline, sequence: note.kind === 'load' ? 0 : sequence };
        return [entry, ...others.filter((other) => other !== oldest)];
      }, entries),
    );
  }

  /** Marks the entries that the latest edit, revert or rewind has made untrue. */
  historyChanged(): Promise<void> {
    const { timeline } = this.ledger.standing;
    const { sequence, lastEditGeneration } = this.ledger.engine.status;
    const isReplaced = (entry: StoredEntry): boolean =>
      entry.timeline === timeline &&
      !entry.replaced &&
      (entry.sequence > sequence || (entry.sequence < sequence && entry.generation > lastEditGeneration));
    return this.update((entries) =>
      entries.some(isReplaced)
        ? entries.map((entry) => (isReplaced(entry) ? { ...entry, replaced: true } : entry))
        : entries,
    );
  }

  /** An entry that cannot be stored is lost, and costs the room nothing else. */
  private async update(change: (entries: StoredEntry[]) => StoredEntry[]): Promise<void> {
    const isStored = await this.document
      .update(({ entries: before }) => {
        const entries = change(before);
        return entries === before ? null : { entries };
      })
      .catch(this.ledger.fail);
    if (isStored) this.changed();
  }
}
