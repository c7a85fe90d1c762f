import type { Box } from '@colife/shared/cells/torus.ts';
import type { Signal } from '@preact/signals';

const MOST_KEPT = 1000;

/** Where an edit took the selection. */
export interface SelectionMove {
  from: Box;
  to: Box;
}

interface Entry {
  generation: number;
  move?: SelectionMove;
}

/** This person's edits, kept in step with the board's undo so that the selection goes back with its cells. */
export class EditHistory {
  private done: Entry[] = [];
  private undone: Entry[] = [];

  constructor(private readonly selection: Signal<Box | null>) {}

  noteEdit(generation: number, move?: SelectionMove): void {
    this.done = [...this.done, { generation, move }].slice(-MOST_KEPT);
    this.undone = [];
  }

  /** `generation` is the present one. */
  noteUndo(generation: number): void {
    // A rewind has dropped any later ones.
    this.done = this.done.filter((entry) => entry.generation <= generation);
    const move = transfer(this.done, this.undone);
    if (move && this.selection.value === move.to) this.selection.value = move.from;
  }

  noteRedo(): void {
    const move = transfer(this.undone, this.done);
    if (move && this.selection.value === move.from) this.selection.value = move.to;
  }
}

function transfer(from: Entry[], to: Entry[]): SelectionMove | undefined {
  const entry = from.pop();
  if (entry) to.push(entry);
  return entry?.move;
}
