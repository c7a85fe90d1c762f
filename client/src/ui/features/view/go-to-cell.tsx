import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';

export function GoToCell({ onClose }: DialogBodyProps): JSX.Element {
  const { viewport } = useBoardModel();
  const { x, y, zoom } = viewport.camera.place;
  const go = (answers: Answers): void => {
    const place = { x: answers.whole('x'), y: answers.whole('y'), zoom };
    viewport.move((camera) => camera.goTo(place));
    onClose();
  };
  return (
    <Form onSubmit={go}>
      <Field label="X" name="x" initial={x} data-first-focus />
      <Field label="Y" name="y" initial={y} />
      <Submit label="Go" class="primary" />
    </Form>
  );
}
