// Telling the small ships of a pattern from all else, quickly enough to do so at every move of a piece.
import { finished } from '../algorithms/computation.ts';
import { Cells } from '../cells/cells.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import { translate } from '../pattern/transform.ts';
import { familyOf, parseRule } from '../rule/rule.ts';
import { isMoving, type Orbit, Orbits } from './orbits.ts';
import { cellsOf, clusters, type Part, sizeOf } from './parts.ts';

/** Cells that lie this far from (0, 0) can be run for long without reaching the seam. */
export const CLEARANCE: number = 2 ** 30;
const MOST_CELLS = 80;
const LONGEST_PERIOD = 12;

export interface Ship {
  part: Part;
  orbit: Orbit;
  /** Where they lie. */
  cells: Cells;
}

/** Without colours and marks, which make no difference to what an object is. */
export function bare(cells: Cells): Cells {
  return cells.kind === 'colours' || LAYOUTS[cells.kind].marksDeadCells ? cells.alive() : cells;
}

/** The rule under which bare cells run. */
export function bareRule(name: string): string {
  const rule = parseRule(name);
  return familyOf(rule).twoStateRule?.(rule, new Cells()) ?? name;
}

/** Whether every one of `cells` lives in `whole`. */
export function liesIn(cells: Cells, whole: Cells): boolean {
  return cells.alive().subtract(whole).population() === 0;
}

export class ShipFinder {
  readonly orbits: Orbits;

  constructor(rule: string) {
    this.orbits = new Orbits(bareRule(rule));
  }

  /** The cells are bare, and none lie across the seam. */
  split(cells: Cells, generation: number): { ships: Ship[]; rest: Cells } {
    const { rule } = this.orbits;
    const rest = cells.copy();
    const ships: Ship[] = [];
    for (const part of clusters(cells, 2 * rule.range)) {
      if (sizeOf(part) > MOST_CELLS) continue;
      const orbit = finished(this.orbits.of(part, { cells, rule: rule.name, generation }, LONGEST_PERIOD));
      if (typeof orbit === 'string' || !isMoving(orbit)) continue;
      const own = translate(cellsOf(part, cells), part.box.x, part.box.y);
      ships.push({ part, orbit, cells: own });
      rest.subtract(own);
    }
    return { ships, rest };
  }
}
