import { TableCircuit } from '../../compiler/table-circuit.ts';
import type { TableRule } from '../../rule-facts.ts';
import { readTable } from '../../table-spelling.ts';
import { describeTable, tableFates } from '../../table-words.ts';
import type { Family } from '../family.ts';

/** Life and its kin, such as `B36/S23`, `B2-a/S12` and `MAP...`. */
export const TWO_STATE: Family<TableRule> = {
  name: 'two-state',
  planes: 'plain',
  algorithms: ['chunks', 'hashlife'],
  read(text) {
    const rule = readTable(this.name, text);
    return rule?.states === 2 ? rule : null;
  },
  circuit: (rule) => new TableCircuit(rule),
  fates: (rule, generation) => tableFates(rule, generation, (state) => state === 1),
  describe: describeTable,
  stateName: () => 'Alive',
  stateColour: (_rule, _state, { cell }) => cell,
  describeLoss: () => 'The cells lose their colours, since this rule has none.',
};
