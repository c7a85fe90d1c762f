import { FlaskConical } from 'lucide-preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { OPEN_SANDBOX } from '../../board/private-screens.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { read } from '../../common/browser-store.ts';

export const TRY_IT: Command = {
  label: 'Try it in a sandbox',
  icon: FlaskConical,
  keys: ['Shift+T'],
  needs: 'no-sandbox',
  run: (model, room) => room && tryIt(model, room),
};

export async function tryIt(shown: BoardViewModel, room: RoomViewModel): Promise<void> {
  await (await import('./sandbox-opening.ts')).openSandbox(shown, room);
}

/** After a reload. */
export async function reopenSandbox(room: RoomViewModel): Promise<void> {
  const key = read(OPEN_SANDBOX);
  if (!key || room.page.screens.sandbox.value) return;
  await (await import('./sandbox-opening.ts')).resumeSandbox(room, key);
}
