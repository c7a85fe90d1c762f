import type { StartName } from '@colife/shared/pattern/starts.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Logo } from '../../common/brand.tsx';
import { onFileDrop } from '../../common/file-input.ts';
import { SandboxList } from '../../features/sandbox/index.ts';
import { CreateRoom } from './create-room.tsx';
import { GliderArt } from './glider-art.tsx';
import { JoinForm } from './join-form.tsx';
import { useHostedRooms, VisitedRooms, YourRooms } from './known-rooms.tsx';
import { Offers } from './offers.tsx';
import { RoomList } from './room-list.tsx';
import { StartList } from './starts.tsx';
import './lobby-pictures.css';

export function Lobby(): JSX.Element {
  const creating = useSignal<{ readyMade?: StartName } | null>(null);
  const file = useSignal<File | null>(null);
  const hosted = useHostedRooms().value;
  useEffect(
    () =>
      onFileDrop((dropped) => {
        file.value = dropped;
        creating.value = {};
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
          <p class="lede">Draw on one board with friends, run it together, and see what grows.</p>
          <JoinForm />
        </div>
        <GliderArt />
      </header>
      <Offers onNewRoom={(readyMade) => (creating.value = { readyMade })} />
      <YourRooms hosted={hosted} />
      <SandboxList />
      <StartList onChoose={(readyMade) => (creating.value = { readyMade })} />
      <RoomList hosted={hosted} />
      <VisitedRooms hosted={hosted} />
      {creating.value && (
        <CreateRoom {...creating.value} file={file} onClose={() => (creating.value = null)} />
      )}
    </main>
  );
}
