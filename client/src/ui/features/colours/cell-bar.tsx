import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import { lazy } from '../../common/lazy.tsx';

const Scoreboard = lazy(async () => (await import('./scoreboard.tsx')).Scoreboard);
const StatePicker = lazy(async () => (await import('./state-picker.tsx')).StatePicker);

const picking = signal(false);

export const PICK_COLOUR: Command = {
  label: 'Pick your colour',
  needs: 'playing',
  run({ page, state }) {
    if (state.value.colours && page.view.colours.value !== 'off') picking.value = true;
    else page.notify({ text: 'Colours are off, in this room or in your View panel.' });
  },
};

/** The scoreboard or the pencil's states, whichever the board has. Scores are of interest once two people compete. */
export function CellBar(): JSX.Element | null {
  const { figures, state, mayDraw, page } = useBoardModel();
  const players = useRoomOnScreen()?.presence.value.players ?? [];
  const { states, kind } = figures.value.format;
  if (states > 2) return mayDraw.value ? <StatePicker /> : null;
  const hasColours = (state.value.colours ?? kind === 'colours') && page.view.colours.value !== 'off';
  const rivals = figures.value.scores.filter(
    (cells, colour) => cells > 0 && players.some((player) => player.colour === colour),
  );
  const isWanted = rivals.length > 1 || picking.value || page.showsAll.value;
  return hasColours && isWanted ? <Scoreboard picking={picking} /> : null;
}
