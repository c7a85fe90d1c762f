import type { LobbyEntry } from '@colife/shared/protocol/lobby-entry.ts';
import { useSignal } from '@preact/signals';
import { Crown, Eye, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { problem } from '../../../tools/notify.ts';
import { getJson } from '../../common/api.ts';
import type { HostedRoom } from '../../common/storage.ts';
import { compact, counted, ruleName, sizeLabel } from '../../common/wording.ts';
import { ownRoomAt } from './known-rooms.tsx';

const REFRESH_MS = 5000;
const THUMBNAIL_REFRESH_MS = 20_000;

/** Without case or accents. */
function plain(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function matches({ name, brief, rule }: LobbyEntry, search: string): boolean {
  const text = plain(`${name} ${brief} ${rule} ${ruleName(rule)}`);
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function RoomList({ hosted }: { hosted: HostedRoom[] }): JSX.Element {
  const rooms = useSignal<LobbyEntry[] | null>(null);
  const trouble = useSignal('');
  const search = useSignal('');
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      try {
        rooms.value = (await getJson<{ rooms: LobbyEntry[] }>('/api/rooms')).rooms;
        trouble.value = '';
      } catch (error) {
        trouble.value = problem(error).text;
      }
    };
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const found = rooms.value?.filter((room) => matches(room, search.value));
  return (
    <section aria-labelledby="rooms">
      <header class="rooms-header">
        <h2 id="rooms">Rooms</h2>
        <input
          type="search"
          aria-label="Find a room"
          placeholder="Find by name or rule"
          onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        />
      </header>
      {trouble.value && (
        <p class="complaint" role="alert">
          {trouble}
        </p>
      )}
      {found?.length === 0 && (
        <p class="empty">
          {rooms.value?.length
            ? 'No listed room has that name or rule.'
            : 'No room is listed. Start one, and share its link.'}
        </p>
      )}
      <ul class="room-cards">
        {found?.map((room) => (
          <li key={room.link}>
            <RoomCard room={room} own={ownRoomAt(room.link, hosted)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function RoomThumbnail({ link }: { link: string }): JSX.Element {
  // A browser fetches a picture again only under another address.
  const round = Math.floor(Date.now() / THUMBNAIL_REFRESH_MS);
  const address = `/api${link.replace('/r/', '/rooms/')}/thumbnail.png?round=${round}`;
  return (
    <picture class="room-thumbnail">
      <source media="(prefers-color-scheme: light)" srcset={`${address}&theme=light`} />
      <img loading="lazy" src={address} alt="" />
    </picture>
  );
}

function RoomCard({ room, own }: { room: LobbyEntry; own?: HostedRoom }): JSX.Element {
  return (
    <a class="room-card" href={own ? `/r/${own.id}` : room.link}>
      <RoomThumbnail link={room.link} />
      <h3>{room.name}</h3>
      {room.brief && <p class="card-brief">{room.brief}</p>}
      <p>
        {ruleName(room.rule)} · {sizeLabel(room.size)}
      </p>
      <dl class="readouts">
        <div>
          <dt>Generation</dt>
          <dd>{compact(room.generation)}</dd>
        </div>
        <div>
          <dt>Population</dt>
          <dd>{compact(room.population)}</dd>
        </div>
      </dl>
      <footer>
        <span class={room.running ? 'lamp lit' : 'lamp'}>{room.state}</span>
        {own && (
          <span>
            <Crown /> Yours
          </span>
        )}
        {room.link.startsWith('/watch/') && <span>Watch only</span>}
        {room.players > 0 && (
          <span>
            <Users /> {counted(room.players, 'player')}
          </span>
        )}
        {room.spectators > 0 && (
          <span>
            <Eye /> {compact(room.spectators)} watching
          </span>
        )}
      </footer>
    </a>
  );
}
