import type { Family } from './family.ts';
import { GENERATIONS } from './generations/generations.ts';
import { HISTORY } from './history/history.ts';
import { LARGER_THAN_LIFE } from './larger-than-life/larger-than-life.ts';
import { RULE_FILE } from './rule-file/rule-file.ts';
import { SUPER } from './super/super.ts';
import { TWO_STATE } from './two-state/two-state.ts';

/** A rule belongs to the first of these that reads it. */
export const FAMILIES: readonly Family[] = [
  RULE_FILE,
  TWO_STATE,
  GENERATIONS,
  HISTORY,
  SUPER,
  LARGER_THAN_LIFE,
];
