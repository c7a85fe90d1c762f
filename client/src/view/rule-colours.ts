import { stateColours } from '@colife/shared/rule/cell-format.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import type { Palette } from './palette.ts';

export function coloursOf(rule: string, palette: Palette): string[] {
  return stateColours(parseRule(rule), palette);
}
