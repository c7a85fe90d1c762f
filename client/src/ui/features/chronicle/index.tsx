import { useSignal, useSignalEffect } from '@preact/signals';
import { ScrollText } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Panel, panel } from '../../board/command.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { read, write } from '../../common/browser-store.ts';
import { lazy, lazyBody } from '../../common/lazy.tsx';
import { seenKeyOf } from './seen-key.ts';

export const CHRONICLE_PANEL: Panel = panel({
  name: 'chronicle',
  label: 'Chronicle',
  icon: ScrollText,
  needs: 'room',
  Body: lazyBody(async () => (await import('./chronicle-panel.tsx')).ChroniclePanel),
});

const Arrival = lazy(async () => (await import('./arrival.tsx')).Arrival);

/** Its code also marks the graph. It is fetched once there is anything to tell. */
export function ArrivalCard({ room }: { room: RoomViewModel }): JSX.Element | null {
  const isWanted = useSignal(false);
  useSignalEffect(() => {
    if (isWanted.value) return;
    const { brief, chronicledAt } = room.state.value;
    const seen = read(seenKeyOf(room)) ?? write(seenKeyOf(room), String(chronicledAt));
    isWanted.value = Boolean(
      brief || chronicledAt > Number(seen) || (chronicledAt && room.boardModel.figures.value.generation),
    );
  });
  return isWanted.value ? <Arrival panel={CHRONICLE_PANEL} /> : null;
}
