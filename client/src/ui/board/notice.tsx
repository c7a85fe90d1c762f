import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useBoardModel } from './board-view-model.ts';

interface NoticeProps {
  icon: LucideIcon;
  /** An `aside` gives way on a small screen. */
  tone?: 'problem' | 'aside';
  progress?: number;
  progressLabel?: string;
  action?: false | { label: string; run(): unknown };
  children: ComponentChildren;
}

export function Notice({
  icon: Icon,
  tone,
  progress,
  progressLabel = 'Progress',
  action,
  children,
}: NoticeProps): JSX.Element {
  const { page } = useBoardModel();
  return (
    <div class={`bar notice ${tone ?? ''}`}>
      <Icon />
      <p>{children}</p>
      {progress !== undefined && <progress aria-label={progressLabel} value={progress} />}
      {action && (
        <button type="button" class="button" onClick={() => page.attempt(action.run)}>
          {action.label}
        </button>
      )}
    </div>
  );
}
