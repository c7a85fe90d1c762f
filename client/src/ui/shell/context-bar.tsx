import { useSignal } from '@preact/signals';
import { Check, Ellipsis, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Floating, takesPasteMode } from '../../tools/editor.ts';
import type { PasteMode } from '../../tools/paste-mode.ts';
import { useBoardModel } from '../board/board-view-model.ts';
import { Button } from '../board/buttons.tsx';
import type { Command } from '../board/command.ts';
import { CommandIcon, CommandItem } from '../board/command-controls.tsx';
import { useRoomOnScreen } from '../board/room-view-model.ts';
import { loadFile } from '../board/transfers.tsx';
import { confirmation } from '../common/confirmation.tsx';
import { IconButton, Tip } from '../common/icon-button.tsx';
import { lazy } from '../common/lazy.tsx';
import { SmallNumber } from '../common/small-number.tsx';
import { boxLabel, cellLabel, counted } from '../common/wording.ts';
import { EDIT, TRANSFORMS } from '../features/editing/index.ts';
import { KEEP_PIECE } from '../features/patterns/index.tsx';
import { PIECE } from '../features/pieces/index.ts';

const LookAheadControl = lazy(
  async () => (await import('../features/pieces/look-ahead-control.tsx')).LookAheadControl,
);
const LookAheadVerdict = lazy(
  async () => (await import('../features/pieces/look-ahead-verdict.tsx')).LookAheadVerdict,
);
const Lanes = lazy(async () => (await import('../features/pieces/lanes.tsx')).Lanes);

/** What can be done with the floating piece, or else with the selection. */
export function ContextBar(): JSX.Element | null {
  const { editor, mayDraw } = useBoardModel();
  const [floating, selection] = [editor.floating.value, editor.selection.value];
  if (floating) return <FloatingBar floating={floating} />;
  if (!selection) return editor.draft.on.value || editor.draft.gathered.value ? <DraftBar /> : null;
  return (
    <section class="bar context-bar" aria-label="Selection">
      <p class="tag">{boxLabel(selection)}</p>
      {[EDIT.cut, EDIT.copy, EDIT.move, ...TRANSFORMS, PIECE.identify, EDIT.clear, EDIT.fill].map(
        (command) => (
          <CommandIcon key={command.label} command={command} />
        ),
      )}
      {mayDraw.value && <Density />}
      <More
        commands={[
          KEEP_PIECE,
          PIECE.step,
          PIECE.stepBack,
          PIECE.stepBy,
          PIECE.census,
          PIECE.label,
          PIECE.forum,
        ]}
      />
      <IconButton icon={X} label="Deselect" shortcut="Esc" onClick={() => (editor.selection.value = null)} />
    </section>
  );
}

/** The rarer commands, in a menu. It stays open for those whose presses add up. */
function More({ commands }: { commands: Command[] }): JSX.Element {
  const open = useSignal(false);
  return (
    <>
      <IconButton
        icon={Ellipsis}
        label="More"
        pressed={open.value}
        onClick={() => (open.value = !open.value)}
      />
      {open.value && (
        <div class="bar menu more">
          {commands.map((command) => (
            <CommandItem
              key={command.label}
              command={{
                ...command,
                run(model, room) {
                  open.value = command.addsUp ?? false;
                  return command.run(model, room);
                },
              }}
            />
          ))}
        </div>
      )}
    </>
  );
}

function Density(): JSX.Element {
  const { density } = useBoardModel();
  return <SmallNumber value={density} most={100} label="Density of a random fill, in percent" unit="%" />;
}

function PasteModes(): JSX.Element {
  const { pasteMode } = useBoardModel().editor;
  return (
    <label class="group paste-mode">
      <select
        aria-label="Paste mode"
        value={pasteMode.value}
        onChange={({ currentTarget }) => (pasteMode.value = currentTarget.value as PasteMode)}
      >
        <option value="or">Add</option>
        <option value="copy">Replace</option>
        <option value="xor">Toggle</option>
      </select>
      <Tip label="What it does to the cells under it (Or, Copy, Xor)" />
    </label>
  );
}

function DraftBar(): JSX.Element {
  const { editor } = useBoardModel();
  const gathered = editor.draft.gathered.value;
  const cells = gathered && counted(gathered.set.population() + gathered.clear.population(), 'cell');
  return (
    <section class="bar context-bar" aria-label="Draft">
      <p class="piece-name">Draft</p>
      <p class="tag">{cells ?? 'Draw first'}</p>
      <Button
        label="Land"
        icon={Check}
        tip="All at once, as one edit"
        shortcut="Enter"
        class="primary"
        disabled={!gathered}
        run={() => editor.landDraft()}
      />
      <IconButton
        icon={X}
        label={gathered ? 'Discard the draft' : 'End the draft'}
        onClick={() => editor.draft.discard()}
      />
    </section>
  );
}

function FloatingBar({ floating }: { floating: Floating }): JSX.Element {
  const model = useBoardModel();
  const { editor } = model;
  const { file, instead } = floating;
  const kept = useRoomOnScreen()
    ? ', for everyone. A snapshot keeps what is there.'
    : '. Undo takes that back.';
  const askToLoad = (pattern: Blob): void => {
    model.page.dialog.value = confirmation({
      title: 'Replace the whole universe?',
      text: `“${floating.name}” takes the place of every cell${kept}`,
      verb: 'Replace',
      // The dialog must not stay over the ballot.
      confirm: async () => void loadFile(model, pattern),
    });
  };
  const drop = (): void => {
    editor.floating.value = null;
  };
  return (
    <section class="bar context-bar" aria-label="Floating pattern">
      <Lanes />
      {editor.lookAhead.on.value && <LookAheadVerdict />}
      <div class="bar-row">
        <p class="piece-name">{floating.name}</p>
        <p class="tag size">{boxLabel(floating.box)}</p>
        <p class="tag place">at {cellLabel(floating.box, editor.size)}</p>
        {file && model.mayReplace.value && (
          <Button label="Replace all…" tip="Load it as the whole universe" run={() => askToLoad(file)} />
        )}
        {instead && <Button label={instead.label} tip={instead.tip} run={instead.accept} />}
      </div>
      <div class="bar-row">
        {TRANSFORMS.map((command) => (
          <CommandIcon key={command.label} command={command} />
        ))}
        <div class="group">
          <CommandIcon command={PIECE.stepBack} />
          <output aria-label="Phase">{floating.phase ?? 0}</output>
          <CommandIcon command={PIECE.step} />
        </div>
        <div class="group">
          <CommandIcon command={PIECE.lookAhead} />
          {editor.lookAhead.on.value && <LookAheadControl />}
        </div>
      </div>
      <div class="bar-row">
        <More commands={[KEEP_PIECE, PIECE.stepBy, PIECE.findPlace]} />
        {takesPasteMode(floating) && <PasteModes />}
        <Button
          label="Place"
          icon={Check}
          tip={floating.pinned ? 'As one edit' : 'Or click. With Shift, it stays in hand'}
          shortcut="Enter"
          class="primary"
          run={() => editor.place()}
        />
        <IconButton icon={X} label="Cancel" shortcut="Esc" onClick={drop} />
      </div>
    </section>
  );
}
