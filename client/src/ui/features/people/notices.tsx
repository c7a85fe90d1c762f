import type { Budget } from '@colife/shared/protocol/people.ts';
import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { Eye, Lock, MicOff, Pencil, Ticket } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Notice } from '../../board/notice.tsx';
import { useRoomOnScreen } from '../../board/room-view-model.ts';

export function FollowingNotice(): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room) return null;
  const { viewport } = room.boardModel;
  const followed = room.presence.value.players.find(({ id }) => id === viewport.following.value);
  if (!followed) return null;
  return (
    <Notice icon={Eye} action={{ label: 'Stop following', run: () => viewport.follow(null) }}>
      Following {followed.name}
    </Notice>
  );
}

export function LockedNotice(): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room?.state.value.locked || !mayTakePart(room.self.value)) return null;
  return <Notice icon={Lock}>Only the host and moderators may draw</Notice>;
}

/** What this person's role means for them, where that is not plain to see. */
export function RoleNotice(): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room) return null;
  const { access, self, boardModel } = room;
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
