import type { Budget } from '@colife/shared/protocol/people.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { MicOff, Pencil, Ticket } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Notice } from '../../board/notice.tsx';
import { useRoom } from '../../board/room-view-model.ts';

/** What this person's role means for them, where that is not plain to see. */
export function RoleNotice(): JSX.Element | null {
  const { access, self, boardModel } = useRoom();
  const { role, budget, playId } = access.value;
  if (self.value.spectator) {
    const join = { label: 'Join', run: () => location.assign(`/r/${playId}`) };
    return playId ? (
      <Notice icon={Ticket} action={join}>
        The host invites you to play
      </Notice>
    ) : null;
  }
  if (role === 'muted') return <Notice icon={MicOff}>You are muted here, so you can only watch</Notice>;
  return budget && boardModel.mayDraw.value ? <BudgetNotice budget={budget} /> : null;
}

function BudgetNotice({ budget }: { budget: Budget }): JSX.Element {
  const { most, perSecond } = budget;
  const cells = useSignal(budget.cells);
  useEffect(() => {
    const since = performance.now();
    const refill = (): void => {
      cells.value = Math.min(
        most,
        Math.floor(budget.cells + (perSecond * (performance.now() - since)) / 1000),
      );
    };
    refill();
    const timer = setInterval(refill, 500);
    return () => clearInterval(timer);
  }, [budget]);
  return (
    <div aria-live="off">
      <Notice icon={Pencil} progress={cells.value / most} progressLabel="Your budget">
        Guest: {grouped(cells.value)} of {grouped(most)} cells
      </Notice>
    </div>
  );
}
