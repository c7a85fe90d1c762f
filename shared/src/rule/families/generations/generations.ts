import { gradient, type Theme } from '../../../cells/cell-colours.ts';
import { planeCount } from '../../../cells/states.ts';
import { badRule } from '../../bad-rule.ts';
import type { Planes, Surroundings } from '../../compiler/circuit.ts';
import { type Logic, not, type Wire } from '../../compiler/logic.ts';
import { TableCircuit } from '../../compiler/table-circuit.ts';
import type { TableRule } from '../../rule-facts.ts';
import { readTable, refuseB0 } from '../../table-spelling.ts';
import { counted, describeTable, tableFates } from '../../table-words.ts';
import type { Family, Fate } from '../family.ts';

const MOST_STATES = 256;
/** A dying cell goes through these. */
const DYING: Record<Theme, string[]> = {
  dark: ['#f6a23c', '#d6456b', '#6a3fa8', '#26305c'],
  light: ['#d9482b', '#ee8f3a', '#e9c46a', '#e3e0c0'],
};
const FADES: Fate = { lives: false, willLive: false, explain: () => 'Dying: fades, whatever its neighbours' };

/** Such as `345/2/4`. Only state 1 is a neighbour, and a cell that dies goes through all the higher states. */
export const GENERATIONS: Family<TableRule> = {
  name: 'generations',
  planes: 'generations',
  algorithms: ['chunks', 'hashlife'],
  read(text) {
    const rule = readTable(this.name, text);
    if (!rule) return null;
    if (rule.states < 2 || rule.states > MOST_STATES) {
      throw badRule(
        text,
        `has ${rule.states} as its number of states, which must be from 2 to ${MOST_STATES}`,
      );
    }
    refuseB0(rule, text, 'Generations');
    return rule;
  },
  circuit: (rule) => new AgeingCircuit(rule),
  fates(rule, generation) {
    const byTable = tableFates(rule, generation, (state) => state === 1);
    return (stateAt) => (stateAt(0, 0) > 1 ? FADES : byTable(stateAt));
  },
  describe: (rule) => [
    ...describeTable(rule),
    `A cell that dies fades for ${counted(rule.states - 2, 'step')}, and is no neighbour meanwhile.`,
  ],
  stateName: (_rule, state) => (state === 1 ? 'Alive' : 'Dying'),
  stateColour: ({ states }, state, { cell, theme }) =>
    state === 1 ? cell : gradient(DYING[theme], Math.min(1, (state - 2) / Math.max(2, states - 3))),
  describeLoss: (keptStates) =>
    keptStates
      ? `Dying cells of state ${keptStates} and above are removed.`
      : 'Dying cells are removed, and only those of state 1 stay alive.',
};

class AgeingCircuit extends TableCircuit {
  override readonly planes = planeCount({ kind: 'generations', states: this.rule.states });

  override signal(logic: Logic, _number: number, planes: Planes): Wire {
    return logic.and(planes(0), not(logic.any(...this.ageOf(planes))));
  }

  override next(logic: Logic, surroundings: Surroundings): Wire[] {
    const { own } = surroundings;
    const [lives] = super.next(logic, surroundings);
    const age = this.ageOf(own);
    const isYoung = logic.and(lives, not(logic.any(...age)));
    // No age is above the last, so only the last has all of these bits.
    const isLast = logic.all(...age.filter((_, bit) => ((this.rule.states - 2) >> bit) & 1));
    const getsOlder = logic.all(own(0), not(isLast), not(isYoung));
    const older = age.map((wire, bit) =>
      logic.and(getsOlder, logic.xor(wire, logic.all(...age.slice(0, bit)))),
    );
    return [logic.or(isYoung, getsOlder), ...older];
  }

  private ageOf(planes: Planes): Wire[] {
    return Array.from({ length: this.planes - 1 }, (_, bit) => planes(1 + bit));
  }
}
