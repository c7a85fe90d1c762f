import { useComputed } from '@preact/signals';
import { Check, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../common/wording.ts';
import { DraftStatus, Tray, TrialButtons } from './entry-controls.tsx';
import type { EntryDraft } from './entry-draft.ts';
import type { MatchModel } from './match-model.ts';
import { PlayBoard } from './play-board.tsx';
import { unlabelled } from './scenes.ts';

interface PlacingProps {
  match: MatchModel;
  draft: EntryDraft;
}

export function PlacingSheet({ match, draft }: PlacingProps): JSX.Element {
  const { isReady } = match;
  const clear = (): void => {
    draft.replace([]);
    match.send(false);
  };
  return (
    <>
      {match.isDuel ? <Forecast match={match} draft={draft} /> : <DraftStatus draft={draft} />}
      <Tray draft={draft} />
      <div class="sheet-buttons">
        <TrialButtons draft={draft} onClear={clear} />
        <button
          type="button"
          class={isReady ? 'button large' : 'button large primary'}
          aria-pressed={isReady}
          onClick={() => match.send(!isReady)}
        >
          {isReady && <Check />} Ready
        </button>
      </div>
    </>
  );
}

/** The whole board as it would end if nobody else placed anything. It makes a duel a search, not a guess. */
function Forecast({ match, draft }: PlacingProps): JSX.Element {
  const scene = useComputed(() => {
    const overview = match.overview.value;
    return { ...overview, zones: overview.zones.map(unlabelled), cells: draft.forecast.value.cells };
  });
  const { own, rival } = draft.outlook;
  const best = draft.best.value;
  const goBack = (): Promise<void> => {
    draft.goBackToBest();
    return match.send(false);
  };
  return (
    <div class="forecast">
      <PlayBoard
        scene={scene}
        label="The whole board at the end of the round, if nobody else placed anything"
      />
      {match.round.value?.number === 1 && draft.cells.value.length === 0 ? (
        <div>
          <strong>Tap the square to place a piece</strong>
          <small>
            After {counted(match.game.generations, 'generation')}, each cell of your colour scores.
          </small>
        </div>
      ) : (
        <div>
          <strong>
            Forecast: {own} to {rival}
          </strong>
          <small>If no rival moves</small>
          <DraftStatus draft={draft} />
        </div>
      )}
      {best && best.lead > draft.lead && (
        <button
          type="button"
          class="button trial"
          title="Go back to the best entry that you have tried"
          onClick={goBack}
        >
          <Undo2 /> Best
        </button>
      )}
    </div>
  );
}
