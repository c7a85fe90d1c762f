import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { placeToFragment } from '../../view/place-link.ts';
import { Switch } from '../common/fields.tsx';
import { LinkRow } from '../common/link-row.tsx';
import { hostKeyOf } from '../common/storage.ts';
import { LISTING_EFFECTS } from '../common/wording.ts';
import { useRoom } from './room-view-model.ts';

export function RoomLinks(): JSX.Element {
  const { address, access, boardModel, state } = useRoom();
  const { listing } = state.value;
  const withPlace = useSignal(false);
  const fragment = withPlace.value ? placeToFragment(boardModel.viewport.camera.place) : '';
  return (
    <div class="stack">
      <p>{LISTING_EFFECTS[listing]}</p>
      {address.route === 'r' && (
        <LinkRow
          label="Player link"
          hint="Whoever has it can draw and vote."
          path={`/r/${address.id}${fragment}`}
        />
      )}
      <LinkRow
        label="Spectator link"
        hint={
          listing === 'open'
            ? 'For watching, but a spectator can find the player link in the lobby.'
            : 'For watching only. It cannot be turned into the player link.'
        }
        path={`/watch/${access.value.watchId}${fragment}`}
      />
      <Switch
        label="Open at my position and zoom"
        on={withPlace.value}
        onChange={(on) => (withPlace.value = on)}
      />
    </div>
  );
}

export function HostLink(): JSX.Element {
  const { id } = useRoom().address;
  return (
    <LinkRow
      label="Host link"
      hint="Makes any browser a host. Keep it secret."
      path={`/r/${id}#host=${hostKeyOf(id)}`}
    />
  );
}
