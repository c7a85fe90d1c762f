import type { Theme } from '../../../cells/cell-colours.ts';
import type { TableRule } from '../../rule-facts.ts';
import { describeTable } from '../../table-words.ts';
import type { Family } from '../family.ts';
import { HISTORY } from '../history/history.ts';
import { baseUnlessWalled, markedFates, readMarked, WALL } from '../history/marks.ts';
import { SuperCircuit } from './super-circuit.ts';

/** The states above a History rule's, from 7 on. Each keeps the hue by which forum posts speak of it. */
const STATES: ({ name: string } & Record<Theme, string>)[] = [
  { name: 'Trail stop, alive', dark: '#ff69b4', light: '#c2187a' },
  { name: 'Trail stop, dead', dark: '#6d2a80', light: '#d7aee6' },
  { name: 'Alive, with trail 2', dark: '#38bdf8', light: '#0369c9' },
  { name: 'Trail 2', dark: '#14496b', light: '#a9dcee' },
  { name: 'Alive, with trail 3', dark: '#40e0c8', light: '#00857a' },
  { name: 'Trail 3', dark: '#17563a', light: '#b9e4c2' },
  { name: 'No trail 1', dark: '#c4c9ff', light: '#4b4fa8' },
  { name: 'Label, vanishing', dark: '#a8452f', light: '#f7b9a3' },
  { name: 'No trail 2', dark: '#fa8f80', light: '#b8402f' },
  { name: 'Label, until touched', dark: '#93506a', light: '#e3a2b8' },
  { name: 'No trail 3', dark: '#ffa51f', light: '#b86200' },
  { name: 'Label, cycling 1', dark: '#8f7f5a', light: '#dcc68c' },
  { name: 'No trail 4', dark: '#7df9ff', light: '#00708f' },
  { name: 'Label, cycling 2', dark: '#59606b', light: '#c4c7cc' },
  { name: 'No trail 5', dark: '#c0f57a', light: '#5b7f00' },
  { name: 'Label, cycling 3', dark: '#8a6570', light: '#f5cdd5' },
  { name: 'No trail 6', dark: '#2fe67f', light: '#128a2e' },
  { name: 'Label, hidden until touched', dark: '#030406', light: '#efece2' },
  { name: 'No trail 7', dark: '#ff2e7e', light: '#d1003f' },
];

/** Such as `LifeSuper`: a History rule with more kinds of trail, live cells that leave none, and labels. */
export const SUPER: Family<TableRule> = {
  name: 'super',
  planes: 'history',
  algorithms: ['chunks', 'hashlife'],
  read: (text) => readMarked(text, 'Super', WALL + 1 + STATES.length),
  circuit: (rule) => new SuperCircuit(rule),
  fates: (rule) => markedFates(rule, (state) => state % 2 === 1 || state === 8 || state > 12),
  describe: (rule) => [
    ...describeTable(rule),
    'The odd states are alive, and hand their kind on to newborns. The even ones are trails, labels and walls.',
  ],
  stateName: (rule, state) => (state > WALL ? STATES[state - WALL - 1].name : HISTORY.stateName(rule, state)),
  stateColour: (rule, state, colours) =>
    state > WALL ? STATES[state - WALL - 1][colours.theme] : HISTORY.stateColour(rule, state, colours),
  describeLoss: (keptStates) =>
    keptStates
      ? `Live cells of state ${keptStates} and above become state 1, and dead ones are removed.`
      : HISTORY.describeLoss(null),
  twoStateRule: baseUnlessWalled,
};
