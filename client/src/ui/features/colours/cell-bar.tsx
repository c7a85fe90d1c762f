import { effect, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { colourLook } from '../../../view/cell-layers.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { read, write } from '../../common/browser-store.ts';

const stored = read('colour-look');
if (stored === 'symbols' || stored === 'off') colourLook.value = stored;
effect(() => {
  if (colourLook.value !== (read('colour-look') ?? 'shown')) write('colour-look', colourLook.value);
});

const bars = signal<typeof import('./cell-bars.ts') | null>(null);

/** The scoreboard or the pencil's states, whichever the board has. Their code is fetched when it is needed. */
export function CellBar(): JSX.Element | null {
  const { figures, state, mayDraw } = useBoardModel();
  const { states, kind } = figures.value.format;
  const hasColours = (state.value.colours ?? kind === 'colours') && colourLook.value !== 'off';
  const name = states > 2 ? mayDraw.value && 'StatePicker' : hasColours && 'Scoreboard';
  useEffect(() => {
    // Without a connection the board is of use all the same.
    if (name)
      import('./cell-bars.ts').then(
        (loaded) => (bars.value = loaded),
        () => {},
      );
  }, [name]);
  const Bar = name && bars.value?.[name];
  return Bar ? <Bar /> : null;
}
