import { useComputed } from '@preact/signals';
import { Flag, Gauge, Hourglass } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Notice } from '../../board/notice.tsx';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import { rateLabel } from '../../board/speed.ts';
import { compact, paceLabel, verdictLabel } from '../../common/wording.ts';

export function TaskNotice(): JSX.Element | null {
  const model = useBoardModel();
  const task = model.task.value;
  const stop = { label: 'Stop', run: () => model.propose({ kind: 'pause' }) };
  if (!task) return null;
  return (
    <Notice icon={Hourglass} progress={task.progress} action={model.mayPropose.value && stop}>
      {task.title}
      <small class="pace" aria-live="off">
        {paceLabel(task)}
      </small>
    </Notice>
  );
}

export function BehindNotice(): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room) return null;
  const [{ running, speed }, pulse] = [room.state.value, room.pulse.value];
  if (!running || pulse.onSchedule || speed.delayMs === 0 || speed.hyperspeed) return null;
  return (
    <Notice icon={Gauge}>
      Behind schedule: {compact(pulse.generationsPerSecond)} of {rateLabel(speed)} generations a second
    </Notice>
  );
}

export function VerdictNotice(): JSX.Element | null {
  const { figures } = useBoardModel();
  const verdict = useComputed(() => {
    const { verdict, areal } = figures.value;
    // An empty room is extinct from the start, which is no news.
    return areal && verdict && verdictLabel(verdict);
  }).value;
  const settled = useRoomOnScreen()?.state.value.settled;
  // Cells that repeat from the start have not become anything.
  const text = verdict || (settled?.since && settled.text);
  if (!text) return null;
  return (
    <Notice icon={Flag} tone="aside">
      {text}
      {verdict && settled?.since && settled.population ? <small class="pace">{settled.text}</small> : null}
    </Notice>
  );
}
