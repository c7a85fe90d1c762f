import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { lazy } from '../../common/lazy.tsx';

const Scoreboard = lazy(async () => (await import('./scoreboard.tsx')).Scoreboard);
const StatePicker = lazy(async () => (await import('./state-picker.tsx')).StatePicker);

/** The scoreboard or the pencil's states, whichever the board has. */
export function CellBar(): JSX.Element | null {
  const { figures, state, mayDraw, page } = useBoardModel();
  const { states, kind } = figures.value.format;
  if (states > 2) return mayDraw.value ? <StatePicker /> : null;
  const hasColours = (state.value.colours ?? kind === 'colours') && page.view.colours.value !== 'off';
  return hasColours ? <Scoreboard /> : null;
}
