import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { CommandItem } from '../../board/command-controls.tsx';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import { FORMATS, saveFile } from '../../board/transfers.tsx';
import { type Answers, Form, Segments, Select } from '../../common/fields.tsx';
import { COMPARE } from '../compare/index.tsx';
import { EDIT } from '../editing/index.ts';
import { PIECE } from '../pieces/index.ts';
import { YOUR_SANDBOXES } from '../sandbox/index.ts';
import { FILES } from './commands.ts';

export function FilesPanel(): JSX.Element {
  const model = useBoardModel();
  const { mayReplace, mayDraw, editor } = model;
  const room = useRoomOnScreen();
  const part = useSignal<'universe' | 'selection'>('selection');
  const selected = editor.selection.value !== null;
  const save = (answers: Answers): Promise<void> =>
    saveFile(model, answers.text('format'), part.value === 'selection' ? editor.selection.value : null);
  return (
    <>
      {mayDraw.value && (
        <section class="menu">
          <CommandItem command={FILES.open} />
          <CommandItem command={EDIT.paste} />
          <CommandItem command={FILES.pasteInPlace} />
          {mayReplace.value && (
            <>
              <CommandItem command={FILES.clear} />
              <p class="hint">
                You can also drop a file on the page.{' '}
                {room
                  ? 'What a load or clear replaces is kept as a snapshot.'
                  : 'Undo takes back a load or clear.'}
              </p>
            </>
          )}
        </section>
      )}
      <section class="stack">
        {selected && (
          <Segments
            label="What to save"
            options={{ universe: 'Universe', selection: 'Selection' }}
            value={part.value}
            onChange={(to) => (part.value = to)}
          />
        )}
        <Form onSubmit={save}>
          <Select label="Format" name="format" options={FORMATS} />
          <button type="submit" class="button">
            <Download /> Save
          </button>
        </Form>
        {!selected && <p class="hint">Select some cells to save only those.</p>}
      </section>
      <section class="menu">
        <CommandItem command={FILES.gif} />
        <CommandItem command={FILES.timeLapse} />
        <CommandItem command={PIECE.forum} />
        <CommandItem command={COMPARE} />
        <CommandItem command={YOUR_SANDBOXES} />
      </section>
    </>
  );
}
