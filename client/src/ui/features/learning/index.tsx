import type { FunctionComponent, JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { lazy } from '../../common/lazy.tsx';

export const RuleCard: FunctionComponent = lazy(async () => (await import('./rule-card.tsx')).RuleCard);

const MarkedFates = lazy(async () => (await import('./fates-notice.tsx')).MarkedFates);

export function FatesNotice(): JSX.Element | null {
  return useBoardModel().page.view.fates.value ? <MarkedFates /> : null;
}
