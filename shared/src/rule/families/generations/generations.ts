import { planeCount } from '../../../cells/states.ts';
import { badRule } from '../../bad-rule.ts';
import type { Planes, Surroundings } from '../../compiler/circuit.ts';
import type { Logic, Wire } from '../../compiler/logic.ts';
import { TableCircuit } from '../../compiler/table-circuit.ts';
import type { TableRule } from '../../rule-facts.ts';
import { readTable, refuseB0 } from '../../table-spelling.ts';
import { describeTable, tableFates } from '../../table-words.ts';
import type { Family } from '../family.ts';
import { aged, describeFading, FADES, FADING_LOOKS, isYoung, MOST_STATES } from './ageing.ts';

/** Such as `345/2/4`. A table of the nine cells, with cells that fade. */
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
  describe: (rule) => [...describeTable(rule), describeFading(rule.states)],
  ...FADING_LOOKS,
};

class AgeingCircuit extends TableCircuit {
  override readonly planes = planeCount({ kind: 'generations', states: this.rule.states });

  override signal(logic: Logic, _number: number, planes: Planes): Wire {
    return isYoung(logic, planes, this.rule.states);
  }

  override next(logic: Logic, surroundings: Surroundings): Wire[] {
    return aged(logic, surroundings.own, super.next(logic, surroundings)[0], this.rule.states);
  }
}
