import type { Theme } from '../../../cells/cell-colours.ts';
import type { Planes, Surroundings } from '../../compiler/circuit.ts';
import { type Logic, not, type Wire } from '../../compiler/logic.ts';
import { TableCircuit } from '../../compiler/table-circuit.ts';
import type { TableRule } from '../../rule-facts.ts';
import { describeTable } from '../../table-words.ts';
import type { Family } from '../family.ts';
import { anyNear, baseUnlessWalled, markedFates, readMarked, WALL } from './marks.ts';

const NAMES = ['Alive', 'Trail', 'Marked, alive', 'Marked, dead', 'Start, alive', 'Wall'];
/** From state 2 on. */
const COLOURS: Record<Theme, string[]> = {
  dark: ['#21396b', '#ffb3e6', '#d1452e', '#f0e442', '#7d8694'],
  light: ['#c9dbf3', '#7a1f8f', '#f08a6e', '#00734f', '#8f8a7c'],
};

/** Such as `LifeHistory`. The odd states are alive, and only a wall changes what the two-state rule would do. */
export const HISTORY: Family<TableRule> = {
  name: 'history',
  planes: 'history',
  algorithms: ['chunks', 'hashlife'],
  read: (text) => readMarked(text, 'History', WALL + 1),
  circuit: (rule) => new MarkingCircuit(rule),
  fates: (rule) => markedFates(rule, (state) => state % 2 === 1),
  describe: (rule) => [...describeTable(rule), 'Cells that have lived leave a trail.'],
  stateName: (_rule, state) => NAMES[state - 1],
  stateColour: (_rule, state, { cell, theme }) => (state === 1 ? cell : COLOURS[theme][state - 2]),
  describeLoss: () => 'Trails, marks and walls are removed, and the live cells stay alive.',
  twoStateRule: baseUnlessWalled,
};

class MarkingCircuit extends TableCircuit {
  override readonly planes = 3;
  /** Signal 1 is whether a cell is a wall. */
  override readonly signals = 2;

  override signal(logic: Logic, number: number, planes: Planes): Wire {
    return number === 0 ? planes(0) : logic.all(planes(1), planes(2));
  }

  /**
   *   state             0  1  2  3  4  5  6
   *   if it lives next  1  1  1  3  3  5
   *   if not            0  2  2  4  4  4  6
   */
  override next(logic: Logic, surroundings: Surroundings): Wire[] {
    const [byTable] = super.next(logic, surroundings);
    const [own, walls] = [surroundings.own, surroundings.signals[1]];
    const [alive, twos, fours] = [own(0), own(1), own(2)];
    const isWall = walls(0, 0);
    const lives = logic.all(byTable, not(isWall), not(logic.and(alive, anyNear(logic, this.rule, walls))));
    const isMarked = logic.or(fours, logic.and(alive, twos));
    const isStart = logic.and(alive, fours);
    const isTrail = logic.or(isWall, logic.and(logic.or(alive, twos), not(isMarked)));
    return [
      lives,
      logic.select(lives, logic.and(isMarked, not(isStart)), isTrail),
      logic.select(lives, isStart, isMarked),
    ];
  }
}
