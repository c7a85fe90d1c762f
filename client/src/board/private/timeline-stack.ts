import { Refusal } from '@colife/shared/refusal.ts';
import { PrivateTimeline, type SavedTimeline, type Slices } from './private-timeline.ts';

const MOST_KEPT = 8;
/** The latest one is kept whatever its size. */
const MOST_KEPT_BYTES = 16 * 2 ** 20;

export interface SavedStack {
  current: SavedTimeline;
  earlier: SavedTimeline[];
}

/** The timeline in use, and those that loads and clears replaced. Undo goes on into them, so none is lost. */
export class TimelineStack {
  /** Counts up whenever `current` becomes another. */
  changes = 0;
  /** Those that undo has left. */
  later: SavedTimeline[] = [];

  constructor(
    public current: PrivateTimeline,
    private earlier: SavedTimeline[] = [],
  ) {}

  replace(next: PrivateTimeline): void {
    let bytes = 0;
    const newestFirst = [this.swap(next), ...this.earlier.toReversed()].slice(0, MOST_KEPT);
    this.earlier = newestFirst
      .filter((saved, age) => {
        bytes += saved.bytes.length;
        return age === 0 || bytes <= MOST_KEPT_BYTES;
      })
      .reverse();
    this.later = [];
  }

  *undo(): Slices {
    if (this.current.canUndo) yield* this.current.undo();
    else this.turn('undo', this.earlier, this.later);
  }

  *redo(): Slices {
    if (this.current.canRedo) yield* this.current.redo();
    else this.turn('redo', this.later, this.earlier);
  }

  save(): SavedStack {
    return { current: this.current.save(), earlier: this.earlier };
  }

  private turn(move: string, from: SavedTimeline[], to: SavedTimeline[]): void {
    const saved = from.at(-1);
    if (!saved) throw new Refusal('nothing-to-undo', `You have nothing to ${move}.`);
    to.push(this.swap(PrivateTimeline.resume(saved)));
    from.pop();
  }

  private swap(next: PrivateTimeline): SavedTimeline {
    const saved = this.current.save();
    this.current.dispose();
    this.current = next;
    this.changes++;
    return saved;
  }
}
