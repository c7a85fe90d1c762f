import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import { mayTakePart, moderates } from '@colife/shared/protocol/permissions.ts';
import { Eye, SendHorizontal, Shield, Users, UserX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Avatar } from '../../common/avatar.tsx';
import { type Answers, Form, typingInto } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { lazy } from '../../common/lazy.tsx';
import { rememberName } from '../../common/storage.ts';
import { counted, ROLE_NAMES, timeLabel } from '../../common/wording.ts';
import { AREAS_DIALOG, ROLES_DIALOG, removalDialog } from '../people/index.ts';

/** Someone who has scrolled further up than this, in CSS pixels, is reading and is left there. */
const NEAR_END = 120;

const ChatText = lazy<{ text: string }>(
  async () => (await import('./chat-text.tsx')).ChatText,
  ({ text }) => text,
);

export function ChatPanel(): JSX.Element {
  const { presence, pulse, self, page } = useRoom();
  const { players, playerCount } = presence.value;
  return (
    <>
      <h3 class="head-count">
        {counted(playerCount, 'player')} · {counted(pulse.value.spectators, 'spectator')}
      </h3>
      <ul class="roster">
        {moderates(self.value) && (
          <li class="moderating">
            <Button label="Roles…" icon={Users} run={() => (page.dialog.value = ROLES_DIALOG)} />
            <Button label="Areas…" icon={Shield} run={() => (page.dialog.value = AREAS_DIALOG)} />
          </li>
        )}
        {players.map((player) => (
          <Person key={player.id} player={player} />
        ))}
      </ul>
      <Lines />
      {mayTakePart(self.value) && <Composer />}
    </>
  );
}

function Composer(): JSX.Element {
  const { connection, page } = useRoom();
  const draft = page.drafts.chat;
  const say = async (answers: Answers): Promise<void> => {
    const text = answers.text('text');
    if (text === '') return;
    draft.value = '';
    await connection.say(text).catch((error) => {
      draft.value ||= text;
      throw error;
    });
  };
  return (
    <Form onSubmit={say}>
      <input
        class="grow"
        name="text"
        aria-label="Message"
        placeholder="Say something"
        maxLength={LIMITS.chatLength}
        {...typingInto(draft)}
      />
      <button type="submit" class="button" aria-label="Send">
        <SendHorizontal />
      </button>
    </Form>
  );
}

function Person({ player }: { player: Player }): JSX.Element {
  const room = useRoom();
  const { page } = room;
  const self = room.self.value;
  const isSelf = player.id === self.id;
  const mayRemove = moderates(self) && !player.host && (self.host || player.role !== 'moderator');
  return (
    <li>
      <Avatar player={player} />
      {isSelf && mayTakePart(self) ? <OwnName name={player.name} /> : <span class="name">{player.name}</span>}
      {player.host && <span class="tag">Host</span>}
      {!player.host && player.role && player.role !== 'builder' && (
        <span class="tag">{ROLE_NAMES[player.role]}</span>
      )}
      {isSelf && <span class="tag">You</span>}
      {!isSelf && (
        <IconButton
          icon={Eye}
          label={`Follow ${player.name}`}
          pressed={room.boardModel.viewport.following.value === player.id}
          onClick={() => room.toggleFollowing(player.id)}
        />
      )}
      {mayRemove && (
        <IconButton
          icon={UserX}
          label={`Remove ${player.name}`}
          onClick={() => (page.dialog.value = removalDialog(player))}
        />
      )}
    </li>
  );
}

function OwnName({ name }: { name: string }): JSX.Element {
  const room = useRoom();
  const { page } = room;
  const rename = async (input: HTMLInputElement): Promise<void> => {
    const wanted = input.value.trim();
    input.value = wanted || name;
    if (!wanted) return;
    await room.connection.rename(wanted).catch((error) => {
      input.value = name;
      throw error;
    });
    input.value = room.connection.self.name;
    rememberName(wanted);
  };
  return (
    <input
      key={name}
      class="name"
      aria-label="Your name"
      defaultValue={name}
      maxLength={LIMITS.nameLength}
      onChange={({ currentTarget }) => page.attempt(() => rename(currentTarget))}
    />
  );
}

function Lines(): JSX.Element {
  const lines = useRoom().chat.value;
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    const box = log.current as HTMLDivElement;
    const keepAtEnd = (): void => {
      if (atEnd.current) box.scrollTo(0, box.scrollHeight);
    };
    keepAtEnd();
    // A line also grows after it has come, when a pattern in it turns into a picture.
    const observer = new MutationObserver(keepAtEnd);
    observer.observe(box, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  const onScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }): void => {
    atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="chat" role="log" aria-label="Chat" tabIndex={0} ref={log} onScroll={onScroll}>
      {lines.length === 0 && <p class="empty">Nobody has spoken yet. Votes are recorded here too.</p>}
      {lines.map(({ id, author, text, time }) => (
        <div key={id} class={author ? 'line' : 'line record'}>
          {author && <Avatar player={author} />}
          <p>
            {author && <b>{author.name}</b>}
            {author ? <ChatText text={text} /> : text}
          </p>
          <time>{timeLabel(time)}</time>
        </div>
      ))}
    </div>
  );
}
