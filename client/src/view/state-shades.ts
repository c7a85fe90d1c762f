import { type Signal, signal } from '@preact/signals';
import { type Palette, toPixel } from './palette.ts';

/** The code for rules is no part of the first load. It is fetched when a board has more than two states. */
export const ruleColours: Signal<typeof import('./rule-colours.ts') | null> = signal(null);

let last = { key: '', shades: [0] };

/** The pixel of each state. Until the rule's colours have come, every state looks alive. */
export function shadesOf(rule: string, states: number, palette: Palette): number[] {
  const code = states > 2 ? ruleColours.value : null;
  const key = [rule, states, palette.theme, code !== null].join();
  if (key === last.key) return last.shades;
  // Without a connection the board is of use all the same.
  if (states > 2 && !code)
    import('./rule-colours.ts').then(
      (loaded) => (ruleColours.value = loaded),
      () => {},
    );
  const colours = code?.coloursOf(rule, palette) ?? [palette.ground, palette.cell];
  last = { key, shades: colours.map((colour) => toPixel(colour)) };
  return last.shades;
}
