import type { Player } from '@colife/shared/protocol/model.ts';
import type { Cover, Neighbours } from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useRoom } from '../../board/room-view-model.ts';
import type { DialogBodyProps, DialogContent } from '../../common/dialog.tsx';
import { type Answers, Form, Select, Submit } from '../../common/fields.tsx';

type Removed = Pick<Player, 'id' | 'name'>;

const MOST_NAMED = 30;

export function removalDialog({ id, name }: Removed): DialogContent {
  return { title: `Remove ${name}?`, Body: (props) => <Removal id={id} name={name} {...props} /> };
}

function Removal({ id, name, onClose }: Removed & DialogBodyProps): JSX.Element {
  const { connection, page } = useRoom();
  const neighbours = useSignal<Neighbours | null>(null);
  const chosen = useSignal<Cover | undefined>(undefined);
  useEffect(() => void page.attempt(async () => (neighbours.value = await connection.neighbours(id))), []);
  const { usual, recent = [] } = neighbours.value ?? {};
  const cover = chosen.value ?? usual;
  const more = counted(recent.length, 'other');

  const remove = async (answers: Answers): Promise<void> => {
    if (answers.text('how') === 'mute') return connection.setRole(id, 'muted', cover).then(onClose);
    if (answers.text('how') !== 'revert') return connection.removeGuest(id, cover).then(onClose);
    // The dialog must not stay over the progress of a long revert.
    onClose();
    await page.attempt(async () => {
      const { edits, lines } = await connection.removeVandal(id, cover);
      const who = cover === 'recent' ? `${name} and ${more}` : name;
      page.notify({
        text: `Removed ${who}, with ${counted(edits, 'edit')} and ${counted(lines, 'chat line')}.`,
      });
    });
  };
  const covers = {
    nobody: 'Nobody',
    future: 'Newcomers, for an hour',
    ...(recent.length > 0 && { recent: `Newcomers, and ${more} who came lately` }),
  };
  const names = recent.slice(0, MOST_NAMED).map((person) => person.name);
  return (
    <Form class="stack" onSubmit={remove}>
      <p>They cannot come back as the same person, unless you let them.</p>
      <p>
        <b>Remove and revert</b> also takes all their edits out of the past and deletes their chat lines.
        Everyone else's work stays.
      </p>
      <Select
        label="From their network, do the same to"
        options={covers as Record<Cover, string>}
        value={cover ?? 'nobody'}
        onChange={(to) => (chosen.value = to)}
      />
      <p class="hint">
        A fresh browser is a new person, but a class or a household also shares one network.
        {recent.length > 0 &&
          ` New from there lately: ${names.join(', ')}${recent.length > MOST_NAMED ? '…' : '.'}`}
      </p>
      <div class="row end">
        <Submit label="Only mute" name="how" value="mute" />
        <Submit label="Remove" />
        <Submit label="Remove and revert" class="danger" name="how" value="revert" />
      </div>
    </Form>
  );
}
