import { useSignal, useSignalEffect } from '@preact/signals';
import { MessageSquare } from 'lucide-preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Panel, panel } from '../../board/command.ts';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { lazyBody } from '../../common/lazy.tsx';
import { fetchedAhead } from '../../common/missing-code.ts';

export const CHAT_PANEL: Panel = panel({
  name: 'chat',
  label: 'People and chat',
  caption: 'Chat',
  icon: MessageSquare,
  keys: ['C'],
  needs: 'room',
  Body: lazyBody(fetchedAhead(async () => (await import('./chat-panel.tsx')).ChatPanel)),
});

/** Whether someone has spoken since the chat was last open. */
export function useUnreadChat(): boolean {
  const [{ page }, room] = [useBoardModel(), useRoomIfAny()];
  const newest = (): number => room?.chat.value.findLast(({ author }) => author)?.id ?? -1;
  const seen = useSignal(newest());
  useSignalEffect(() => {
    if (page.panel.value === CHAT_PANEL) seen.value = newest();
  });
  return newest() !== seen.value;
}
