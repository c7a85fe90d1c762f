import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { request } from '../../common/api.ts';
import { confirmation } from '../../common/confirmation.tsx';
import { type DialogContent, DialogSlot } from '../../common/dialog.tsx';
import { DELETION_WARNING } from '../../common/wording.ts';
import { likelyHostKey } from '../entering.ts';

/** A host's way to delete a room that cannot be opened. Others see nothing. */
export function DeleteUnopened({ id, onDeleted }: { id: string; onDeleted(): void }): JSX.Element | null {
  const asking = useSignal<DialogContent | null>(null);
  const hostKey = likelyHostKey(id);
  if (!hostKey) return null;
  const init = { method: 'DELETE', headers: { authorization: `Bearer ${encodeURIComponent(hostKey)}` } };
  const question = confirmation({
    title: 'Delete this room?',
    text: DELETION_WARNING,
    verb: 'Delete',
    confirm: () => request(`/api/rooms/${id}`, init).then(onDeleted),
  });
  return (
    <>
      <Button label="Delete the room" class="danger" run={() => (asking.value = question)} />
      <DialogSlot open={asking} />
    </>
  );
}
