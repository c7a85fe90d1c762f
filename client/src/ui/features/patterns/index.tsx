import { useComputed } from '@preact/signals';
import { Bookmark, Pencil, Shapes } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Command, type Panel, panel } from '../../board/command.ts';
import { Notice } from '../../board/notice.tsx';
import { lazyBody } from '../../common/lazy.tsx';

export const PATTERNS_PANEL: Panel = panel({
  name: 'patterns',
  label: 'Patterns',
  icon: Shapes,
  keys: ['B'],
  needs: 'picking',
  Body: lazyBody(async () => (await import('./patterns-panel.tsx')).PatternsPanel),
});

export const KEEP_PIECE: Command = {
  label: 'Keep as a piece…',
  icon: Bookmark,
  keys: ['Shift+K'],
  run: async (model, room) => (await import('./keep-dialog.tsx')).askToKeep(model, room),
};

export function EmptyNotice(): JSX.Element | null {
  const { figures, mayDraw, page } = useBoardModel();
  const everLived = useComputed(() => figures.value.areal !== null).value;
  if (everLived || !mayDraw.value || page.panel.value) return null;
  return (
    <Notice
      icon={Pencil}
      tone="aside"
      action={{ label: 'Browse', run: () => page.togglePanel(PATTERNS_PANEL) }}
    >
      Nothing lives here yet. Draw, paste, or pick a pattern.
    </Notice>
  );
}
