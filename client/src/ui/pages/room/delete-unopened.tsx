import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { request } from '../../common/api.ts';
import { ConfirmDialog } from '../../common/confirm-dialog.tsx';
import { DELETION_WARNING } from '../../common/wording.ts';
import { likelyHostKey } from '../entering.ts';

/** A host's way to delete a room that cannot be opened. Others see nothing. */
export function DeleteUnopened({ id, onDeleted }: { id: string; onDeleted(): void }): JSX.Element | null {
  const asking = useSignal(false);
  const hostKey = likelyHostKey(id);
  if (!hostKey) return null;
  const init = { method: 'DELETE', headers: { authorization: `Bearer ${encodeURIComponent(hostKey)}` } };
  return (
    <>
      <button type="button" class="button danger" onClick={() => (asking.value = true)}>
        Delete the room
      </button>
      {asking.value && (
        <ConfirmDialog
          title="Delete this room?"
          text={DELETION_WARNING}
          verb="Delete"
          confirm={() => request(`/api/rooms/${id}`, init).then(onDeleted)}
          onClose={() => (asking.value = false)}
        />
      )}
    </>
  );
}
