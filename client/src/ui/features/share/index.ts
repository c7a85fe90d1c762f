import type { FunctionComponent } from 'preact';
import type { Command } from '../../board/command.ts';
import type { DialogContent } from '../../common/dialog.tsx';
import { lazyBody } from '../../common/lazy.tsx';

export const HostLink: FunctionComponent = lazyBody(async () => (await import('./room-links.tsx')).HostLink);

export const HOST_LINK_DIALOG: DialogContent = { title: 'Keep this link', Body: HostLink };

export const SHARE_DIALOG: DialogContent = {
  title: 'Share this room',
  Body: lazyBody(async () => (await import('./room-links.tsx')).RoomLinks),
};

export const SHARE: Command = {
  label: 'Share',
  keys: ['Shift+S'],
  needs: 'room',
  async run({ page }) {
    const sandbox = page.screens.sandbox.value;
    if (sandbox) await sandbox.share();
    else page.dialog.value = SHARE_DIALOG;
  },
};
