import { type Signal, signal } from '@preact/signals';
import { Diff } from 'lucide-preact';
import type { JSX } from 'preact';
import { type BoardViewModel, useBoardModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { lazy } from '../../common/lazy.tsx';
import type { Comparison, Source } from './comparison.ts';

const shown: Signal<Comparison | null> = signal(null);

/** Shows how the board differs from the source, until that is called off or another takes its place. */
export async function compareWith(model: BoardViewModel, source: Source): Promise<void> {
  shown.value = await (await import('./comparison.ts')).comparisonWith(model, source);
}

export const COMPARE: Command = {
  label: 'Compare with…',
  icon: Diff,
  keys: ['Shift+X'],
  async run(model) {
    const { compareDialog } = await import('./compare-dialog.tsx');
    model.page.dialog.value = compareDialog((source) => compareWith(model, source));
  },
};

const Legend = lazy(async () => (await import('./comparison-notice.tsx')).ComparisonNotice);

export function CompareNotice(): JSX.Element | null {
  const [model, comparison] = [useBoardModel(), shown.value];
  return comparison?.model === model ? (
    <Legend comparison={comparison} onStop={() => (shown.value = null)} />
  ) : null;
}
