// The way back to rooms that the lobby may not list.
import { type ReadonlySignal, useSignal } from '@preact/signals';
import { Crown, Eye } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { hasCode } from '../../../tools/notify.ts';
import { getJson } from '../../common/api.ts';
import { type HostedRoom, hostedRooms, rememberHosted, visitedRooms } from '../../common/storage.ts';

async function lookUp({ id }: HostedRoom): Promise<void> {
  try {
    const { name, watchId } = await getJson<HostedRoom>(`/api/rooms/${id}`);
    rememberHosted({ id, name, watchId });
  } catch (error) {
    if (hasCode(error, 'not-found')) rememberHosted({ id, gone: true });
  }
}

/** Asking the server about a room loads it, so only those without a name are looked up, one at a time. */
export function useHostedRooms(): ReadonlySignal<HostedRoom[]> {
  const rooms = useSignal(hostedRooms());
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      rooms.value = hostedRooms();
      for (const room of rooms.value.filter(({ name }) => !name)) {
        await lookUp(room);
        rooms.value = hostedRooms();
      }
    };
    // Back from a new room, the browser may show the lobby as it was left.
    const onShow = ({ persisted }: PageTransitionEvent): unknown => persisted && refresh();
    refresh();
    addEventListener('pageshow', onShow);
    return () => removeEventListener('pageshow', onShow);
  }, []);
  return rooms;
}

export function ownRoomAt(path: string, hosted: HostedRoom[]): HostedRoom | undefined {
  return hosted.find(({ id, watchId }) => path === `/r/${id}` || path === `/watch/${watchId}`);
}

export function YourRooms({ hosted }: { hosted: HostedRoom[] }): JSX.Element {
  const rooms = hosted.map(({ id, name = 'A room of yours' }) => ({
    path: `/r/${id}`,
    name,
    icon: <Crown />,
  }));
  return <RoomLinks title="Your rooms" rooms={rooms} />;
}

export function VisitedRooms({ hosted }: { hosted: HostedRoom[] }): JSX.Element {
  const watched = <Eye aria-label="Watched" role="img" />;
  const rooms = visitedRooms()
    .filter(({ path }) => !ownRoomAt(path, hosted))
    .map((room) => ({ ...room, icon: room.path.startsWith('/watch/') && watched }));
  return <RoomLinks title="Where you have been" rooms={rooms} />;
}

interface RoomLinksProps {
  title: string;
  rooms: { path: string; name: string; icon: JSX.Element | false }[];
}

function RoomLinks({ title, rooms }: RoomLinksProps): JSX.Element | null {
  if (rooms.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="chips">
        {rooms.map(({ path, name, icon }) => (
          <li key={path}>
            <a class="button" href={path}>
              {icon}
              <span>{name}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
