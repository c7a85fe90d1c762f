import { Info } from 'lucide-preact';
import { type Panel, panel } from '../../board/command.ts';
import { lazyBody } from '../../common/lazy.tsx';

export const INFO_PANEL: Panel = panel({
  name: 'info',
  label: 'Info',
  icon: Info,
  keys: ['I'],
  Body: lazyBody(async () => (await import('./info-panel.tsx')).InfoPanel),
});
