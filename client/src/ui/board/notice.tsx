import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from './buttons.tsx';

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
  return (
    <div class={`bar notice ${tone ?? ''}`}>
      <Icon />
      <p>{children}</p>
      {progress !== undefined && <progress aria-label={progressLabel} value={progress} />}
      {action && <Button {...action} />}
    </div>
  );
}
