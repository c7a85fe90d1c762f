import { FlaskConical } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { OPEN_SANDBOX } from '../../board/private-screens.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { read } from '../../common/browser-store.ts';
import { lazy } from '../../common/lazy.tsx';

export const TRY_IT: Command = {
  label: 'Try it in a sandbox',
  icon: FlaskConical,
  keys: ['Shift+T'],
  needs: 'no-sandbox',
  run: (model, room) => room && tryIt(model, room),
};

export const YOUR_SANDBOXES: Command = {
  label: 'Your sandboxes…',
  icon: FlaskConical,
  async run({ page }, room) {
    const { sandboxesDialog } = await import('./sandbox-list.tsx');
    page.dialog.value = sandboxesDialog(room ? (key) => resume(room, key) : undefined);
  },
};

/** For a page with no board. It shows nothing if there are none. */
export const SandboxList: FunctionComponent = lazy(
  async () => (await import('./sandbox-list.tsx')).SandboxList,
);

export async function tryIt(shown: BoardViewModel, room: RoomViewModel): Promise<void> {
  await (await import('./sandbox-opening.ts')).openSandbox(shown, room);
}

/** After a reload. */
export async function reopenSandbox(room: RoomViewModel): Promise<void> {
  const key = read(OPEN_SANDBOX);
  if (key && !room.page.screens.sandbox.value) await resume(room, key);
}

async function resume(room: RoomViewModel, key: string): Promise<void> {
  await (await import('./sandbox-opening.ts')).resumeSandbox(room, key);
}
