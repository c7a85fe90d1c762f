import { Check, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Floating } from '../../tools/editor.ts';
import { CommandIcon } from '../commands/command-controls.tsx';
import { EDIT, TRANSFORMS } from '../commands/edit-commands.ts';
import { IconButton, Tip } from '../common/icon-button.tsx';
import { boxLabel } from '../common/wording.ts';
import { useRoomOnScreen } from '../room/room-view-model.ts';
import { useBoardModel } from './board-view-model.ts';
import { loadFile } from './transfers.ts';

/** What can be done with the floating piece, or else with the selection. */
export function ContextBar(): JSX.Element | null {
  const { editor, mayDraw } = useBoardModel();
  const [floating, selection] = [editor.floating.value, editor.selection.value];
  if (floating) return <FloatingBar floating={floating} />;
  if (!selection) return null;
  return (
    <section class="bar context-bar" aria-label="Selection">
      <p class="tag">{boxLabel(selection)}</p>
      {[EDIT.cut, EDIT.copy, EDIT.move, ...TRANSFORMS, EDIT.identify, EDIT.clear, EDIT.fill].map(
        (command) => (
          <CommandIcon key={command.label} command={command} />
        ),
      )}
      {mayDraw.value && <Density />}
      <IconButton icon={X} label="Deselect" shortcut="Esc" onClick={() => (editor.selection.value = null)} />
    </section>
  );
}

function Density(): JSX.Element {
  const { density } = useBoardModel();
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    density.value = Math.max(1, Math.min(100, Math.round(input.valueAsNumber) || density.value));
    input.value = String(density.value);
  };
  return (
    <label class="density">
      <input
        type="number"
        min={1}
        max={100}
        aria-label="Density of a random fill, in percent"
        defaultValue={String(density.peek())}
        onChange={onChange}
      />
      %
      <Tip label="Density of a random fill" />
    </label>
  );
}

function FloatingBar({ floating }: { floating: Floating }): JSX.Element {
  const model = useBoardModel();
  const { editor } = model;
  const { file } = floating;
  const kept = useRoomOnScreen()
    ? ', for everyone. A snapshot keeps what is there.'
    : '. Undo takes that back.';
  const askToLoad = (pattern: Blob): void => {
    model.page.dialog.value = {
      kind: 'confirm',
      title: 'Replace the whole universe?',
      text: `“${floating.name}” takes the place of every cell${kept}`,
      verb: 'Replace',
      // The dialog must not stay over the ballot.
      confirm: async () => void loadFile(model, pattern),
    };
  };
  const drop = (): void => {
    editor.floating.value = null;
  };
  return (
    <section class="bar context-bar" aria-label="Floating pattern">
      <p class="piece-name">{floating.name}</p>
      <p class="tag">{boxLabel(floating.box)}</p>
      {file && model.mayReplace.value && (
        <button type="button" class="button" onClick={() => askToLoad(file)}>
          Replace all…
          <Tip label="Load it as the whole universe" />
        </button>
      )}
      {TRANSFORMS.map((command) => (
        <CommandIcon key={command.label} command={command} />
      ))}
      <button type="button" class="button primary" onClick={() => editor.place()}>
        <Check /> Place
        <Tip
          label={floating.pinned ? 'As one edit' : 'Or click. With Shift, it stays in hand'}
          shortcut="Enter"
        />
      </button>
      <IconButton icon={X} label="Cancel" shortcut="Esc" onClick={drop} />
    </section>
  );
}
