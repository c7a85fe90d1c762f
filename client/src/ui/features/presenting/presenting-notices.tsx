import { grouped } from '@colife/shared/refusal.ts';
import { Hand, Presentation } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { Notice } from '../../board/notice.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import './presenting.css';

export function PresentingNotices(): JSX.Element {
  return (
    <>
      <PresentationNotice />
      <PlayRequestNotice />
      <OwnRequestNotice />
    </>
  );
}

function PresentationNotice(): JSX.Element | null {
  const { presenting, connection, boardModel, page } = useRoom();
  const { presented } = boardModel.viewport;
  const name = presenting.current.value?.name;
  if (name === undefined) return null;
  const [text, label, run] = presenting.isOwn.value
    ? ['Everyone is offered your view', 'Stop', () => connection.present(false)]
    : presented.value && !page.screens.top
      ? [`Following ${name}, until you move`, 'Stop following', () => (presented.value = null)]
      : [`${name} is showing something`, 'Follow', () => presenting.follow()];
  return (
    <Notice icon={Presentation} action={{ label, run }}>
      {text}
    </Notice>
  );
}

function PlayRequestNotice(): JSX.Element | null {
  const { access, connection } = useRoom();
  const { playRequests } = access.value;
  if (!playRequests) return null;
  const { first, count } = playRequests;
  const [{ id, name }] = first;

  return (
    <div key={id} class="bar notice play-request">
      <Hand />
      <p>
        {name} asks to play {count > 1 && <small>{grouped(count - 1)} more waiting</small>}
      </p>
      <div class="row">
        <Button label="Invite" run={() => connection.invite(id)} />
        <Button label="No" run={() => connection.decline(id)} />
        {count > 1 && <Button label="No to all" run={() => connection.decline(null)} />}
      </div>
    </div>
  );
}

/** Notices are made anew after a sandbox or a look at the past, and a no is told only once. */
const told = new WeakSet<object>();

function OwnRequestNotice(): JSX.Element | null {
  const { access, connection, page } = useRoom();
  const { ownRequest } = access.value;
  useEffect(() => {
    if (ownRequest !== 'declined' || told.has(access.value)) return;
    told.add(access.value);
    page.notify({ text: 'The host has not invited you to play this time.' });
  }, [ownRequest]);
  return ownRequest === 'waiting' ? (
    <Notice icon={Hand} action={{ label: 'Take back', run: () => connection.askToPlay(null) }}>
      You have asked to play
    </Notice>
  ) : null;
}
