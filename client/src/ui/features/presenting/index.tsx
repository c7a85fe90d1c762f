import { useComputed } from '@preact/signals';
import { Presentation } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import type { Command } from '../../board/command.ts';
import { useRoomIfAny, useRoomOnScreen } from '../../board/room-view-model.ts';
import { lazy } from '../../common/lazy.tsx';

export const BRING_EVERYONE: Command = {
  label: 'Bring everyone here',
  icon: Presentation,
  keys: ['Shift+E'],
  needs: 'moderating',
  async run({ page }, room) {
    page.dialog.value = null;
    await room?.presenting.bringEveryone();
  },
};

const Notices = lazy(async () => (await import('./presenting-notices.tsx')).PresentingNotices);

/** These reach a person in a sandbox too. */
export function PresentingNotice(): JSX.Element | null {
  const room = useRoomIfAny();
  const isPresenting = useComputed(() => Boolean(room?.presenting.current.value)).value;
  const { playRequests, ownRequest } = room?.access.value ?? {};
  return isPresenting || playRequests || ownRequest ? <Notices /> : null;
}

export function AskButton(props: { class: string }): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room?.mayAskToPlay) return null;
  const open = async (): Promise<void> => {
    room.page.dialog.value = { title: 'Ask to play', Body: (await import('./ask-to-play.tsx')).AskToPlay };
  };
  return <Button label="Ask to play" class={props.class} run={open} />;
}
