import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { JSX } from 'preact';
import { useRoom } from '../../board/room-view-model.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';
import { playerName, rememberName } from '../../common/storage.ts';

export function AskToPlay({ onClose }: DialogBodyProps): JSX.Element {
  const { connection } = useRoom();
  const ask = async (answers: Answers): Promise<void> => {
    await connection.askToPlay(answers.text('name'));
    rememberName(answers.text('name'));
    onClose();
  };
  return (
    <Form onSubmit={ask}>
      <Field
        label="Your name"
        name="name"
        initial={playerName()}
        maxLength={LIMITS.nameLength}
        required
        data-first-focus
      />
      <Submit label="Ask the host" class="primary" />
    </Form>
  );
}
