import { Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import type { DialogBodyProps, DialogContent } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';
import { chooseFile } from '../../common/file-input.ts';
import type { Source } from './comparison.ts';

export function compareDialog(compare: (source: Source) => Promise<void>): DialogContent {
  const Body = ({ onClose }: DialogBodyProps): JSX.Element => {
    const { board, page } = useBoardModel();
    const { start } = board.state;
    const withGeneration = (answers: Answers): Promise<void> =>
      compare({ generation: answers.whole('generation', start, board.picture.generation) }).then(onClose);
    const withFile = (file: File): void => {
      onClose();
      page.attempt(() => compare({ file }));
    };
    return (
      <div class="stack">
        <Form onSubmit={withGeneration}>
          <Field
            label="An earlier generation"
            name="generation"
            initial={start}
            inputMode="numeric"
            data-first-focus
          />
          <Submit label="Compare" class="primary" />
        </Form>
        <Button label="A file…" icon={Upload} run={() => chooseFile(withFile)} />
        {useRoomOnScreen() && <p class="hint">Each snapshot has a button for this too.</p>}
      </div>
    );
  };
  return { title: 'Compare with', Body };
}
