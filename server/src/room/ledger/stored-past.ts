import { peekState } from '@colife/shared/cells/universe-state.ts';
import { thin } from '@colife/shared/engine/thinning.ts';
import { editsOf, type JournalBatch, journalBytesOf } from '@colife/shared/journal-batch.ts';
import { type Checkpoint, isSameMoment, isUpTo, type Moment, momentOf } from '@colife/shared/moment.ts';
import type { RoomChange } from '../../store/records.ts';
import type { RoomLimits } from '../room-limits.ts';

const MOST_CHECKPOINTS = 48;
/** The past is dropped at a checkpoint, so there must be one after every such share of the journal's budget. */
const CHECKPOINTS_A_BUDGET = 8;

type Kept = Moment & { bytes: number; hasLife: boolean };

/** Knows which checkpoints and edits the store holds for a room, and what must go to keep within budget. */
export class StoredPast {
  private checkpoints: Kept[] = [];
  /** The journal's bytes up to and including each edit, from the one numbered `firstSequence`. */
  private totals: number[] = [0];
  private firstSequence = 0;

  constructor(
    checkpoints: Checkpoint[],
    journal: JournalBatch[],
    private readonly limits: Pick<RoomLimits, 'journalBytes' | 'checkpointBytes'>,
  ) {
    for (const checkpoint of checkpoints) this.follow({ kind: 'checkpoint', checkpoint });
    for (const batch of journal) {
      this.follow({
        kind: 'edits',
        edits: editsOf(batch).filter(({ sequence }) => sequence > this.firstSequence),
      });
    }
  }

  /** The moments of the checkpoints, oldest first. */
  get moments(): readonly Moment[] {
    return this.checkpoints;
  }

  /** The latest checkpoint's moment. After a rewind, it may lie in the future. */
  get latest(): Moment {
    return this.checkpoints[this.checkpoints.length - 1];
  }

  get startsWithLife(): boolean {
    return this.checkpoints[0].hasLife;
  }

  has(moment: Moment): boolean {
    return this.checkpoints.some((checkpoint) => isSameMoment(checkpoint, moment));
  }

  journalWantsCheckpoint(present: Moment): boolean {
    const since = this.journalBytesAfter(this.latest) - this.journalBytesAfter(present);
    return since > this.limits.journalBytes / CHECKPOINTS_A_BUDGET;
  }

  journalBytesAfter({ sequence }: Moment): number {
    return this.total - (this.totals[sequence - this.firstSequence] ?? this.total);
  }

  /** Thins the checkpoints so that the gaps grow with age. The first and the last two always stay. */
  changesToAdd(checkpoint: Checkpoint): RoomChange[] {
    const { checkpointBytes, journalBytes } = this.limits;
    const { dropped } = thin(this.including(checkpoint), {
      bytesOf: ({ bytes }) => bytes,
      mostBytes: checkpointBytes,
      mostCheckpoints: MOST_CHECKPOINTS,
      keepLatest: 2,
      extraLoss: (before, after) =>
        ((this.journalBytesAfter(before) - this.journalBytesAfter(after)) * CHECKPOINTS_A_BUDGET) /
        journalBytes,
    });
    const moments = dropped.map(momentOf);
    return [
      { kind: 'checkpoint', checkpoint },
      ...(moments.length > 0 ? [{ kind: 'drop-checkpoints' as const, moments }] : []),
    ];
  }

  /** Follows a change that has been stored. */
  follow(change: RoomChange): void {
    switch (change.kind) {
      case 'edits':
        for (const entry of change.edits) this.totals.push(this.total + journalBytesOf([entry]));
        break;
      case 'checkpoint':
        if (this.checkpoints.length === 0) this.firstSequence = change.checkpoint.sequence;
        this.checkpoints = this.including(change.checkpoint);
        break;
      case 'drop-checkpoints':
        this.keep((old) => !change.moments.some((moment) => isSameMoment(old, moment)));
        break;
      case 'drop-after':
        this.keep((old) => isUpTo(old, change.moment));
        this.totals.length = change.moment.sequence - this.firstSequence + 1;
        break;
      case 'drop-before':
        this.keep((old) => isUpTo(change.moment, old));
        this.totals = this.totals.slice(change.moment.sequence - this.firstSequence);
        this.firstSequence = change.moment.sequence;
        break;
      case 'new-timeline':
        this.checkpoints = [];
        this.totals = [0];
        break;
    }
  }

  private get total(): number {
    return this.totals[this.totals.length - 1];
  }

  private including(checkpoint: Checkpoint): Kept[] {
    const others = this.checkpoints.filter((old) => !isSameMoment(old, checkpoint));
    return [...others, sized(checkpoint)].sort(
      (a, b) => a.generation - b.generation || a.sequence - b.sequence,
    );
  }

  private keep(test: (checkpoint: Kept) => boolean): void {
    this.checkpoints = this.checkpoints.filter(test);
  }
}

function sized(checkpoint: Checkpoint): Kept {
  return {
    ...momentOf(checkpoint),
    bytes: checkpoint.state.length,
    hasLife: peekState(checkpoint.state).chunkCount > 0,
  };
}
