import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import { useComputed } from '@preact/signals';
import {
  Eye,
  Flag,
  Gauge,
  Hourglass,
  Lock,
  Pause,
  Pencil,
  Repeat,
  TriangleAlert,
  Upload,
  WifiOff,
  X,
} from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { Notice } from '../board/notice.tsx';
import { type RoomViewModel, useRoomIfAny } from '../board/room-view-model.ts';
import { rateLabel } from '../board/speed.ts';
import { IconButton } from '../common/icon-button.tsx';
import { lazy } from '../common/lazy.tsx';
import { compact, paceLabel, verdictLabel } from '../common/wording.ts';
import { RoleNotice } from '../features/people/role-notice.tsx';
import { PausedNotice } from '../features/voting/paused-notice.tsx';

const FatesNotice = lazy(async () => (await import('../features/learning/fates-notice.tsx')).FatesNotice);
const PresentingNotices = lazy(
  async () => (await import('../features/presenting/presenting-notices.tsx')).PresentingNotices,
);
const LookNotice = lazy(async () => (await import('../features/view/look-notice.tsx')).LookNotice);

/** What holds just now, for as long as it holds. */
export function Notices({ children }: { children?: ComponentChildren }): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const { page, figures } = model;
  const { trouble } = model.state.value;
  const [task, upload, fetching] = [model.task.value, model.upload.value, page.screens.fetching.value];
  const verdict = useComputed(() => figures.value.verdict && verdictLabel(figures.value.verdict));
  // An empty room is extinct from the start, which is no news.
  const everLived = useComputed(() => figures.value.areal !== null);
  const stop = { label: 'Stop', run: () => model.propose({ kind: 'pause' }) };
  return (
    <div class="notices" role="status">
      {children}
      {room?.status.value === 'offline' && (
        <Notice icon={WifiOff} tone="problem">
          The connection is lost. Reconnecting…
        </Notice>
      )}
      {trouble && (
        <Notice icon={TriangleAlert} tone="problem">
          {trouble}
        </Notice>
      )}
      {upload && (
        <Notice icon={Upload} progress={upload.progress}>
          {upload.progress < 1 ? 'Uploading' : 'Reading'} {upload.name}
        </Notice>
      )}
      {task && (
        <Notice icon={Hourglass} progress={task.progress} action={model.mayPropose.value && stop}>
          {task.title}
          <small class="pace" aria-live="off">
            {paceLabel(task)}
          </small>
        </Notice>
      )}
      {fetching && (
        <Notice icon={Hourglass} action={{ label: 'Cancel', run: fetching.cancel }}>
          {fetching.title}
        </Notice>
      )}
      {room && <VotingNotices room={room} />}
      {room?.boardModel === model && <RoomNotices room={room} />}
      {!everLived.value && model.mayDraw.value && page.panel.value === null && (
        <Notice
          icon={Pencil}
          tone="aside"
          action={{ label: 'Browse', run: () => page.togglePanel('patterns') }}
        >
          Nothing lives here yet. Draw, paste, or pick a pattern.
        </Notice>
      )}
      {page.look.value !== 'plain' && <LookNotice name={page.look.value} />}
      {page.showsFates.value && <FatesNotice />}
      {verdict.value && everLived.value && (
        <Notice icon={Flag} tone="aside">
          {verdict}
        </Notice>
      )}
    </div>
  );
}

/** These reach a person in a sandbox too. */
function VotingNotices({ room }: { room: RoomViewModel }): JSX.Element {
  const [{ repeat }, self] = [room.state.value, room.self.value];
  const pauser = room.ballot.value?.pauseAskedBy;
  return (
    <>
      {pauser && (
        <Notice icon={Pause}>{pauser.name} asks to pause. The room waits, and votes on that next.</Notice>
      )}
      {repeat && repeat.player.id !== self.id && mayTakePart(self) && (
        <Notice
          icon={Repeat}
          tone="aside"
          action={{ label: 'Ask for a vote', run: () => room.connection.vote(false, null) }}
        >
          {repeat.player.name} may repeat “{repeat.title}” without a vote
        </Notice>
      )}
    </>
  );
}

function RoomNotices({ room }: { room: RoomViewModel }): JSX.Element {
  const { viewport } = room.boardModel;
  const [{ running, speed, locked }, pulse] = [room.state.value, room.pulse.value];
  const { playRequests, ownRequest } = room.access.value;
  const isPresenting = useComputed(() => room.presenting.current.value !== null).value;
  const followed = room.presence.value.players.find(({ id }) => id === viewport.following.value);
  return (
    <>
      {followed && (
        <Notice icon={Eye} action={{ label: 'Stop following', run: () => viewport.follow(null) }}>
          Following {followed.name}
        </Notice>
      )}
      {running && !pulse.onSchedule && speed.delayMs > 0 && !speed.hyperspeed && (
        <Notice icon={Gauge}>
          Behind schedule: {compact(pulse.generationsPerSecond)} of {rateLabel(speed)} generations a second
        </Notice>
      )}
      {locked && mayTakePart(room.self.value) && (
        <Notice icon={Lock}>Only the host and moderators may draw</Notice>
      )}
      {(isPresenting || playRequests || ownRequest) && <PresentingNotices />}
      <RoleNotice />
      <PausedNotice room={room} />
    </>
  );
}

export function ToastList(): JSX.Element {
  const { toasts } = useBoardModel().page;
  return (
    <div class="toasts" role="status">
      {toasts.messages.value.map((message) => (
        <div key={message.text} class={`bar notice toast ${message.tone ?? ''}`}>
          {message.tone && <TriangleAlert />}
          <p>{message.text}</p>
          {message.offer && (
            <button
              type="button"
              class="button"
              onClick={() => {
                toasts.dismiss(message);
                message.offer?.accept();
              }}
            >
              {message.offer.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => toasts.dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
