import { Camera } from 'lucide-preact';
import { type Panel, panel } from '../../board/command.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { lazyBody } from '../../common/lazy.tsx';

export const SNAPSHOTS_PANEL: Panel = panel({
  name: 'snapshots',
  label: 'Snapshots and forks',
  caption: 'Snapshots',
  icon: Camera,
  keys: ['K'],
  needs: 'room-on-screen',
  Body: lazyBody(async () => (await import('./snapshots-panel.tsx')).SnapshotsPanel),
});

/** The chat may well be closed when the room says where this person's work is kept. Returns how to stop. */
export function tellOfKeptWork({ connection, page }: RoomViewModel): () => void {
  const offer = { label: 'Show', accept: () => (page.panel.value = SNAPSHOTS_PANEL) };
  return connection.on('chat', (lines) => {
    for (const { text, concerns } of lines) {
      if (concerns?.includes(connection.self.id)) page.notify({ text, offer });
    }
  });
}
