import type { HistoryEntry } from '@colife/shared/protocol/model.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { useComputed, useSignal } from '@preact/signals';
import { SquareDashed, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { strokeColour } from '../../../view/palette.ts';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Select, tiedTo } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { counted } from '../../common/wording.ts';
import { removalDialog } from '../people/index.ts';
import { type Authors, HistoryLine } from './history-line.tsx';
import { HistoryList, toldApart } from './history-list.ts';
import { mayRevise, reversal, revise, reviseAllBy } from './revising.ts';
import { foldIntoRuns, type Run } from './runs.ts';
import './history.css';

export function HistoryPanel(): JSX.Element {
  const { connection, boardModel, page, presence, pulse, state, status } = useRoom();
  const list = useMemo(() => new HistoryList((query) => connection.history(query)), []);
  const person = useSignal('');
  const bySelection = useSignal(false);
  const box = useComputed(() => (bySelection.value && boardModel.editor.selection.value) || undefined).value;
  const version = useComputed(() => pulse.value.historyVersion).value;
  const timeline = useComputed(() => state.value.timeline).value;
  const presentNames = useComputed(() => presence.value.players.map(({ name }) => name).join()).value;
  useEffect(() => () => list.dispose(), []);
  useEffect(() => list.show({ playerId: person.value || undefined, box }), [person.value, box, timeline]);
  useEffect(() => {
    if (status.value === 'online') list.changed();
  }, [version, status.value, presentNames]);

  // The person who is picked stays listed after they have left.
  const names = useRef<Record<string, string>>({});
  const present = Object.fromEntries(presence.value.players.map(({ id, name }) => [id, name]));
  const picked = person.value && { [person.value]: names.current[person.value] };
  names.current = { ...picked, ...present, ...list.authors.value };
  const authors: Authors = {
    names: toldApart(names.current),
    pick: person.value ? null : (id) => (person.value = id),
  };
  const people = Object.entries(authors.names).sort(([, a], [, b]) => a.localeCompare(b));
  const toggleSelection = (): void => {
    bySelection.value = !bySelection.value;
    if (bySelection.value && !boardModel.editor.selection.value)
      page.notify({ text: 'Select some cells to see their edits.' });
  };
  return (
    <>
      <div class="row">
        <Select
          label="Edits by"
          options={{ '': 'Everyone', ...Object.fromEntries(people) }}
          {...tiedTo(person)}
        />
        <Button
          label="In selection"
          icon={SquareDashed}
          tip="Only edits that touch the selection"
          aria-pressed={bySelection.value}
          run={toggleSelection}
        />
      </div>
      {person.value && !box && (
        <PersonActions list={list} id={person.value} name={authors.names[person.value]} />
      )}
      {list.failure.value && (
        <p class="complaint" role="alert">
          {list.failure}
        </p>
      )}
      <Lines list={list} authors={authors} isFiltered={Boolean(person.value || box)} />
      <ChosenActions list={list} />
    </>
  );
}

function Lines({
  list,
  authors,
  isFiltered,
}: {
  list: HistoryList;
  authors: Authors;
  isFiltered: boolean;
}): JSX.Element {
  const { boardModel, connection } = useRoom();
  const { viewport } = boardModel;
  const pointed = useSignal<Run | null>(null);
  const runs = useComputed(() => foldIntoRuns(list.entries.value ?? [], connection.state.size));
  useEffect(() => {
    const stopRedrawing = viewport.redrawOn(pointed, list.entries);
    const stopOutlining = viewport.decorate(({ outlines }) => {
      const run = pointed.value;
      if (!run?.box || !list.entries.value?.some(({ id }) => id === run.edits[0].id)) return;
      const colour = strokeColour(run.edits[0].author?.colour ?? 0, viewport.palette.value);
      outlines.push({ box: run.box, colour, style: 'filled' });
    });
    return () => {
      stopRedrawing();
      stopOutlining();
    };
  }, []);

  const lines = useRef<HTMLDivElement>(null);
  const turned = list.turned.value.length;
  const turner = (way: 'newest' | 'newer' | 'older', label: string): JSX.Element => (
    <Button label={label} run={() => list.turn(way).then(() => lines.current?.scrollIntoView())} />
  );
  return (
    <div class="history" ref={lines} onPointerMove={() => list.holdStill()}>
      {list.entries.value?.length === 0 && (
        <p class="empty">
          {isFiltered ? 'No edit matches.' : 'Nothing has been drawn on this timeline yet.'}
        </p>
      )}
      <ul aria-label="Edits">
        {runs.value.map((run) => (
          <HistoryLine key={run.edits.at(-1)?.id} run={run} list={list} authors={authors} pointed={pointed} />
        ))}
      </ul>
      <div class="row end">
        {turned > 1 && turner('newest', 'Newest')}
        {turned > 0 && turner('newer', 'Newer')}
        {list.hasOlder.value && turner('older', 'Older')}
      </div>
    </div>
  );
}

function PersonActions({
  list,
  id,
  name,
}: {
  list: HistoryList;
  id: string;
  name: string;
}): JSX.Element | null {
  const room = useRoom();
  if (!mayRevise(room, id)) return null;
  const isByHost = list.entries.value?.[0]?.author?.host;
  const mayRemove = moderates(room.self.value) && id !== room.self.value.id && !isByHost;
  const mayHave = (reverted: boolean): boolean =>
    list.hasOlder.value ||
    list.turned.value.length > 0 ||
    Boolean(list.entries.value?.some((edit) => edit.reverted === reverted));
  const all = (kind: 'revert' | 'reinstate', label: string): JSX.Element => (
    <Button
      label={label}
      aria-label={`${label} by ${name}`}
      disabled={!mayHave(kind === 'reinstate')}
      run={() => reviseAllBy(room, list, kind, id)}
    />
  );
  return (
    <div class="row">
      {all('revert', 'Revert all')}
      {all('reinstate', 'Reinstate all')}
      {mayRemove && (
        <Button
          label="Remove…"
          class="danger"
          aria-label={`Remove ${name}…`}
          run={() => (room.page.dialog.value = removalDialog({ id, name }))}
        />
      )}
    </div>
  );
}

function ChosenActions({ list }: { list: HistoryList }): JSX.Element | null {
  const room = useRoom();
  const chosen = list.entries.value?.filter(({ id }) => list.chosen.value.has(id)) ?? [];
  if (chosen.length === 0) return null;
  const action = (verb: string, edits: HistoryEntry[]): JSX.Element | false =>
    edits.length > 0 && (
      <Button
        label={`${verb} ${counted(edits.length, 'edit')}`}
        class="primary"
        run={() => revise(room, list, reversal(edits))}
      />
    );
  const [standing, reverted] = [false, true].map((is) => chosen.filter((edit) => edit.reverted === is));
  return (
    <div class="row end chosen-actions">
      {action('Revert', standing)}
      {action('Reinstate', reverted)}
      <IconButton icon={X} label="Choose none" onClick={() => list.choose(chosen, false)} />
    </div>
  );
}
