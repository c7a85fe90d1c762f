// What History and Super rules share: a two-state rule whose odd states are alive, and walls.
import type { Cells } from '../../../cells/cells.ts';
import { statesFrom } from '../../../cells/states.ts';
import { badRule } from '../../bad-rule.ts';
import type { Around } from '../../compiler/circuit.ts';
import type { Logic, Wire } from '../../compiler/logic.ts';
import { CENTRE, SHAPES } from '../../neighbourhood.ts';
import { LIFE_RULE, type TableRule } from '../../rule-facts.ts';
import { readTable, refuseB0 } from '../../table-spelling.ts';
import { squareOf, tableFates } from '../../table-words.ts';
import type { Fate, StateAt } from '../family.ts';

export const WALL = 6;

/** A two-state rule with a suffix, which is also the name of the family. The suffix alone stands for Life. */
export function readMarked(text: string, suffix: string, states: number): TableRule | null {
  const [whole, family] = [text.trim(), suffix.toLowerCase()];
  if (whole.slice(-suffix.length).toLowerCase() !== family) return null;
  const rule = readTable(family, whole.slice(0, -suffix.length).trim() || LIFE_RULE, text);
  if (!rule) return null;
  if (rule.states !== 2) throw badRule(text, `is a Generations rule, which cannot go with ${suffix}`);
  refuseB0(rule, text, suffix);
  return { ...rule, name: `${rule.base === LIFE_RULE ? 'Life' : rule.base}${suffix}`, states };
}

/** `isStopped` says in which states a cell beside a wall cannot live next. */
export function markedFates(
  rule: TableRule,
  isStopped: (state: number) => boolean,
): (stateAt: StateAt) => Fate {
  const byTable = tableFates(rule, 0, (state) => state % 2 === 1);
  return (stateAt) => {
    const fate = byTable(stateAt);
    const walls = squareOf(stateAt, (state) => state === WALL);
    if (walls & CENTRE) return { ...fate, willLive: false, explain: () => 'A wall: stays' };
    if (!isStopped(stateAt(0, 0)) || (walls & SHAPES[rule.neighbourhood].mask) === 0) return fate;
    return { ...fate, willLive: false, explain: () => `Beside a wall: ${fate.lives ? 'dies' : 'is wiped'}` };
  };
}

export function baseUnlessWalled({ base }: TableRule, cells: Cells): string | null {
  return statesFrom(cells, WALL).population() > statesFrom(cells, WALL + 1).population() ? null : base;
}

/** Whether the cell or any of its neighbours shows a signal. */
export function anyNear(logic: Logic, { neighbourhood }: TableRule, signal: Around): Wire {
  const near = SHAPES[neighbourhood].mask | CENTRE;
  const rows = [-1, 0, 1].map((dy) =>
    logic.any(...[-1, 0, 1].filter((dx) => (near >> (3 * dy + dx + 4)) & 1).map((dx) => signal(dx, dy))),
  );
  return logic.any(...rows);
}
