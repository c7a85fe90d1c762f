import type { Clock } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';

/** Far longer than a viewer of the broadcast is behind. */
const KEPT_MS = 60_000;

/** Where the universe stands. Frames carry the same state number. */
interface State {
  stateNumber: number;
  sequence: number;
}

/** Remembers the latest edits and rewritings of the past, for those who see the room late. */
export class RecentChanges {
  /** Changes when the past is rewritten, and when the room is loaded. */
  pastVersion: number;
  /** The state before each edit, oldest first. */
  private readonly edited: (State & { time: number })[] = [];
  /** Earlier states cannot be found again. */
  private firstKnown = 0;

  constructor(private readonly clock: Clock) {
    this.pastVersion = Math.floor(clock.date());
  }

  noteEdit({ stateNumber, sequence }: State): void {
    const time = this.clock.now();
    this.edited.push({ stateNumber, sequence, time });
    const old = this.edited.splice(
      0,
      this.edited.findIndex((edit) => time - edit.time < KEPT_MS),
    );
    this.firstKnown = Math.max(this.firstKnown, ...old.slice(-1).map((edit) => edit.stateNumber + 1));
  }

  noteRewriting({ stateNumber }: State): void {
    this.pastVersion++;
    this.firstKnown = stateNumber + 1;
  }

  /** The last edit that the state of that number includes. */
  sequenceIn(stateNumber: number, present: State): number {
    if (stateNumber < this.firstKnown || stateNumber > present.stateNumber)
      throw new Refusal('busy', 'The room has just left what you see. Try again in a few seconds.');
    return (this.edited.find((edit) => edit.stateNumber >= stateNumber) ?? present).sequence;
  }
}
