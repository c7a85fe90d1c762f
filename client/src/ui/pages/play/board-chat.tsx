import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { playerColour } from '../../../view/palette.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { type Answers, Form, Submit } from '../../common/fields.tsx';

const LINES = { passing: 3, open: 6 };

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

/** Over the board. New lines fade by themselves, and stay while the chat is open. */
export function BoardChat({ isOpen }: { isOpen: boolean }): JSX.Element {
  const { connection, chat, self } = useRoom();
  const lastOldId = useMemo(() => chat.peek().at(-1)?.id ?? 0, [isOpen]);
  const lines = chat.value.filter(({ author, id }) => author && (isOpen || id > lastOldId));
  const say = async (answers: Answers): Promise<void> => {
    if (answers.text('line')) await connection.say(answers.text('line'));
    answers.form.reset();
  };
  return (
    <div class={isOpen ? 'board-chat open' : 'board-chat'}>
      <div role="log" aria-label="Chat">
        {lines.slice(-LINES[isOpen ? 'open' : 'passing']).map(({ id, author, text }) => (
          <p key={id} style={{ '--seat': playerColour(author?.colour ?? 0).fill }}>
            <b>{author?.name}</b> {text}
          </p>
        ))}
      </div>
      {isOpen && mayTakePart(self.value) && (
        <Form onSubmit={say}>
          <input
            ref={focus}
            class="grow"
            name="line"
            aria-label="Say something"
            placeholder="Say something"
            maxLength={LIMITS.chatLength}
          />
          <Submit label="Send" class="primary" />
        </Form>
      )}
    </div>
  );
}
