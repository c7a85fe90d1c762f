import { History } from 'lucide-preact';
import { type Panel, panel } from '../../board/command.ts';
import { lazyBody } from '../../common/lazy.tsx';

export const HISTORY_PANEL: Panel = panel({
  name: 'history',
  label: 'History',
  icon: History,
  keys: ['U'],
  needs: 'room-by-socket',
  Body: lazyBody(async () => (await import('./history-panel.tsx')).HistoryPanel),
});
