import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { Notice } from '../../board/notice.tsx';
import type { KeptWork } from './kept-work.ts';

/** Shows while work is not being kept. */
export function KeepingNotice({ work }: { work: KeptWork }): JSX.Element | null {
  if (!work.isFailing.value) return null;
  return (
    <Notice icon={TriangleAlert} tone="problem">
      This browser is not keeping your work. Save it as a file before you leave.
    </Notice>
  );
}
