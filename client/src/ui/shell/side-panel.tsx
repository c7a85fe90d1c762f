import { useSignal, useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { CommandIcon } from '../board/command-controls.tsx';
import type { PanelName } from '../board/page-view-model.ts';
import { useRoomIfAny } from '../board/room-view-model.ts';
import { IconButton } from '../common/icon-button.tsx';
import { lazyPanel } from '../common/lazy-panel.tsx';
import { ChatPanel } from '../features/chat/chat-panel.tsx';
import { PANELS, ROOM } from './room-commands.ts';

const BODIES: Record<PanelName, FunctionComponent> = {
  info: lazyPanel(async () => (await import('../features/info/info-panel.tsx')).InfoPanel),
  view: lazyPanel(async () => (await import('../features/view/view-panel.tsx')).ViewPanel),
  patterns: lazyPanel(async () => (await import('../features/patterns/patterns-panel.tsx')).PatternsPanel),
  chat: ChatPanel,
  files: lazyPanel(async () => (await import('../features/files/files-panel.tsx')).FilesPanel),
  history: lazyPanel(async () => (await import('../features/history/history-panel.tsx')).HistoryPanel),
  snapshots: lazyPanel(
    async () => (await import('../features/snapshots/snapshots-panel.tsx')).SnapshotsPanel,
  ),
  host: lazyPanel(async () => (await import('../features/host/host-panel.tsx')).HostPanel),
};

export function SidePanel(): JSX.Element {
  const model = useBoardModel();
  const { panel } = model.page;
  const name = panel.value;
  const Body = name && BODIES[name];
  const unread = useUnreadChat();
  return (
    <div class={unread ? 'side unread' : 'side'}>
      <nav class="bar panel-rail" aria-label="Panels">
        {Object.entries(PANELS).map(([each, command]) => (
          <CommandIcon key={each} command={command} class={`opens-${each}`} />
        ))}
        <hr class="roomy-only" />
        <CommandIcon command={ROOM.help} class="roomy-only" />
      </nav>
      {name && Body && (
        <aside class="bar panel" aria-label={PANELS[name].label}>
          <header>
            <h2>{PANELS[name].label}</h2>
            <IconButton icon={X} label="Close" shortcut="Esc" onClick={() => (panel.value = null)} />
          </header>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div key={name} class="panel-body" tabIndex={0}>
            <Body key={PANELS[name].needs === 'room' || model} />
          </div>
        </aside>
      )}
    </div>
  );
}

/** Whether someone has spoken since the chat was last open. */
function useUnreadChat(): boolean {
  const [{ page }, room] = [useBoardModel(), useRoomIfAny()];
  const newest = (): number => room?.chat.value.findLast(({ author }) => author)?.id ?? -1;
  const seen = useSignal(newest());
  useSignalEffect(() => {
    if (page.panel.value === 'chat') seen.value = newest();
  });
  return newest() !== seen.value;
}
