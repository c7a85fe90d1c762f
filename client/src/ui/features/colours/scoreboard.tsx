import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { isPlainRule } from '@colife/shared/rule/rule-facts.ts';
import type { Signal } from '@preact/signals';
import { Palette } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { COLOUR_NAMES, playerColour, strokeColour } from '../../../view/palette.ts';
import { SYMBOLS } from '../../../view/symbols.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { IconButton, Tip } from '../../common/icon-button.tsx';
import { rememberColour } from '../../common/storage.ts';
import { compact, counted } from '../../common/wording.ts';
import './cell-bars.css';

const MOST_NAMED_PLAYERS = 3;

/** The cells of each colour. For a player it is also where to pick one. */
export function Scoreboard({ picking }: { picking: Signal<boolean> }): JSX.Element | null {
  const model = useBoardModel();
  const around = useRoomIfAny();
  const room = around?.boardModel === model ? around : null;
  const players = room?.presence.value.players ?? [];
  const mayPick = room !== null && mayTakePart(room.self.value);
  const own = mayPick ? model.board.colour : null;
  useEffect(() => {
    if (room && own !== null) rememberColour(room.address.id, own);
  }, [own]);

  const { rule } = model.state.value;
  const allowsColours = useMemo(() => isPlainRule(parseRule(rule)), [rule]);
  const { scores } = model.figures.value;
  const shown = [...COLOUR_NAMES.keys()].filter(
    (colour) => picking.value || colour === own || scores[colour] > 0,
  );
  if (shown.length === 0 || !allowsColours) return null;
  const press = async (colour: number): Promise<void> => {
    if (picking.value) await model.page.attempt(() => room?.connection.pickColour(colour));
    picking.value = mayPick && !picking.value;
  };
  return (
    <section class="bar cell-bar" aria-label="Scores">
      {shown.map((colour) => {
        const team = players.filter((player) => player.colour === colour).map(({ name }) => name);
        const who = team.length > MOST_NAMED_PLAYERS ? counted(team.length, 'player') : team.join(', ');
        return (
          <button
            key={colour}
            type="button"
            class="button chip"
            aria-label={`${COLOUR_NAMES[colour]}: ${counted(scores[colour], 'cell')}`}
            aria-pressed={mayPick ? colour === own : undefined}
            onClick={() => press(colour)}
          >
            <svg
              class="swatch"
              viewBox="0 0 8 8"
              aria-hidden="true"
              style={{ background: strokeColour(colour, model.viewport.palette.value) }}
            >
              {model.page.view.colours.value === 'symbols' && (
                <path d={SYMBOLS[colour]} fill={playerColour(colour).ink} />
              )}
            </svg>
            {picking.value ? COLOUR_NAMES[colour] : compact(scores[colour])}
            <Tip label={who ? `${COLOUR_NAMES[colour]}: ${who}` : COLOUR_NAMES[colour]} />
          </button>
        );
      })}
      {mayPick && (
        <IconButton
          icon={Palette}
          label="Pick your colour"
          pressed={picking.value}
          onClick={() => (picking.value = !picking.value)}
        />
      )}
      {picking.value && <p class="hint">What you draw takes your colour. Share one to be a team.</p>}
    </section>
  );
}
