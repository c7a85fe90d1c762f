import { Hourglass, Telescope } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Panel, panel } from '../../board/command.ts';
import { Notice } from '../../board/notice.tsx';
import { lazy, lazyBody } from '../../common/lazy.tsx';

export { VIEW } from './commands.ts';

export const VIEW_PANEL: Panel = panel({
  name: 'view',
  label: 'View',
  icon: Telescope,
  keys: ['V'],
  Body: lazyBody(async () => (await import('./view-panel.tsx')).ViewPanel),
});

const LookLegend = lazy(async () => (await import('./look-notice.tsx')).LookLegend);

export function LookNotice(): JSX.Element | null {
  const name = useBoardModel().page.view.look.value;
  return name === 'plain' ? null : <LookLegend name={name} />;
}

export function LoadingNotice(): JSX.Element | null {
  if (!useBoardModel().viewport.loading.value) return null;
  return <Notice icon={Hourglass}>The cells of the striped part are on their way</Notice>;
}
