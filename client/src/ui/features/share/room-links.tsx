import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Place } from '../../../view/camera.ts';
import { pinOf, placeToFragment } from '../../../view/place-link.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { CommandItem } from '../../board/command-controls.tsx';
import { fingerprintOf } from '../../board/fingerprint.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { getJson } from '../../common/api.ts';
import { Switch } from '../../common/fields.tsx';
import { CopyRow, HostLinkRow, LinkRow } from '../../common/link-row.tsx';
import { hostKeyOf } from '../../common/storage.ts';
import { LISTING_EFFECTS } from '../../common/wording.ts';
import { BRING_EVERYONE } from '../presenting/index.tsx';
import { JoinCode } from './invitation.tsx';
import { QrCode } from './qr-code.tsx';

export function RoomLinks(): JSX.Element {
  const { address, access, page, state } = useRoom();
  const { board, viewport } = useBoardModel();
  const { listing, timeline } = state.value;
  const picture = useMemo(() => board.picture, []);
  const { generation } = picture;
  const pinned = useSignal(page.screens.past.value !== null);
  const fingerprint = useSignal<string | null>(null);
  useEffect(() => {
    // A look at a very large past holds only a part of it.
    if (pinned.value && !page.screens.past.value?.isPartial())
      page.attempt(async () => (fingerprint.value ??= await fingerprintOf(board, picture)));
  }, [pinned.value]);
  const pin = pinOf(generation, timeline, fingerprint.value);
  const withPlace = useSignal(false);
  const place = withPlace.value ? placeToFragment(viewport.camera.place) : '';
  const fragment = pinned.value ? `${place ? `${place}&` : '#'}${pin}` : place;
  const [players, spectators] = [`/r/${address.id}${fragment}`, `/watch/${access.value.watchId}${fragment}`];
  return (
    <div class="stack">
      <p>{LISTING_EFFECTS[listing]}</p>
      {address.route === 'r' && (
        <LinkRow label="Player link" hint="Whoever has it can draw and vote." path={players} />
      )}
      <LinkRow
        label="Spectator link"
        hint={
          listing === 'open'
            ? 'For watching, but a spectator can find the player link in the lobby.'
            : 'For watching only. It cannot be turned into the player link.'
        }
        path={spectators}
      />
      <JoinCode />
      <QrCode paths={{ Spectators: spectators, ...(address.route === 'r' && { Players: players }) }} />
      <EmbedCode place={withPlace.value ? viewport.camera.place : null} />
      <div class="menu">
        <Switch
          label="Open at my position and zoom"
          on={withPlace.value}
          onChange={(on) => (withPlace.value = on)}
        />
        <Switch
          label={`Open at generation ${grouped(generation)}`}
          on={pinned.value}
          onChange={(on) => (pinned.value = on)}
        />
        <CommandItem command={BRING_EVERYONE} />
      </div>
    </div>
  );
}

export function HostLink(): JSX.Element {
  const { id } = useRoom().address;
  return <HostLinkRow id={id} hostKey={hostKeyOf(id) ?? ''} />;
}

function EmbedCode({ place }: { place: Place | null }): JSX.Element | null {
  const { access, api, page } = useRoom();
  const fetched = useSignal<string | null>(null);
  const viewId = access.value.viewId ?? fetched.value;
  useEffect(() => {
    // The broadcast does not tell it.
    if (!viewId) page.attempt(async () => (fetched.value = (await getJson<{ viewId: string }>(api)).viewId));
  }, [viewId]);
  if (!viewId) return null;
  const query = place ? placeToFragment(place).replace('#', '?').replaceAll('&', '&amp;') : '';
  const source = `${location.origin}/embed/${viewId}${query}`;
  return (
    <CopyRow
      label="HTML to embed"
      hint="Shows the view alone in another page, and leads to no chat or names. Its address also works as a stream's browser source."
      text={`<iframe src="${source}" width="640" height="360" title="Game of Life" loading="lazy" style="border:0"></iframe>`}
    />
  );
}
