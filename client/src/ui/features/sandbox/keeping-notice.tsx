import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { Notice } from '../../board/notice.tsx';
import type { KeptWork } from './kept-work.ts';

/** Shows while work is not being kept. */
export function KeepingNotice({ work }: { work: KeptWork<unknown> }): JSX.Element | null {
  const problem = work.problem.value;
  if (!problem) return null;
  const action = problem === 'other-tab' && { label: 'Keep this instead', run: () => work.save(true) };
  return (
    <Notice icon={TriangleAlert} tone="problem" action={action}>
      {action
        ? 'Another tab has saved its work here, so this is not being kept.'
        : 'This browser is not keeping your work. Save it as a file before you leave.'}
    </Notice>
  );
}
