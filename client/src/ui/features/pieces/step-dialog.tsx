import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';

/** The fastest ships stay well within the torus. */
const MOST_GENERATIONS = 2 ** 28;

export function StepDialog({ onClose }: DialogBodyProps): JSX.Element {
  const { selection } = useBoardModel();
  const step = async (answers: Answers): Promise<void> => {
    const generations = answers.whole('generations', 1, MOST_GENERATIONS);
    await selection.step(answers.text('way') === 'forward' ? generations : -generations);
    onClose();
  };
  return (
    <Form class="stack" onSubmit={step}>
      <Field label="Generations" name="generations" initial={100} inputMode="numeric" data-first-focus />
      <p class="hint">
        Backwards, each ship and oscillator goes along its own way, and a gun takes its ships back.
      </p>
      <div class="row end">
        <Submit label="Back" class="primary" name="way" value="back" />
        <Submit label="Forward" name="way" value="forward" />
      </div>
    </Form>
  );
}
