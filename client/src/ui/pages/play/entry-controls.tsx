import { turnedPiece } from '@colife/shared/game/pieces.ts';
import { Eraser, Pencil, Play, RotateCcw, RotateCw, StepForward } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { CellPicture } from './cell-picture.tsx';
import type { EntryDraft } from './entry-draft.ts';

interface DraftProps {
  draft: EntryDraft;
}

export function Tray({ draft }: DraftProps): JSX.Element | null {
  if (draft.tray.length === 0) return null;
  const chosen = draft.piece.value;
  return (
    <div class="tray">
      {draft.tray.map((piece) => (
        <button
          key={piece.name}
          type="button"
          class="button"
          aria-pressed={piece === chosen}
          title={`${piece.cells.length} cells. Press again to turn it.`}
          data-adds-up
          onClick={() => draft.choose(piece)}
        >
          <CellPicture cells={turnedPiece(piece.cells, piece === chosen ? draft.turn.value : 0)} />
          {piece.name}
          {piece === chosen && <RotateCw class="turns" />}
        </button>
      ))}
      <Button label="Cell" icon={Pencil} aria-pressed={!chosen} data-adds-up run={() => draft.choose(null)} />
    </div>
  );
}

/** How much of the budget is used, or where the trial is. */
export function DraftStatus({ draft }: DraftProps): JSX.Element {
  const [trial, used, most] = [draft.trial.value, draft.cells.value.length, draft.place.cells];
  if (trial) return <p>Your trial: generation {trial.generation}</p>;
  if (draft.isRefused.value) return <p class="complaint">No cells left. Tap one to take it back.</p>;
  return (
    <p>
      {used === 0 && draft.tray.length === 0 && 'Tap the square to place a cell. '}
      {draft.game.goal.kind === 'predict' ? `${used} marked` : `${used} of ${most} cells`}
    </p>
  );
}

/** A prediction is not tried out, since that would give its answer away. */
export function TrialButtons({ draft, onClear }: DraftProps & { onClear(): void }): JSX.Element {
  const buttons = [
    { label: 'Step', Icon: StepForward, press: () => draft.step() },
    { label: 'Run', Icon: Play, press: () => draft.run() },
    draft.trial.value
      ? { label: 'Reset', Icon: RotateCcw, press: () => draft.reset() }
      : { label: 'Clear', Icon: Eraser, press: onClear },
  ].slice(draft.game.goal.kind === 'predict' ? -1 : 0);
  return (
    <>
      {buttons.map(({ label, Icon, press }) => (
        <button
          key={label}
          type="button"
          class="button trial"
          data-adds-up={label === 'Step' || undefined}
          onClick={press}
        >
          <Icon /> {label}
        </button>
      ))}
    </>
  );
}
