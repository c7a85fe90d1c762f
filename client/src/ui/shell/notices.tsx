import { Hourglass, RefreshCw, TriangleAlert, WifiOff, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { Button } from '../board/buttons.tsx';
import { Notice } from '../board/notice.tsx';
import { useRoomIfAny } from '../board/room-view-model.ts';
import { IconButton } from '../common/icon-button.tsx';
import { isCodeMissing } from '../common/missing-code.ts';
import { NOTICES } from './features.ts';

/** The one place for notices. Trouble comes first, then answers to what was just done, then what holds for now. */
export function Notices({ children }: { children?: ComponentChildren }): JSX.Element {
  const [{ page, state }, room] = [useBoardModel(), useRoomIfAny()];
  const [{ trouble }, fetching] = [state.value, page.screens.fetching.value];
  return (
    <div class="notices" role="status">
      {room?.status.value === 'offline' && (
        <Notice icon={WifiOff} tone="problem">
          The connection is lost. Reconnecting…
        </Notice>
      )}
      {isCodeMissing.value && room?.status.value !== 'offline' && (
        <Notice icon={RefreshCw} action={{ label: 'Reload', run: () => page.reload() }}>
          A part of this page could not be fetched. colife may have been updated.
        </Notice>
      )}
      {trouble && (
        <Notice icon={TriangleAlert} tone="problem">
          {trouble}
        </Notice>
      )}
      <Messages />
      {children}
      {fetching && (
        <Notice icon={Hourglass} action={{ label: 'Cancel', run: fetching.cancel }}>
          {fetching.title}
        </Notice>
      )}
      {NOTICES.map((Each) => (
        <Each key={Each} />
      ))}
    </div>
  );
}

/** The newest is on top. */
export function Messages(): JSX.Element {
  const { toasts } = useBoardModel().page;
  return (
    <>
      {toasts.messages.value.toReversed().map((message) => (
        <div key={message.text} class={`bar notice toast ${message.tone ?? ''}`}>
          {message.tone && <TriangleAlert />}
          <p>{message.text}</p>
          {message.offer && <Button label={message.offer.label} run={() => toasts.accept(message)} />}
          <IconButton icon={X} label="Dismiss" onClick={() => toasts.dismiss(message)} />
        </div>
      ))}
    </>
  );
}
