import type { Algorithm } from '../algorithms/algorithm.ts';
import { type MemoryBudget, Reservation } from '../algorithms/memory.ts';
import { type Checkpoint, isUpTo, type JournalEntry, type Moment } from '../moment.ts';
import { type Journal, LOOSE_OVERHEAD } from './journal.ts';
import { thin } from './thinning.ts';

export interface CheckpointOptions {
  /** The budget for checkpoints. The first and the latest are kept whatever their size. */
  historyBytes?: number;
  memory?: MemoryBudget;
}

const HISTORY_BYTES = 64 * 2 ** 20;

/** The widest gap between checkpoints, as a share of their age, while the budget allows. */
const GAP_PER_AGE = 0.5;

/** Reading the past leaves checkpoints behind; past this many, they are thinned. */
const MOST_CHECKPOINTS = 256;

/** Checkpoints and the journal of edits, both oldest first. The first checkpoint is the start. */
export class Checkpoints {
  /** Changes whenever something is dropped, after which an older replay may no longer belong here. */
  revision = 0;
  /** Each rewind that no later rewind has gone back beyond: its revision, and the last edit that it kept. */
  private cuts: { revision: number; sequence: number }[] = [];
  private readonly budgetBytes: number;
  private readonly checkpointMemory: Reservation;
  private readonly journalMemory: Reservation;

  constructor(
    public list: Checkpoint[],
    public journal: Journal,
    private readonly options: CheckpointOptions,
  ) {
    this.budgetBytes = options.historyBytes ?? HISTORY_BYTES;
    this.checkpointMemory = new Reservation(options.memory);
    this.journalMemory = new Reservation(options.memory);
    this.countMemory();
  }

  get start(): Moment {
    return this.list[0];
  }

  get sequence(): number {
    return this.journal.last;
  }

  /** Whether the edits up to `sequence` are still those that they were at an earlier revision. */
  hasKept(sequence: number, since: number): boolean {
    return (this.cuts.find(({ revision }) => revision > since)?.sequence ?? sequence) >= sequence;
  }

  /** A generation with all the edits made at it. */
  momentOf(generation: number): Moment {
    return { generation, sequence: this.journal.lastAt(generation) };
  }

  checkpointBefore(moment: Moment): Checkpoint {
    return this.list.findLast((checkpoint) => isUpTo(checkpoint, moment)) ?? this.list[0];
  }

  /** Reserves memory for an edit. Only its own size counts, or a long past would keep people from drawing. */
  reserveEdit(editBytes: number): void {
    const bytes = editBytes + LOOSE_OVERHEAD;
    this.journalMemory.growTo(this.journalMemory.bytes + bytes, bytes);
  }

  addEdit(entry: JournalEntry): void {
    this.journal.push(entry);
    this.journalMemory.set(this.journal.bytes);
  }

  /** Keeps a checkpoint of a universe, if there is memory to spare. Without one, going back takes longer. */
  offer({ mostEncodedBytes }: Algorithm, capture: () => Checkpoint): void {
    if (!this.checkpointMemory.growIfSpare(this.checkpointBytes + mostEncodedBytes)) return;
    this.add(capture());
    this.countMemory();
  }

  /** A copy that ends at a moment. It shares the bytes, which never change. */
  upTo(moment: Moment): Checkpoints {
    const checkpoints = this.list.filter((checkpoint) => isUpTo(checkpoint, moment));
    return new Checkpoints(
      checkpoints,
      this.journal.slice(this.start.sequence, moment.sequence),
      this.options,
    );
  }

  dropAfter(moment: Moment): void {
    const { sequence } = moment;
    this.revision++;
    if (sequence < this.sequence) {
      this.journal = this.journal.slice(this.start.sequence, sequence);
      this.cuts = [
        ...this.cuts.filter((cut) => cut.sequence < sequence),
        { revision: this.revision, sequence },
      ];
    }
    this.list = this.list.filter((checkpoint) => isUpTo(checkpoint, moment));
    this.countMemory();
  }

  dropBefore(base: Checkpoint): void {
    this.revision++;
    this.journal = this.journal.slice(base.sequence, this.sequence);
    this.list = [base, ...this.list.filter((checkpoint) => !isUpTo(checkpoint, base))];
    this.countMemory();
  }

  /** Lets gaps grow with age, and faster while over budget. The first and the last always stay. */
  thin(): void {
    this.list = thin(this.list, {
      bytesOf: ({ state }) => state.length,
      mostBytes: this.budgetBytes,
      negligibleLoss: GAP_PER_AGE,
    }).kept;
    this.countMemory();
  }

  dispose(): void {
    this.checkpointMemory.set(0);
    this.journalMemory.set(0);
  }

  private add(checkpoint: Checkpoint): void {
    const before = this.list.findLastIndex((other) => isUpTo(other, checkpoint));
    if (before < 0 || isUpTo(checkpoint, this.list[before])) return;
    this.list.splice(before + 1, 0, checkpoint);
    const isLatest = before === this.list.length - 2;
    if (isLatest || this.list.length > MOST_CHECKPOINTS || this.checkpointBytes > this.budgetBytes)
      this.thin();
  }

  private get checkpointBytes(): number {
    return this.list.reduce((total, { state }) => total + state.length, 0);
  }

  private countMemory(): void {
    this.checkpointMemory.set(this.checkpointBytes);
    this.journalMemory.set(this.journal.bytes);
  }
}
