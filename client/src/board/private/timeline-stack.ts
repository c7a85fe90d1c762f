import { PrivateTimeline, type SavedTimeline } from './private-timeline.ts';

/** Of the timelines that hold nothing but a file, which can be opened again. The latest is kept whatever its size. */
const MOST_KEPT = 8;
const MOST_KEPT_BYTES = 16 * 2 ** 20;

export interface SavedStack {
  current: SavedTimeline;
  earlier: SavedTimeline[];
  /** Format 2 had none. */
  later?: SavedTimeline[];
}

/** The timeline in use, those that loads and clears replaced, and those that undo left. No drawing is ever dropped. */
export class TimelineStack {
  /** Counts up whenever `current` becomes another. */
  changes = 0;
  current: PrivateTimeline;
  /** What undo and redo lead to. The next one is last. */
  readonly toward: Record<'undo' | 'redo', SavedTimeline[]>;

  constructor({ current, earlier, later = [] }: SavedStack) {
    this.current = new PrivateTimeline(current);
    this.toward = { undo: earlier, redo: later };
  }

  replace(next: SavedTimeline): void {
    const { toward } = this;
    toward.undo = thinned([...toward.undo, this.swap(next)]);
    toward.redo = toward.redo.filter(holdsWork);
  }

  turn(move: 'undo' | 'redo'): void {
    const next = this.toward[move].at(-1);
    if (!next) return;
    this.toward[move === 'undo' ? 'redo' : 'undo'].push(this.swap(next));
    this.toward[move].pop();
  }

  save(): SavedStack {
    return { current: this.current.save(), earlier: this.toward.undo, later: this.toward.redo };
  }

  private swap(next: SavedTimeline): SavedTimeline {
    const [saved, left] = [this.current.save(), this.current];
    this.current = new PrivateTimeline(next);
    left.dispose();
    this.changes++;
    return saved;
  }
}

function holdsWork({ lastId, notes }: SavedTimeline): boolean {
  return Boolean(lastId || notes.labels?.length);
}

function thinned(timelines: SavedTimeline[]): SavedTimeline[] {
  let [count, bytes] = [0, 0];
  const stays = (saved: SavedTimeline): boolean => {
    if (holdsWork(saved)) return true;
    bytes += saved.bytes.length;
    return ++count === 1 || (count <= MOST_KEPT && bytes <= MOST_KEPT_BYTES);
  };
  return timelines.toReversed().filter(stays).reverse();
}
