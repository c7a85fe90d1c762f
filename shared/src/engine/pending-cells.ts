import { Cells } from '../cells/cells.ts';
import type { CellEdit } from '../cells/edit.ts';

/** Cells set one at a time, gathered into a single edit. Coordinates are already wrapped. */
export class PendingCells implements CellEdit {
  readonly kind = 'cells';
  readonly clear: Cells = new Cells();
  readonly set: Cells = new Cells();

  /** Undefined for a cell that has not been touched. */
  get(x: number, y: number): boolean | undefined {
    if (this.set.has(x, y)) return true;
    return this.clear.has(x, y) ? false : undefined;
  }

  put(x: number, y: number, alive: boolean): void {
    if (alive) {
      this.set.add(x, y);
      return;
    }
    this.clear.add(x, y);
    this.set.remove(x, y);
  }
}
