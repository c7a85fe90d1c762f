import type { Fault } from '@colife/shared/refusal.ts';
import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { joinRoom } from '../../connection/join-room.ts';
import { BoardContext } from '../board/board-view-model.ts';
import { MessagePage } from '../common/brand.tsx';
import {
  hostKeyOf,
  identityToken,
  playerName,
  rememberHostKey,
  rememberVisit,
  takeWarnings,
} from '../common/storage.ts';
import { RoomLayout } from './room-layout.tsx';
import { type Address, RoomContext, RoomViewModel } from './room-view-model.ts';

/** After these there is no point in trying again. */
const ENDINGS: Partial<Record<Fault['code'], string>> = {
  'not-found': 'There is no such room',
  deleted: 'This room has been deleted',
  removed: 'You have been removed from this room',
};

async function enterRoom(address: Address): Promise<RoomViewModel> {
  const { route, id } = address;
  const offeredKey = new URLSearchParams(location.hash.slice(1)).get('host');
  // A key must not stay in the address bar, from where it would be shared.
  if (offeredKey) history.replaceState(null, '', location.pathname + location.search);
  const mirror = new URLSearchParams(location.search).get('mirror');
  const connection = await joinRoom(`${location.origin}/${route}/${id}`, {
    token: identityToken(),
    name: playerName(),
    hostKey: route === 'r' ? (offeredKey ?? hostKeyOf(id)) : undefined,
    mirror: mirror === null ? undefined : mirror !== '0',
    mirrorWorker: () =>
      new Worker(new URL('../../connection/mirror.worker.ts', import.meta.url), { type: 'module' }),
  });
  if (offeredKey && connection.self.host) rememberHostKey(id, offeredKey);
  return new RoomViewModel(connection, address);
}

export function RoomPage(address: Address): JSX.Element {
  const room = useSignal<RoomViewModel | null>(null);
  const failure = useSignal<Fault | null>(null);
  useEffect(() => {
    enterRoom(address).then(
      (entered) => (room.value = entered),
      (error) => (failure.value = error),
    );
    return () => room.value?.dispose();
  }, []);

  const fault = room.value?.status.value === 'closed' ? room.value.connection.closedBy : failure.value;
  if (fault) return <Closed fault={fault} path={`/${address.route}/${address.id}`} />;
  if (!room.value) return <MessagePage title="Joining the room…" />;
  return <OpenRoom room={room.value} />;
}

function OpenRoom({ room }: { room: RoomViewModel }): JSX.Element {
  const name = useComputed(() => room.state.value.name).value;
  useLayoutEffect(() => {
    document.title = `${name} · colife`;
    rememberVisit(`/${room.address.route}/${room.address.id}`, name);
  }, [name]);
  useLayoutEffect(() => {
    const warnings = takeWarnings();
    if (warnings) room.page.notify({ text: warnings });
  }, []);
  return (
    <RoomContext.Provider value={room}>
      <BoardContext.Provider value={room.boardModel}>
        <RoomLayout />
      </BoardContext.Provider>
    </RoomContext.Provider>
  );
}

function Closed({ fault, path }: { fault: Fault; path: string }): JSX.Element {
  const ending = ENDINGS[fault.code];
  useEffect(() => {
    if (ending) rememberVisit(path, null);
  }, [ending]);
  return (
    <MessagePage title={ending ?? 'The room cannot be opened'}>
      {fault.code === 'not-found' && (
        <p>Check that the link is complete. Its host may also have deleted it.</p>
      )}
      {!ending && <p>{fault.message}</p>}
      <div class="row">
        {!ending && (
          <button type="button" class="button primary" onClick={() => location.reload()}>
            Try again
          </button>
        )}
        <a class={ending ? 'button primary' : 'button'} href="/">
          Go to the lobby
        </a>
      </div>
    </MessagePage>
  );
}
