import { type Checkpoint, isUpTo, type JournalEntry, type Moment } from '../moment.ts';
import { thin } from './thinning.ts';

export const HISTORY_BYTES: number = 64 * 2 ** 20;

/** The widest gap between checkpoints, as a share of their age, while the budget allows. */
const GAP_PER_AGE = 0.5;

/** Reading the past leaves checkpoints behind; past this many, they are thinned. */
const MOST_CHECKPOINTS = 256;

/** Checkpoints and the journal of edits, both oldest first. The first checkpoint is the start. */
export class History {
  /** Changes whenever something is dropped, after which an older replay may no longer belong here. */
  revision = 0;

  constructor(
    public checkpoints: Checkpoint[],
    public journal: JournalEntry[],
    readonly budgetBytes: number,
  ) {}

  get start(): Moment {
    return this.checkpoints[0];
  }

  get sequence(): number {
    return this.start.sequence + this.journal.length;
  }

  /** The edit with this number, unless it is part of the start. */
  entry(sequence: number): JournalEntry | undefined {
    return this.journal[sequence - this.start.sequence - 1];
  }

  entriesBetween(from: Moment, to: Moment): JournalEntry[] {
    return this.journal.slice(from.sequence - this.start.sequence, to.sequence - this.start.sequence);
  }

  /** A generation with all the edits made at it. */
  momentOf(generation: number): Moment {
    let low = 0;
    for (let high = this.journal.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.journal[middle].generation <= generation) low = middle + 1;
      else high = middle;
    }
    return { generation, sequence: this.start.sequence + low };
  }

  checkpointBefore(moment: Moment): Checkpoint {
    return this.checkpoints.findLast((checkpoint) => isUpTo(checkpoint, moment)) ?? this.checkpoints[0];
  }

  add(checkpoint: Checkpoint): void {
    const before = this.checkpoints.findLastIndex((other) => isUpTo(other, checkpoint));
    if (before < 0 || isUpTo(checkpoint, this.checkpoints[before])) return;
    this.checkpoints.splice(before + 1, 0, checkpoint);
    const isLatest = before === this.checkpoints.length - 2;
    if (isLatest || this.checkpoints.length > MOST_CHECKPOINTS || this.bytes > this.budgetBytes) this.thin();
  }

  /** A history of its own that ends at a moment. It shares the bytes, which never change. */
  upTo(moment: Moment): History {
    const checkpoints = this.checkpoints.filter((checkpoint) => isUpTo(checkpoint, moment));
    return new History(checkpoints, this.entriesBetween(this.start, moment), this.budgetBytes);
  }

  dropAfter(moment: Moment): void {
    this.journal.length = moment.sequence - this.start.sequence;
    this.checkpoints = this.checkpoints.filter((checkpoint) => isUpTo(checkpoint, moment));
    this.revision++;
  }

  dropBefore(base: Checkpoint): void {
    this.journal = this.journal.slice(base.sequence - this.start.sequence);
    this.checkpoints = [base, ...this.checkpoints.filter((checkpoint) => !isUpTo(checkpoint, base))];
    this.revision++;
  }

  /** Lets gaps grow with age, and faster while over budget. The first and the last always stay. */
  thin(): void {
    this.checkpoints = thin(this.checkpoints, {
      bytesOf: ({ state }) => state.length,
      mostBytes: this.budgetBytes,
      negligibleLoss: GAP_PER_AGE,
    }).kept;
  }

  private get bytes(): number {
    return this.checkpoints.reduce((total, { state }) => total + state.length, 0);
  }
}
