import { type Signal, signal } from '@preact/signals';
import { type Palette, toPixel } from './palette.ts';
import type { IconPainter } from './rule-colours.ts';

/** The code for rules is no part of the first load. It is fetched when a board has more states, or a rule file. */
export const ruleColours: Signal<typeof import('./rule-colours.ts') | null> = signal(null);

export interface StateShades {
  /** The pixel of each state. */
  shades: number[];
  icons?: IconPainter | null;
}

let last: { key: unknown[]; shades: StateShades } | undefined;

/** Until the rule's colours have come, every state looks alive. */
export function shadesOf(rule: string, states: number, palette: Palette): StateShades {
  const needsCode = states > 2 || rule[0] === '@';
  const code = needsCode ? ruleColours.value : null;
  const key = [rule, states, palette, code];
  if (last?.key.every((part, at) => part === key[at])) return last.shades;
  // Without a connection the board is of use all the same.
  if (needsCode && !code)
    import('./rule-colours.ts').then(
      (loaded) => (ruleColours.value = loaded),
      () => {},
    );
  const shades = (code?.coloursOf(rule, palette) ?? [palette.ground, palette.cell]).map((colour) =>
    toPixel(colour),
  );
  last = { key, shades: { shades, icons: code?.iconPainter(rule, palette, shades) } };
  return last.shades;
}
