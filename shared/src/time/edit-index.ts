import { type Box, boxesOverlap, type Size } from '../cells/torus.ts';
import type { Clock } from '../clock.ts';
import { countWhile } from '../count-while.ts';
import { editsOf, type JournalBatch, journalBytesOf } from '../journal-batch.ts';
import { type Checkpoint, type JournalEntry, type Moment, momentOf, type RevertedEdit } from '../moment.ts';
import type { PatternNotes } from '../pattern/pattern.ts';
import type { DroppedWork, HistoryEntry, HistoryQuery, Player } from '../protocol/model.ts';
import { creditOf } from './credit.ts';
import { type Arrival, type Future, lastLanding, revises, type Travel } from './journey.ts';

// A standing edit is one row of numbers, as objects would take many times the journal's own size.
const [ID, TIME, GENERATION, ADDED, REMOVED, AUTHOR, BYTES, X, Y, WIDTH, HEIGHT, ROW] = Array(12).keys();
const NOBODY = -1;
const NAMED_AUTHORS = 100;
const REVERTED_OVERHEAD = 600;

export interface Reverted extends RevertedEdit {
  entry: HistoryEntry;
}

export type EditTest = (id: number, generation: number) => boolean;

/** A change to a timeline. A room stores it, and an index follows it. */
export type TimelineChange =
  | { kind: 'edits'; edits: JournalEntry[] }
  | { kind: 'revert'; edits: RevertedEdit[] }
  | { kind: 'drop-reverted'; ids: number[] }
  /** Adds a checkpoint, in place of any at the same moment. */
  | { kind: 'checkpoint'; checkpoint: Checkpoint }
  /** Drops the edits and checkpoints whose generation or sequence is greater. */
  | { kind: 'drop-after'; moment: Moment }
  /** Drops the edits up to its sequence, and the checkpoints whose generation or sequence is smaller. */
  | { kind: 'drop-before'; moment: Moment }
  /** Drops every edit, reverted or not, and every checkpoint. */
  | { kind: 'new-timeline'; notes: PatternNotes };

/** The edits that a travel takes out of the present's past, and those that it puts back. */
export interface PastChange {
  out: HistoryEntry[];
  back: HistoryEntry[];
}

/**
 * Knows who made each edit of the timeline, where and when. Ids grow along the journal. It also holds the edits of the
 * future, but speaks of them only where it says so.
 */
export class EditIndex {
  future: Future | null = null;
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
  /** Each author's name and colour are those of their latest edit. */
  private readonly authors: Player[] = [];
  /** The empty id stands for the author of edits that name none. */
  private readonly authorNumbers = new Map([['', NOBODY]]);
  /** The reverted edits, in order of id. */
  private leftOut: Reverted[] = [];

  constructor(
    lastId: number,
    private readonly torus: () => Size,
  ) {
    this.lastId = lastId;
  }

  /** The number of edits that are in effect. */
  get size(): number {
    return this.rowsUpTo(lastLanding(this.future));
  }

  get reverted(): readonly Reverted[] {
    return this.future ? this.leftOut.filter((edit) => !this.isAhead(edit)) : this.leftOut;
  }

  /** The reverted edits, including those that lie in the future. */
  get allReverted(): readonly Reverted[] {
    return this.leftOut;
  }

  /** The first edit of the journal's tail. */
  get firstAhead(): HistoryEntry | undefined {
    return this.size < this.count ? this.entryAt(this.size) : undefined;
  }

  /** Where the future ends, while that lies ahead. */
  futureEndFrom(generation: number): number | null {
    return this.future && this.future.end > generation ? this.future.end : null;
  }

  /** Everyone who has edited, each as they were at their latest edit. */
  get people(): readonly Player[] {
    return this.authors;
  }

  /** The edits that a rewind passes, or that land along the future, count as `out`: both ways cost the same. */
  touchedBy({ leaveOut, putIn, future }: Travel): PastChange {
    const ends = [this.size, future ? this.rowsUpTo(future.from) : this.size];
    const entriesOf = (ids: number[]): HistoryEntry[] => ids.flatMap((id) => this.find(id) ?? []);
    return {
      out: [...entriesOf(leaveOut), ...this.entriesOf(Math.min(...ends), Math.max(...ends))],
      back: entriesOf(putIn.map(({ id }) => id)),
    };
  }

  /** The edits that match a query, newest first. */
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
    for (let row = Math.min(this.rowsBelow(before), this.size) - 1; row >= 0 && found.length < limit; row--) {
      const isTheirs = author === undefined || this.at(row, AUTHOR) === author;
      if (isTheirs && isThere(this.boxAt(row))) found.push(this.entryAt(row));
    }
    const reverted = this.reverted
      .filter(
        ({ id, entry }) => id < before && (!playerId || entry.author?.id === playerId) && isThere(entry.box),
      )
      .slice(-limit)
      .map(({ entry }) => entry);
    return [...found, ...reverted].sort((a, b) => b.id - a.id).slice(0, limit);
  }

  find(id: number): HistoryEntry | undefined {
    const row = this.rowsBelow(id);
    return row < this.size && this.at(row, ID) === id ? this.entryAt(row) : this.findReverted(id)?.entry;
  }

  findReverted(id: number): Reverted | undefined {
    const { leftOut } = this;
    const found = leftOut[countWhile(leftOut.length, (index) => leftOut[index].id < id)];
    return found?.id === id && !this.isAhead(found) ? found : undefined;
  }

  /** A person's edits that stand, newest first. */
  standingBy(playerId: string, reach?: 'with the future'): HistoryEntry[] {
    const author = this.authorNumbers.get(playerId);
    const found: HistoryEntry[] = [];
    for (let row = (reach ? this.count : this.size) - 1; row >= 0; row--) {
      if (this.at(row, AUTHOR) === author) found.push(this.entryAt(row));
    }
    return found;
  }

  /** A person's part of `bytes`. */
  bytesBy(playerId: string): number {
    return this.authorNumbers.has(playerId) ? (this.bytesByAuthor.get(this.numberFor(playerId)) ?? 0) : 0;
  }

  /** The part of `bytes` that a person's edits take from an id on. It reads every row. */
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

  /** The id of the oldest edit, reverted or not, that someone other than this player made. */
  firstIdNotBy(playerId: string): number | undefined {
    if (this.bytesBy(playerId) === this.bytes) return undefined;
    const author = this.authorNumbers.get(playerId);
    const reverted = this.leftOut.find(({ entry }) => entry.author?.id !== playerId)?.id;
    for (let row = 0; row < this.count; row++) {
      if (this.at(row, AUTHOR) !== author) return Math.min(this.at(row, ID), reverted ?? this.lastId);
    }
    return reverted;
  }

  /** The authors of the edits that pass a test, be they standing or reverted. */
  authorsOf(test: EditTest): (Player | null)[] {
    const numbers = new Set<number>();
    for (let row = this.size - 1; row >= 0; row--) {
      if (test(this.at(row, ID), this.at(row, GENERATION))) numbers.add(this.at(row, AUTHOR));
    }
    const reverted = this.reverted.filter(({ id, generation }) => test(id, generation));
    return [
      ...[...numbers].map((number) => this.authors[number] ?? null),
      ...reverted.map(({ entry }) => entry.author),
    ];
  }

  /** The id of the first edit in effect after a sequence number. */
  idAfter(sequence: number): number | undefined {
    return sequence - this.after < this.count ? this.at(sequence - this.after, ID) : undefined;
  }

  /** The player's latest edit of cells that has not been reverted. */
  latestDrawnBy(playerId: string, reach?: 'with the future'): HistoryEntry | undefined {
    const author = this.authorNumbers.get(playerId);
    for (let row = (reach ? this.count : this.size) - 1; row >= 0; row--) {
      if (this.at(row, AUTHOR) === author && !this.rules.has(this.at(row, ID))) return this.entryAt(row);
    }
    return undefined;
  }

  /** The sequence of the last standing edit that comes before this id. */
  sequenceBefore(id: number): number {
    return this.after + Math.min(this.rowsBelow(id), this.size);
  }

  /** The sequence of the last standing edit made up to a generation. */
  sequenceAt(generation: number): number {
    return this.after + Math.min(this.rowsUpTo(generation), this.size);
  }

  /** The standing edits made after a generation, or null if there are none. */
  workAfter(generation: number): DroppedWork | null {
    const { size } = this;
    const first = Math.min(size, this.rowsUpTo(generation));
    const numbers = new Set<number>();
    for (let row = first; row < size; row++) numbers.add(this.at(row, AUTHOR));
    const authors = [...numbers].map((number) => ({ author: this.authors[number] ?? null }));
    return workOf(authors, size - first);
  }

  /** The changes that drop the future. They must precede an edit, since an edit replaces the future. */
  changesToDropFuture(present: Moment): TimelineChange[] {
    if (!this.future) return [];
    const ids = this.leftOut.filter((edit) => this.isAhead(edit)).map(({ id }) => id);
    return [
      { kind: 'drop-after', moment: momentOf(present) },
      { kind: 'drop-reverted', ids },
    ];
  }

  /** What a travel that has arrived does to the journal. A rewind does nothing to it. */
  changesFor(travel: Travel, { journal, leftOut }: Arrival, present: Moment, by: string): TimelineChange[] {
    const dropped = travel.keepsFuture ? [] : this.changesToDropFuture(present);
    if (!revises(travel)) return dropped;
    // A revert uses up an id, which gives it a place among edits and other reverts.
    const at = this.lastId + 1;
    return [
      ...dropped,
      { kind: 'drop-after', moment: travel.from },
      { kind: 'drop-reverted', ids: travel.putIn.map(({ id }) => id) },
      { kind: 'edits', edits: journal },
      { kind: 'revert', edits: leftOut.map((edit) => ({ ...edit, by, at })) },
    ];
  }

  /** Loads a batch at a time, so that a long journal does not hold up every socket. */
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

  follow(change: TimelineChange): void {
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
    this.lastId = Math.max(this.lastId, edit.id, edit.at);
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

  private isAhead({ generation }: RevertedEdit): boolean {
    return generation > lastLanding(this.future);
  }

  private entriesOf(firstRow: number, endRow: number): HistoryEntry[] {
    return Array.from({ length: endRow - firstRow }, (_, row) => this.entryAt(firstRow + row));
  }

  private rowsUpTo(generation: number): number {
    return countWhile(this.count, (row) => this.at(row, GENERATION) <= generation);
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

export function workOf(
  entries: { author: Player | null }[],
  edits: number = entries.length,
): DroppedWork | null {
  if (edits === 0) return null;
  const people = [...new Map(entries.map(({ author }) => [author?.id, author])).values()];
  return {
    edits,
    authors: people.filter((author) => author !== null).slice(0, NAMED_AUTHORS),
    people: people.length,
  };
}
