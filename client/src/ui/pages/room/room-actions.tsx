import { Eye, FlaskConical, Share2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { shortcutOf } from '../../board/command.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { Avatar } from '../../common/avatar.tsx';
import { Tip } from '../../common/icon-button.tsx';
import { compact, counted } from '../../common/wording.ts';
import { CHAT_PANEL } from '../../features/chat/index.ts';
import { AskButton } from '../../features/presenting/index.tsx';
import { TRY_IT } from '../../features/sandbox/index.ts';
import { SHARE } from '../../features/share/index.ts';

const MOST_AVATARS = 4;

/** A sandbox and a look at the past have buttons of their own. */
export function RoomActions(): JSX.Element {
  const room = useRoom();
  const { page, boardModel } = room;
  const wantsSandbox = boardModel.editor.selection.value || !boardModel.mayDraw.value;
  return (
    <>
      <People />
      {!page.screens.top && (
        <>
          <AskButton class="ask-above" />
          <Button
            label="Try it"
            icon={FlaskConical}
            tip={`Copy ${boardModel.editor.selection.value ? 'the selection' : 'this'} to a sandbox of your own`}
            shortcut={shortcutOf(TRY_IT)}
            class={wantsSandbox ? 'compact' : 'compact extra'}
            aria-label="Try it"
            run={() => TRY_IT.run(boardModel, room)}
          />
          <Button
            label="Share"
            icon={Share2}
            tip="Links to this room"
            shortcut={shortcutOf(SHARE)}
            class="primary compact"
            aria-label="Share"
            run={() => SHARE.run(boardModel, room)}
          />
        </>
      )}
    </>
  );
}

function People(): JSX.Element {
  const room = useRoom();
  const { page } = room;
  const { players, playerCount } = room.presence.value;
  const { spectators } = room.pulse.value;
  const shown = players.slice(0, MOST_AVATARS);
  const more = playerCount - shown.length;
  const showAll = (): void => page.togglePanel(CHAT_PANEL);
  return (
    <div class="people">
      {spectators > 0 && (
        <span class="spectators" role="img" aria-label={counted(spectators, 'spectator')}>
          <Eye /> {compact(spectators)}
          <Tip label={counted(spectators, 'spectator')} />
        </span>
      )}
      {!page.showsAll.value && shown.length > 0 && (
        <button
          type="button"
          class="person everyone"
          aria-label={`${counted(playerCount, 'player')} here`}
          onClick={showAll}
        >
          {shown.map((player) => (
            <Avatar key={player.id} player={player} />
          ))}
          <Tip label={`${counted(playerCount, 'player')} here`} shortcut="C" />
        </button>
      )}
      {page.showsAll.value &&
        shown.map((player) => {
          const isSelf = player.id === room.self.value.id;
          const label = isSelf ? `${player.name} (you)` : `Follow ${player.name}`;
          return (
            <button
              key={player.id}
              type="button"
              class="person"
              aria-label={label}
              aria-pressed={isSelf ? undefined : room.boardModel.viewport.following.value === player.id}
              onClick={isSelf ? showAll : () => room.toggleFollowing(player.id)}
            >
              <Avatar player={player} />
              <Tip label={label} />
            </button>
          );
        })}
      {page.showsAll.value && more > 0 && (
        <button type="button" class="person" aria-label={`+${more} more`} onClick={showAll}>
          <span class="avatar">+{more}</span>
          <Tip label="Everyone here" shortcut="C" />
        </button>
      )}
    </div>
  );
}
