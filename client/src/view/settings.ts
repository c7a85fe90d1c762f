import { signal } from '@preact/signals';

export const LOOKS = {
  plain: 'Plain',
  age: 'Age',
  trails: 'Trails',
  envelope: 'Envelope',
  density: 'Density',
} as const;

export type LookName = keyof typeof LOOKS;
export type ColourLook = 'shown' | 'symbols' | 'off';

/** How one person likes to see things. It holds for every board on their page. */
export class ViewSettings {
  readonly grid = signal(true);
  readonly labels = signal(true);
  readonly nameTags = signal(true);
  readonly arealByLiveCells = signal(false);
  /** Whether the next births and deaths are marked. */
  readonly fates = signal(false);
  readonly look = signal<LookName>('plain');
  readonly colours = signal<ColourLook>('shown');
  /** Null leaves it to the length of the run. */
  readonly logarithmicGraph = signal<boolean | null>(null);
}
