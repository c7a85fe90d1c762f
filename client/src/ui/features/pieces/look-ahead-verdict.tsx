import { LocateFixed } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Floating } from '../../../tools/editor.ts';
import { findPlace } from '../../../tools/find-place.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { effectInWords } from './effect-in-words.ts';
import './pieces.css';

/** What the piece in hand does where it is, and the way to a better place. */
export function LookAheadVerdict(): JSX.Element {
  const { editor } = useBoardModel();
  const { effect, places, isSearching } = editor.lookAhead;
  const at = places.value.indexOf(editor.floating.value as Floating);
  const label = at < 0 ? 'Find a place' : `Next place (${at + 1} of ${places.value.length})`;
  return (
    <div class="piece-verdict" data-piece={effect.value?.piece}>
      <output aria-label="Outcome">
        {isSearching.value ? 'Trying the places nearby…' : effect.value ? effectInWords(effect.value) : '…'}
      </output>
      <Button
        label={label}
        aria-label={label}
        icon={LocateFixed}
        tip="Where it survives, and changes what happens"
        shortcut="Shift+J"
        data-adds-up={at >= 0 || undefined}
        run={() => findPlace(editor)}
      />
    </div>
  );
}
