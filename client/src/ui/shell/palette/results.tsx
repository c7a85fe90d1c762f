import { useSignal } from '@preact/signals';
import type { JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Command, isAllowed, shortcutOf } from '../../board/command.ts';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { getJson } from '../../common/api.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { Key } from '../../common/icon-button.tsx';
import type { FolderFile } from '../../features/patterns/folder-file.tsx';
import { useKeptPieces } from '../../features/patterns/kept-pieces.tsx';
import { commandEntries, type Entry, patternEntries, ruleEntries, search, typedRule } from './entries.ts';
import './palette.css';

const MOST_FOUND = 60;
const LIST_ID = 'palette-results';

interface ResultsProps extends DialogBodyProps {
  commands: Record<string, Command[]>;
  query: string;
  /** It keeps the focus, and its arrows and Enter work the list. */
  field: RefObject<HTMLInputElement | null>;
}

export function Results({ commands, query, field, onClose }: ResultsProps): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const things = useThings();
  const listed = useMemo(() => commandEntries(commands), [commands]);
  const allowed = (entries: Entry[]): Entry[] =>
    entries.filter(({ command }) => isAllowed(command, model, room));
  const found = query.trim()
    ? [...search(allowed([...listed, ...things]), query).slice(0, MOST_FOUND), ...allowed(typedRule(query))]
    : allowed(listed);
  const place = useSignal({ query, at: 0 });
  const chosen = place.value.query === query ? Math.min(place.value.at, found.length - 1) : 0;
  const run = ({ command }: Entry): void => {
    onClose();
    // The dialog gives the focus back first, since a command may want it, or the clipboard.
    field.current?.closest('dialog')?.close();
    model.page.closePanelIfCovering();
    model.page.attempt(() => command.run(model, room));
  };

  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    const option = document.getElementById(`${LIST_ID}-${chosen}`);
    input.setAttribute('aria-expanded', String(option !== null));
    input.setAttribute('aria-controls', LIST_ID);
    input.setAttribute('aria-activedescendant', option?.id ?? '');
    input.onkeydown = (event) => {
      const move = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
      if (!option || event.isComposing || !(move || event.key === 'Enter')) return;
      event.preventDefault();
      if (move) place.value = { query, at: (chosen + move) % found.length };
      else run(found[chosen]);
    };
  });
  useLayoutEffect(() => {
    document.getElementById(`${LIST_ID}-${chosen}`)?.scrollIntoView({ block: 'nearest' });
  }, [chosen, query]);

  if (found.length === 0)
    return (
      <p class="empty" role="status">
        Nothing matches “{query}”.
      </p>
    );
  return (
    <div id={LIST_ID} role="listbox" aria-label="Results" tabIndex={-1}>
      {found.map((entry, at) => {
        const { command, group, description } = entry;
        const smallPrint = command.term ?? description;
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field takes the keys
          <div
            key={at}
            id={`${LIST_ID}-${at}`}
            class="item"
            role="option"
            tabIndex={-1}
            aria-selected={at === chosen}
            onClick={() => run(entry)}
          >
            {command.icon ? <command.icon /> : <i class="lucide" />}
            <span>
              {command.label} {smallPrint && <small>{smallPrint}</small>}
            </span>
            <small>{command.active?.(model) ? 'On' : group}</small>
            <Key shortcut={shortcutOf(command)} />
          </div>
        );
      })}
    </div>
  );
}

/** The patterns and rules on offer here. */
function useThings(): Entry[] {
  const { own, shelved } = useKeptPieces('');
  const files = useSignal<FolderFile[]>([]);
  useEffect(() => {
    // Offline there is no folder, and the rest is still found.
    getJson<{ patterns: FolderFile[] }>('/api/patterns').then(
      ({ patterns }) => (files.value = patterns),
      () => {},
    );
  }, []);
  const { mayChangeRule } = useBoardModel();
  return [
    ...patternEntries([...own, ...shelved], files.value),
    ...(mayChangeRule.value ? ruleEntries() : []),
  ];
}
