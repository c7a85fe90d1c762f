import { useSignal } from '@preact/signals';
import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Logo } from '../common/brand.tsx';
import { onFileDrop } from '../common/file-input.ts';
import { CreateRoom } from './create-room.tsx';
import { GliderArt } from './glider-art.tsx';
import { useHostedRooms, VisitedRooms, YourRooms } from './known-rooms.tsx';
import { RoomList } from './room-list.tsx';

export function Lobby(): JSX.Element {
  const creating = useSignal(false);
  const file = useSignal<File | null>(null);
  const hosted = useHostedRooms().value;
  useEffect(
    () =>
      onFileDrop((dropped) => {
        file.value = dropped;
        creating.value = true;
      }),
    [],
  );
  return (
    <main class="lobby">
      <header class="hero">
        <div>
          <p class="wordmark">
            <Logo /> colife
          </p>
          <h1>The Game of Life, as a shared place.</h1>
          <p class="lede">Draw together in one universe, vote on time, and watch runs that last for days.</p>
          <div class="row">
            <button type="button" class="button primary large" onClick={() => (creating.value = true)}>
              <Plus /> New room
            </button>
            <a class="button large" href="/solo">
              Play alone
            </a>
          </div>
        </div>
        <GliderArt />
      </header>
      <YourRooms hosted={hosted} />
      <RoomList hosted={hosted} />
      <VisitedRooms hosted={hosted} />
      {creating.value && <CreateRoom file={file} onClose={() => (creating.value = false)} />}
    </main>
  );
}
