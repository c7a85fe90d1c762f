import { isPin, type Label } from '@colife/shared/pattern/labels.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { MapPin, Pencil, Square, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { type BoardViewModel, useBoardModel } from '../../board/board-view-model.ts';
import { Item } from '../../board/buttons.tsx';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { boxLabel, cellLabel } from '../../common/wording.ts';
import './pieces.css';

/** Without one to change, it names the selection, or else the cell under the pointer or in the middle. */
export function editLabel({ editor, viewport: { camera }, page }: BoardViewModel, old?: Label): void {
  const cell = editor.cursor.value ?? camera.cellAt(camera.focus);
  const label = old ?? { text: '', ...(editor.selection.value ?? { ...cell, width: 1, height: 1 }) };
  page.dialog.value = {
    title: isPin(label) ? 'Label a cell' : `Label a box of ${boxLabel(label)}`,
    Body: (props) => <LabelForm label={label} {...props} />,
  };
}

function LabelForm({ label, onClose }: DialogBodyProps & { label: Label }): JSX.Element {
  const { editor, viewport } = useBoardModel();
  const save = async (answers: Answers): Promise<void> => {
    const { width, height } = label;
    const next = { text: answers.text('text'), x: answers.whole('x'), y: answers.whole('y'), width, height };
    await editor.relabel({ add: [next], remove: label.text ? [label] : [] });
    viewport.settings.labels.value = true;
    onClose();
  };
  return (
    <Form class="stack" onSubmit={save}>
      <Field
        label="Text"
        name="text"
        initial={label.text}
        required
        pattern=".*\S.*"
        maxLength={LIMITS.titleLength}
        data-first-focus
      />
      <div class="row">
        <Field label="X" name="x" initial={label.x} />
        <Field label="Y" name="y" initial={label.y} />
        <Submit label="Save" class="primary" />
      </div>
    </Form>
  );
}

export function LabelList(): JSX.Element {
  const model = useBoardModel();
  const { labels, editor, viewport, page, mayDraw, state } = model;
  const remove = async (label: Label): Promise<void> => {
    await editor.relabel({ remove: [label] });
    const accept = (): Promise<void> => page.attempt(() => editor.relabel({ add: [label] }));
    page.notify({ text: `Removed the label “${label.text}”.`, offer: { label: 'Put it back', accept } });
  };
  return (
    <ul class="label-list">
      {labels.value.map((label) => (
        <li key={JSON.stringify(label)}>
          <Item
            label={label.text}
            icon={isPin(label) ? MapPin : Square}
            tip={cellLabel(label, state.value.size)}
            run={() => viewport.flyToBox(label)}
          />
          {mayDraw.value && (
            <>
              <IconButton
                icon={Pencil}
                label={`Change ${label.text}`}
                onClick={() => editLabel(model, label)}
              />
              <IconButton
                icon={Trash2}
                label={`Remove ${label.text}`}
                onClick={() => page.attempt(() => remove(label))}
              />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
