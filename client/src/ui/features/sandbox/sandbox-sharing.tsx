import { grouped } from '@colife/shared/refusal.ts';
import { ExternalLink, MessageSquare } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PrivateModel } from '../../board/private-model.ts';
import { useRoom } from '../../board/room-view-model.ts';
import type { CreatedRoom } from '../../common/api.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { Form, Submit } from '../../common/fields.tsx';
import { HostLinkRow, LinkRow } from '../../common/link-row.tsx';
import { hostKeyEndsWithTab } from '../../common/storage.ts';
import { CHAT_PANEL } from '../chat/index.ts';
import { makeRoom } from './make-room.ts';

/** The room that each sandbox last became. Sharing it again unchanged makes no second one. */
const shared = new WeakMap<PrivateModel, { mark: string; room: Promise<CreatedRoom> }>();

export async function shareAsRoom(model: PrivateModel): Promise<void> {
  const { generation } = model.board.picture;
  const mark = `${model.board.revision} ${generation}`;
  const last = shared.get(model);
  const made = last?.mark === mark ? last : { mark, room: makeRoom(model) };
  shared.set(model, made);
  made.room.catch(() => shared.delete(model));
  const room = await made.room;
  model.page.dialog.value = {
    title: 'Your sandbox is a room',
    Body: ({ onClose }) => <SharedDialog room={room} generation={generation} onClose={onClose} />,
  };
}

interface SharedDialogProps extends DialogBodyProps {
  room: CreatedRoom;
  generation: number;
}

function SharedDialog({ room: { id, hostKey }, generation, onClose }: SharedDialogProps): JSX.Element {
  const { connection, self, status, page } = useRoom();
  const post = async (): Promise<void> => {
    await connection.say(`See what I tried: ${location.origin}/r/${id}`);
    onClose();
    page.panel.value = CHAT_PANEL;
  };
  return (
    <Form class="stack" onSubmit={post}>
      <p>
        It starts at generation {grouped(generation)}, as your sandbox stood. It is unlisted, and you are its
        host.
      </p>
      <LinkRow label="Player link" hint="Whoever has it can draw and vote." path={`/r/${id}`} />
      <HostLinkRow id={id} hostKey={hostKey} />
      <div class="row end">
        <a
          class="button"
          href={`/r/${id}${hostKeyEndsWithTab(id) ? `#host=${hostKey}` : ''}`}
          target="_blank"
          rel="noreferrer"
        >
          <ExternalLink /> Open it
        </a>
        {!self.value.spectator && status.value !== 'closed' && (
          <Submit label="Post in the chat" icon={MessageSquare} class="primary" data-first-focus />
        )}
      </div>
    </Form>
  );
}
