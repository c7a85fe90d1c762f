// Cells that fade: only state 1 is a neighbour, and a cell that dies goes through all the higher states.
import { gradient, type Theme } from '../../../cells/cell-colours.ts';
import { planeCount } from '../../../cells/states.ts';
import type { Planes } from '../../compiler/circuit.ts';
import { type Logic, not, type Wire } from '../../compiler/logic.ts';
import { counted } from '../../table-words.ts';
import type { Family, Fate } from '../family.ts';

export const MOST_STATES = 256;

/** A dying cell goes through these. */
const DYING: Record<Theme, string[]> = {
  dark: ['#f6a23c', '#d6456b', '#6a3fa8', '#26305c'],
  light: ['#d9482b', '#ee8f3a', '#e9c46a', '#e3e0c0'],
};

export const FADING_LOOKS: Pick<Family, 'stateName' | 'stateColour' | 'describeLoss'> = {
  stateName: (_rule, state) => (state === 1 ? 'Alive' : 'Dying'),
  stateColour: ({ states }, state, { cell, theme }) =>
    state === 1 ? cell : gradient(DYING[theme], Math.min(1, (state - 2) / Math.max(2, states - 3))),
  describeLoss: (keptStates) =>
    keptStates
      ? `Dying cells of state ${keptStates} and above are removed.`
      : 'Dying cells are removed, and only those of state 1 stay alive.',
};

export const FADES: Fate = {
  lives: false,
  willLive: false,
  explain: () => 'Dying: fades, whatever its neighbours',
};

export function describeFading(states: number): string {
  return `A cell that dies fades for ${counted(states - 2, 'step')}, and is no neighbour meanwhile.`;
}

/** Whether a cell has state 1. */
export function isYoung(logic: Logic, planes: Planes, states: number): Wire {
  return logic.and(planes(0), not(logic.any(...ageOf(planes, states))));
}

/** A cell's next planes. `lives` is what its neighbours would make of it, and counts only for states 0 and 1. */
export function aged(logic: Logic, own: Planes, lives: Wire, states: number): Wire[] {
  const age = ageOf(own, states);
  const willBeYoung = logic.and(lives, not(logic.any(...age)));
  // No age is above the last, so only the last has all of these bits.
  const isLast = logic.all(...age.filter((_, bit) => ((states - 2) >> bit) & 1));
  const getsOlder = logic.all(own(0), not(isLast), not(willBeYoung));
  const older = age.map((wire, bit) =>
    logic.and(getsOlder, logic.xor(wire, logic.all(...age.slice(0, bit)))),
  );
  return [logic.or(willBeYoung, getsOlder), ...older];
}

function ageOf(planes: Planes, states: number): Wire[] {
  return Array.from({ length: planeCount({ kind: 'generations', states }) - 1 }, (_, bit) => planes(1 + bit));
}
