import type { LobbyEntry } from '@colife/shared/protocol/lobby-entry.ts';
import { useSignal } from '@preact/signals';
import { Crown, Eye, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { problem } from '../../tools/notify.ts';
import { getJson } from '../common/api.ts';
import type { HostedRoom } from '../common/storage.ts';
import { compact, counted, ruleName, sizeLabel } from '../common/wording.ts';
import { ownRoomAt } from './known-rooms.tsx';

const REFRESH_MS = 5000;

export function RoomList({ hosted }: { hosted: HostedRoom[] }): JSX.Element {
  const rooms = useSignal<LobbyEntry[] | null>(null);
  const trouble = useSignal('');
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

  return (
    <section aria-labelledby="rooms">
      <h2 id="rooms">Rooms</h2>
      {trouble.value && (
        <p class="complaint" role="alert">
          {trouble}
        </p>
      )}
      {rooms.value?.length === 0 && <p class="empty">No room is listed. Start one, and share its link.</p>}
      <ul class="room-cards">
        {rooms.value?.map((room) => (
          <li key={room.link}>
            <RoomCard room={room} own={ownRoomAt(room.link, hosted)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function RoomCard({ room, own }: { room: LobbyEntry; own?: HostedRoom }): JSX.Element {
  return (
    <a class="room-card" href={own ? `/r/${own.id}` : room.link}>
      <h3>{room.name}</h3>
      <p>
        {ruleName(room.rule) ?? room.rule} · {sizeLabel(room.size)}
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
        <span class={room.running ? 'lamp lit' : 'lamp'}>{room.running ? 'Running' : 'Paused'}</span>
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
