import { type Box, boxesOverlap, type Size } from '@colife/shared/cells/torus.ts';
import type { Clock } from '@colife/shared/clock.ts';
import { countWhile } from '@colife/shared/count-while.ts';
import { editsOf, type JournalBatch } from '@colife/shared/journal-batch.ts';
import type { Checkpoint, JournalEntry, RevertedEdit } from '@colife/shared/moment.ts';
import type { DroppedWork, HistoryEntry, HistoryQuery, Player } from '@colife/shared/protocol/model.ts';
import { creditOf } from '@colife/shared/time/credit.ts';
import type { RoomChange } from '../../store/records.ts';
import { ownerOf } from './ownership.ts';
import { journalBytesOf } from './stored-past.ts';

// A standing edit is one row of numbers, as objects would take many times the journal's own size.
const [ID, TIME, GENERATION, ADDED, REMOVED, AUTHOR, BYTES, X, Y, WIDTH, HEIGHT, ROW] = Array(12).keys();
const NOBODY = -1;
const NAMED_AUTHORS = 100;
const REVERTED_OVERHEAD = 600;

export interface Reverted extends RevertedEdit {
  entry: HistoryEntry;
}

export type EditTest = (id: number, generation: number) => boolean;

/** Knows who made each edit of the timeline, where and when. Ids grow along the journal. */
export class EditIndex {
  /** The highest id that the room has given out. */
  lastId: number;
  /** The memory that the reverted edits take. */
  revertedBytes = 0;
  /** What the standing and the reverted edits count against the journal's budget. */
  bytes = 0;
  private readonly bytesByAuthor = new Map<number, number>();
  private rows = new Float64Array(ROW * 16);
  private count = 0;
  /** The sequence that precedes the first row. */
  private after = 0;
  private readonly rules = new Map<number, string>();
  /** Each as they were at their latest edit. */
  private readonly authors: Player[] = [];
  private readonly authorNumbers = new Map<string, number>();
  /** In order of id. */
  private leftOut: Reverted[] = [];

  constructor(
    lastId: number,
    private readonly torus: () => Size,
  ) {
    this.lastId = lastId;
  }

  /** The edits that stand. */
  get size(): number {
    return this.count;
  }

  get reverted(): readonly Reverted[] {
    return this.leftOut;
  }

  /** Everyone who has edited, each as they were at their latest edit. */
  get people(): readonly Player[] {
    return this.authors;
  }

  /** The standing edits made after a generation. */
  standingAfter(generation: number): HistoryEntry[] {
    const first = countWhile(this.count, (row) => this.at(row, GENERATION) <= generation);
    return Array.from({ length: this.count - first }, (_, row) => this.entryAt(first + row));
  }

  /** Newest first. */
  list({
    limit,
    before = Number.POSITIVE_INFINITY,
    playerId,
    box,
  }: HistoryQuery & { limit: number }): HistoryEntry[] {
    const size = this.torus();
    const author = playerId === undefined ? undefined : this.authorNumbers.get(playerId);
    if (playerId !== undefined && author === undefined) return [];
    const isThere = (place: Box | null): boolean =>
      !box || (place !== null && boxesOverlap(place, box, size));
    const found: HistoryEntry[] = [];
    for (let row = this.rowsBelow(before) - 1; row >= 0 && found.length < limit; row--) {
      const isTheirs = author === undefined || this.at(row, AUTHOR) === author;
      if (isTheirs && isThere(this.boxAt(row))) found.push(this.entryAt(row));
    }
    const reverted = this.leftOut
      .filter(
        ({ id, entry }) => id < before && (!playerId || entry.author?.id === playerId) && isThere(entry.box),
      )
      .slice(-limit)
      .map(({ entry }) => entry);
    return [...found, ...reverted].sort((a, b) => b.id - a.id).slice(0, limit);
  }

  find(id: number): HistoryEntry | undefined {
    const row = this.rowsBelow(id);
    return row < this.count && this.at(row, ID) === id ? this.entryAt(row) : this.findReverted(id)?.entry;
  }

  findReverted(id: number): Reverted | undefined {
    const { leftOut } = this;
    const found = leftOut[countWhile(leftOut.length, (index) => leftOut[index].id < id)];
    return found?.id === id ? found : undefined;
  }

  /** A person's edits that stand, newest first. */
  standingBy(playerId: string): HistoryEntry[] {
    const author = this.authorNumbers.get(playerId);
    const found: HistoryEntry[] = [];
    for (let row = this.count - 1; row >= 0; row--) {
      if (this.at(row, AUTHOR) === author) found.push(this.entryAt(row));
    }
    return found;
  }

  /** A person's part of `bytes`. */
  bytesBy(playerId: string): number {
    return this.authorNumbers.has(playerId) ? (this.bytesByAuthor.get(this.numberFor(playerId)) ?? 0) : 0;
  }

  /** The same for their edits from an id on. It reads every row. */
  bytesSince(id: number, playerId: string): number {
    const author = this.authorNumbers.get(playerId);
    let bytes = journalBytesOf(
      this.leftOut.filter((edit) => edit.id >= id && edit.entry.author?.id === playerId),
    );
    for (let row = this.rowsBelow(id); row < this.count; row++) {
      if (this.at(row, AUTHOR) === author) bytes += this.at(row, BYTES);
    }
    return bytes;
  }

  /** Of the oldest edit that someone else made, be it standing or reverted. */
  firstIdNotBy(playerId: string): number | undefined {
    if (this.bytesBy(playerId) === this.bytes) return undefined;
    const author = this.authorNumbers.get(playerId);
    const reverted = this.leftOut.find(({ entry }) => entry.author?.id !== playerId)?.id;
    for (let row = 0; row < this.count; row++) {
      if (this.at(row, AUTHOR) !== author) return Math.min(this.at(row, ID), reverted ?? this.lastId);
    }
    return reverted;
  }

  /** The owners of the edits that pass a test, be they standing or reverted. */
  ownersOf(test: EditTest): string[] {
    const owners = new Set<string>();
    for (let row = 0; row < this.count; row++) {
      if (test(this.at(row, ID), this.at(row, GENERATION)))
        owners.add(ownerOf(this.authors[this.at(row, AUTHOR)] ?? null));
    }
    for (const { id, generation, entry } of this.leftOut)
      if (test(id, generation)) owners.add(ownerOf(entry.author));
    return [...owners];
  }

  /** Of the standing edit that follows a sequence. */
  idAfter(sequence: number): number | undefined {
    return sequence - this.after < this.count ? this.at(sequence - this.after, ID) : undefined;
  }

  /** Their latest edit of cells that stands. */
  latestDrawnBy(playerId: string): HistoryEntry | undefined {
    const author = this.authorNumbers.get(playerId);
    for (let row = this.count - 1; row >= 0; row--) {
      if (this.at(row, AUTHOR) === author && !this.rules.has(this.at(row, ID))) return this.entryAt(row);
    }
    return undefined;
  }

  /** The sequence of the last standing edit that comes before this id. */
  sequenceBefore(id: number): number {
    return this.after + this.rowsBelow(id);
  }

  /** The standing edits made after a generation, or null if there are none. */
  workAfter(generation: number): DroppedWork | null {
    const first = countWhile(this.count, (row) => this.at(row, GENERATION) <= generation);
    const numbers = new Set<number>();
    for (let row = first; row < this.count; row++) numbers.add(this.at(row, AUTHOR));
    return workOf(
      this.count - first,
      [...numbers].map((number) => this.authors[number] ?? null),
    );
  }

  /** A batch at a time, so that a long journal does not hold up every socket. */
  async load(
    start: Checkpoint,
    journal: JournalBatch[],
    reverted: RevertedEdit[],
    clock: Clock,
  ): Promise<void> {
    this.after = start.sequence;
    this.lastId = Math.max(this.lastId, start.sequence);
    this.rows = new Float64Array(journal.reduce((rows, { ends }) => rows + ends.length, 16) * ROW);
    for (const [index, batch] of journal.entries()) {
      if (index > 0) await new Promise<void>((resolve) => clock.after(0, resolve));
      for (const entry of editsOf(batch)) if (entry.sequence > start.sequence) this.add(entry);
    }
    this.follow({ kind: 'revert', edits: reverted });
  }

  /** Follows a change that has been stored. */
  follow(change: RoomChange): void {
    switch (change.kind) {
      case 'edits':
        for (const entry of change.edits) this.add(entry);
        break;
      case 'revert':
        this.setReverted(
          [...this.leftOut, ...change.edits.map((edit) => this.described(edit))].sort((a, b) => a.id - b.id),
        );
        break;
      case 'drop-reverted': {
        const ids = new Set(change.ids);
        this.setReverted(this.leftOut.filter(({ id }) => !ids.has(id)));
        break;
      }
      case 'drop-after': {
        const kept = Math.max(0, Math.min(this.count, change.moment.sequence - this.after));
        this.refund(kept, this.count);
        this.count = kept;
        break;
      }
      case 'drop-before': {
        const dropped = Math.max(0, Math.min(this.count, change.moment.sequence - this.after));
        this.refund(0, dropped);
        this.rows.copyWithin(0, dropped * ROW, this.count * ROW);
        this.count -= dropped;
        this.after = change.moment.sequence;
        break;
      }
      case 'new-timeline':
        this.refund(0, this.count);
        this.rows = new Float64Array(ROW * 16);
        this.count = this.after = 0;
        this.setReverted([]);
        this.rules.clear();
        break;
      case 'checkpoint':
        // A restored timeline may start after some edits.
        if (this.count === 0) this.after = change.checkpoint.sequence;
    }
  }

  private add(entry: JournalEntry): void {
    const { id, time, added, removed, box, rule, author } = creditOf(entry, this.torus());
    if (this.count === 0) this.after = entry.sequence - 1;
    if (this.rows.length === this.count * ROW) {
      const rows = new Float64Array(Math.ceil(this.count * 1.5) * ROW);
      rows.set(this.rows);
      this.rows = rows;
    }
    const place = box ? [box.x, box.y, box.width, box.height] : [0, 0, 0, 0];
    const bytes = journalBytesOf([entry]);
    this.charge(this.numberOf(author), bytes);
    this.rows.set(
      [id, time ?? 0, entry.generation, added, removed, this.numberOf(author), bytes, ...place],
      this.count++ * ROW,
    );
    if (rule) this.rules.set(id, rule);
    this.lastId = Math.max(this.lastId, id);
  }

  private setReverted(edits: Reverted[]): void {
    for (const edit of this.leftOut)
      this.charge(this.numberFor(edit.entry.author?.id), -journalBytesOf([edit]));
    for (const edit of edits) this.charge(this.numberFor(edit.entry.author?.id), journalBytesOf([edit]));
    this.leftOut = edits;
    this.revertedBytes = edits.reduce((sum, edit) => sum + bytesOf(edit), 0);
  }

  private charge(author: number, bytes: number): void {
    this.bytes += bytes;
    this.bytesByAuthor.set(author, (this.bytesByAuthor.get(author) ?? 0) + bytes);
  }

  private refund(from: number, to: number): void {
    for (let row = from; row < to; row++) this.charge(this.at(row, AUTHOR), -this.at(row, BYTES));
  }

  private numberFor(playerId = ''): number {
    return this.authorNumbers.get(playerId) ?? NOBODY;
  }

  private described(edit: RevertedEdit): Reverted {
    const credit = creditOf({ ...edit, sequence: edit.id }, this.torus());
    if (credit.author && !this.authorNumbers.has(credit.author.id)) this.numberOf(credit.author);
    this.lastId = Math.max(this.lastId, edit.id);
    return { ...edit, entry: { ...credit, generation: edit.generation, reverted: true } };
  }

  private numberOf(author: Player | null): number {
    if (!author) return NOBODY;
    const number = this.authorNumbers.get(author.id) ?? this.authors.length;
    this.authorNumbers.set(author.id, number);
    this.authors[number] = author;
    return number;
  }

  private at(row: number, column: number): number {
    return this.rows[row * ROW + column];
  }

  private rowsBelow(id: number): number {
    return countWhile(this.count, (row) => this.at(row, ID) < id);
  }

  private boxAt(row: number): Box | null {
    const width = this.at(row, WIDTH);
    return width === 0
      ? null
      : { x: this.at(row, X), y: this.at(row, Y), width, height: this.at(row, HEIGHT) };
  }

  private entryAt(row: number): HistoryEntry {
    const id = this.at(row, ID);
    const rule = this.rules.get(id);
    return {
      id,
      author: this.authors[this.at(row, AUTHOR)] ?? null,
      time: this.at(row, TIME) || null,
      generation: this.at(row, GENERATION),
      box: this.boxAt(row),
      added: this.at(row, ADDED),
      removed: this.at(row, REMOVED),
      ...(rule && { rule }),
      reverted: false,
    };
  }
}

function bytesOf({ edit }: RevertedEdit): number {
  return edit.length + REVERTED_OVERHEAD;
}

/** `authors` may repeat, and holds null for edits that have none. */
export function workOf(edits: number, authors: (Player | null)[]): DroppedWork | null {
  if (edits === 0) return null;
  const people = [...new Map(authors.map((author) => [author?.id, author])).values()];
  return {
    edits,
    authors: people.filter((author) => author !== null).slice(0, NAMED_AUTHORS),
    people: people.length,
  };
}
