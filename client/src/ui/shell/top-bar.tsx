import type { Player } from '@colife/shared/protocol/model.ts';
import { Eye, FlaskConical, Menu, Share2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { playerColour } from '../../view/palette.ts';
import { useBoardModel } from '../board/board-view-model.ts';
import { shortcutOf } from '../board/command.ts';
import { type RoomViewModel, useRoom, useRoomIfAny } from '../board/room-view-model.ts';
import { Logo } from '../common/brand.tsx';
import { IconButton, Tip } from '../common/icon-button.tsx';
import { compact, counted, ruleName } from '../common/wording.ts';
import { AskButton } from '../features/presenting/ask-button.tsx';
import { VIEW } from '../features/view/index.ts';
import { ROOM } from './room-commands.ts';

const MOST_AVATARS = 4;

/** `children` are the buttons at its right end. */
export function TopBar({ children }: { children: ComponentChildren }): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const { page, state } = model;
  const { name } = (room?.state ?? state).value;
  const { rule } = state.value;
  // Few would know "/2/3" for a rule.
  const shownRule = (!rule.startsWith('B') && ruleName(rule)) || rule;
  return (
    <header class="top-bar">
      <div class="bar title">
        <a class="icon-button" href="/" aria-label="Lobby">
          <Logo />
          <Tip label="Lobby" />
        </a>
        <h1>{name}</h1>
        <button
          type="button"
          class="rule"
          aria-label={`${VIEW.rule.label}: ${shownRule}`}
          aria-expanded={page.card.value !== null}
          onClick={() => VIEW.rule.run(model)}
        >
          <span class="tag">{shownRule}</span>
          <Tip label={VIEW.rule.label} shortcut={shortcutOf(VIEW.rule)} />
        </button>
        {room?.self.value.spectator && (
          <span class="tag">{room.onBroadcast.value ? 'Broadcast' : 'Watching'}</span>
        )}
      </div>
      <div class="bar company">
        {children}
        <IconButton
          icon={Menu}
          label="Panels"
          class="phone-only"
          pressed={page.panel.value !== null}
          onClick={() => (page.panel.value = page.panel.value ? null : 'info')}
        />
      </div>
    </header>
  );
}

/** A sandbox and a look at the past have buttons of their own. */
export function RoomActions(): JSX.Element {
  const room = useRoom();
  const { page, boardModel } = room;
  return (
    <>
      <People />
      {!page.screens.top && (
        <>
          <AskButton class="ask-above" />
          <button
            type="button"
            class="button compact"
            aria-label="Try it"
            onClick={() => page.attempt(() => ROOM.tryIt.run(boardModel, room))}
          >
            <FlaskConical /> <span>Try it</span>
            <Tip
              label={`Copy ${boardModel.editor.selection.value ? 'the selection' : 'this'} to a sandbox of your own`}
              shortcut={shortcutOf(ROOM.tryIt)}
            />
          </button>
          <button
            type="button"
            class="button primary compact"
            aria-label="Share"
            onClick={() => ROOM.share.run(boardModel)}
          >
            <Share2 /> <span>Share</span>
            <Tip label="Links to this room" shortcut={shortcutOf(ROOM.share)} />
          </button>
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
  const showAll = (): void => page.togglePanel('chat');
  return (
    <div class="people">
      {spectators > 0 && (
        <span class="spectators" role="img" aria-label={counted(spectators, 'spectator')}>
          <Eye /> {compact(spectators)}
          <Tip label={counted(spectators, 'spectator')} />
        </span>
      )}
      {shown.map((player) => {
        const isSelf = player.id === room.self.value.id;
        const label = isSelf ? `${player.name} (you)` : `Follow ${player.name}`;
        return (
          <button
            key={player.id}
            type="button"
            class="person"
            aria-label={label}
            aria-pressed={isSelf ? undefined : room.boardModel.viewport.following.value === player.id}
            onClick={isSelf ? showAll : () => toggleFollowing(room, player)}
          >
            <Avatar player={player} />
            <Tip label={label} />
          </button>
        );
      })}
      {more > 0 && (
        <button type="button" class="person" aria-label={`+${more} more`} onClick={showAll}>
          <span class="avatar">+{more}</span>
          <Tip label="Everyone here" shortcut="C" />
        </button>
      )}
    </div>
  );
}

export function toggleFollowing({ boardModel, onBroadcast, page }: RoomViewModel, { id }: Player): void {
  const { viewport } = boardModel;
  if (onBroadcast.value)
    page.notify({ text: "You watch the room's broadcast, which shows no one's pointer or view." });
  else viewport.follow(viewport.following.value === id ? null : id);
}

export function Avatar({ player }: { player: Pick<Player, 'name' | 'colour'> }): JSX.Element {
  const { fill, ink } = playerColour(player.colour);
  const initials = player.name.split(/\s+/, 2).map((word) => [...word][0]);
  return (
    <span
      class="avatar"
      style={{ background: fill, color: ink }}
      data-initials={initials.join('').toUpperCase()}
      aria-hidden="true"
    />
  );
}
