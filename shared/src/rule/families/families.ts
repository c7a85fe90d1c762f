import type { Family } from './family.ts';
import { GENERATIONS } from './generations/generations.ts';
import { HISTORY } from './history/history.ts';
import { TWO_STATE } from './two-state/two-state.ts';

/** A rule belongs to the first of these that reads it. */
export const FAMILIES: readonly Family[] = [TWO_STATE, GENERATIONS, HISTORY];
