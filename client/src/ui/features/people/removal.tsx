import type { Player } from '@colife/shared/protocol/model.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import type { JSX } from 'preact';
import { useRoom } from '../../board/room-view-model.ts';
import type { DialogBodyProps, DialogContent } from '../../common/dialog.tsx';
import { type Answers, Form } from '../../common/fields.tsx';

type Removed = Pick<Player, 'id' | 'name'>;

export function removalDialog({ id, name }: Removed): DialogContent {
  return { title: `Remove ${name}?`, Body: (props) => <Removal id={id} name={name} {...props} /> };
}

function Removal({ id, name, onClose }: Removed & DialogBodyProps): JSX.Element {
  const { connection, page } = useRoom();
  const remove = async (answers: Answers): Promise<void> => {
    if (answers.text('how') !== 'revert') return connection.removeGuest(id).then(onClose);
    // The dialog must not stay over the progress of a long revert.
    onClose();
    await page.attempt(async () => {
      const { edits, lines } = await connection.removeVandal(id);
      page.notify({
        text: `Removed ${name}, with ${counted(edits, 'edit')} and ${counted(lines, 'chat line')}.`,
      });
    });
  };
  return (
    <Form class="stack" onSubmit={remove}>
      <p>They cannot come back as the same person, unless you let them.</p>
      <p>
        <b>Remove and revert</b> also takes all their edits out of the past and deletes their chat lines.
        Everyone else's work stays.
      </p>
      <p class="hint">If they return under another name, the host can replace the player link.</p>
      <div class="row end">
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button type="submit" class="button">
          Remove
        </button>
        <button type="submit" class="button danger" name="how" value="revert">
          Remove and revert
        </button>
      </div>
    </Form>
  );
}
