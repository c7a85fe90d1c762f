import type { JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { type Command, isAllowed, shortcutOf } from '../board/command.ts';
import { useRoomIfAny } from '../board/room-view-model.ts';

type Entry = Pick<Command, 'label' | 'keys' | 'needs'>;

/** What is not a command: the pointer, and keys whose meaning depends on what is in hand. */
const GESTURES: Entry[] = [
  { label: 'Pan', keys: ['Arrows'] },
  { label: 'Pan, with any tool', keys: ['Right drag'] },
  { label: 'Zoom at the pointer', keys: ['Wheel'] },
  { label: 'Straight line, or square', keys: ['Shift+drag'], needs: 'drawing' },
  { label: 'Move the caret', keys: ['Shift+arrows'] },
  { label: 'Move it by 10', keys: ['Ctrl+Shift+arrows'] },
  { label: 'Move a floating pattern', keys: ['Arrows'], needs: 'drawing' },
  { label: 'Place it', keys: ['Enter'], needs: 'drawing' },
  { label: 'Cancel, deselect or close', keys: ['Esc'] },
];

export function KeyList({ commands }: { commands: Record<string, Command[]> }): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const groups = Object.entries<Entry[]>({ ...commands, 'Moving about': GESTURES })
    .map(([title, entries]) => ({
      title,
      entries: entries.filter((entry) => entry.keys && isAllowed(entry, model, room)),
    }))
    .filter(({ entries }) => entries.length > 0);
  return (
    <div class="key-groups">
      {groups.map(({ title, entries }) => (
        <section key={title}>
          <h3>{title}</h3>
          <dl class="facts">
            {entries.map((entry) => (
              <div key={entry.label}>
                <dt>{entry.label}</dt>
                <dd>
                  <kbd>{shortcutOf(entry)}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
