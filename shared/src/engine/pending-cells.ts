import { Cells, type PlaneKind } from '../cells/cells.ts';
import type { CellEdit } from '../cells/edit.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import { emptyCells, paint, setState, stateAt } from '../cells/states.ts';

/** Cells set one at a time, gathered into a single edit. Coordinates are already wrapped. */
export class PendingCells implements CellEdit {
  readonly kind = 'cells';
  readonly clear: Cells = new Cells();
  readonly set: Cells;

  constructor(kind: PlaneKind) {
    this.set = emptyCells(kind);
  }

  /** At least as many as `set` has chunks. */
  get chunks(): number {
    const { kind, count, further } = this.set;
    return LAYOUTS[kind].marksDeadCells
      ? further.reduce((total, plane) => total + plane.count, count)
      : count;
  }

  /** If so, `set` has the cell's state and colour. */
  touches(x: number, y: number): boolean {
    return stateAt(this.set, x, y) > 0 || this.clear.has(x, y);
  }

  put(x: number, y: number, state: number, colour: number | null): void {
    if (state === 0) this.clear.add(x, y);
    if (state === 1) paint(this.set, x, y, colour);
    else setState(this.set, x, y, state);
  }
}
