import { Crown } from 'lucide-preact';
import { type Panel, panel } from '../../board/command.ts';
import { lazyBody } from '../../common/lazy.tsx';

export const HOST_PANEL: Panel = panel({
  name: 'host',
  label: 'Host',
  icon: Crown,
  keys: ['Shift+H'],
  needs: 'hosting',
  Body: lazyBody(async () => (await import('./host-panel.tsx')).HostPanel),
});
