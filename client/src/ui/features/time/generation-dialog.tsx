import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';

export function GenerationDialog({ onClose }: DialogBodyProps): JSX.Element {
  const model = useBoardModel();
  const go = (answers: Answers): void => {
    const generation = answers.whole('generation', 0);
    // The dialog must not stay over the ballot.
    onClose();
    void model.page.attempt(() => model.goTo(generation));
  };
  return (
    <Form onSubmit={go}>
      <Field
        label="Earlier or later"
        name="generation"
        placeholder="20,000 or 1e9 or 2^30"
        required
        data-first-focus
      />
      <Submit label="Go" class="primary" />
    </Form>
  );
}
