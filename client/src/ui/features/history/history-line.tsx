import { readable, type Size } from '@colife/shared/cells/torus.ts';
import type { HistoryEntry } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { type Signal, useSignal } from '@preact/signals';
import { ChevronDown, Redo2, Undo2, UserSearch } from 'lucide-preact';
import type { JSX } from 'preact';
import { playerColour } from '../../../view/palette.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { IconButton, Tip } from '../../common/icon-button.tsx';
import { boxLabel, compact, counted, timeLabel } from '../../common/wording.ts';
import type { HistoryList } from './history-list.ts';
import { mayRevise, reversal, revise } from './revising.ts';
import { type Run, widened } from './runs.ts';

/** The cells shown around a place that is flown to. */
const SURROUNDINGS = 12;

export interface Authors {
  /** By id. No two are the same. */
  names: Record<string, string>;
  /** Shows one person's edits, and what can be done about them. Null while that is so already. */
  pick: ((id: string) => void) | null;
}

interface LineProps {
  authors: Authors;
  run: Run;
  list: HistoryList;
  /** The run whose place is outlined. */
  pointed: Signal<Run | null>;
}

export function HistoryLine(props: LineProps): JSX.Element {
  const { run, list, authors, pointed } = props;
  const room = useRoom();
  const unfolded = useSignal(false);
  const { edits, box } = run;
  const { author, time, reverted } = edits[0];
  const name = author ? authors.names[author.id] : 'Unknown';
  const work = `${counted(edits.length, 'edit')} by ${name}`;
  const verb = reverted ? 'Reinstate' : 'Revert';
  const chosen = edits.filter(({ id }) => list.chosen.value.has(id)).length;
  const mayChange = mayRevise(room, author?.id);
  const revert = (): unknown => revise(room, list, reversal(edits));
  const point = (): unknown => (pointed.value = run);
  const pointAway = (): unknown => (pointed.value = null);
  const flyThere = (): void => {
    point();
    if (box) room.boardModel.viewport.flyToBox(widened(box, SURROUNDINGS));
  };
  return (
    <li>
      <div
        class={reverted ? 'edit reverted' : 'edit'}
        onPointerEnter={point}
        // A finger leaves as it lifts, and the outline should stay.
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && pointAway()}
      >
        {mayChange && (
          <label class="choice">
            <input
              type="checkbox"
              aria-label={`Choose ${work}`}
              checked={chosen === edits.length}
              indeterminate={chosen > 0 && chosen < edits.length}
              onChange={({ currentTarget }) => list.choose(edits, currentTarget.checked)}
            />
          </label>
        )}
        <button
          type="button"
          class="account"
          onClick={flyThere}
          onFocus={point}
          onBlur={({ currentTarget }) => currentTarget.matches(':hover') || pointAway()}
        >
          <span class="headline">
            <i style={author ? { background: playerColour(author.colour).fill } : undefined} />
            <b>{name}</b> <Change edits={edits} />
          </span>{' '}
          <small>
            {[reverted && 'Reverted', time && timeLabel(time), generationsOf(edits)]
              .filter(Boolean)
              .join(' · ')}
          </small>{' '}
          <small>{placeOf(run, room.state.value.size)}</small>
        </button>
        {author && authors.pick && (
          <IconButton icon={UserSearch} label={`Find ${name}`} onClick={() => authors.pick?.(author.id)} />
        )}
        {edits.length > 1 && (
          <button
            type="button"
            class="icon-button unfold"
            aria-label={`List the ${work}`}
            aria-expanded={unfolded.value}
            onClick={() => (unfolded.value = !unfolded.value)}
          >
            {edits.length}
            <ChevronDown />
            <Tip label="List the strokes" />
          </button>
        )}
        {mayChange && (
          <IconButton icon={reverted ? Redo2 : Undo2} label={`${verb} ${work}`} tip={verb} onClick={revert} />
        )}
      </div>
      {unfolded.value && edits.length > 1 && (
        <ul>
          {edits.map((edit) => (
            <HistoryLine key={edit.id} {...props} run={{ edits: [edit], box: edit.box }} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Change({ edits }: { edits: HistoryEntry[] }): JSX.Element {
  if (edits[0].rule) return <span class="change rule">Rule {edits[0].rule}</span>;
  const [added, removed] = (['added', 'removed'] as const).map((part) =>
    edits.reduce((sum, edit) => sum + edit[part], 0),
  );
  return (
    <span class="change">
      {added > 0 && <span class="added">+{compact(added)}</span>}{' '}
      {removed > 0 && <span class="removed">−{compact(removed)}</span>}{' '}
      {added + removed === 0 ? 'no change' : added + removed === 1 ? 'cell' : 'cells'}
    </span>
  );
}

function generationsOf(edits: HistoryEntry[]): string {
  const [first, last] = [edits[edits.length - 1].generation, edits[0].generation];
  return `generation ${grouped(first)}${last > first ? `–${grouped(last)}` : ''}`;
}

function placeOf({ box }: Run, [width, height]: Size): string {
  return box ? `${boxLabel(box)} at (${readable(box.x, width)}, ${readable(box.y, height)})` : '';
}
