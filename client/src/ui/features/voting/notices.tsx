import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import { Pause, Repeat } from 'lucide-preact';
import type { JSX } from 'preact';
import { Notice } from '../../board/notice.tsx';
import { useRoomIfAny, useRoomOnScreen } from '../../board/room-view-model.ts';

/** Says who can set a paused room going. One who is alone and may do so needs no telling. */
export function PausedNotice(): JSX.Element | null {
  const room = useRoomOnScreen();
  if (!room) return null;
  const { running, policy } = room.state.value;
  const { players, playerCount } = room.presence.value;
  const { mayPropose, task } = room.boardModel;
  if (running || task.value || room.ballot.value) return null;
  // On a phone, a second notice would cover what is being shown.
  if (room.presenting.current.value) return null;
  if (mayPropose.value && (playerCount < 2 || policy === 'host')) return null;
  const host = players.find((player) => player.host);
  const who = {
    vote: mayPropose.value ? 'Press Run, and the players vote on it.' : 'The players vote on when it runs.',
    anyone: 'Any player can run it.',
    host: host ? `Only the host, ${host.name}, can run it.` : 'Only the host can run it, and is away.',
  }[policy];
  return (
    <Notice icon={Pause} tone="aside">
      Paused. {who}
    </Notice>
  );
}

/** These reach a person in a sandbox too. */
export function VotingNotices(): JSX.Element | null {
  const room = useRoomIfAny();
  if (!room) return null;
  const [{ repeat }, self] = [room.state.value, room.self.value];
  const pauser = room.ballot.value?.pauseAskedBy;
  return (
    <>
      {pauser && (
        <Notice icon={Pause}>{pauser.name} asks to pause. The room waits, and votes on that next.</Notice>
      )}
      {repeat && repeat.player.id !== self.id && mayTakePart(self) && (
        <Notice
          icon={Repeat}
          tone="aside"
          action={{ label: 'Ask for a vote', run: () => room.connection.vote(false, null) }}
        >
          {repeat.player.name} may repeat “{repeat.title}” without a vote
        </Notice>
      )}
    </>
  );
}
