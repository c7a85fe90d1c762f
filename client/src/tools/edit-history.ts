import type { Box } from '@colife/shared/cells/torus.ts';
import type { LabelChange } from '@colife/shared/pattern/labels.ts';
import type { Signal } from '@preact/signals';
import type { Board } from '../board/board.ts';

const MOST_KEPT = 1000;

export type Direction = 'undo' | 'redo';

/** Where an edit took the selection. */
export interface SelectionMove {
  from: Box;
  to: Box;
}

/** An edit of cells, a change of labels alone, or a load or clear, which only a private board can undo. */
export interface Step {
  kind: 'edit' | 'labels' | 'replacement';
  generation?: number;
  move?: SelectionMove;
  labels?: LabelChange;
}

/**
 * What this person did, in order. A board undoes only cells, so this follows its undo to take the selection and
 * the labels along, and undoes by itself what changed nothing but labels.
 */
export class EditHistory {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  private timeline: number;
  private isWaiting = false;

  constructor(
    private readonly board: Board,
    private readonly selection: Signal<Box | null>,
  ) {
    this.timeline = board.state.timeline;
  }

  note(step: Step): void {
    const { steps } = this;
    steps.undo = [...steps.undo, step].slice(-MOST_KEPT);
    // The board has not seen a change of labels, and so can still redo its edits.
    steps.redo = step.kind === 'labels' ? steps.redo.filter(({ kind }) => kind !== 'labels') : [];
  }

  /** To be called when the board's state has changed. */
  noteState(): void {
    if (this.isWaiting || this.timeline === this.board.state.timeline) return;
    this.timeline = this.board.state.timeline;
    this.note({ kind: 'replacement' });
  }

  /** Undoes or redoes one step. `askBoard` has the board do so, and says whether it did. */
  async go(direction: Direction, askBoard: () => Promise<boolean>): Promise<void> {
    const { board } = this;
    this.dropRewound();
    const step = this.steps[direction].at(-1);
    if (step?.kind !== 'labels') {
      const { timeline, rule } = board.state;
      this.isWaiting = true;
      if (!(await askBoard().finally(() => (this.isWaiting = false)))) return;
      if (board.state.timeline !== timeline) return this.crossReplacement(direction);
      if (step?.kind !== 'edit' || board.state.rule !== rule) return;
    }
    this.transfer(direction, [step]);
    const { move, labels } = direction === 'undo' ? reversed(step) : step;
    if (move && this.selection.value === move.from) this.selection.value = move.to;
    if (labels) await board.relabel(labels);
  }

  /** A rewind takes this timeline's later edits off the board, and so out of its undo. */
  private dropRewound(): void {
    const { undo } = this.steps;
    const start = undo.findLastIndex(isReplacement);
    this.steps.undo = undo.filter(
      ({ generation = 0 }, index) => index < start || generation <= this.board.picture.generation,
    );
  }

  private crossReplacement(direction: Direction): void {
    this.timeline = this.board.state.timeline;
    const steps = this.steps[direction];
    const last = steps.findLastIndex(isReplacement);
    // One from before a reload is not among the steps.
    this.transfer(direction, last < 0 ? [{ kind: 'replacement' }] : steps.slice(last).reverse());
  }

  private transfer(direction: Direction, moved: Step[]): void {
    this.steps[direction] = this.steps[direction].filter((step) => !moved.includes(step));
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(...moved);
  }
}

function isReplacement({ kind }: Step): boolean {
  return kind === 'replacement';
}

function reversed({ move, labels }: Step): Pick<Step, 'move' | 'labels'> {
  return {
    move: move && { from: move.to, to: move.from },
    labels: labels && { add: labels.remove, remove: labels.add },
  };
}
