import type { Fault } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { useComputed, useSignal } from '@preact/signals';
import { Dices, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Place } from '../../../view/camera.ts';
import { Button } from '../../board/buttons.tsx';
import { Notice } from '../../board/notice.tsx';
import { PageViewModel } from '../../board/page-view-model.ts';
import { type Address, RoomContext, RoomViewModel } from '../../board/room-view-model.ts';
import { MessagePage } from '../../common/brand.tsx';
import { lazy } from '../../common/lazy.tsx';
import {
  hostedRooms,
  hostKeyEndsWithTab,
  isNewcomer,
  rememberHosted,
  rememberVisit,
  takeMade,
  takeWarnings,
} from '../../common/storage.ts';
import { lookAtPinned } from '../../features/past/pinned-generation.ts';
import { useOwnPlot } from '../../features/people/own-plot.ts';
import { tellOfLapses } from '../../features/presenting/lapses.ts';
import { reopenSandbox, SandboxList } from '../../features/sandbox/index.ts';
import { HOST_LINK_DIALOG } from '../../features/share/index.ts';
import { tellOfKeptWork } from '../../features/snapshots/index.ts';
import { Layout } from '../../shell/layout.tsx';
import { join, joinByOfferedKey, moveToLink, takeKeyFromAddressBar } from '../entering.ts';
import { RoomActions } from './room-actions.tsx';

/** After these there is no point in trying again. */
const ENDINGS: Partial<Record<Fault['code'], string>> = {
  'not-found': 'There is no such room',
  deleted: 'This room has been deleted',
  removed: 'You have been removed from this room',
};

const DeleteUnopened = lazy(async () => (await import('./delete-unopened.tsx')).DeleteUnopened);

const PlayPage = lazy(
  async () => (await import('../play/play-page.tsx')).PlayPage,
  () => <MessagePage title="Joining the room…" />,
  () => <MessagePage title="The game could not be fetched. Reload the page." />,
);

interface Entered {
  room: RoomViewModel;
  /** Where the camera was, if the room was on screen before. */
  place?: Place;
}

export function RoomPage(address: Address): JSX.Element {
  const entered = useSignal<Entered | null>(null);
  const failure = useSignal<Fault | null>(null);
  useLayoutEffect(() => {
    const page = new PageViewModel();
    const turns = new Turns();
    /** A host link that is opened in a room's own tab enters again, as the host. */
    const enter = async (): Promise<void> => {
      const before = entered.value?.room;
      const connection =
        (await joinByOfferedKey(before?.address ?? address, page.notify)) ??
        (before ? null : await join(address));
      if (!connection) return;
      const place = before?.boardModel.viewport.camera.place;
      page.screens.lookingAt.value = null;
      before?.dispose();
      entered.value = { room: new RoomViewModel(connection, address, page), place };
      if (before) page.notify({ text: 'You are a host of this room.' });
    };
    const enterInTurn = (): Promise<unknown> =>
      turns
        .take(() => (entered.value ? page.attempt(enter) : enter()))
        .catch((error) => (failure.value = error));
    const onLink = (): unknown => takeKeyFromAddressBar() && enterInTurn();
    takeKeyFromAddressBar();
    enterInTurn();
    addEventListener('hashchange', onLink);
    return () => {
      removeEventListener('hashchange', onLink);
      entered.value?.room.dispose();
    };
  }, []);

  const room = entered.value?.room;
  const fault = room ? room.status.value === 'closed' && room.connection.closedBy : failure.value;
  // A sandbox needs no room, and stays on screen until its owner closes it.
  if (fault && !room?.page.screens.sandbox.value)
    return <Closed fault={fault} address={room?.address ?? address} />;
  if (!entered.value) return <MessagePage title="Joining the room…" />;
  return <OpenRoom key={room} {...entered.value} />;
}

function OpenRoom({ room, place }: Entered): JSX.Element {
  const { address, connection, boardModel } = room;
  const name = useComputed(() => room.state.value.name).value;
  const hasGame = useComputed(() => Boolean(room.state.value.game)).value;
  useLayoutEffect(() => {
    moveToLink(address);
    document.title = `${name} · colife`;
    rememberVisit(`/${address.route}/${address.id}`, name);
    rememberHosted({ id: address.id, name, watchId: connection.watchId, visitedAt: Date.now() });
  }, [name, address.id]);
  useLayoutEffect(() => {
    if (place) boardModel.viewport.move((camera) => camera.goTo(place));
    tellOnArrival(room);
    room.page.attempt(() => reopenSandbox(room));
    const followPin = (): unknown => room.page.attempt(() => lookAtPinned(room));
    followPin();
    addEventListener('hashchange', followPin);
    return () => removeEventListener('hashchange', followPin);
  }, []);
  useLayoutEffect(() => tellOfKeptWork(room), []);
  useLayoutEffect(() => tellOfLapses(room), []);
  useOwnPlot(room);
  return (
    <RoomContext.Provider value={room}>
      {hasGame && !room.page.showsTools.value && !room.page.screens.top ? (
        <PlayPage />
      ) : (
        <Layout
          home={boardModel}
          actions={<RoomActions />}
          notices={
            <>
              <ClosedNotice room={room} />
              {hasGame && <GameNotice room={room} />}
            </>
          }
        />
      )}
    </RoomContext.Provider>
  );
}

function GameNotice({ room: { page } }: { room: RoomViewModel }): JSX.Element | null {
  if (page.screens.top) return null;
  return (
    <Notice icon={Dices} action={{ label: 'Play', run: () => (page.showsTools.value = false) }}>
      This room has a game.
    </Notice>
  );
}

function ClosedNotice({ room: { status, connection } }: { room: RoomViewModel }): JSX.Element | null {
  const fault = status.value === 'closed' && connection.closedBy;
  if (!fault) return null;
  return (
    <Notice icon={TriangleAlert} tone="problem">
      {ENDINGS[fault.code] ?? 'The room has closed'}. Your sandbox goes on, and Share makes it a new room.
    </Notice>
  );
}

function tellOnArrival({ address, page, state }: RoomViewModel): void {
  if (isNewcomer()) page.card.value = 'welcome';
  const warnings = takeWarnings();
  if (warnings) page.notify({ text: warnings });
  const isBrief = hostKeyEndsWithTab(address.id);
  // A duel is over in minutes, and the offer would cover its board.
  if ((takeMade(address.id) || isBrief) && state.value.game?.goal.kind !== 'duel') {
    page.notify({
      text: isBrief
        ? 'This browser forgets that you are the host when you leave. Keep the host link somewhere safe.'
        : 'You are the host. Keep the host link safe.',
      ...(isBrief && { tone: 'problem' }),
      offer: { label: 'Show it', accept: () => (page.dialog.value = HOST_LINK_DIALOG) },
    });
  }
  const own = hostedRooms().find(({ watchId }) => watchId === address.id);
  if (own) {
    const accept = (): void => location.assign(`/r/${own.id}`);
    page.notify({ text: 'You are watching your own room.', offer: { label: 'Enter as host', accept } });
  }
}

function Closed({ fault, address }: { fault: Fault; address: Address }): JSX.Element {
  const deleted = useSignal(false);
  const ending = ENDINGS[deleted.value ? 'deleted' : fault.code];
  useLayoutEffect(() => {
    if (!ending) return;
    rememberVisit(`/${address.route}/${address.id}`, null);
    rememberHosted({ id: address.id, gone: true });
  }, [ending]);
  return (
    <MessagePage title={ending ?? 'The room cannot be opened'}>
      {fault.code === 'not-found' && (
        <p>Check that the link is complete. Its host may also have replaced the link, or deleted the room.</p>
      )}
      {!ending && <p>{fault.message}</p>}
      <div class="row">
        {!ending && <Button label="Try again" class="primary" run={() => location.reload()} />}
        <a class={ending ? 'button primary' : 'button'} href="/">
          Go to the lobby
        </a>
      </div>
      {!ending && <DeleteUnopened id={address.id} onDeleted={() => (deleted.value = true)} />}
      <SandboxList />
    </MessagePage>
  );
}
