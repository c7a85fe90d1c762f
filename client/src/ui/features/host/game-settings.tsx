import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { type RoomViewModel, useRoom } from '../../board/room-view-model.ts';
import { enterAsHost, postJson } from '../../common/api.ts';
import type { DialogBodyProps, DialogContent } from '../../common/dialog.tsx';
import { Submit } from '../../common/fields.tsx';
import { hostKeyOf } from '../../common/storage.ts';
import { type GameChoice, GameForm } from './game-form.tsx';

export const GAME_DIALOG: DialogContent = { title: 'Game or challenge', Body: GameSettings };

/** A new room with this one's start, settings, brief and game, and none of its people or their work. */
export async function openTemplate({ api, address }: RoomViewModel): Promise<unknown> {
  return enterAsHost(await postJson(`${api}/forks`, { template: true }, hostKeyOf(address.id)));
}

function GameSettings({ onClose }: DialogBodyProps): JSX.Element {
  const { connection, page, state } = useRoom();
  const { game, brief } = state.value;
  const set = async (settings: GameChoice | { game: null }): Promise<void> => {
    await connection.configure(settings);
    page.showsTools.value = false;
    onClose();
  };
  return (
    <GameForm initial={{ game: game ?? DEFAULT_GAME, brief }} onSubmit={set}>
      <p class="hint">
        A match begins from the room’s start. What has been drawn since is kept in a snapshot.
      </p>
      <div class="row end">
        {game && <Button label="No game" run={() => set({ game: null })} />}
        <Submit label="Set the game" class="primary" />
      </div>
    </GameForm>
  );
}
