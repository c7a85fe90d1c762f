import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { useRoomOnScreen } from '../../board/room-view-model.ts';

export function AskButton(props: { class: string }): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room?.mayAskToPlay) return null;
  const open = async (): Promise<void> => {
    room.page.dialog.value = { title: 'Ask to play', Body: (await import('./ask-to-play.tsx')).AskToPlay };
  };
  return <Button label="Ask to play" class={props.class} run={open} />;
}
